// The one filter that all parts of a page share.
//
// A filter is {key, name, clusters, accepts?}: `clusters` is a set of ids, `accepts` narrows it to
// some of their documents, and filters with the same `key` are the same.

const selectionEvents = d3.dispatch("change");
let selection = null;

function clusterFilter(cluster) {
  const key = `cluster:${cluster.id}`;
  return { key, name: clusterText(cluster), clusters: new Set([cluster.id]) };
}

function isSelected(doc) {
  if (!selection) return true;
  return selection.clusters.has(doc.cluster ?? null) && (selection.accepts?.(doc) ?? true);
}

function select(filter) {
  const focused = document.activeElement;
  selection = filter;
  byId("selection").hidden = !filter;
  byId("selection-name").textContent = filter?.name ?? "";
  selectionEvents.call("change");
  for (const button of document.querySelectorAll("[data-filter]")) {
    button.setAttribute("aria-pressed", button.dataset.filter === filter?.key);
  }
  // A button in the list is replaced along with the list.
  if (!focused.isConnected) goToSection("documents");
}

/** A button that turns `filter` on, and off again. */
function filterButton(className, filter, ...children) {
  const attributes = {
    title: filter.name,
    "data-filter": filter.key,
    "aria-pressed": selection?.key === filter.key,
    onclick: () => select(selection?.key === filter.key ? null : filter),
  };
  return el(`button.${className}`, attributes, children);
}

byId("selection-clear").addEventListener("click", () => select(null));
addEventListener("keydown", ({ key, target }) => {
  // In a dialog or a field, Escape already means something.
  if (key === "Escape" && selection && !target.closest("dialog, input, select")) select(null);
});
