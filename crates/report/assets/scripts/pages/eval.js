// The page for `shiwake eval`.

import { clusterOf, clusters } from "report/clusters";
import { countButton, countedFact } from "report/controls";
import { data } from "report/data";
import { drawDocuments } from "report/documents";
import { el, pagedTable, showSection } from "report/dom";
import { formatCount, formatScore, formatShare, percent, say } from "report/format";
import { drawContents, drawMasthead } from "report/frame";
import { countTable, rowHeading } from "report/heatmap";
import { drawMethod } from "report/method";

function gateNotice({ passed, shortfalls }) {
  const words = ({ metric, found, limit, baseline }) =>
    say(baseline == null ? "under_minimum" : "under_baseline", {
      metric: say(metric),
      found: formatScore(found),
      limit: formatScore(baseline ?? limit),
    });
  return el(
    passed ? "div.notice" : "div.notice.failed",
    {},
    el("strong", {}, passed ? `✓ ${say("gate_passed")}` : `✕ ${say("gate_failed")}`),
    shortfalls.map((shortfall) => el("p", {}, words(shortfall))),
  );
}

function scoreTile(metric) {
  const seedMark = (seed) => el("span.seed", { style: { left: percent(seed[metric]) } });
  const spread =
    data.spread[metric] != null && el("small", {}, `± ${formatScore(data.spread[metric])}`);
  return el(
    "div.score",
    {},
    el("h3", {}, say(metric)),
    el("p.figure", {}, formatScore(data[metric]), spread),
    el("div.bar", { style: { "--length": percent(data[metric]) } }, data.seeds.map(seedMark)),
    el("p.note", {}, say(`${metric}_meaning`)),
  );
}

const cells = (contents) => contents.map((content) => el("td", {}, content));

function drawScores() {
  const seeds = pagedTable("plain.numeric", {
    label: say("each_seed"),
    headings: [say("seed"), say("k"), ...data.metrics.map((metric) => say(metric))],
    rows: data.seeds,
    renderRow: (row) =>
      cells([row.seed, row.k, ...data.metrics.map((metric) => formatScore(row[metric]))]),
  });
  showSection(
    "scores",
    el("div.scores", {}, data.metrics.map(scoreTile)),
    el("details.after", {}, el("summary", {}, say("each_seed")), seeds),
  );
}

function drawLabels() {
  const renderRow = ({ label, articles, misplaced, precision, recall }) => [
    rowHeading(label),
    cells([
      countButton("count", { label }, articles),
      misplaced ? countButton("count", { label, misplaced: 1 }, misplaced) : "0",
      formatShare(misplaced / articles),
      formatScore(precision),
      formatScore(recall),
    ]),
  ];
  const headings = [
    "label",
    "articles_title",
    "is_misplaced",
    "share_misplaced",
    "precision",
    "recall",
  ].map((key) => say(key));
  showSection(
    "labels",
    pagedTable("plain.numeric", {
      label: say("labels"),
      headings,
      rows: d3.sort(data.by_label, ({ misplaced }) => -misplaced),
      renderRow,
    }),
  );
}

function markMatched(cell, cluster, label) {
  if (cluster.label !== label) return;
  cell.classList.add("matched");
  cell.append(el("span.unseen", {}, say("matched")));
}

function drawConfusion({ labels, counts, clusters: columns }) {
  // They come in the order of their labels, so the matched cells form a diagonal.
  const rows = columns.map(({ id }, index) => ({
    cluster: clusterOf(id),
    counts: counts.map((perCluster) => perCluster[index]),
  }));
  const within = d3.sum(counts.flat()) < data.articles ? { labelled: 1 } : {};
  showSection(
    "confusion",
    countTable({
      label: say("confusion_title"),
      key: "label",
      columns: labels,
      rows,
      within,
      decorate: markMatched,
    }),
  );
}

const [headline] = data.metrics;
drawMasthead(
  say("eval_headline", {
    metric: say(headline),
    score: formatScore(data[headline]),
    n: data.articles,
  }),
  [
    [say("labels"), formatCount(data.by_label.length)],
    [say("k"), clusters.length > 0 && formatCount(clusters.length)],
    countedFact(say("is_misplaced"), { misplaced: 1 }, data.misplaced_count),
    countedFact(say("unclustered"), { cluster: "none" }, data.unclustered),
  ],
  data.gate && gateNotice(data.gate),
);
drawScores();
drawLabels();
if (data.confusion) drawConfusion(data.confusion);
drawDocuments();
drawMethod();
drawContents();
