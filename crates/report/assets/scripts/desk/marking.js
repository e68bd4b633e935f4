// Yes, no and move: shown at once, saved in turn, and put back if the saving fails.

import { save } from "report/desk/api";
import { clipRow } from "report/desk/clips";
import { redraw, remember, showFailure, tellUndoable } from "report/desk/feedback";
import { el, setChildren } from "report/dom";
import { say } from "report/format";

/** More watches than this are offered in a menu. */
const MAX_MOVE_BUTTONS = 3;

/** `effects` is called with what else each decision, or its undoing, has changed. */
export const markEvents = d3.dispatch("effects");

/** Each row's article, its watch, and the user's answer: {belongs, movedTo}. */
const rows = new WeakMap();

function show(row, answer) {
  const own = Object.assign(rows.get(row), { answer });
  const { belongs, movedTo } = answer;
  row.dataset.answer = belongs == null ? "" : belongs ? "yes" : "no";
  row.querySelector(".yes")?.setAttribute("aria-pressed", belongs === true);
  row.querySelector(".no")?.setAttribute("aria-pressed", belongs === false && !movedTo);
  const moved = movedTo && say(own.watch ? "moved_to" : "added_to", { watch: movedTo });
  row.querySelector(".verdict").textContent = moved ?? "";
}

function marksFor(row, { belongs, movedTo }) {
  const { clip, watch, answer } = rows.get(row);
  const mark = (watch, belongs) => watch && { article: clip.article, watch, belongs };
  const earlierMove = watch && answer.movedTo !== movedTo && mark(answer.movedTo, null);
  return [mark(watch, belongs ?? null), mark(movedTo, true), earlierMove].filter(Boolean);
}

function effectsText(effects) {
  const count = (key) => d3.sum(effects, (effect) => effect[key].length);
  const [gained, lost] = [count("gained"), count("lost")];
  return [
    gained > 0 && say("also_gained", { n: gained }),
    lost > 0 && say("also_lost", { n: lost }),
  ];
}

/** Gives all of `chosen` one answer, as one decision. */
function answerRows(chosen, answer) {
  remember(rows.get(chosen[0]).clip.title, saveAnswer(chosen, answer));
}

/** A yes that the user has given stays. */
export function refuseAll(chosen) {
  const open = chosen.filter((row) => rows.get(row).answer.belongs == null);
  if (open.length > 0) answerRows(open, { belongs: false });
}

/** Gives the function that takes it back. */
async function saveAnswer(chosen, answer) {
  const before = chosen.map((row) => rows.get(row).answer);
  const putBack = () => chosen.forEach((row, at) => show(row, before[at]));
  const mark = chosen.flatMap((row) => marksFor(row, answer));
  for (const row of chosen) {
    show(row, answer);
    row.ariaBusy = true;
    row.classList.remove("unsaved");
  }
  try {
    const made = await save("decide", { mark });
    markEvents.call("effects", null, made.effects);
    tellUndoable([say("learned"), ...effectsText(made.effects)].filter(Boolean).join(" "));
    const takeBack = async () => {
      const undone = await save("decide", { undo: made.number });
      putBack();
      if (chosen.some((row) => row.isConnected)) markEvents.call("effects", null, undone.effects);
      else redraw();
    };
    return made.number > 0 && takeBack;
  } catch (error) {
    putBack();
    for (const row of chosen) {
      row.classList.add("unsaved");
      row.querySelector(".verdict").textContent = say("not_saved");
    }
    showFailure(say("not_saved"), error);
  } finally {
    for (const row of chosen) row.ariaBusy = false;
  }
}

/** The same answer again takes the mark off. */
export function toggle(row, belongs) {
  const { watch, answer } = rows.get(row) ?? {};
  if (!watch) return false;
  answerRows([row], answer.belongs === belongs && !answer.movedTo ? {} : { belongs });
  return true;
}

/** To the watch at this place in the user's order. */
export function move(row, place) {
  const { watch, watches = [] } = rows.get(row) ?? {};
  const movedTo = watches[place];
  if (movedTo == null) return false;
  answerRows(
    [row],
    movedTo === watch ? { belongs: true } : { belongs: watch ? false : null, movedTo },
  );
  return true;
}

function moveControls(row) {
  const { clip, watch, watches } = rows.get(row);
  const had = watch ? [watch] : clip.watches;
  const others = d3.range(watches.length).filter((place) => !had.includes(watches[place]));
  const words = (place) => say(watch ? "move_to" : "add_to", { watch: watches[place] });
  const button = (place, text) =>
    el(
      "button.outlined.move",
      { "aria-label": words(place), title: words(place), onclick: () => move(row, place) },
      text,
    );
  if (others.length <= MAX_MOVE_BUTTONS)
    return others.map((place) => button(place, `${watch ? "→" : "+"} ${watches[place]}`));

  // A <select> would move the article at the first arrow key.
  const choices = el("div", { onclick: () => close() });
  const summary = el("summary.outlined.move", {}, say(watch ? "move" : "add_to_watch"));
  const ontoggle = () =>
    setChildren(
      choices,
      menu.open && others.map((place) => button(place, `${place + 1} ${watches[place]}`)),
    );
  const menu = el("details.menu", { name: "move", ontoggle }, summary, choices);
  function close() {
    menu.open = false;
    summary.focus();
  }
  return menu;
}

/** A row with its answers. Without a `watch` of its own, it can only be added to one of `watches`. */
export function markableRow(clip, { watch, watches, ...options }) {
  const actions = el("div.answers");
  const row = clipRow(clip, { ...options, watch, actions });
  rows.set(row, { clip, watch, watches });
  const answer = (kind, sign, belongs) =>
    el(
      `button.outlined.${kind}`,
      {
        "aria-label": say(`mark_${kind}`),
        title: say(`mark_${kind}`),
        onclick: () => toggle(row, belongs),
      },
      sign,
    );
  actions.append(
    ...[
      moveControls(row),
      watch ? [answer("yes", "○", true), answer("no", "×", false)] : [],
    ].flat(),
  );
  show(row, clip.reason === "mark" ? { belongs: true } : {});
  return row;
}
