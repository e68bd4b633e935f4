// The list of articles or rows: search, filter, order and download.

import { drawChips } from "report/chips";
import { UNCLUSTERED, clusterOf, clusterText, clusters, colourStyle } from "report/clusters";
import { clusterChip } from "report/controls";
import { downloadCsv } from "report/csv";
import { data, documents, isSample, titleOf, total } from "report/data";
import { byId, el, paged, setChildren, showSection, whenTyped } from "report/dom";
import { formatShare, formatShort, percent, say } from "report/format";
import { passage } from "report/highlight";
import {
  copyList,
  highlightIn,
  readButton,
  setUpReader,
  sourceText,
  storyChip,
} from "report/reader";
import { searchWords } from "report/search";
import { activeKeys, choose, selected } from "report/selection";
import { change, follow, state } from "report/state";
import { momentText } from "report/moments";

const DOCUMENTS_PER_PAGE = 20;
/** Long enough to skip the keystrokes of fast typing, short enough to feel immediate. */
const SEARCH_DELAY_MS = 30;

const lastIf = (isLast) => (a, b) => Boolean(isLast(a)) - Boolean(isLast(b));
const unplaced = lastIf((doc) => doc.novel || doc.confidence == null);

/** Each order with the field that it needs. The first that the page has is the default. */
const ORDERS = [
  ["doubtful", "confidence", (a, b) => unplaced(a, b) || a.confidence - b.confidence],
  ["misplaced", "misplaced", lastIf((doc) => !doc.misplaced)],
  ["best", "fit", (a, b) => (b.fit ?? -2) - (a.fit ?? -2)],
  ["worst", "fit", (a, b) => (a.fit ?? 2) - (b.fit ?? 2)],
  ["newest", "date", (a, b) => d3.descending(momentText(a), momentText(b))],
  ["oldest", "date", (a, b) => d3.ascending(momentText(a) || "~", momentText(b) || "~")],
  ["input", "id", () => 0],
].filter(([name, field]) => name === "input" || documents.some((doc) => doc[field] != null));

const currentOrder = () => ORDERS.find(([name]) => name === state.order) ?? ORDERS[0];
const listed = () => selected().toSorted(currentOrder()[2]);

/** [document, its duplicates] pairs. A duplicate whose original is not in `docs` stands alone. */
function foldDuplicates(docs) {
  const copies = new Map(docs.map((doc) => [doc, []]));
  for (const doc of docs.filter(({ original }) => copies.has(documents[original]))) {
    copies.get(documents[doc.original]).push(doc);
    copies.delete(doc);
  }
  return [...copies];
}

function placement(doc) {
  const meter = (name, value, text) =>
    el("span.fit", {}, say(name), el("span.bar", { style: { "--length": percent(value) } }), text);
  const mark = doc.novel
    ? "is_novel"
    : doc.misplaced
      ? "is_misplaced"
      : doc.story_status === "new" && data.in_new < total && "new";
  return [
    clusters.length > 0 && clusterChip(clusterOf(doc.cluster)),
    storyChip(doc),
    doc.label != null && el("span.note", {}, `${say("label")}: ${doc.label}`),
    doc.confidence != null
      ? meter("confidence", doc.confidence, formatShare(doc.confidence))
      : doc.fit != null && meter("fit", doc.fit, formatShort(doc.fit)),
    mark && el("span.tag", {}, say(mark)),
  ];
}

function documentItem([doc, copies]) {
  const excerpt = passage(doc, searchWords(state.q));
  const origin = [momentText(doc), doc.outlet, sourceText(doc)].filter(Boolean).join(" · ");
  const original = documents[doc.original];
  return el(
    "li.document",
    { style: colourStyle(clusterOf(doc.cluster)) },
    el(
      "div",
      {},
      el("h3", {}, readButton(doc, highlightIn(doc, titleOf(doc)))),
      excerpt && el("p.excerpt", { lang: "ja" }, highlightIn(doc, excerpt)),
      origin && el("p.note", {}, origin),
      original && el("p.copies", {}, say("duplicate_of"), ": ", readButton(original)),
      copies.length > 0 &&
        el(
          "details.copies",
          {},
          el("summary", {}, say("copies", { n: copies.length })),
          copyList(copies),
        ),
    ),
    el("div.placement", {}, placement(doc)),
  );
}

function drawList() {
  const matches = listed();
  const entries = foldDuplicates(matches);
  const folded = matches.length - entries.length;
  const list = el(data.columns ? "ol.names" : "ol");
  const more = paged(list, entries, documentItem, DOCUMENTS_PER_PAGE);
  byId("match-count").dataset.matchCount = matches.length;
  setChildren(
    byId("match-count"),
    say(isSample ? "match_count_sampled" : "match_count", {
      shown: matches.length,
      n: documents.length,
      total,
    }),
    folded > 0 && ` · ${say("folded_count", { n: folded })}`,
  );
  setChildren(
    byId("document-list"),
    matches.length ? [list, more] : el("p.empty", {}, say("no_match")),
  );
  byId("download").disabled = matches.length === 0;
}

function setUpFields() {
  const [search, menu, order] = ["search", "cluster-filter", "order"].map(byId);
  const option = (value, name) => el("option", { value }, name);
  const choices = [...clusters, ...(data.unclustered ? [UNCLUSTERED] : [])];
  setChildren(
    menu,
    option("", say("all_clusters")),
    choices.map((cluster) => option(cluster.id ?? "none", clusterText(cluster))),
  );
  menu.parentElement.hidden = clusters.length === 0;
  setChildren(
    order,
    ORDERS.map(([name]) => option(name, say(`order_${name}`))),
  );

  const applySearch = () =>
    search.value !== (state.q ?? "") && change({ q: search.value }, { replaces: "q" in state });
  whenTyped(search, applySearch, SEARCH_DELAY_MS);
  menu.addEventListener("change", () => choose({ cluster: menu.value }));
  order.addEventListener("change", () => change({ order: order.value }));
  follow("fields", () => {
    if (search.value !== (state.q ?? "")) search.value = state.q ?? "";
    menu.value = state.cluster ?? state.subtopic?.split(".")[0] ?? "";
    order.value = currentOrder()[0];
  });
}

export function drawDocuments() {
  setUpFields();
  byId("download").addEventListener("click", () => downloadCsv(listed()));
  let drawn;
  follow("list", () => {
    // Opening an article must leave the list as it is, with the pages that were added.
    const wanted = JSON.stringify([state.order, activeKeys().map((key) => [key, state[key]])]);
    if (wanted !== drawn) drawList();
    drawn = wanted;
  });
  drawChips();
  setUpReader();
  showSection(
    "documents",
    !data.full_text && !data.columns && el("p.note.after", {}, say("excerpts_only")),
  );
  if (isSample) {
    const text = say(data.stories ? "sampled_stories" : "sampled", {
      shown: documents.length,
      n: total,
    });
    byId("masthead").append(el("p.notice", {}, text));
    for (const id of ["map", "documents"]) byId(`${id}-hint`)?.append(el("strong", {}, text));
  }
}
