// The keyboard. The row that has the focus is the one that is answered.

import { redraw, undo } from "report/desk/feedback";
import { move, toggle } from "report/desk/marking";
import { href } from "report/desk/parts";
import { byId, definitions, el } from "report/dom";
import { say } from "report/format";
import { change, state } from "report/state";

const HELP = [
  ["j  k", "key_rows"],
  ["y  n", "key_answer"],
  ["N", "key_story_no"],
  ["1 – 9", "key_move"],
  ["u", "undo"],
  ["o", "key_read"],
  ["s", "key_story"],
  ["r", "tidy"],
  ["/", "search"],
];

export const keyHelp = () =>
  el(
    "details.keys",
    {},
    el("summary", {}, say("keys")),
    definitions(
      "facts",
      HELP.map(([keys, meaning]) => [el("kbd", {}, keys), say(meaning)]),
    ),
  );

/** While an article is open, the next one opens in its place. */
function step(from, by) {
  const all = [...document.querySelectorAll(".clip")].filter((row) => row.checkVisibility());
  const firstInView = () => all.find((row) => row.getBoundingClientRect().top > 0);
  const next = from ? all[all.indexOf(from) + by] : firstInView();
  if (next && state.read) {
    change({ read: next.id.replace("article-", "") }, { replaces: true });
    byId("reader").addEventListener("close", () => next.focus(), { once: true });
  } else next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

function goToSearch() {
  if (byId("query")) byId("query").focus();
  else location.hash = href({ page: "search" });
}

function refuseStory(row) {
  const all = row?.closest(".group")?.querySelector(".none");
  if (all) all.click();
  return all
    ? step([...row.closest(".group").querySelectorAll(".clip")].at(-1), 1)
    : ACTIONS.n(row);
}

const ACTIONS = {
  j: (row) => step(row, 1),
  k: (row) => step(row, -1),
  y: (row) => toggle(row, true) && step(row, 1),
  n: (row) => toggle(row, false) && step(row, 1),
  N: refuseStory,
  o: (row) => row?.querySelector(".read").click(),
  s: (row) => row?.querySelector(".to-story")?.click(),
  u: undo,
  r: redraw,
  "/": goToSearch,
};

/** While an IME is on, a key has no letter, but it still has its place. */
function letterOf({ key, code, shiftKey }) {
  if (key !== "Process") return key;
  const letter = code === "Slash" ? "/" : code.replace(/^(Key|Digit)/, "");
  return shiftKey ? letter : letter.toLowerCase();
}

addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey, repeat } = event;
  if (ctrlKey || metaKey || altKey || target.closest?.("input:not([type=checkbox]), select"))
    return;
  const row = state.read ? byId(`article-${state.read}`) : target.closest?.(".clip");
  const onRow = row === target && { Enter: "o", ArrowDown: "j", ArrowUp: "k" }[event.key];
  const letter = onRow || letterOf(event);
  if (state.read && !/^[jkyn1-9u]$/.test(letter)) return;
  // A key that is held down must not answer a whole page.
  if (repeat && !"jk".includes(letter)) return;
  if (/^[1-9]$/.test(letter)) move(row, letter - 1) && step(row, 1);
  else if (Object.hasOwn(ACTIONS, letter)) ACTIONS[letter](row);
  else return;
  event.preventDefault();
});
