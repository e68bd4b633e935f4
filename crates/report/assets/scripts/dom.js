// Building elements. Strings only ever become text nodes, so a user's text cannot become markup.

import { say } from "report/format";

export const byId = (id) => document.getElementById(id);
const isPresent = (value) => value != null && value !== false && value !== "";

/** `on…` attributes are listeners, `style` is an object, and absent values are left out. */
export function fill(element, { style = {}, ...attributes }, children) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** Makes an element from "tag.class.class". */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (tag === "button") element.type = "button";
  return fill(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(d3.namespaces.svg, tag), attributes, children);
}

export function setChildren(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

/** Shows a section of the template, with `children` added to it. */
export function showSection(id, ...children) {
  fill(byId(id), {}, children).hidden = false;
}

/** A definition list from [term, value] pairs, without those that have no value. */
export function definitions(className, pairs) {
  const entry = ([term, value]) => el("div", {}, el("dt", {}, term), el("dd", {}, value));
  return el(`dl.${className}`, {}, pairs.filter(([, value]) => isPresent(value)).map(entry));
}

/** Adds `items` to `container` a page at a time, and returns the button that adds the next. */
export function paged(container, items, render, pageSize) {
  let shown = 0;
  const button = el("button.outlined.more");
  const addPage = () => {
    // A last few items are not worth another click.
    const end = items.length - shown <= pageSize * 1.25 ? items.length : shown + pageSize;
    const page = items.slice(shown, end).map(render);
    container.append(...page);
    shown += page.length;
    button.textContent = say("show_more", { n: items.length - shown });
    button.hidden = shown === items.length;
    return page;
  };
  button.addEventListener("click", () => {
    // Keyboard users go on from the first new item, not from below the last.
    const [first] = addPage();
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  });
  addPage();
  return button;
}

/** A paged table that scrolls sideways by itself. `renderRow` returns a row's cells. */
export function pagedTable(className, { label, headings, rows, renderRow, pageSize = 40 }) {
  const body = el("tbody");
  const more = paged(body, rows, (row) => el("tr", {}, renderRow(row)), pageSize);
  const head = el(
    "tr",
    {},
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  const table = el(`table.${className}`, {}, el("thead", {}, head), body);
  return [el("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, table), more];
}

/** Shows the tooltip beside a point of the viewport, and never outside it. */
export function showTooltip(x, y, ...children) {
  const gap = 14;
  const tooltip = setChildren(byId("tooltip"), children);
  tooltip.hidden = false;
  const { width, height } = tooltip.getBoundingClientRect();
  const left = Math.min(x + gap, document.documentElement.clientWidth - width - gap);
  const top = y + gap + height > innerHeight ? y - gap - height : y + gap;
  tooltip.style.translate = `${Math.max(0, left)}px ${top}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}

addEventListener("scroll", hideTooltip, { passive: true });

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `listener` when typing pauses, and never while an IME is still composing. */
export function whenTyped(field, listener, pause = 200) {
  let timer;
  const typed = ({ isComposing }) => {
    clearTimeout(timer);
    if (!isComposing) timer = setTimeout(() => field.isConnected && listener(), pause);
  };
  field.addEventListener("input", typed);
  field.addEventListener("compositionend", typed);
}

export function goToSection(id) {
  byId(`${id}-title`).focus({ preventScroll: true });
  byId(id).scrollIntoView();
}
