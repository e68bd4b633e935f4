// The page for `shiwake cluster`.

const KEYWORDS_PER_CARD = 8;

function keywordBars(cluster) {
  const row = (keyword, index) =>
    el(
      "li",
      {},
      el(
        "button",
        { lang: "ja", title: keyword, onclick: () => searchIn(cluster, keyword) },
        keyword,
      ),
      el("span.bar", { style: { "--length": percent(cluster.keyword_weights[index]) } }),
    );
  return el("ul.keywords", {}, cluster.keywords.slice(0, KEYWORDS_PER_CARD).map(row));
}

function typicalHeadlines(cluster) {
  const item = (typical) => {
    const members = documentsWithId(typical.id).filter((doc) => doc.cluster === cluster.id);
    // A sample may lack the article, and then its headline is all there is.
    const doc = members.find(({ title }) => title === typical.title);
    return el("li", { lang: "ja" }, doc ? readButton(doc) : titleOf(typical));
  };
  return [el("h4", {}, say("typical")), el("ul.typical", {}, cluster.typical.map(item))];
}

function subtopicList(cluster) {
  const item = (subtopic) => {
    const filter = {
      ...clusterFilter(cluster),
      key: `subtopic:${subtopic.id}`,
      name: clusterText(subtopic),
      accepts: (doc) => doc.subtopic === subtopic.id,
    };
    const parts = [
      el("span.note", {}, subtopic.id),
      el("span.name", { lang: "ja" }, subtopic.name),
    ];
    const button = fill(
      filterButton("chip", filter, parts),
      { title: formatList(subtopic.keywords, 10) },
      [],
    );
    return el("li", {}, button, el("span.note", {}, formatCount(subtopic.size)));
  };
  return [el("h4", {}, say("subtopics")), el("ul.subtopics", {}, cluster.subtopics.map(item))];
}

function drawCrossTable(table) {
  if (!table) return;
  const label = say("cross_caption", { column: table.column });
  const rows = clusters.map((cluster) => ({ cluster, counts: table.counts[cluster.index] }));
  byId("cross-hint").prepend(el("strong", {}, label));
  showSection("cross", countTable({ label, columns: table.values, rows }));
}

drawMasthead(say("cluster_headline", { n: data.articles, k: clusters.length }), [
  [say("unclustered"), data.unclustered > 0 && formatCount(data.unclustered)],
  [say("duplicates"), data.duplicates > 0 && formatCount(data.duplicates)],
]);
drawOverview({
  total: data.articles,
  countKey: "article_count",
  renderBody: (cluster) => [
    keywordBars(cluster),
    cluster.typical.length > 0 && typicalHeadlines(cluster),
    cluster.subtopics?.length > 0 && subtopicList(cluster),
  ],
});
drawMap();
drawTree(data.tree);
drawTimeline(data.timeline);
drawCrossTable(data.cross_table);
drawDocuments(data.articles);
if (!data.documents.some(({ text }) => text)) {
  showSection("documents", el("p.note.after", {}, say("excerpts_only")));
}
drawMethod();
drawContents();
