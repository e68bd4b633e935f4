// Tables whose cells are shaded by their value. The number is always written too.

import { clusterChip, clusterFilter, countButton, live } from "report/controls";
import { el, pagedTable } from "report/dom";
import { percent, say, valueText } from "report/format";
import { countOf } from "report/selection";

/** A cell shaded by `strength`, from -1 to 1. Positive values are blue unless `warm`. */
export function heatCell(strength, content, { warm = false } = {}) {
  const style = { "--strength": percent(Math.abs(strength)) };
  return el(warm ? "td.heat.warm" : "td.heat", { style }, content);
}

export const rowHeading = (...children) => el("th", { scope: "row" }, children);

/**
 * Counts by cluster and by the values of the facet `key`, shaded by their share of the row.
 * `rows` are {cluster, counts}, and `within` is what all the counted articles have in common.
 */
export function countTable({ label, key, columns, rows, within = {}, decorate }) {
  const renderRow = ({ cluster, counts }) => {
    const total = d3.sum(counts);
    const cells = counts.map((count, index) => {
      if (count === 0) return el("td.heat.zero", {}, "0");
      const filter = { ...clusterFilter(cluster), [key]: columns[index] };
      const cell = heatCell(0, countButton("cell", filter, count));
      decorate?.(cell, cluster, columns[index]);
      return live(cell, () =>
        cell.style.setProperty("--strength", percent(countOf(filter, count) / total)),
      );
    });
    const sum = countButton("count", { ...clusterFilter(cluster), ...within }, total);
    return [rowHeading(clusterChip(cluster)), cells, el("td.total", {}, sum)];
  };
  const headings = [say("cluster"), ...columns.map(valueText), say("total")];
  return pagedTable("heatmap", { label, headings, rows, renderRow });
}
