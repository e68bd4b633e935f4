// Tables whose cells are shaded by their value. The number is always written too.

/** A cell shaded by `strength`, from -1 to 1. Positive values are blue unless `warm`. */
function heatCell(strength, content, { title, warm = false } = {}) {
  const style = { "--strength": percent(Math.abs(strength)) };
  return el(warm ? "td.heat.warm" : "td.heat", { style, title }, content);
}

const rowHeading = (...children) => el("th", { scope: "row" }, children);

/**
 * Counts by cluster and column, shaded by their share of the row.
 * `rows` are {cluster, counts}, and `decorate` may change a cell that is not zero.
 */
function countTable({ label, columns, rows, decorate }) {
  const renderRow = ({ cluster, counts }) => {
    const total = d3.sum(counts);
    const cells = counts.map((count, index) => {
      if (count === 0) return el("td.heat.zero", {}, "0");
      const title = `${columns[index]}: ${formatShare(count / total)}`;
      const cell = heatCell(count / total, formatCount(count), { title });
      decorate?.(cell, cluster, columns[index]);
      return cell;
    });
    return [rowHeading(clusterChip(cluster)), cells, el("td.total", {}, formatCount(total))];
  };
  const headings = [say("cluster"), ...columns.map((name) => name || say("blank")), say("total")];
  return pagedTable("heatmap", { label, headings, rows, renderRow });
}
