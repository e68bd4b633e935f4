// A small bar chart of articles over time.

import { el, hideTooltip, setChildren, showTooltip, svg } from "report/dom";
import { percent, say } from "report/format";
import { UNITS, periodKey, periodText } from "report/periods";

const MAX_TICKS = 5;
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export function axisOf(unit, [first, last]) {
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

/** The articles in each of the axis's periods, from [day, count] pairs. */
export function countsOn(axis, days) {
  const counts = axis.names.map(() => 0);
  for (const [day, count] of days) {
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

/**
 * The bars are a slider: arrows go from bar to bar, and Enter, a click or a tap calls `choose` with
 * that period. Gives the `chart`, the `readout` beside it, and `show`, which draws its counts.
 */
export function barChart(name, axis, choose) {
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
      "aria-label": name,
      "aria-valuemin": 0,
      "aria-valuemax": axis.names.length - 1,
    },
    picture,
  );
  const readout = el("p.note");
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

  /** The bars that are not `isLit` are pale. The cursor goes to `period`, or else to the peak. */
  function show(newCounts, isLit = () => true, period = null) {
    counts = newCounts;
    filled = d3.range(counts.length).filter((place) => counts[place] > 0);
    all.setAttribute(
      "d",
      barPath(counts, d3.max(counts), () => true),
    );
    chosen.setAttribute("d", barPath(counts, d3.max(counts), isLit));
    pointAt(filled.find((place) => axis.key(place) === period) ?? d3.maxIndex(counts));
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
  chart.addEventListener("click", (event) => filled.length && choose(axis.key(nearest(event))));
  chart.addEventListener("keydown", (event) => {
    if (event.key in STEPS) pointAt(filled[filled.indexOf(current) + STEPS[event.key]] ?? current);
    else if (event.key === "Enter" || event.key === " ") choose(axis.key(current));
    else return;
    event.preventDefault();
  });
  return { chart, readout, show };
}

export function timeAxis({ names }) {
  const ticks = d3.range(0, names.length, Math.ceil(names.length / MAX_TICKS));
  const tick = (place) =>
    el("span", { style: { left: percent(place / names.length) } }, names[place]);
  return el("div.axis", { "aria-hidden": true }, ticks.map(tick));
}
