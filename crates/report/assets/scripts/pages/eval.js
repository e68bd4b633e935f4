// The page for `shiwake eval`.

const METRICS = ["accuracy", "purity", "v_measure", "ari"];

function gateNotice({ passed, failures }) {
  return el(
    passed ? "div.notice" : "div.notice.failed",
    {},
    el("strong", {}, passed ? `✓ ${say("gate_passed")}` : `✕ ${say("gate_failed")}`),
    failures.map((failure) => el("p", {}, failure)),
  );
}

function scoreTile(metric) {
  const seedMark = (seed) => el("span.seed", { style: { left: percent(seed[metric]) } });
  const spread = data.seeds.length > 1 && el("small", {}, `± ${formatScore(data.spread[metric])}`);
  return el(
    "div.score",
    {},
    el("h3", {}, say(metric)),
    el("p.figure", {}, formatScore(data[metric]), spread),
    el("div.bar", { style: { "--length": percent(data[metric]) } }, data.seeds.map(seedMark)),
    el("p.note", {}, say(`${metric}_meaning`)),
  );
}

function drawScores() {
  const seeds = pagedTable("plain.numeric", {
    label: say("each_seed"),
    headings: [say("seed"), say("k"), ...METRICS.map((metric) => say(metric))],
    rows: data.seeds,
    renderRow: (row) =>
      [row.seed, row.k, ...METRICS.map((metric) => formatScore(row[metric]))].map((text) =>
        el("td", {}, text),
      ),
  });
  showSection(
    "scores",
    el("div.scores", {}, METRICS.map(scoreTile)),
    el("details.after", {}, el("summary", {}, say("each_seed")), seeds),
  );
}

function decorateConfusion(cell, cluster, label) {
  if (cluster.label === label) {
    cell.classList.add("matched");
    cell.append(el("span.unseen", {}, say("matched")));
    return;
  }
  const filter = {
    ...clusterFilter(cluster),
    key: `cell:${cluster.id}:${label}`,
    name: `${label} → ${clusterText(cluster)}`,
    accepts: (doc) => doc.label === label,
  };
  setChildren(cell, filterButton("cell", filter, cell.textContent));
}

function drawConfusion({ labels, counts, clusters: columns }) {
  const rows = columns.map(({ id }, index) => ({
    cluster: clusterOf(id),
    counts: counts.map((perCluster) => perCluster[index]),
  }));
  // In the order of their labels, the matched cells form a diagonal.
  const place = ({ cluster }) =>
    cluster.label == null ? labels.length : labels.indexOf(cluster.label);
  const table = countTable({
    label: say("confusion_title"),
    columns: labels,
    rows: d3.sort(rows, place),
    decorate: decorateConfusion,
  });
  showSection("confusion", table);
}

function misplacedTable(rows) {
  return pagedTable("plain.misplaced", {
    label: say("misplaced_title"),
    headings: [say("title"), say("label"), say("placed_with"), say("cluster")],
    rows,
    pageSize: 20,
    renderRow: ({ id, title, label, cluster, placed_with: placedWith }) => [
      el("td", { lang: "ja" }, title, el("p.note", {}, id)),
      el("td", {}, label),
      el("td", {}, placedWith ?? "–"),
      el("td", {}, clusterChip(clusterOf(cluster))),
    ],
  });
}

function drawMisplaced() {
  const count = el("p.list-head", { role: "status" });
  const list = el("div");
  const update = () => {
    const rows = data.misplaced.filter(isSelected);
    count.textContent = say("match_count", { shown: rows.length, n: data.misplaced.length });
    setChildren(list, rows.length ? misplacedTable(rows) : el("p.empty", {}, say("no_misplaced")));
  };
  selectionEvents.on("change.list", update);
  update();
  showSection("documents", data.misplaced.length > 0 && count, list);
}

drawMasthead(
  say("eval_headline", { accuracy: formatShare(data.accuracy), n: data.articles }),
  [
    [say("labels"), formatCount(data.confusion.labels.length)],
    [say("k"), formatCount(clusters.length)],
    [say("unclustered"), data.unclustered > 0 && formatCount(data.unclustered)],
  ],
  data.gate && gateNotice(data.gate),
);
drawScores();
drawConfusion(data.confusion);
drawMisplaced();
drawMethod();
drawContents();
