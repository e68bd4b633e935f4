// Days, weeks, months and years, by the names that the command line gives them.

import { say } from "report/format";

const DAY = "%Y-%m-%d";
export const UNITS = new Map([
  ["day", { interval: d3.utcDay, name: d3.utcFormat(DAY) }],
  ["week", { interval: d3.utcMonday, name: d3.utcFormat(DAY) }],
  ["month", { interval: d3.utcMonth, name: d3.utcFormat("%Y-%m") }],
  ["year", { interval: d3.utcYear, name: d3.utcFormat("%Y") }],
]);

export const dayAfter = (day, days) => UNITS.get("day").name(d3.utcDay.offset(new Date(day), days));

/** A period as the address has it: its name, or for a week its first and last day. */
export const periodKey = (unit, name) => (unit === "week" ? `${name}..${dayAfter(name, 6)}` : name);

/** Bounds that a period's days sort between. Either end of a range may be open. */
export function periodRange(period) {
  const [from, to = from] = period.split("..");
  return [from, `${to}~`];
}

export const periodText = (period) =>
  period === "none" ? say("no_date") : period.replace("..", " – ");
