// The clusters at a glance: a list that names and sizes them all, and a card for each.

import { UNCLUSTERED, clusterParts, clusters, colourStyle, subjectOf } from "report/clusters";
import { clusterChip, clusterFilter, countButton, live } from "report/controls";
import { data, total } from "report/data";
import { byId, el, goToSection, paged, showSection } from "report/dom";
import { formatShare, percent, say } from "report/format";
import { choose, countOf } from "report/selection";

const CARDS_PER_PAGE = 12;
const INDEX_PER_PAGE = 40;

export function drawIndex() {
  const entries = [
    ...clusters,
    ...(data.unclustered ? [{ ...UNCLUSTERED, size: data.unclustered }] : []),
  ];
  const largest = d3.max(entries, ({ size }) => size);
  const entry = (cluster) => {
    const subject = subjectOf(cluster) && el("span.tag", {}, subjectOf(cluster));
    const button = countButton("chip", clusterFilter(cluster), cluster.size, {
      before: [clusterParts(cluster), subject],
    });
    const bar = live(el("span.bar"), ({ style }) =>
      style.setProperty(
        "--length",
        percent(countOf(clusterFilter(cluster), cluster.size) / largest),
      ),
    );
    return el("li", { style: colourStyle(cluster) }, button, bar);
  };
  const list = el("ul.index");
  byId("masthead").append(list, paged(list, entries, entry, INDEX_PER_PAGE));
}

/** A button that chooses `filter` and goes to the list. */
export function listButton(className, filter, ...children) {
  const onclick = () => {
    choose(filter);
    goToSection("documents");
  };
  return el(`button.${className}`, { onclick }, children);
}

/** `countKey` words a cluster's size, and `renderBody` returns the rest of its card. */
export function drawOverview({ countKey, renderBody }) {
  const card = (cluster) =>
    el(
      "article.card",
      { style: colourStyle(cluster) },
      el("h3", {}, clusterChip(cluster)),
      el(
        "p.size",
        {},
        countButton("count", clusterFilter(cluster), cluster.size, {
          words: (n) => say(countKey, { n }),
        }),
        formatShare(cluster.size / total),
        subjectOf(cluster) && el("span.tag", {}, subjectOf(cluster)),
        data.new?.includes(cluster.id) && el("span.tag.new", {}, say("new")),
        listButton("jump", clusterFilter(cluster), say("show_list"), " ↓"),
      ),
      renderBody(cluster),
    );
  const cards = el("div.cards");
  drawIndex();
  showSection("overview", cards, paged(cards, clusters, card, CARDS_PER_PAGE));
}
