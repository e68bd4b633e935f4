// The stories of the selection, as a front page ranks them.

import { data, documents } from "report/data";
import { periodRange } from "report/periods";
import { activeKeys, selectedWithout } from "report/selection";
import { state } from "report/state";

const oldestFirst = (a, b) =>
  d3.ascending(a.date ?? "~", b.date ?? "~") || d3.ascending(a.time ?? "", b.time ?? "");

export const inTimeOrder = (docs) => docs.toSorted(oldestFirst);

/** The headline without labels such as 【速報】. */
export const plainTitle = (doc) => doc.plain_title ?? doc.title ?? doc.id;

/** The facets that narrow the front page. Choosing one story leaves the others in view. */
export const frontKeys = () => activeKeys().filter((key) => key !== "story");

/** Under a period or an outlet, a title must not be another day's or another outlet's. */
function titleFor(story, docs) {
  const isChosen = (doc) => plainTitle(doc) === story.title;
  if (story.named || !(state.period || state.outlet) || docs.some(isChosen)) return story.title;
  const latest = docs.filter(({ date }) => date === docs.at(-1).date).reverse();
  const keywordsIn = (doc) => story.keywords.filter((word) => doc.title?.includes(word)).length;
  return plainTitle(d3.greatest(latest, keywordsIn));
}

/** The title that a story's card has under the present choice. */
export function shownTitle(story) {
  const chosen = selectedWithout("story").filter((doc) => doc.story === story.story);
  return chosen.length > 0 ? titleFor(story, inTimeOrder(chosen)) : story.title;
}

function entry(story, chosen) {
  const docs = inTimeOrder(chosen);
  const outlets = new Set(docs.map(({ outlet }) => outlet).filter(Boolean)).size;
  const [from] = periodRange(state.period ?? "");
  const isNew = story.status === "new" && (state.period === "none" || !(story.first_day < from));
  const developments = docs.filter(({ adds }) => adds != null);
  const most = d3.max(developments, ({ adds }) => adds);
  return {
    story,
    docs,
    outlets,
    isNew,
    title: titleFor(story, docs),
    // An article that names no outlet counts as one.
    reach: outlets + docs.filter(({ outlet }) => !outlet).length,
    development: isNew ? undefined : developments.findLast(({ adds }) => adds >= most / 2),
  };
}

/** Each story with its chosen articles. Those that most outlets took up are first, and routine last. */
export function rankedStories() {
  const isNarrowed = frontKeys().length > 0;
  const members = d3.group(isNarrowed ? selectedWithout("story") : documents, ({ story }) => story);
  const entries = data.stories
    .filter(({ story }) => members.has(story))
    .map((story) => entry(story, members.get(story.story)));
  // The result's own order also knows which of the rows were fed before.
  if (!isNarrowed) return entries;
  return entries.sort(
    (a, b) =>
      a.story.routine - b.story.routine || b.reach - a.reach || b.docs.length - a.docs.length,
  );
}

/** A few headlines beside the development: the title's own, and then other outlets' latest. */
export function headlinesOf({ docs, title, development }, count) {
  const latest = docs.filter((doc) => doc !== development).reverse();
  const different = [...d3.rollup(latest, ([first]) => first, plainTitle).values()];
  const ordered = d3.sort(different, (doc) => plainTitle(doc) !== title);
  const firstOfOutlet = new Set(
    d3
      .rollup(
        ordered,
        ([first]) => first,
        (doc) => doc.outlet ?? doc.index,
      )
      .values(),
  );
  return d3.sort(ordered, (doc) => !firstOfOutlet.has(doc)).slice(0, count);
}
