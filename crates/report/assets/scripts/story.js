// One story as a timeline, oldest first, and the words that describe it.

import { everyDocument } from "report/data";
import { el } from "report/dom";
import { say } from "report/format";
import { byDay, daysText } from "report/moments";
import { inTimeOrder } from "report/ranking";

const members = d3.group(everyDocument, ({ story }) => story);

/** All that the page has of a story, with a desk's earlier days. */
export const timelineOf = (number) => inTimeOrder(members.get(number) ?? []);

/** `headline` makes what stands for one article. */
export function storyTimeline(story, headline) {
  const docs = timelineOf(story.story);
  const content = (doc) => [
    headline(doc),
    doc.outlet && [" ", el("span.note", {}, doc.outlet)],
    doc.adds != null && [" ", el("span.tag", {}, say("development"))],
  ];
  const facts = [
    say("article_count", { n: story.size }),
    story.outlets && say("outlet_count", { n: story.outlets }),
    daysText(story.first_day, story.last_day),
    docs.length < story.size && say("not_in_report", { n: story.size - docs.length }),
  ];
  return [el("p.note", {}, facts.filter(Boolean).join(" · ")), byDay(docs, content)];
}
