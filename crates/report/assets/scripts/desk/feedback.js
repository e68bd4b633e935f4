// What happened, what failed, and taking it back.

import { save } from "report/desk/api";
import { byId, el, setChildren } from "report/dom";
import { say } from "report/format";

/** Long enough to read, and to reach Undo. The key still works afterwards. */
const TOAST_MS = 12_000;

export const deskEvents = d3.dispatch("redraw");
/** Draws the page again from the desk, in the same place. */
export const redraw = () => deskEvents.call("redraw");

const undoable = [];
let timer;

export function tell(text, ...more) {
  clearTimeout(timer);
  setChildren(byId("toast"), el("span", {}, text), more);
  timer = setTimeout(
    () => byId("toast").matches(":hover, :focus-within") || setChildren(byId("toast")),
    TOAST_MS,
  );
}

/** It stays until it is dismissed. `what` says what did not happen. */
export function showFailure(what, error) {
  const text = `${what} ${error.message}`;
  if ([...byId("failures").querySelectorAll("span")].some((shown) => shown.textContent === text))
    return;
  const dismiss = el("button", { onclick: () => line.remove() }, say("close"));
  const line = el("p", {}, el("span", {}, text), dismiss);
  setChildren(byId("toast"));
  byId("failures").append(line);
}

export const tellUndoable = (text) =>
  tell(text, el("button", { id: "undo", onclick: undo }, say("undo")));

/**
 * Makes a change the next to be undone, as soon as it is asked for. `saving` resolves to the function
 * that takes it back, or to nothing if it failed or changed nothing. `name` says which it is.
 */
export const remember = (name, saving) => undoable.push([name, saving]);

export async function undo() {
  const [name, saving] = undoable.pop() ?? [];
  const takeBack = await saving;
  if (!takeBack) return tell(say("nothing_to_undo"));
  try {
    await takeBack();
    tell(say("undone", { name }));
  } catch (error) {
    showFailure(say("not_undone"), error);
  }
}

/**
 * Saves a change that the page is drawn again after. `undoing` gives the request that takes its
 * answer back, or nothing if it changed nothing.
 */
export function saveUndoable(path, body, name, undoing) {
  const saving = save(path, body).then(
    (answer) => {
      if (undoing(answer)) tellUndoable(say("done", { name }));
      redraw();
      return answer;
    },
    (error) => showFailure(say("not_saved"), error),
  );
  const takingBack = (answer) => {
    const request = answer && undoing(answer);
    return request && (() => save(path, request).then(redraw));
  };
  remember(name, saving.then(takingBack));
  return saving;
}

/** Saves a change of a story. Gives the decision, unless it failed. */
export const decide = (decision, name) =>
  saveUndoable("decide", decision, name, ({ number }) => number > 0 && { undo: number });

/** Saves a change of desk.toml, and says whether it worked. */
export async function configure(setting, text) {
  tell(say("applying"));
  try {
    await save("settings", setting);
    // Undo must not seem to take this back, and take back something older.
    undoable.length = 0;
    tell(text);
    return true;
  } catch (error) {
    showFailure(say("not_saved"), error);
    return false;
  }
}
