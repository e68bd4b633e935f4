// Making or changing one watch, beside what its rules would have caught.

import { post } from "report/desk/api";
import { clipRow } from "report/desk/clips";
import { configure, redraw } from "report/desk/feedback";
import {
  field,
  form,
  heading,
  href,
  latestOnly,
  pageLink,
  storyPage,
  submitButton,
  textInput,
} from "report/desk/parts";
import { el, setChildren, whenTyped } from "report/dom";
import { say } from "report/format";
import { change, state } from "report/state";

const KEYS = ["name", "always", "words", "never"];
const wordsOf = (line) =>
  line
    .split(/[,、，]|\s+(?![a-z])|(?<![a-z])\s+/i)
    .map((word) => word.trim())
    .filter(Boolean);
const textsOf = (watch) => ({ ...watch, words: watch.words.join(", ") });

function preview(draft) {
  const [status, list] = [
    el("p.list-head", { id: "preview-count", role: "status" }),
    el("ol.clips"),
  ];
  const update = latestOnly(
    () => post("preview", draft()),
    ({ total, articles }) => {
      const isEmpty = !draft().always.trim() && draft().words.length === 0;
      status.dataset.matchCount = total;
      list.ariaBusy = false;
      setChildren(status, isEmpty ? say("preview_empty") : say("preview_count", { n: total }));
      setChildren(
        list,
        articles.map((clip) => clipRow(clip)),
      );
    },
    (error) => {
      delete status.dataset.matchCount;
      list.ariaBusy = true;
      setChildren(status, el("span.bad", {}, error.message));
    },
  );
  return [el("div", {}, el("h2", {}, say("preview")), status, list), update];
}

export async function watchPage(desk) {
  const seen = desk.watches.find(({ name }) => name === state.edit);
  if (state.edit && !seen) throw new Error(say("watch_gone", { watch: state.edit }));
  const before = textsOf(seen ?? { name: "", always: "", never: "", words: [] });
  // What is typed is kept in the address, so Reload loses none of it.
  const typed = (key) => (key in state ? state[key].trim() : before[key]);
  const inputs = Object.fromEntries(
    KEYS.map((key) => [key, textInput(`watch-${key}`, typed(key))]),
  );
  inputs.name.required = true;
  const draft = () => ({
    name: inputs.name.value.trim(),
    always: inputs.always.value,
    never: inputs.never.value,
    words: wordsOf(inputs.words.value),
  });

  const [caught, updatePreview] = preview(draft);
  for (const [key, input] of Object.entries(inputs)) {
    whenTyped(input, () => {
      change(
        { [key]: input.value === before[key] ? null : input.value || " " },
        { replaces: true },
      );
      if (key !== "name") updatePreview();
    });
  }
  await updatePreview();

  // Whoever has gone elsewhere while it was saved stays there.
  const leave = (page) => (state.page === "watch" ? location.replace(href({ page })) : redraw());
  async function submit() {
    // Only what was changed is sent, so that another tab's change to the rest stands.
    const changed = KEYS.filter((key) => inputs[key].value !== before[key]);
    const { name, ...rules } = Object.fromEntries(changed.map((key) => [key, draft()[key]]));
    const edit = seen
      ? [seen.name, { ...rules, rename: name, seen }]
      : [name, { ...rules, is_new: true }];
    if (await configure({ watch: edit }, say("saved")))
      leave(desk.watches.length === 0 ? "today" : "watches");
  }
  const remove = async () =>
    (await configure({ remove_watch: seen.name }, say("watch_removed", { watch: seen.name }))) &&
    leave("watches");
  const removing = el(
    "details.menu",
    {},
    el("summary.outlined", { id: "remove-watch" }, say("remove_it")),
    el(
      "div",
      {},
      el(
        "button.outlined.bad",
        { id: "really-remove", onclick: remove },
        say("remove", { name: seen?.name }),
      ),
    ),
  );
  const followed =
    seen?.stories.map((story) => [
      " ",
      pageLink("a", storyPage(story), `${say("story")} ${story}`),
    ]) ?? [];

  const editor = form(
    "form.toolbar.stack",
    submit,
    KEYS.map((key) => field(say(key), inputs[key], key !== "name" && say(`${key}_hint`))),
    followed.length > 0 && el("p.note", {}, say("follows"), followed),
    el(
      "div.tools",
      {},
      submitButton("save-watch", say("save")),
      pageLink("a.outlined", { page: "watches" }, say("cancel")),
      seen && removing,
    ),
  );
  const title = seen?.name ?? say("new_watch");
  return {
    title,
    content: [heading(say("watch"), title), el("div.beside", {}, editor, caught)],
    focus: !seen && inputs.name,
  };
}
