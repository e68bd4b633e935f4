// Small pieces that several of the desk's pages have.

import { getFile } from "report/desk/api";
import { showFailure } from "report/desk/feedback";
import { el, saveFile } from "report/dom";
import { say } from "report/format";

export const href = (values) => `#${new URLSearchParams(values)}`;
export const pageLink = (selector, values, ...children) =>
  el(selector, { href: href(values) }, children);
export const storyPage = (story) => ({ page: "story", story });

export const heading = (kicker, title, ...below) =>
  el("header.page-head", {}, el("p.kicker", {}, kicker), el("h1", { tabindex: -1 }, title), below);

export const section = (title, hint, ...children) =>
  el(
    "section",
    {},
    el("header", {}, el("h2", {}, title), hint && el("p.hint", {}, hint)),
    children,
  );

export const option = (value, name = value) => el("option", { value }, name);
export const field = (label, input, hint) =>
  el("label", {}, label, input, hint && el("small", {}, hint));
export const textInput = (id, value = "", attributes = {}) =>
  el("input", { id, value, autocomplete: "off", lang: "ja", ...attributes });

/** Shows `element` as busy while `work` runs, and does nothing if it is busy already. */
async function whileBusy(element, work) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = true;
  await work().finally(() => (element.ariaBusy = false));
}

/** A form whose button is off while `submit` runs. An Enter that ends an IME's word submits nothing. */
export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(element, submit);
  };
  const element = el(selector, { onsubmit }, children);
  return element;
}

export const submitButton = (id, text) =>
  el("button.outlined.primary", { id, type: "submit" }, text);

/** A button that saves the answer at `path` as the file `name`. */
export function downloadButton(text, name, path, values) {
  const form = name.split(".").at(-1);
  const onclick = async () => {
    button.ariaBusy = true;
    try {
      saveFile(await getFile(path, { ...values, form }), name);
    } catch (error) {
      showFailure(say("not_downloaded"), error);
    }
    button.ariaBusy = false;
  };
  const button = el("button.outlined", { "data-download": form, onclick }, text);
  return button;
}

/** Calls `show` with the outcome of the latest call only, so that a slow answer replaces no newer one. */
export function latestOnly(load, show, fail) {
  let calls = 0;
  return async (...values) => {
    const call = ++calls;
    try {
      const answer = await load(...values);
      if (call === calls) show(answer);
    } catch (error) {
      if (call === calls) fail(error);
    }
  };
}

/** The button that adds the next page of a search. `add` is given each page's articles, and gives their elements. */
export function moreButton(hits, load, add) {
  let last;
  const take = ({ articles, left }) => {
    last = articles.at(-1)?.article;
    button.textContent = say("show_more", { n: left });
    button.hidden = left === 0;
    return add(articles);
  };
  const addPage = () =>
    load(last).then(
      (page) => take(page)[0]?.focus({ preventScroll: true }),
      (error) => showFailure(say("not_loaded"), error),
    );
  const button = el("button.outlined.more", { onclick: () => whileBusy(button, addPage) });
  take(hits);
  return button;
}
