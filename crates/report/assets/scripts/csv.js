// Saving documents as CSV. The lines were written with the report, as every other CSV file is.

import { data, unpack } from "report/data";
import { saveFile } from "report/dom";

export async function downloadCsv(docs) {
  const [header, ...lines] = JSON.parse(await unpack(data.packed_csv));
  const parts = [header, ...docs.map(({ index }) => lines[index])];
  saveFile(new Blob(parts, { type: "text/csv;charset=utf-8" }), "shiwake.csv");
}
