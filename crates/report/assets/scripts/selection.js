// The one selection that all parts of a page read and set.
//
// A filter is an object of facets, such as {cluster: 3, period: "2012-08"}. Choosing it replaces
// the facets of its own groups and keeps the rest, so a count beside it is what the list will have.

import { documents } from "report/data";
import { FACETS, groupOf } from "report/facets";
import { change, state } from "report/state";

let known = { state: null };

/** The value of `make` for this key, until the state changes. */
function remembered(key, make) {
  if (known.state !== state) known = { state, values: new Map() };
  if (!known.values.has(key)) known.values.set(key, make());
  return known.values.get(key);
}

export const activeKeys = () =>
  Object.keys(state).filter((key) => FACETS.has(key) && state[key].trim());

function matching(docs, filter) {
  const tests = Object.entries(filter).map(([key, value]) => FACETS.get(key).test(String(value)));
  return docs.filter((doc) => tests.every((test) => test(doc)));
}

function under(keys) {
  const filter = Object.fromEntries(keys.map((key) => [key, state[key]]));
  return remembered(`under ${keys}`, () => matching(documents, filter));
}

export const selected = () => under(activeKeys());
export const selectedWithout = (left) => under(activeKeys().filter((key) => key !== left));
export const isSelected = (doc) => remembered("set", () => new Set(selected())).has(doc);

function keptKeys(keys) {
  const replaced = new Set(keys.map(groupOf));
  return activeKeys().filter((key) => !replaced.has(groupOf(key)));
}

/** The documents under what a filter with these keys would keep; undefined if it would keep nothing. */
export function narrowedFor(keys) {
  const kept = keptKeys(keys);
  return kept.length ? under(kept) : undefined;
}

/** The number of articles that choosing `filter` gives. Of all articles, it has `whole`. */
export function countOf(filter, whole) {
  const keys = Object.keys(filter);
  const docs = narrowedFor(keys);
  if (!docs) return whole;
  if (!keys.every((key) => Object.hasOwn(FACETS.get(key), "valueOf")))
    return matching(docs, filter).length;
  const valuesOf = (doc) => JSON.stringify(keys.map((key) => FACETS.get(key).valueOf(doc)));
  const counts = remembered(`counts ${keys}`, () =>
    d3.rollup(docs, ({ length }) => length, valuesOf),
  );
  return counts.get(JSON.stringify(Object.values(filter).map(String))) ?? 0;
}

export const isChosen = (filter) =>
  Object.entries(filter).every(([key, value]) => state[key] === String(value));

export const without = (keys) => Object.fromEntries(keys.map((key) => [key, null]));

export function choose(filter) {
  const kept = keptKeys(Object.keys(filter));
  change({
    ...without(activeKeys().filter((key) => !kept.includes(key))),
    ...filter,
    read: null,
    timeline: null,
  });
}
