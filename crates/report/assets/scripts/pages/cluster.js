// The page for `shiwake cluster` and `shiwake assign`.

import { clusterText, clusters, colourStyle } from "report/clusters";
import { clusterChip, countButton, countedFact } from "report/controls";
import { data, documents, titleOf } from "report/data";
import { drawDocuments } from "report/documents";
import { byId, el, fill, showSection } from "report/dom";
import { formatList, percent, say } from "report/format";
import { drawContents, drawMasthead } from "report/frame";
import { countTable } from "report/heatmap";
import { drawMap } from "report/map";
import { drawMethod } from "report/method";
import { drawOverview, listButton } from "report/overview";
import { UNITS, dayAfter } from "report/periods";
import { readButton } from "report/reader";
import { drawTimeline } from "report/timeline";
import { drawTree } from "report/tree";

const KEYWORDS_PER_CARD = 8;

function keywordBars(cluster) {
  const row = (keyword, index) =>
    el(
      "li",
      {},
      fill(
        listButton("keyword", { cluster: cluster.id, q: keyword }, keyword),
        { lang: "ja", title: keyword },
        [],
      ),
      el("span.bar", { style: { "--length": percent(cluster.keyword_weights[index]) } }),
    );
  return el("ul.keywords", {}, cluster.keywords.slice(0, KEYWORDS_PER_CARD).map(row));
}

function typicalHeadlines(cluster) {
  const item = (typical) =>
    el(
      "li",
      { lang: "ja" },
      documents[typical.position] ? readButton(documents[typical.position]) : titleOf(typical),
    );
  return [el("h4", {}, say("typical")), el("ul.typical", {}, cluster.typical.map(item))];
}

function subtopicList(cluster) {
  const item = ({ id, name, size, keywords }) => {
    const before = [
      el("span.note", {}, id),
      el("span.name", { lang: "ja", title: formatList(keywords, 10) }, name),
    ];
    return el("li", {}, countButton("chip", { subtopic: id }, size, { before }));
  };
  return [el("h4", {}, say("subtopics")), el("ul.subtopics", {}, cluster.subtopics.map(item))];
}

function drawClustersOverTime(timeline) {
  if (!timeline?.periods.length) return;
  const { unit, periods, undated } = timeline;
  const { name } = UNITS.get("day");
  const [first, last] = [
    name(new Date(periods[0])),
    dayAfter(name(UNITS.get(unit).interval.offset(new Date(periods.at(-1)))), -1),
  ];
  const days = d3.rollup(
    data.days,
    (rows) => rows.map(([, day, count]) => [day, count]),
    ([cluster]) => cluster,
  );
  const series = clusters.map((cluster) => ({
    facet: "cluster",
    value: cluster.id,
    name: clusterText(cluster),
    chip: () => clusterChip(cluster),
    style: colourStyle(cluster),
    days: days.get(cluster.id) ?? [],
  }));
  const clustered = data.unclustered ? { clusters: clusters.map(({ id }) => id).join() } : {};
  const count = (isOutside) => d3.sum(data.days, ([, day, count]) => (isOutside(day) ? count : 0));
  const others = [
    ["none", undated],
    [`..${dayAfter(first, -1)}`, count((day) => day < first)],
    [`${dayAfter(last, 1)}..`, count((day) => day > last)],
  ];
  drawTimeline({
    series,
    span: [first, last],
    unit,
    others: others.map(([period, size]) => [{ ...clustered, period }, size]),
  });
}

function drawCrossTable(table) {
  if (!table) return;
  const label = say("cross_caption", { column: table.column });
  const rows = clusters.map((cluster) => ({ cluster, counts: table.counts[cluster.index] }));
  byId("cross-hint").prepend(el("strong", {}, label));
  showSection("cross", countTable({ label, key: "value", columns: table.values, rows }));
}

drawMasthead(
  say(data.taught ? "taught_headline" : "cluster_headline", {
    n: data.articles,
    k: clusters.length,
  }),
  [
    countedFact(say("is_doubtful"), { doubtful: 1 }, data.doubtful),
    countedFact(say("is_novel"), { novel: 1 }, data.novel),
    countedFact(say("duplicates"), { duplicate: 1 }, data.duplicates),
  ],
);
drawOverview({
  countKey: "article_count",
  renderBody: (cluster) => [
    keywordBars(cluster),
    cluster.typical.length > 0 && typicalHeadlines(cluster),
    cluster.subtopics?.length > 0 && subtopicList(cluster),
  ],
});
drawMap();
drawTree(data.tree);
drawClustersOverTime(data.timeline);
drawCrossTable(data.cross_table);
drawDocuments();
drawMethod([[say("gone"), formatList((data.gone ?? []).map(clusterText), 50)]]);
drawContents();
