// The selection as chips, each of which can be removed.

import { byId, el, goToSection, setChildren } from "report/dom";
import { FACETS } from "report/facets";
import { say } from "report/format";
import { activeKeys, selected, without } from "report/selection";
import { change, follow, state } from "report/state";

function chip(key) {
  const name = FACETS.get(key).name(state[key]);
  const attributes = {
    "aria-label": say("remove", { name }),
    title: name,
    onclick: () => change({ [key]: null }),
  };
  return el(
    "button.facet",
    attributes,
    el("span.name", {}, name),
    el("span", { "aria-hidden": true }, "×"),
  );
}

export function drawChips() {
  const clear = () => change(without(activeKeys()));
  byId("selection-clear").addEventListener("click", clear);
  byId("selection-list").addEventListener("click", () => goToSection("documents"));
  addEventListener("keydown", ({ key, target }) => {
    // In a dialog or a field, Escape already means something.
    if (key === "Escape" && activeKeys().length && !target.closest("dialog, input, select"))
      clear();
  });
  follow("chips", () => {
    byId("selection").hidden = activeKeys().length === 0;
    setChildren(byId("selection-chips"), activeKeys().map(chip));
    byId("selection-list").textContent = `${say("show_matches", { n: selected().length })} ↓`;
  });
}
