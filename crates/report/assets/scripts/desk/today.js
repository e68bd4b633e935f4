// The brief as a page. No row moves while it is read: what learning changes is shown in place.

import { get, peek } from "report/desk/api";
import { effectsOn, keepingPlace } from "report/desk/effects";
import { redraw, showFailure, tell } from "report/desk/feedback";
import { dropZone, updateButton } from "report/desk/intake";
import { keyHelp } from "report/desk/keys";
import { markEvents, markableRow, refuseAll } from "report/desk/marking";
import { heading, pageLink, section, storyPage } from "report/desk/parts";
import { sendingButtons, unsendButton } from "report/desk/sending";
import { sourceForm } from "report/desk/sources";
import { el, paged } from "report/dom";
import { formatCount, formatList, say } from "report/format";
import { daysText, statusTags } from "report/moments";
import { change, state } from "report/state";

const USUAL_STORIES = 25;
/** A story that `always` caught may have thousands of articles. */
const MAX_OPEN_ROWS = 20;
const ROWS_PER_PAGE = 50;
/** How often an open page looks whether a scheduled update has brought articles. */
const CHECK_MS = 60_000;

const limit = () => (/^\d{1,6}$/.test(state.stories) ? Number(state.stories) : USUAL_STORIES);

function storyGroup(story, place, flag) {
  const { articles, outlets } = story;
  const tags = (clip) => [
    clip === articles[0] && statusTags({ isNew: story.status === "new", story }),
    clip !== articles[0] &&
      clip.article === story.development &&
      el("span.tag", {}, say("development")),
  ];
  const rows = new Map();
  const newRow = (clip) =>
    flag(
      markableRow(clip, { ...place, tags: tags(clip), hasExcerpt: clip === articles[0] }),
      place.watch,
    );
  const rowOf = (clip) => rows.get(clip) ?? rows.set(clip, newRow(clip)).get(clip);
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
  const refuse = () => refuseAll(articles.map(rowOf));
  const foot = [
    facts.length > 0 && pageLink("a", storyPage(story.story), facts.join(" · ")),
    open < articles.length &&
      el("button.jump", { onclick: showRest }, say("show_more", { n: articles.length - open })),
    place.watch &&
      articles.length > 1 &&
      el("button.jump.none", { onclick: refuse }, say("no_to_all", { n: articles.length })),
  ].filter(Boolean);
  return el("div.group", {}, list, foot.length > 0 && el("p.note.foot", {}, foot));
}

function sectionHint({ articles, elsewhere }) {
  const own =
    articles > 0 ? say("article_count", { n: articles }) : elsewhere === 0 && say("watch_quiet");
  return [own, elsewhere > 0 && say("elsewhere", { n: elsewhere })].filter(Boolean).join(" · ");
}

function watchSection(own, watches, flag) {
  const place = { watch: own.watch, watches };
  const more = () => change({ stories: limit() * 4 }, { replaces: true });
  const element = section(
    own.watch ?? say("top_stories"),
    sectionHint(own),
    own.stories.map((story) => storyGroup(story, place, flag)),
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

function countsText({ arrived, sections }) {
  const picked = d3.sum(sections, ({ articles }) => articles);
  const key = arrived === 0 ? "brief_nothing" : picked === 0 ? "brief_quiet" : "brief_counts";
  return say(key, { n: arrived, picked });
}

/** The counts follow the marks. */
async function recount(page, brief) {
  const now = await get("today", { stories: 0, through: brief.through });
  if (String(now.watches) !== String(brief.watches) || now.arrived !== brief.arrived) return;
  keepingPlace(() => {
    page.querySelector("#counts").textContent = countsText(now);
    page
      .querySelectorAll(".jumps .number")
      .forEach((number, at) => (number.textContent = formatCount(now.sections[at].articles)));
    page
      .querySelectorAll("section > header .hint")
      .forEach((hint, at) => (hint.textContent = sectionHint(now.sections[at])));
  });
}

let checking;

function watchForNews(page, known) {
  async function check() {
    if (!page.isConnected || document.hidden) return;
    const { articles } = await peek("desk").catch(() => ({}));
    if (articles > known)
      tell(say("updated", { n: articles - known }), el("button", { onclick: redraw }, say("tidy")));
    known = Math.max(known, articles ?? 0);
  }
  clearInterval(checking);
  checking = setInterval(check, CHECK_MS);
  document.onvisibilitychange = check;
}

export async function todayPage(desk) {
  if (desk.articles === 0) return { title: say("welcome"), content: welcome() };
  const brief = await get("today", { stories: limit() });
  const [page, sections] = [el("div"), new Map()];
  const { flag, show } = effectsOn(brief, sections);
  for (const own of brief.arrived > 0 ? brief.sections : [])
    sections.set(own.watch, watchSection(own, brief.watches, flag));

  const tidy = el(
    "button.outlined",
    { id: "tidy", title: say("tidy_hint"), onclick: redraw },
    say("tidy"),
  );
  const tools = [
    desk.sources.length > 0
      ? updateButton()
      : pageLink("a.outlined", { page: "sources" }, say("add_articles")),
    brief.arrived > 0 ? [tidy, sendingButtons(brief)] : unsendButton(),
  ];
  page.append(
    heading(
      say("today"),
      daysText(brief.first_day, brief.last_day) ?? say("brief"),
      el("p", { id: "counts" }, countsText(brief)),
      el("div.tools", {}, tools),
      notices(brief, desk),
      brief.arrived > 0 && [contents(page, brief.sections), keyHelp()],
    ),
    ...sections.values(),
  );
  markEvents.on("effects", (effects) => {
    const shown = [...effects.map(show), brief.watches.length > 0 && recount(page, brief)];
    Promise.all(shown).catch((error) => showFailure(say("not_loaded"), error));
  });
  watchForNews(page, desk.articles);
  return { title: say("today"), content: page };
}
