// The front page: the period's biggest stories, and the menus that choose the period.

import { UNCLUSTERED, clusterOf, clusterText, clusters, colourStyle } from "report/clusters";
import { clusterChip, countButton } from "report/controls";
import { documents, isSample, total } from "report/data";
import { byId, el, paged, setChildren, showSection } from "report/dom";
import { formatCount, say } from "report/format";
import { UNITS, periodKey, periodText } from "report/periods";
import { frontKeys, headlinesOf, plainTitle, rankedStories } from "report/ranking";
import { openStory, readButton } from "report/reader";
import { choose } from "report/selection";
import { follow, state } from "report/state";
import { daysText, statusTags } from "report/moments";

const STORIES_PER_PAGE = 12;
const HEADLINES = 3;
/** The first card is twice as wide. */
const LEAD_HEADLINES = 7;

export const styleOf = (story) =>
  colourStyle(clusters.length ? clusterOf(story.cluster) : { colour: 0 });

/** What a story has beyond the articles that were chosen. */
export function wholeText({ story, docs }) {
  const days = daysText(story.first_day, story.last_day);
  return story.size > docs.length
    ? [say("in_all", { n: story.size }), days].filter(Boolean).join(" · ")
    : days;
}

export function countsText(entries) {
  const news = entries.filter(({ story }) => !story.routine);
  const fresh = news.filter(({ isNew }) => isNew).length;
  const counts = say("front_counts", {
    n: entries.length,
    fresh,
    continuing: news.length - fresh,
    routine: entries.length - news.length,
  });
  const listed = say("counts_of_listed", { shown: documents.length, n: total });
  return isSample ? `${counts} ${listed}` : counts;
}

function card(entry, count) {
  const { story, docs, title, outlets, development } = entry;
  const open = () => openStory(story.story);
  const headlines = headlinesOf(entry, count);
  const headline = (doc) => [
    readButton(doc, plainTitle(doc)),
    doc.outlet && [" ", el("span.note", {}, doc.outlet)],
  ];
  const excerpt = (development ?? headlines[0])?.excerpt;
  return el(
    "article.card.story",
    { style: styleOf(story), "data-story": story.story },
    el("h3", { lang: "ja" }, el("button.title", { onclick: open }, title)),
    el(
      "p.size",
      {},
      statusTags(entry),
      outlets > 0 && el("strong", {}, say("outlet_count", { n: outlets })),
      countButton("count", { story: story.story }, docs.length, {
        words: (n) => say("article_count", { n }),
      }),
      el("button.jump", { onclick: open }, say("open_timeline")),
    ),
    el("p.note", {}, wholeText(entry)),
    clusters.length > 0 && clusterChip(clusterOf(story.cluster)),
    development &&
      el(
        "p.development",
        {},
        el("span.tag", {}, say("development")),
        " ",
        el("span", { lang: "ja" }, headline(development)),
        development.date !== docs.at(-1).date && [" ", el("time.note", {}, development.date)],
      ),
    excerpt && el("p.excerpt", { lang: "ja" }, excerpt),
    headlines.length > 0 &&
      el(
        "ul.typical",
        { lang: "ja" },
        headlines.map((doc) => el("li", {}, headline(doc))),
      ),
  );
}

const option = (value, name) => el("option", { value }, name);

/** The months, weeks and days that have articles, latest first. */
function periodOptions() {
  const days = d3.sort(new Set(documents.map(({ date }) => date).filter(Boolean))).reverse();
  const group = (unit) => {
    const { interval, name } = UNITS.get(unit);
    const keys = new Set(days.map((day) => periodKey(unit, name(interval.floor(new Date(day))))));
    const options = [...keys].map((key) => option(key, periodText(key)));
    return keys.size > 1 && el("optgroup", { label: say(`per_${unit}`) }, options);
  };
  return ["month", "week", "day"].map(group).filter(Boolean);
}

function outletOptions() {
  const named = documents.filter(({ outlet }) => outlet);
  const counts = d3.rollups(
    named,
    ({ length }) => length,
    ({ outlet }) => outlet,
  );
  const largestFirst = d3.sort(counts, ([, count]) => -count);
  return largestFirst.map(([name, count]) =>
    option(name, isSample ? name : `${name} (${formatCount(count)})`),
  );
}

function categoryOptions() {
  const hasUnclustered = clusters.length > 0 && documents.some(({ cluster }) => cluster == null);
  const all = hasUnclustered ? [...clusters, UNCLUSTERED] : clusters;
  return all.map((cluster) => option(cluster.id ?? "none", clusterText(cluster)));
}

function setUpMenu(key, options, nameOf = String) {
  const menu = byId(`front-${key}`);
  // The address or a chart may choose what the menu does not list.
  const other = el("option", { hidden: "" });
  setChildren(menu, option("", say(`every_${key}`)), options, other);
  menu.parentElement.hidden = options.length === 0;
  menu.addEventListener("change", () => choose({ [key]: menu.value }));
  follow(`front-${key}`, () => {
    Object.assign(other, { value: state[key] ?? "", textContent: nameOf(state[key] ?? "") });
    menu.value = state[key] ?? "";
  });
}

export function drawFrontPage() {
  setUpMenu("period", periodOptions(), periodText);
  setUpMenu("cluster", categoryOptions());
  setUpMenu("outlet", outletOptions());
  let drawn;
  follow("front", () => {
    // Opening a story must leave the cards as they are, with the pages that were added.
    const wanted = JSON.stringify(frontKeys().map((key) => [key, state[key]]));
    if (wanted === drawn) return;
    drawn = wanted;
    const [entries, grid] = [rankedStories(), el("div.cards")];
    const render = (entry) => card(entry, entry === entries[0] ? LEAD_HEADLINES : HEADLINES);
    byId("front-counts").textContent = countsText(entries);
    setChildren(
      byId("front"),
      entries.length > 0
        ? [grid, paged(grid, entries, render, STORIES_PER_PAGE)]
        : el("p.empty", {}, say("no_stories")),
    );
  });
  showSection("overview");
}
