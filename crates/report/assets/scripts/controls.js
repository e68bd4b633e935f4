// Buttons that set the selection, and counts that follow it.

import { clusterParts } from "report/clusters";
import { byId, el, goToSection } from "report/dom";
import { formatCount } from "report/format";
import { choose, countOf, isChosen, without } from "report/selection";
import { change, follow, state } from "report/state";

const updates = new WeakMap();

/** Runs `update` on the element now, and after each change while it is on the page. */
export function live(element, update) {
  element.classList.add("live");
  updates.set(element, [...(updates.get(element) ?? []), update]);
  update(element);
  return element;
}

follow("controls", () => {
  for (const element of document.querySelectorAll(".live"))
    updates.get(element).forEach((update) => update(element));
});

/** A button that turns `filter` on, and off again. */
export function filterButton(className, filter, ...children) {
  const onclick = ({ currentTarget: button }) => {
    if (isChosen(filter) && !state.read && !state.timeline && !button.closest("#document-list"))
      change(without(Object.keys(filter)));
    else choose(filter);
    // A button in the list is replaced along with the list.
    if (!button.isConnected || byId("reader")?.contains(button)) goToSection("documents");
  };
  const button = el(
    `button.${className}`,
    { "data-filter": new URLSearchParams(filter), onclick },
    children,
  );
  return live(button, () => button.setAttribute("aria-pressed", isChosen(filter)));
}

/** A number that leads to its articles. It is `whole` until the selection narrows it. */
export function countButton(className, filter, whole, { words = formatCount, before } = {}) {
  const number = el("span.number");
  return live(filterButton(className, filter, before, number), (button) => {
    const count = countOf(filter, whole);
    button.dataset.count = count;
    button.classList.toggle("narrowed", count !== whole);
    number.textContent = words(count);
  });
}

export const clusterFilter = ({ id }) => ({ cluster: id ?? "none" });

/** A cluster's number and name, as a button that filters by it. */
export const clusterChip = (cluster) =>
  filterButton("chip", clusterFilter(cluster), clusterParts(cluster));

/** A fact for the masthead whose number leads to its articles, if it has any. */
export const countedFact = (term, filter, whole) => [
  term,
  whole > 0 && countButton("count", filter, whole),
];
