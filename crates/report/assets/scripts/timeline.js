// Clusters or stories over time: a small bar chart for each, on one shared time axis.

import { countButton, live } from "report/controls";
import { el, hideTooltip, paged, setChildren, showSection, showTooltip, svg } from "report/dom";
import { percent, say } from "report/format";
import { UNITS, periodKey, periodRange, periodText } from "report/periods";
import { choose, isChosen, narrowedFor } from "report/selection";
import { change, follow, state } from "report/state";

const ROWS_PER_PAGE = 20;
const MAX_TICKS = 5;
/** A unit that makes more bars than this is not offered. */
const MAX_BARS = 6000;
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

function axisOf(unit, [first, last]) {
  const { interval, name } = UNITS.get(unit);
  const names = interval
    .range(interval.floor(new Date(first)), d3.utcDay.offset(new Date(last)))
    .map(name);
  const places = new Map(names.map((period, place) => [period, place]));
  const known = new Map();
  const placeOf = (day) =>
    known.get(day) ?? known.set(day, places.get(name(interval.floor(new Date(day))))).get(day);
  return { names, placeOf, key: (place) => periodKey(unit, names[place]) };
}

/** The articles per period: of all, or of those that the rest of the selection leaves. */
function countsOf({ facet, value, days }, axis) {
  const docs = narrowedFor([facet, "period"])?.filter((doc) => doc[facet] === value && doc.date);
  const counts = axis.names.map(() => 0);
  for (const [day, count] of docs?.map(({ date }) => [date, 1]) ?? days) {
    if (axis.placeOf(day) != null) counts[axis.placeOf(day)] += count;
  }
  return counts;
}

function barPath(counts, peak, isDrawn) {
  // Gaps between very many bars would wash their colour out.
  const width = counts.length > 100 ? Math.max(1, counts.length / 500) : 0.86;
  const bar = (count, place) =>
    count && isDrawn(place) ? `M${place + (1 - width) / 2},1v${-count / peak}h${width}V1z` : "";
  return counts.map(bar).join("");
}

/** The bars are a slider: arrows go from bar to bar, and Enter, a click or a tap chooses one. */
function timelineRow(series, axis) {
  const [all, chosen, cursor] = [
    svg("path", { class: "all" }),
    svg("path"),
    svg("path", { class: "cursor" }),
  ];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${axis.names.length} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    all,
    chosen,
    cursor,
  );
  const chart = el(
    "div.bars",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": series.name,
      "aria-valuemin": 0,
      "aria-valuemax": axis.names.length - 1,
    },
    picture,
  );
  const readout = el("p.note");
  const filterAt = (place) => ({ [series.facet]: series.value, period: axis.key(place) });
  const words = (place) =>
    `${periodText(axis.key(place))}: ${say("article_count", { n: counts[place] })}`;
  let counts, filled, current;

  function pointAt(place) {
    current = place;
    chart.setAttribute("aria-valuenow", place);
    chart.setAttribute("aria-valuetext", words(place));
    chart.dataset.count = counts[place];
    cursor.setAttribute("d", `M${place + 0.5},0V1`);
    const isPeak = counts[place] === d3.max(counts);
    setChildren(
      readout,
      filled.length > 0 && [
        el("strong", {}, say(isPeak ? "peak" : "article_count", { n: counts[place] })),
        el("span", {}, axis.names[place]),
      ],
    );
  }

  function update() {
    counts = countsOf(series, axis);
    filled = d3.range(counts.length).filter((place) => counts[place] > 0);
    const [from, to] = periodRange(state.period ?? "..");
    const isLit = state[series.facet] == null || isChosen({ [series.facet]: series.value });
    const isWithin = (place) =>
      isLit &&
      axis.key(place).slice(-10) >= from.slice(0, axis.names[place].length) &&
      axis.names[place] <= to;
    all.setAttribute(
      "d",
      barPath(counts, d3.max(counts), () => true),
    );
    chosen.setAttribute("d", barPath(counts, d3.max(counts), isWithin));
    pointAt(filled.find((place) => axis.key(place) === state.period) ?? d3.maxIndex(counts));
  }

  function nearest({ clientX }) {
    const { left, width } = chart.getBoundingClientRect();
    return d3.least(filled, (place) =>
      Math.abs(((clientX - left) / width) * counts.length - place - 0.5),
    );
  }

  chart.addEventListener(
    "pointermove",
    (event) => filled.length && showTooltip(event.clientX, event.clientY, words(nearest(event))),
  );
  chart.addEventListener("pointerleave", hideTooltip);
  chart.addEventListener("click", (event) => filled.length && choose(filterAt(nearest(event))));
  chart.addEventListener("keydown", (event) => {
    if (event.key in STEPS) pointAt(filled[filled.indexOf(current) + STEPS[event.key]] ?? current);
    else if (event.key === "Enter" || event.key === " ") choose(filterAt(current));
    else return;
    event.preventDefault();
  });
  return live(el("div.period-row", { style: series.style }, series.chip(), chart, readout), update);
}

function timeAxis({ names }) {
  const ticks = d3.range(0, names.length, Math.ceil(names.length / MAX_TICKS));
  const tick = (place) =>
    el("span", { style: { left: percent(place / names.length) } }, names[place]);
  return el("div.axis", { "aria-hidden": true }, ticks.map(tick));
}

/**
 * Each of `series` is {facet, value, name, chip, style, days}, whose `days` are [day, count] pairs.
 * `span` is the first and last day shown, and `others` are [filter, count] for what is not shown.
 */
export function drawTimeline({ series, span, unit: usual, others }) {
  const [first, last] = span.map((day) => new Date(day));
  const units = [...UNITS.keys()].filter(
    (unit) => unit === usual || UNITS.get(unit).interval.count(first, last) < MAX_BARS,
  );
  const menu = el(
    "select",
    {
      id: "unit",
      "aria-label": say("unit"),
      autocomplete: "off",
      onchange: () => change({ unit: menu.value }),
    },
    units.map((value) => el("option", { value }, say(`per_${value}`))),
  );
  const [ticks, body] = [el("div.ticks"), el("div")];
  let drawn;
  follow("timeline", () => {
    menu.value = units.includes(state.unit) ? state.unit : usual;
    if (menu.value === drawn) return;
    drawn = menu.value;
    const [axis, rows] = [axisOf(drawn, span), el("div")];
    setChildren(ticks, timeAxis(axis));
    setChildren(
      body,
      rows,
      paged(rows, series, (one) => timelineRow(one, axis), ROWS_PER_PAGE),
    );
  });
  const other = ([filter, count]) =>
    count > 0 &&
    el(
      "p.note",
      {},
      say("not_shown", { what: periodText(filter.period) }),
      " ",
      countButton("count", filter, count),
    );
  showSection("timeline", el("div.period-row.head", {}, menu, ticks), body, others.map(other));
}
