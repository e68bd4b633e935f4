// What is selected and how it is shown. It lives in the address, so Reload, Back and a copy keep it.

/** These say how things are shown. Every other key narrows the selection. */
const VIEW_KEYS = ["order", "unit", "read", "timeline"];

const events = d3.dispatch("change");
const fromAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export let state = fromAddress();

export const isViewKey = (key) => VIEW_KEYS.includes(key);

/** Calls `listener` now, and after every change. */
export function follow(name, listener) {
  events.on(`change.${name}`, listener);
  listener();
}

/** Sets keys, and removes those given as null. Back undoes it, unless it `replaces` the last change. */
export function change(changes, { replaces = false } = {}) {
  const entries = Object.entries({ ...state, ...changes }).filter(
    ([, value]) => value != null && value !== "",
  );
  const query = new URLSearchParams(entries);
  state = Object.fromEntries(query);
  history[replaces ? "replaceState" : "pushState"]({ isOwn: true }, "", `#${query}`);
  events.call("change");
}

function restore() {
  state = fromAddress();
  events.call("change");
}

addEventListener("popstate", restore);
// A browser puts its own memory of the fields back after the scripts have run.
addEventListener("pageshow", ({ persisted }) => persisted && restore());
