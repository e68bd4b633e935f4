// Saving documents as a CSV file that Excel opens correctly and safely.

const CSV_COLUMNS =
  "id cluster cluster_name subtopic fit second duplicate_of title date url source row excerpt text";

/** A spreadsheet would run such text as a formula. The apostrophe keeps it text. */
function guardCell(value) {
  return typeof value === "string" && /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(value)
    ? `'${value}`
    : value;
}

function downloadCsv(docs) {
  const cell = (doc, column) =>
    column === "cluster_name" ? clustersById.get(doc.cluster)?.name : doc[column];
  // Judged on all documents, so that every download from a report has the same columns.
  const columns = CSV_COLUMNS.split(" ").filter((column) =>
    data.documents.some((doc) => cell(doc, column) != null),
  );
  const rows = docs.map((doc) => columns.map((column) => guardCell(cell(doc, column))));
  // Without the byte order mark, Japanese Excel reads the file as Shift_JIS.
  const parts = ["\ufeff", d3.csvFormatRows([columns, ...rows]), "\n"];
  const href = URL.createObjectURL(new Blob(parts, { type: "text/csv;charset=utf-8" }));
  el("a", { href, download: "shiwake.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
