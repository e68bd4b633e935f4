// One document in full, in a sheet over the page.

const titleOf = (doc) => doc.title || String(doc.id);

/** Marks the keywords of the document's cluster and the words in the search field. */
const highlightIn = (doc, text) =>
  highlight(text, clusterOf(doc.cluster).keywords, searchWords(byId("search").value));

/** Only web addresses become links: `javascript:` and the like stay text. */
function linkOrText(url) {
  if (!/^https?:\/\//i.test(url)) return url;
  return el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
}

function sourceText({ source, row }) {
  return source && row != null ? say("source_row", { source, row: String(row) }) : source;
}

function openReader(doc) {
  const reader = byId("reader");
  const cluster = clusterOf(doc.cluster);
  const subtopic = cluster.subtopics?.find(({ id }) => id === doc.subtopic);
  const body = doc.text ?? doc.excerpt;
  setChildren(
    reader.querySelector("article"),
    clusterChip(cluster),
    el("h2", { id: "reader-title", lang: "ja" }, titleOf(doc)),
    body && el("p.body", { lang: "ja", style: colourStyle(cluster) }, highlightIn(doc, body)),
    definitions("ledger", [
      [say("fit"), doc.fit != null && formatShort(doc.fit)],
      [say("subtopics"), subtopic && clusterText(subtopic)],
      [say("second"), doc.second != null && clusterChip(clusterOf(doc.second))],
      [say("date"), doc.date],
      [say("url"), doc.url && linkOrText(doc.url)],
      [say("source"), sourceText(doc)],
      [say("id"), doc.id !== doc.source && doc.id],
      [say("duplicate_of"), doc.duplicate_of],
    ]),
  );
  hideTooltip();
  reader.showModal();
  reader.scrollTop = 0;
}

const readButton = (doc, content = titleOf(doc)) =>
  el("button.read", { lang: "ja", onclick: () => openReader(doc) }, content);

function closeReaderOnClick({ target, currentTarget: reader }) {
  // The sheet's content fills it, so a click on the dialog itself is on the backdrop.
  if (target === reader || target.closest("#reader-close, [data-filter]")) reader.close();
}

byId("reader").addEventListener("click", closeReaderOnClick);
