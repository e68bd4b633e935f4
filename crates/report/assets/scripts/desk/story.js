// One story across its days and outlets, and the corrections that it can be given.

import { get } from "report/desk/api";
import { hitsChart } from "report/desk/chart";
import { readButton, watchTags, webLink } from "report/desk/clips";
import { configure, decide, redraw } from "report/desk/feedback";
import {
  field,
  form,
  heading,
  latestOnly,
  moreButton,
  option,
  pageLink,
  storyPage,
  submitButton,
  textInput,
} from "report/desk/parts";
import { showPeriod } from "report/desk/search";
import { byId, definitions, el, setChildren, whenTyped } from "report/dom";
import { formatList, say } from "report/format";
import { byDay, daysText } from "report/moments";
import { state } from "report/state";

const MAX_CANDIDATES = 8;

/** A button, and the panel that it opens. `onToggle` is told whether that is open. */
function tool(id, onToggle, ...children) {
  const panel = el("div.card.tool", { hidden: "" }, children);
  const button = el("button.outlined", { id, "aria-expanded": false }, say(id));
  const setOpen = (isOpen) => {
    [button.ariaExpanded, panel.hidden] = [isOpen, !isOpen];
    if (isOpen) panel.querySelector("input, select, button:enabled").focus();
    onToggle?.(isOpen);
  };
  return { button, panel, setOpen };
}

/** One of the tools is open at a time. */
function toolbox(tools) {
  for (const own of tools) {
    const onclick = () => tools.forEach((one) => one.setOpen(one === own && one.panel.hidden));
    own.button.addEventListener("click", onclick);
  }
  return [
    el(
      "div.tools",
      {},
      tools.map(({ button }) => button),
    ),
    tools.map(({ panel }) => panel),
  ];
}

function renaming({ story, title }) {
  const name = textInput("story-name", title, { required: "" });
  const submit = () => decide({ rename: [story, name.value] }, say("rename"));
  return tool(
    "rename",
    null,
    form(
      "form.toolbar.line",
      submit,
      field(say("name"), name),
      submitButton("save-name", say("save")),
    ),
  );
}

function merging({ story, keywords }) {
  const [words, list] = [
    textInput("merge-query", keywords.slice(0, 2).join(" "), { type: "search" }),
    el("ul.candidates-list"),
  ];
  const candidate = (other) =>
    el(
      "li",
      {},
      el(
        "button.outlined",
        { onclick: () => decide({ merge: [story, other.story] }, say("merge")) },
        say("merge"),
      ),
      pageLink("a", storyPage(other.story), other.title),
      el("span.note", {}, say("article_count", { n: other.size })),
    );
  const search = latestOnly(
    async () => {
      const { articles } = await get("search", { q: words.value, apart_from: story });
      const numbers = [...new Set(articles.map((clip) => clip.story))].slice(0, MAX_CANDIDATES);
      return Promise.all(numbers.map((number) => get("story", { number })));
    },
    (others) =>
      setChildren(list, others.length > 0 ? others.map(candidate) : el("li", {}, say("no_match"))),
    (error) => setChildren(list, el("li.bad", {}, error.message)),
  );
  whenTyped(words, search);
  return tool(
    "merge",
    (isOpen) => isOpen && search(),
    el("div.toolbar.line", {}, field(say("merge_query"), words)),
    list,
  );
}

function splitting({ story }, timeline) {
  const ticked = () => [...timeline.querySelectorAll(":checked")].map(({ value }) => Number(value));
  const split = async (decision) => {
    const made = await decide(decision, say("split"));
    if (made?.made.length)
      byId("toast").append(pageLink("a", storyPage(made.made[0]), say("new_story")));
  };
  const part = el(
    "button.outlined",
    { id: "split-ticked", disabled: "", onclick: () => split({ part: ticked() }) },
    say("split_ticked"),
  );
  timeline.addEventListener("change", () => (part.disabled = ticked().length === 0));
  const automatic = el(
    "button.outlined",
    { id: "split-itself", onclick: () => split({ split: story }) },
    say("split_itself"),
  );
  return tool(
    "split",
    (isOpen) => timeline.classList.toggle("ticking", isOpen),
    el("p.hint", {}, say("split_hint")),
    el("div.tools", {}, part, automatic),
  );
}

function following({ story, title, followed_by: followers }, watches) {
  const edit = async (name, change, text) =>
    (await configure({ watch: [name, change] }, text)) && redraw();
  const others = watches.filter(({ name }) => !followers.includes(name));
  const menu = el(
    "select",
    { id: "follow-in" },
    option("", say("new_watch")),
    others.map(({ name }) => option(name)),
  );
  const name = textInput("follow-name", [...title].slice(0, 20).join(""), { required: "" });
  const naming = field(say("name"), name);
  menu.addEventListener("change", () => (name.disabled = naming.hidden = menu.value !== ""));
  const submit = () =>
    edit(menu.value || name.value, { follow: [story], is_new: !menu.value }, say("followed"));
  const stop = (watch) =>
    el(
      "button.outlined",
      { onclick: () => edit(watch, { unfollow: [story] }, say("saved")) },
      say("unfollow", { watch }),
    );
  return tool(
    "follow",
    null,
    el("p.hint", {}, say("follow_hint")),
    form(
      "form.toolbar.line",
      submit,
      field(say("watch"), menu),
      naming,
      submitButton("save-follow", say("follow")),
    ),
    followers.length > 0 && el("div.tools", {}, followers.map(stop)),
  );
}

function moment(clip) {
  return el(
    "div.clip.moment",
    { id: `article-${clip.article}`, tabindex: -1 },
    el("input", { type: "checkbox", value: clip.article, "aria-label": clip.title }),
    el(
      "div",
      {},
      readButton(clip),
      el(
        "p.note.about",
        {},
        el("span", {}, clip.outlet),
        watchTags(clip.watches),
        webLink(clip, say("original")),
      ),
    ),
  );
}

export async function storyPageOf(desk) {
  const story = await get("story", { number: state.story });
  const load = (after) => get("search", { story: story.story, after });
  const [hits, timeline, clips, rows] = [
    await load(),
    el("div", { id: "timeline" }),
    [],
    new Map(),
  ];
  const add = (articles) => {
    clips.push(...articles);
    for (const clip of articles) rows.set(clip, moment(clip));
    setChildren(
      timeline,
      byDay(clips, (clip) => rows.get(clip)),
    );
    return articles.map((clip) => rows.get(clip));
  };
  const facts = [
    [say("articles_title"), say("article_count", { n: story.size })],
    [say("period"), daysText(hits.days[0]?.[0], hits.days.at(-1)?.[0])],
    [say("outlet"), formatList(story.outlets, 6)],
    [say("followed_by"), formatList(story.followed_by, 5)],
  ];
  const tools = [
    renaming(story),
    merging(story),
    story.size > 1 && splitting(story, timeline),
    following(story, desk.watches),
  ];
  const kicker = [`${say("story")} ${story.story}`, story.routine && say("routine")]
    .filter(Boolean)
    .join(" · ");
  return {
    title: story.title,
    content: [
      heading(
        kicker,
        el("span", { lang: "ja" }, story.title),
        definitions("facts", facts),
        toolbox(tools.filter(Boolean)),
      ),
      hits.days.length > 1 &&
        hitsChart(hits.days, (period) =>
          showPeriod(period, { page: "search", story: story.story }),
        ),
      timeline,
      moreButton(hits, load, add),
    ],
  };
}
