// The clusters at a glance: one strip of their shares, and a card for each.

const CARDS_PER_PAGE = 12;
/** More segments than this are only stripes, so the rest share one. */
const MAX_SHARES = 40;

/** For pointing only: the cards offer the same filters to keyboards and screen readers. */
function shareStrip(total) {
  const width = (size) => ({ width: percent(size / total) });
  const segment = (cluster) => {
    const style = { ...colourStyle(cluster), ...width(cluster.size) };
    const button = filterButton("share", clusterFilter(cluster), el("span", {}, cluster.id ?? "–"));
    return fill(button, { style, tabindex: -1 }, []);
  };
  const rest = clusters.slice(MAX_SHARES);
  const restStyle = { ...colourStyle(UNCLUSTERED), ...width(d3.sum(rest, ({ size }) => size)) };
  const restText = el("span", {}, say("and_more", { n: rest.length }));
  return el(
    "div.shares",
    { "aria-hidden": true },
    clusters.slice(0, MAX_SHARES).map(segment),
    rest.length > 0 && el("div.share", { style: restStyle }, restText),
    data.unclustered > 0 && segment({ ...UNCLUSTERED, size: data.unclustered }),
  );
}

/** `countKey` words a cluster's size, and `renderBody` returns the rest of its card. */
function drawOverview({ total, countKey, renderBody }) {
  const card = (cluster) =>
    el(
      "article.card",
      { style: colourStyle(cluster) },
      el("h3", {}, clusterChip(cluster)),
      el(
        "p.size",
        {},
        el("strong", {}, say(countKey, { n: cluster.size })),
        formatShare(cluster.size / total),
        el("button.jump", { onclick: () => searchIn(cluster, "") }, say("show_list"), " ↓"),
      ),
      renderBody(cluster),
    );
  const cards = el("div.cards");
  byId("masthead").append(shareStrip(total));
  showSection("overview", cards, paged(cards, clusters, card, CARDS_PER_PAGE));
}
