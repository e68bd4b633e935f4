// The hits of a search over time.

import { axisOf, barChart, countsOn, timeAxis } from "report/bars";
import { el } from "report/dom";
import { say } from "report/format";
import { UNITS } from "report/periods";

const MAX_BARS = 120;
/** A few days are drawn on an axis of so many, so that one bar does not fill the chart. */
const LEAST_DAYS = 14;

/** `days` are [day, count] pairs in order. `choose` is given a bar's first and last day, or its month or year. */
export function hitsChart(days, choose) {
  if (days.length === 0) return null;
  const last = new Date(days.at(-1)[0]);
  const first = d3.min([new Date(days[0][0]), d3.utcDay.offset(last, 1 - LEAST_DAYS)]);
  const unit =
    [...UNITS.keys()].find((unit) => UNITS.get(unit).interval.count(first, last) < MAX_BARS) ??
    "year";
  const axis = axisOf(unit, [first, last]);
  const { chart, readout, show } = barChart(say(`per_${unit}`), axis, (period) => {
    const [since, until = since] = period.split("..");
    choose({ since, until });
  });
  show(countsOn(axis, days));
  return el(
    "div.hits",
    {},
    el("div.list-head", {}, say(`per_${unit}`), readout),
    chart,
    timeAxis(axis),
  );
}
