// The page for `shiwake stories`: a front page, and the stories along a time axis.

import { UNCLUSTERED, clusterOf, clusters, colourStyle } from "report/clusters";
import { clusterChip, countButton, countedFact, filterButton } from "report/controls";
import { data, documents } from "report/data";
import { drawDocuments } from "report/documents";
import { el, paged, setChildren, showSection } from "report/dom";
import { say } from "report/format";
import { drawContents, drawMasthead } from "report/frame";
import { drawMethod } from "report/method";
import { drawIndex, listButton } from "report/overview";
import { UNITS } from "report/periods";
import { readButton, storyChip } from "report/reader";
import { countOf } from "report/selection";
import { follow, state } from "report/state";
import { drawTimeline } from "report/timeline";

const STORIES_PER_PAGE = 12;
const STORIES_PER_CATEGORY = 6;
const HEADLINES = 4;
const KEYWORDS = 5;
/** The time axis starts in the shortest unit that makes no more bars than this. */
const USUAL_BARS = 120;

const members = d3.group(documents, ({ story }) => story);
const isContinued = data.in_new < data.articles;
const styleOf = (story) => colourStyle(clusters.length ? clusterOf(story.cluster) : { colour: 0 });

function facts({
  size,
  rows,
  growth,
  status,
  outlets,
  first_day: first,
  last_day: last,
  peak_day: peak,
}) {
  return [
    size > rows && say("in_all", { n: size }),
    status !== "new" && say("grew_by", { n: growth }),
    outlets && say("outlet_count", { n: outlets }),
    first && (first === last ? first : say("story_days", { first, last, peak })),
  ]
    .filter(Boolean)
    .join(" · ");
}

function card(story) {
  const filter = { story: story.story };
  const originals = members.get(story.story).filter(({ original }) => original == null);
  const shown = d3.sort(originals, ({ title }) => title !== story.title).slice(0, HEADLINES);
  const headline = (doc) =>
    el("li", { lang: "ja" }, readButton(doc), doc.outlet && [" ", el("span.note", {}, doc.outlet)]);
  return el(
    "article.card.story",
    { style: styleOf(story) },
    el("h3", { lang: "ja" }, filterButton("title", filter, story.title)),
    el(
      "p.size",
      {},
      isContinued && story.status === "new" && el("span.tag.new", {}, say("new")),
      countButton("count", filter, story.rows, { words: (n) => say("article_count", { n }) }),
      listButton("jump", filter, say("show_list"), " ↓"),
    ),
    el("p.note", {}, facts(story)),
    shown[0]?.excerpt && el("p.excerpt", { lang: "ja" }, shown[0].excerpt),
    el("p.note", { lang: "ja" }, story.keywords.slice(0, KEYWORDS).join("・")),
    el("ul.typical", {}, shown.map(headline)),
  );
}

function cards(stories, perPage) {
  const grid = el("div.cards");
  return [grid, paged(grid, stories, card, perPage)];
}

function frontPage(stories) {
  if (stories.length === 0) return el("p.empty", {}, say("no_stories"));
  if (clusters.length === 0) return cards(stories, STORIES_PER_PAGE);
  const byCategory = d3.group(stories, (story) => clusterOf(story.cluster));
  const category = (cluster) => [
    el("h3.category", {}, clusterChip(cluster)),
    cards(byCategory.get(cluster), STORIES_PER_CATEGORY),
  ];
  return [...clusters, UNCLUSTERED].filter((cluster) => byCategory.has(cluster)).map(category);
}

function drawFrontPage() {
  const page = el("div");
  let drawn;
  follow("front", () => {
    const isShown = ({ story, rows, cluster }) =>
      countOf({ story }, rows) > 0 &&
      [undefined, String(cluster ?? "none")].includes(state.cluster);
    const stories = data.stories.filter(isShown);
    const wanted = stories.map(({ story }) => story).join();
    if (wanted !== drawn) setChildren(page, frontPage(stories));
    drawn = wanted;
  });
  showSection("overview", page);
}

function drawStoriesOverTime() {
  const daysOf = ({ story }) =>
    members
      .get(story)
      .filter(({ date }) => date)
      .map(({ date }) => [date, 1]);
  const describe = (story) => ({
    facet: "story",
    value: story.story,
    name: story.title,
    chip: () => storyChip(story),
    style: styleOf(story),
    days: daysOf(story),
  });
  const series = data.stories.map(describe).filter(({ days }) => days.length > 0);
  const span = d3.extent(
    series.flatMap(({ days }) => days),
    ([day]) => day,
  );
  if (series.length === 0) return;
  const fits = ([, { interval }]) =>
    interval.count(new Date(span[0]), new Date(span[1])) <= USUAL_BARS;
  drawTimeline({
    series,
    span,
    unit: [...UNITS].find(fits)?.[0] ?? "year",
    others: [[{ period: "none" }, data.undated]],
  });
}

drawMasthead(say("stories_headline", { n: data.articles, k: data.story_count }), [
  countedFact(say("is_new"), { new: 1 }, isContinued ? data.in_new : 0),
  countedFact(say("is_alone"), { alone: 1 }, data.alone),
  countedFact(say("duplicates"), { duplicate: 1 }, data.duplicates),
]);
if (clusters.length > 0) drawIndex();
drawFrontPage();
drawStoriesOverTime();
drawDocuments();
drawMethod();
drawContents();
