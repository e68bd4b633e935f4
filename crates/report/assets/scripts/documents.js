// The list of articles or rows: search, filter, order and download.

const DOCUMENTS_PER_PAGE = 20;
/** Long enough to skip the keystrokes of fast typing, short enough to feel immediate. */
const SEARCH_DELAY_MS = 120;

/** Ids may repeat, so each has a list. */
const documentsById = d3.group(data.documents, ({ id }) => String(id));
const documentsWithId = (id) => documentsById.get(String(id)) ?? [];

const ORDERS = {
  best: (a, b) => (b.fit ?? -2) - (a.fit ?? -2),
  worst: (a, b) => (a.fit ?? 2) - (b.fit ?? 2),
  newest: (a, b) => d3.descending(a.date ?? "", b.date ?? ""),
  input: () => 0,
};

function originalOf(doc) {
  if (doc.duplicate_of == null) return undefined;
  const candidates = documentsWithId(doc.duplicate_of).filter(
    (other) => other.duplicate_of == null,
  );
  return (
    candidates.find(({ excerpt }) => excerpt === doc.excerpt) ??
    candidates.find(({ cluster }) => cluster === doc.cluster) ??
    candidates[0]
  );
}

/** [document, its duplicates] pairs. A duplicate whose original is not in `docs` stands alone. */
function foldDuplicates(docs) {
  const copies = new Map(docs.map((doc) => [doc, []]));
  for (const doc of docs) {
    const original = originalOf(doc);
    if (!copies.has(original)) continue;
    copies.get(original).push(doc);
    copies.delete(doc);
  }
  return [...copies];
}

function foldedCopies(copies) {
  const list = el("ul");
  const item = (doc) => el("li", {}, readButton(doc), " ", sourceText(doc) ?? doc.id);
  const summary = el("summary", {}, say("copies", { n: copies.length }));
  return el("details.copies", {}, summary, list, paged(list, copies, item, DOCUMENTS_PER_PAGE));
}

function documentItem(doc, copies, words) {
  const cluster = clusterOf(doc.cluster);
  const excerpt = passage(doc, words);
  const origin = [doc.date?.slice(0, 10), sourceText(doc)].filter(Boolean).join(" · ");
  const meter = el("span.bar", { style: { "--length": percent(doc.fit) } });
  const fit = el("span.fit", {}, say("fit"), meter, formatShort(doc.fit));
  return el(
    "li.document",
    { style: colourStyle(cluster) },
    el(
      "div",
      {},
      el("h3", {}, readButton(doc, highlightIn(doc, titleOf(doc)))),
      excerpt && el("p.excerpt", { lang: "ja" }, highlightIn(doc, excerpt)),
      origin && el("p.note", {}, origin),
      copies.length > 0 && foldedCopies(copies),
    ),
    el("div.placement", {}, clusterChip(cluster), doc.fit != null && fit),
  );
}

function matchingDocuments(words) {
  return data.documents
    .filter((doc) => isSelected(doc) && containsAll(doc, words))
    .sort(ORDERS[byId("order").value]);
}

function updateDocumentList() {
  const words = searchWords(byId("search").value);
  const matches = matchingDocuments(words);
  const entries = foldDuplicates(matches);
  const folded = matches.length - entries.length;
  const count = say("match_count", { shown: matches.length, n: data.documents.length });
  const list = el(data.columns ? "ol.names" : "ol");
  const item = ([doc, copies]) => documentItem(doc, copies, words);
  const more = paged(list, entries, item, DOCUMENTS_PER_PAGE);
  setChildren(byId("match-count"), count, folded > 0 && ` · ${say("folded_count", { n: folded })}`);
  setChildren(
    byId("document-list"),
    matches.length ? [list, more] : el("p.empty", {}, say("no_match")),
  );
  byId("download").disabled = matches.length === 0;
}

function setUpClusterMenu() {
  const menu = byId("cluster-filter");
  const filters = [...clusters, ...(data.unclustered ? [UNCLUSTERED] : [])].map(clusterFilter);
  const option = ({ key, name }) => el("option", { value: key }, name);
  const update = () => {
    // A sub-topic or a branch of the tree is listed only while it is the filter.
    const isExtra = selection && !filters.some(({ key }) => key === selection.key);
    const all = option({ key: "", name: say("all_clusters") });
    setChildren(menu, all, isExtra && option(selection), filters.map(option));
    menu.value = selection?.key ?? "";
  };
  menu.addEventListener("change", () => select(filters.find(({ key }) => key === menu.value)));
  selectionEvents.on("change.menu", update);
  update();
}

/** Shows the documents of `cluster` that contain `query`. */
function searchIn(cluster, query) {
  byId("search").value = query;
  select(clusterFilter(cluster));
  goToSection("documents");
}

/** `total` is the number of documents before any sampling. */
function drawDocuments(total) {
  const hasDates = data.documents.some(({ date }) => date);
  const orders = Object.keys(ORDERS).filter((order) => order !== "newest" || hasDates);
  setChildren(
    byId("order"),
    orders.map((value) => el("option", { value }, say(`order_${value}`))),
  );
  setUpClusterMenu();

  let pendingSearch;
  byId("search").addEventListener("input", () => {
    clearTimeout(pendingSearch);
    pendingSearch = setTimeout(updateDocumentList, SEARCH_DELAY_MS);
  });
  byId("order").addEventListener("change", updateDocumentList);
  byId("download").addEventListener("click", () =>
    downloadCsv(matchingDocuments(searchWords(byId("search").value))),
  );
  selectionEvents.on("change.list", updateDocumentList);
  updateDocumentList();
  showSection("documents");

  if (data.documents.length < total) {
    const text = say("sampled", { shown: data.documents.length, n: total });
    byId("masthead").append(el("p.notice", {}, text));
    for (const id of ["map", "documents"]) byId(`${id}-hint`).append(el("strong", {}, text));
  }
}
