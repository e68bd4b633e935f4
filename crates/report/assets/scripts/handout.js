// What a report of stories prints: the top stories of the selection, or the story that is open.

import { clusterOf, clusters } from "report/clusters";
import { data, storiesByNumber } from "report/data";
import { byId, el, setChildren } from "report/dom";
import { FACETS } from "report/facets";
import { say, selectionTexts } from "report/format";
import { countsText, wholeText } from "report/front";
import { headlinesOf, plainTitle, rankedStories, shownTitle } from "report/ranking";
import { activeKeys, selected } from "report/selection";
import { follow, state } from "report/state";
import { daysText, statusTags } from "report/moments";
import { storyTimeline } from "report/story";

const STORIES = 20;
const HEADLINES = 2;

const line = (doc) => [plainTitle(doc), doc.outlet && [" ", el("span.note", {}, doc.outlet)]];

function item(entry) {
  const { story, docs, title, outlets, development } = entry;
  const facts = [
    clusters.length > 0 && clusterOf(story.cluster).name,
    outlets > 0 && say("outlet_count", { n: outlets }),
    say("article_count", { n: docs.length }),
    wholeText(entry),
  ];
  const others = headlinesOf(entry, HEADLINES + 1).filter((doc) => plainTitle(doc) !== title);
  return el(
    "li",
    {},
    el("h3", { lang: "ja" }, title),
    el("p.note", {}, statusTags(entry), " ", facts.filter(Boolean).join(" · ")),
    development &&
      plainTitle(development) !== title &&
      el("p", { lang: "ja" }, el("span.tag", {}, say("development")), " ", line(development)),
    others.slice(0, HEADLINES).map((doc) => el("p", { lang: "ja" }, line(doc))),
  );
}

function frontPage() {
  const isChosen = ({ story }) => [undefined, String(story.story)].includes(state.story);
  const entries = rankedStories().filter(isChosen);
  const chosen = activeKeys().map((key) => FACETS.get(key).name(state[key]));
  const filters = [...selectionTexts(data.run.selection), ...chosen];
  return [
    el("p.kicker", {}, say("front_title")),
    el("h2", {}, daysText(...d3.extent(selected(), ({ date }) => date)) ?? say("no_date")),
    filters.length > 0 && el("p.filters", {}, say("filtered_by", { filters: filters.join(" · ") })),
    el(
      "p.note",
      {},
      countsText(entries),
      entries.length > STORIES && [" ", say("top_only", { n: STORIES })],
    ),
    el("ol.top", {}, entries.slice(0, STORIES).map(item)),
  ];
}

export function drawHandout() {
  follow("handout", () => {
    const story = storiesByNumber.get(Number(state.timeline));
    setChildren(
      byId("handout"),
      story
        ? [el("h2", { lang: "ja" }, shownTitle(story)), storyTimeline(story, plainTitle)]
        : frontPage(),
    );
  });
}
