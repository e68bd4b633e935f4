// When articles came, and a story's articles by day.

import { el } from "report/dom";
import { say } from "report/format";
import { periodText } from "report/periods";

export const momentText = ({ date, time }) => [date, time].filter(Boolean).join(" ");

export function daysText(first, last) {
  return first && periodText(first === last ? first : `${first}..${last}`);
}

export function statusTags({ isNew, story }) {
  return [
    el(isNew ? "span.tag.new" : "span.tag.continuing", {}, say(isNew ? "new" : "continuing")),
    story.routine && el("span.tag", {}, say("routine")),
  ];
}

/** The articles under a heading for each day. `content` makes what stands beside an article's time. */
export function byDay(docs, content) {
  const item = (doc) =>
    el("li", {}, el("time", {}, doc.time), el("div", { lang: "ja" }, content(doc)));
  const day = ([date, own]) => [
    el("h3.day", {}, date ?? say("no_date")),
    el("ol.moments", {}, own.map(item)),
  ];
  return d3.groups(docs, ({ date }) => date).map(day);
}
