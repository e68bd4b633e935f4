// What learning has changed on today's page, shown without moving the row that is being read.

import { get } from "report/desk/api";
import { markableRow } from "report/desk/marking";
import { byId } from "report/dom";
import { say } from "report/format";

const MAX_GAINED = 50;

/** Runs `alter`, and scrolls so that the row that is being read stays where it is. */
export function keepingPlace(alter) {
  const isInView = (row) => row?.getBoundingClientRect().top > 0;
  const focused = document.activeElement?.closest(".clip");
  const anchor = isInView(focused)
    ? focused
    : [...document.querySelectorAll(".clip")].find(isInView);
  const before = anchor?.getBoundingClientRect().top;
  alter();
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
}

/** Follows one `brief`, whose `sections` are given by their watches' names. */
export function effectsOn(brief, sections) {
  /** For each watch, the articles that it has "gained" or "lost" since the page was drawn. */
  const changes = new Map(brief.watches.map((watch) => [watch, new Map()]));
  const inStories = new Set(
    brief.sections.flatMap(({ stories }) =>
      stories.flatMap(({ articles }) => articles.map(({ article }) => article)),
    ),
  );

  function flag(row, watch) {
    const learned = changes.get(watch)?.get(Number(row.dataset.article)) ?? "";
    row.dataset.learned = learned;
    if (!row.dataset.answer)
      row.querySelector(".verdict").textContent = learned && say(`now_${learned}`);
    return row;
  }

  async function show({ watch, gained, lost }) {
    const [own, section] = [changes.get(watch), sections.get(watch)];
    if (!section) return;
    // A change that comes again the other way has been undone.
    const note = (learned) => (article) => own.delete(article) || own.set(article, learned);
    lost.forEach(note("lost"));
    gained.forEach(note("gained"));
    const [added, isNew] = [
      section.querySelector(".gained"),
      (article) => own.get(article) === "gained",
    ];
    keepingPlace(() => {
      for (const row of section.querySelectorAll(".clip")) flag(row, watch);
      for (const row of added.querySelectorAll(
        '[data-learned=""][data-answer=""]:not(:focus-within)',
      ))
        row.remove();
      added.hidden = !added.querySelector(".clip");
    });

    const isUnseen = (article) =>
      isNew(article) &&
      article <= brief.through &&
      !inStories.has(article) &&
      !byId(`article-${article}`);
    if (!gained.some(isUnseen)) return;
    const { articles } = await get("search", {
      articles: gained.filter(isUnseen).slice(-MAX_GAINED),
    });
    const rows = articles
      .filter(({ article }) => isUnseen(article))
      .map((clip) => flag(markableRow(clip, { watch, watches: brief.watches }), watch));
    keepingPlace(() => {
      added.querySelector("ol").append(...rows);
      added.hidden = !added.querySelector(".clip");
    });
  }

  return { flag, show };
}
