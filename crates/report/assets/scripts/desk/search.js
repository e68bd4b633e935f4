// Searching the whole desk. The fields stay as they are while the hits change.

import { get } from "report/desk/api";
import { hitsChart } from "report/desk/chart";
import { markableRow } from "report/desk/marking";
import {
  downloadButton,
  field,
  heading,
  latestOnly,
  moreButton,
  option,
  pageLink,
  textInput,
} from "report/desk/parts";
import { el, setChildren, whenTyped } from "report/dom";
import { say } from "report/format";
import { change, state } from "report/state";

const KEYS = ["q", "since", "until", "outlet", "watch", "story"];
const wanted = () => Object.fromEntries(KEYS.map((key) => [key, state[key]]));

/** A date field knows no months or years, so it shows their first or last day. */
function asDay(period, isLast) {
  if (!/^\d{4}(-\d\d)?$/.test(period)) return period;
  const interval = period.length === 4 ? d3.utcYear : d3.utcMonth;
  const day = isLast ? d3.utcDay.offset(interval.offset(new Date(period)), -1) : new Date(period);
  return day.toISOString().slice(0, 10);
}

export const showPeriod = ({ since, until }, others = {}) =>
  change({ ...others, since: asDay(since, false), until: asDay(until, true) });

function results(hits, values, watches) {
  const list = el("ol.clips");
  const add = (articles) => {
    const rows = articles.map((clip) => markableRow(clip, { watch: values.watch, watches }));
    list.append(...rows);
    return rows;
  };
  const name = ["shiwake", ...Object.values(values)]
    .filter(Boolean)
    .join("-")
    .replace(/[\s\\/:*?"<>|]+/g, "_")
    .slice(0, 80);
  const tools = [
    values.q && pageLink("a.outlined", { page: "watch", always: values.q }, say("keep_as_watch")),
    hits.total > 0 && [
      downloadButton(say("download"), `${name}.csv`, "list", values),
      downloadButton("Excel", `${name}.xlsx`, "list", values),
    ],
  ];
  return [
    el("div.tools", {}, tools),
    hitsChart(hits.days, showPeriod),
    hits.total > 0
      ? [list, moreButton(hits, (after) => get("search", { ...values, after }), add)]
      : el("p.empty", {}, say("no_match")),
  ];
}

export async function searchPage(desk) {
  const watches = desk.watches.map(({ name }) => name);
  const menu = (id, names) =>
    el(
      "select",
      { id, autocomplete: "off" },
      option("", say("all_clusters")),
      names.map((name) => option(name)),
    );
  const fields = {
    q: textInput("query", "", { type: "search", "aria-describedby": "grammar" }),
    since: el("input", { id: "since", type: "date" }),
    until: el("input", { id: "until", type: "date" }),
    outlet: menu("outlet", desk.outlets),
    watch: menu("watch", watches),
  };
  for (const [key, input] of Object.entries(fields)) {
    // Back goes to the search before this one, and not through its every letter.
    const apply = () =>
      input.value !== (state[key] ?? "") &&
      change({ [key]: input.value }, { replaces: key in state && input.matches("input") });
    if (input.matches("select")) input.addEventListener("change", apply);
    else whenTyped(input, apply);
  }

  const [count, found, scope] = [
    el("p", { id: "match-count", role: "status" }),
    el("div", { id: "hits" }),
    el("span"),
  ];
  const search = latestOnly(
    async (values) => [await get("search", values), values],
    ([hits, values]) => {
      found.ariaBusy = false;
      count.className = "";
      count.dataset.matchCount = hits.total;
      setChildren(count, say("article_count", { n: hits.total }));
      setChildren(found, results(hits, values, watches));
    },
    // The hits stay, pale, since a query is often wrong only until it is finished.
    (error) => {
      count.className = "bad";
      delete count.dataset.matchCount;
      setChildren(count, error.message);
    },
  );
  let searched;
  const update = async () => {
    if (searched === JSON.stringify(wanted())) return;
    searched = JSON.stringify(wanted());
    for (const [key, input] of Object.entries(fields))
      if (input.value !== (state[key] ?? "")) input.value = state[key] ?? "";
    setChildren(
      scope,
      state.story &&
        el(
          "button.facet",
          { onclick: () => change({ story: null }) },
          `${say("story")} ${state.story} ×`,
        ),
    );
    found.ariaBusy = true;
    await search(wanted());
  };
  await update();

  const toolbar = el(
    "div.toolbar.search",
    { role: "search" },
    el("label.wide", {}, say("query"), fields.q),
    ["since", "until", "outlet", "watch"].map((key) => field(say(key), fields[key])),
  );
  return {
    title: say("search"),
    content: [
      heading(say("article_count", { n: desk.articles }), say("search")),
      toolbar,
      el("p.note", { id: "grammar" }, say("grammar")),
      el("div.list-head", {}, count, scope),
      found,
    ],
    focus: fields.q,
    update,
  };
}
