// Light and dark. The system chooses, until the reader does; Reload keeps that choice.

import { byId } from "report/dom";

export const themeEvents = d3.dispatch("change");

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function apply(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  byId("theme").setAttribute("aria-pressed", dark);
  themeEvents.call("change");
}

/** A report in a sandboxed frame has no storage. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

const chosen = withStorage((storage) => storage.getItem("theme"));
apply(chosen ? chosen === "dark" : system.matches);
system.addEventListener("change", () => apply(system.matches));
byId("theme").addEventListener("click", () => {
  apply(root.dataset.theme !== "dark");
  withStorage((storage) => storage.setItem("theme", root.dataset.theme));
});
