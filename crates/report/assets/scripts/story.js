// One story as a timeline, oldest first, and the words that describe it.

import { everyDocument } from "report/data";
import { el } from "report/dom";
import { say } from "report/format";
import { periodText } from "report/periods";
import { inTimeOrder } from "report/ranking";

const members = d3.group(everyDocument, ({ story }) => story);

/** All that the page has of a story, with a desk's earlier days. */
export const timelineOf = (number) => inTimeOrder(members.get(number) ?? []);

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

/** `headline` makes what stands for one article. */
export function storyTimeline(story, headline) {
  const docs = timelineOf(story.story);
  const item = (doc) =>
    el(
      "li",
      {},
      el("time", {}, doc.time),
      el(
        "div",
        { lang: "ja" },
        headline(doc),
        doc.outlet && [" ", el("span.note", {}, doc.outlet)],
        doc.adds != null && [" ", el("span.tag", {}, say("development"))],
      ),
    );
  const day = ([date, own]) => [
    el("h3.day", {}, date ?? say("no_date")),
    el("ol.moments", {}, own.map(item)),
  ];
  const facts = [
    say("article_count", { n: story.size }),
    story.outlets && say("outlet_count", { n: story.outlets }),
    daysText(story.first_day, story.last_day),
    docs.length < story.size && say("not_in_report", { n: story.size - docs.length }),
  ];
  return [
    el("p.note", {}, facts.filter(Boolean).join(" · ")),
    d3.groups(docs, ({ date }) => date).map(day),
  ];
}
