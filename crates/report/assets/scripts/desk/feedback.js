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

/** `takeBack` resolves once the change is undone. */
export function tellUndoable(text, takeBack) {
  undoable.push(takeBack);
  tell(text, el("button", { id: "undo", onclick: undo }, say("undo")));
}

export async function undo() {
  const takeBack = undoable.pop();
  if (!takeBack) return tell(say("nothing_to_undo"));
  try {
    await takeBack();
    tell(say("undone"));
  } catch (error) {
    showFailure(say("not_undone"), error);
  }
}

/** Saves a change of a story, and draws the page again. Gives the decision, unless it failed. */
export async function decide(decision, text) {
  try {
    const made = await save("decide", decision);
    if (made.number) tellUndoable(text, () => save("decide", { undo: made.number }).then(redraw));
    redraw();
    return made;
  } catch (error) {
    showFailure(say("not_saved"), error);
  }
}

/** Saves a change of desk.toml, and says whether it worked. */
export async function configure(setting, text) {
  tell(say("applying"));
  try {
    await save("settings", setting);
    tell(text);
    return true;
  } catch (error) {
    showFailure(say("not_saved"), error);
    return false;
  }
}
