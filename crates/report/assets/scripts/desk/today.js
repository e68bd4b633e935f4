// The brief as a page. No row moves while it is read: what learning changes is shown in place.

import { get } from "report/desk/api";
import { redraw, showFailure } from "report/desk/feedback";
import { dropZone, updateButton } from "report/desk/intake";
import { keyHelp } from "report/desk/keys";
import { answerRows, markEvents, markableRow } from "report/desk/marking";
import { heading, pageLink, section, storyPage } from "report/desk/parts";
import { sendingButtons } from "report/desk/sending";
import { sourceForm } from "report/desk/sources";
import { byId, el, paged } from "report/dom";
import { formatCount, formatList, say } from "report/format";
import { daysText, statusTags } from "report/moments";
import { change, state } from "report/state";

const USUAL_STORIES = 25;
/** A story that `always` caught may have thousands of articles. */
const MAX_OPEN_ROWS = 20;
const ROWS_PER_PAGE = 50;
const MAX_GAINED = 50;

const limit = () => Number(state.stories) || USUAL_STORIES;

function storyGroup(story, place) {
  const { articles, outlets } = story;
  const tags = (clip) => [
    clip === articles[0] && statusTags({ isNew: story.status === "new", story }),
    clip !== articles[0] &&
      clip.article === story.development &&
      el("span.tag", {}, say("development")),
  ];
  const rows = new Map();
  const rowOf = (clip) =>
    rows.get(clip) ??
    rows
      .set(
        clip,
        markableRow(clip, { ...place, tags: tags(clip), hasExcerpt: clip === articles[0] }),
      )
      .get(clip);
  const open = Math.min(story.listed, MAX_OPEN_ROWS);
  const list = el("ol.clips", {}, articles.slice(0, open).map(rowOf));
  const showRest = ({ currentTarget: button }) => {
    button.replaceWith(paged(list, articles.slice(open), rowOf, ROWS_PER_PAGE));
    rowOf(articles[open]).focus({ preventScroll: true });
  };
  const facts = [
    story.name,
    outlets.length > 1 && formatList(outlets, 5),
    story.size > articles.length && say("whole_story", { n: story.size }),
  ].filter(Boolean);
  const refuseAll = () => answerRows(articles.map(rowOf), { belongs: false });
  const foot = [
    facts.length > 0 && pageLink("a", storyPage(story.story), facts.join(" · ")),
    open < articles.length &&
      el("button.jump", { onclick: showRest }, say("show_more", { n: articles.length - open })),
    place.watch &&
      articles.length > 1 &&
      el("button.jump.none", { onclick: refuseAll }, say("no_to_all", { n: articles.length })),
  ].filter(Boolean);
  return el("div.group", {}, list, foot.length > 0 && el("p.note.foot", {}, foot));
}

function watchSection(own, watches) {
  const place = { watch: own.watch, watches };
  const hint = [
    own.articles > 0
      ? say("article_count", { n: own.articles })
      : own.elsewhere === 0 && say("watch_quiet"),
    own.elsewhere > 0 && say("elsewhere", { n: own.elsewhere }),
  ];
  const more = () => change({ stories: limit() * 4 }, { replaces: true });
  const element = section(
    own.watch ?? say("top_stories"),
    hint.filter(Boolean).join(" · "),
    own.stories.map((story) => storyGroup(story, place)),
    own.more_stories > 0 &&
      el("button.outlined.more", { onclick: more }, say("show_more", { n: own.more_stories })),
    own.maybes.length > 0 &&
      el(
        "div.group.maybes",
        {},
        el("h3", {}, say("maybes_question")),
        el(
          "ol.clips",
          {},
          own.maybes.map((clip) => markableRow(clip, place)),
        ),
      ),
    el("div.group.gained", { hidden: "" }, el("h3", {}, say("now_picked")), el("ol.clips")),
  );
  element.dataset.watch = own.watch ?? "";
  element.firstChild.firstChild.tabIndex = -1;
  return element;
}

/** Runs `alter`, and scrolls so that the row that is being read stays where it is. */
function keepingPlace(alter) {
  const isInView = (row) => row?.getBoundingClientRect().top > 0;
  const focused = document.activeElement?.closest(".clip");
  const anchor = isInView(focused)
    ? focused
    : [...document.querySelectorAll(".clip")].find(isInView);
  const before = anchor?.getBoundingClientRect().top;
  alter();
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
}

