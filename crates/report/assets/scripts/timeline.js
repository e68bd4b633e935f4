// Topics over time: a small bar chart for each cluster, on one shared time axis.

const TIMELINE_ROWS_PER_PAGE = 20;
const MAX_TIME_TICKS = 5;

function timelineBars(cluster, counts, periods) {
  const peak = Math.max(1, d3.max(counts));
  // Gaps between very many bars would wash their colour out.
  const width = counts.length > 100 ? 1 : 0.86;
  const bar = (count, index) =>
    count ? `M${index + (1 - width) / 2},${peak}v${-count}h${width}v${count}z` : "";
  const describe = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const index = Math.floor(((event.clientX - box.left) / box.width) * counts.length);
    if (!(index in counts)) return;
    const text = `${periods[index]}: ${say("article_count", { n: counts[index] })}`;
    showTooltip(event.clientX, event.clientY, el("strong", {}, text), clusterTag(cluster));
  };
  const attributes = {
    viewBox: `0 0 ${counts.length} ${peak}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
    onpointermove: describe,
    onpointerleave: hideTooltip,
    onclick: () => select(clusterFilter(cluster)),
  };
  return svg("svg", attributes, svg("path", { d: counts.map(bar).join("") }));
}

function timeAxis(periods) {
  const ticks = d3.range(0, periods.length, Math.ceil(periods.length / MAX_TIME_TICKS));
  const tick = (index) =>
    el("span", { style: { left: percent(index / periods.length) } }, periods[index]);
  return el("div.axis", { "aria-hidden": true }, ticks.map(tick));
}

function drawTimeline(timeline) {
  if (!timeline?.periods.length) return;
  const { unit, periods, undated } = timeline;
  const row = (cluster) => {
    const counts = timeline.counts[cluster.index];
    const top = d3.maxIndex(counts);
    const peak = [el("strong", {}, say("peak", { n: counts[top] })), el("span", {}, periods[top])];
    return el(
      "div.period-row",
      { style: colourStyle(cluster) },
      clusterChip(cluster),
      timelineBars(cluster, counts, periods),
      el("p.note", {}, counts[top] > 0 && peak),
    );
  };
  const rows = el("div");
  const more = paged(rows, clusters, row, TIMELINE_ROWS_PER_PAGE);
  showSection(
    "timeline",
    el("div.period-row.head", {}, el("span.note", {}, say(`per_${unit}`)), timeAxis(periods)),
    rows,
    more,
    undated > 0 && el("p.note.after", {}, say("undated", { n: undated })),
  );
}
