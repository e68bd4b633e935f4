// One document, in a sheet over the page. It is in the address, so Back closes it.

import { clusterOf, clusterText, clusters, colourStyle, subtopicOf } from "report/clusters";
import { clusterChip, filterButton } from "report/controls";
import { copiesOf, documents, storiesByNumber, titleOf } from "report/data";
import { byId, definitions, el, hideTooltip, paged, setChildren } from "report/dom";
import { formatShare, formatShort, say } from "report/format";
import { highlight } from "report/highlight";
import { searchWords } from "report/search";
import { change, follow, state } from "report/state";

const COPIES_PER_PAGE = 20;

/** Marks the keywords of the document's story or cluster, and the words that are searched for. */
export const highlightIn = (doc, text) =>
  highlight(
    text,
    (storiesByNumber.get(doc.story) ?? clusterOf(doc.cluster)).keywords,
    searchWords(state.q),
  );

/** Only web addresses become links: `javascript:` and the like stay text. */
function linkOrText(url) {
  if (!/^https?:\/\//i.test(url)) return url;
  return el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
}

export function sourceText({ source, row }) {
  return source && row != null ? say("source_row", { source, row: String(row) }) : source;
}

export const openReader = (doc) => change({ read: doc.index });

export const readButton = (doc, content = titleOf(doc)) =>
  el("button.read", { lang: "ja", onclick: () => openReader(doc) }, content);

export function storyChip({ story: number }) {
  const story = storiesByNumber.get(number);
  return (
    story && filterButton("chip", { story: number }, el("span.name", { lang: "ja" }, story.title))
  );
}

export function copyList(copies) {
  const list = el("ul");
  const item = (doc) =>
    el("li", {}, readButton(doc), " ", el("span.note", {}, sourceText(doc) ?? doc.id));
  return [list, paged(list, copies, item, COPIES_PER_PAGE)];
}

function contents(doc) {
  const cluster = clusterOf(doc.cluster);
  const body = doc.text ?? doc.excerpt;
  const copies = copiesOf.get(doc.index);
  const second = [
    clusterChip(clusterOf(doc.second)),
    doc.second_confidence != null && ` ${formatShare(doc.second_confidence)}`,
  ];
  return [
    clusters.length > 0 && clusterChip(cluster),
    el("h2", { id: "reader-title", lang: "ja" }, titleOf(doc)),
    doc.excerpt?.endsWith("…") && !doc.text && el("p.note", {}, say("is_excerpt")),
    body && el("p.body", { lang: "ja", style: colourStyle(cluster) }, highlightIn(doc, body)),
    definitions("ledger", [
      [say("story"), storyChip(doc)],
      [say("label"), doc.label],
      [say("placed_with"), doc.placed_with],
      [say("confidence"), doc.confidence != null && formatShare(doc.confidence)],
      [
        say("fit"),
        doc.fit != null && `${formatShort(doc.fit)}${doc.novel ? ` · ${say("is_novel")}` : ""}`,
      ],
      [
        say("subtopics"),
        doc.subtopic &&
          filterButton("chip", { subtopic: doc.subtopic }, clusterText(subtopicOf(doc.subtopic))),
      ],
      [say("second"), doc.second != null && second],
      [say("date"), doc.date],
      [say("outlet"), doc.outlet],
      ...Object.entries(doc.own ?? {}),
      [say("url"), doc.url && linkOrText(doc.url)],
      [say("source"), sourceText(doc)],
      [say("id"), doc.id],
      [
        say("duplicate_of"),
        doc.original != null ? readButton(documents[doc.original]) : doc.duplicate_of,
      ],
      [say("duplicates"), copies && copyList(copies)],
    ]),
  ];
}

export function setUpReader() {
  const reader = byId("reader");
  let firstOpened;
  // Closing steps back over what opening added, unless the page itself was opened on the article.
  const close = () =>
    firstOpened === state.read && history.state?.isOwn
      ? history.back()
      : change({ read: null }, { replaces: true });
  reader.addEventListener("cancel", (event) => {
    event.preventDefault();
    close();
  });
  // The sheet's content fills it, so a click on the dialog itself is on the backdrop.
  reader.addEventListener(
    "click",
    ({ target }) => (target === reader || target.id === "reader-close") && close(),
  );
  follow("reader", () => {
    const doc = /^\d+$/.test(state.read) && documents[state.read];
    if (!doc) return reader.close();
    setChildren(reader.querySelector("article"), contents(doc));
    hideTooltip();
    if (!reader.open) {
      firstOpened = "ready" in document.body.dataset ? state.read : undefined;
      reader.showModal();
    }
    byId("reader-close").focus();
    reader.scrollTop = 0;
  });
}