async function showEffect(page, brief, { watch, gained, lost }) {
  const own = [...page.querySelectorAll("section")].find(({ dataset }) => dataset.watch === watch);
  const flag = (article, learned) => {
    const row = own?.querySelector(`#article-${article}`);
    if (!row) return;
    // What is undone is as it was.
    row.dataset.learned = row.dataset.learned ? "" : learned;
    row.querySelector(".verdict").textContent = row.dataset.learned && say(`now_${learned}`);
  };
  keepingPlace(() => {
    lost.forEach((article) => flag(article, "lost"));
    gained.forEach((article) => flag(article, "gained"));
  });
  const unseen = gained.filter(
    (article) => article <= brief.through && !byId(`article-${article}`),
  );
  if (!own || unseen.length === 0) return;
  const { articles } = await get("search", { articles: unseen.slice(-MAX_GAINED) });
  const rows = articles
    .filter(({ article }) => !byId(`article-${article}`))
    .map((clip) => markableRow(clip, { watch, watches: brief.watches }));
  keepingPlace(() => {
    own.querySelector(".gained").hidden = false;
    own.querySelector(".gained ol").append(...rows);
  });
}

function welcome() {
  const step = (title, hint, ...children) => section(say(title), say(hint), children);
  return [
    heading("shiwake", say("welcome"), el("p.hint", {}, say("welcome_hint"))),
    step("step_articles", "step_articles_hint", sourceForm(), dropZone()),
    step(
      "step_watch",
      "step_watch_hint",
      pageLink("a.outlined", { page: "watch" }, say("new_watch")),
    ),
  ];
}

function notices(brief, desk) {
  const notice = (text, link) => el("p.notice", {}, text, " ", link);
  return [
    brief.failed_sources > 0 &&
      notice(
        say("brief_failed", { n: brief.failed_sources }),
        pageLink("a", { page: "sources" }, say("sources")),
      ),
    brief.earlier > 0 && notice(say("earlier_unsent", { n: brief.earlier })),
    desk.watches.length === 0 &&
      notice(say("step_watch_hint"), pageLink("a", { page: "watch" }, say("new_watch"))),
  ];
}

function contents(page, sections) {
  const jump = ({ watch, articles }, place) => {
    const onclick = () => {
      const own = page.querySelectorAll("section")[place];
      own.querySelector("h2").focus({ preventScroll: true });
      own.scrollIntoView();
    };
    return el(
      "button.chip",
      { onclick },
      el("span.name", {}, watch),
      el("span.number", {}, formatCount(articles)),
    );
  };
  return (
    sections.length > 1 && el("nav.jumps", { "aria-label": say("watches") }, sections.map(jump))
  );
}

export async function todayPage(desk) {
  if (desk.articles === 0) return { title: say("welcome"), content: welcome() };
  const brief = await get("today", { stories: limit() });
  const picked = d3.sum(brief.sections, ({ articles }) => articles);
  const counts = say(
    brief.arrived === 0 ? "brief_nothing" : picked === 0 ? "brief_quiet" : "brief_counts",
    { n: brief.arrived, picked },
  );
  const page = el("div");
  const tools = [
    desk.sources.length > 0
      ? updateButton()
      : pageLink("a.outlined", { page: "sources" }, say("add_articles")),
    brief.arrived > 0 && [
      el("button.outlined", { id: "tidy", title: say("tidy_hint"), onclick: redraw }, say("tidy")),
      sendingButtons(brief),
    ],
  ];
  page.append(
    heading(
      say("today"),
      daysText(brief.first_day, brief.last_day) ?? say("brief"),
      el("p", { id: "counts" }, counts),
      el("div.tools", {}, tools),
      notices(brief, desk),
      brief.arrived > 0 && [contents(page, brief.sections), keyHelp()],
    ),
    ...brief.sections
      .filter(() => brief.arrived > 0)
      .map((own) => watchSection(own, brief.watches)),
  );
  const failed = (error) => showFailure(say("not_loaded"), error);
  markEvents.on(
    "effects",
    (effects) =>
      page.isConnected &&
      effects.forEach((effect) => showEffect(page, brief, effect).catch(failed)),
  );
  return { title: say("today"), content: page };
}
