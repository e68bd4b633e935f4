// Clusters or stories over time: a small bar chart for each, on one shared time axis.

import { axisOf, barChart, countsOn, timeAxis } from "report/bars";
import { countButton, live } from "report/controls";
import { el, paged, setChildren, showSection } from "report/dom";
import { say } from "report/format";
import { UNITS, periodRange, periodText } from "report/periods";
import { choose, isChosen, narrowedFor } from "report/selection";
import { change, follow, state } from "report/state";

const ROWS_PER_PAGE = 20;
/** A unit that makes more bars than this is not offered. */
const MAX_BARS = 6000;

/** The articles per period: of all, or of those that the rest of the selection leaves. */
function countsOf({ facet, value, days }, axis) {
  const docs = narrowedFor([facet, "period"])?.filter((doc) => doc[facet] === value && doc.date);
  return countsOn(axis, docs?.map(({ date }) => [date, 1]) ?? days);
}

function timelineRow(series, axis) {
  const filter = { [series.facet]: series.value };
  const { chart, readout, show } = barChart(series.name, axis, (period) =>
    choose({ ...filter, period }),
  );
  function update() {
    const [from, to] = periodRange(state.period ?? "..");
    const isLit = state[series.facet] == null || isChosen(filter);
    const isWithin = (place) =>
      isLit &&
      axis.key(place).slice(-10) >= from.slice(0, axis.names[place].length) &&
      axis.names[place] <= to;
    show(countsOf(series, axis), isWithin, state.period);
  }
  return live(el("div.period-row", { style: series.style }, series.chip(), chart, readout), update);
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
