// The ways to narrow the list. Each has a test for a document, and words for its chip.

import { clusterOf, clusterText, subtopicOf } from "report/clusters";
import { data, documents, storiesByNumber, titleOf } from "report/data";
import { formatList, say, valueText } from "report/format";
import { periodRange, periodText } from "report/periods";
import { searchFor } from "report/search";

const crossValues = new Set(data.cross_table?.values);

/** A facet that a document has one value of, which lets all its counts be taken in one pass. */
const single = (valueOf, name) => ({
  valueOf,
  name,
  test: (value) => (doc) => valueOf(doc) === value,
});
const flag = (key, has) =>
  single(
    (doc) => (has(doc) ? "1" : "0"),
    () => say(`is_${key}`),
  );
const clusterNamed = (id) => clusterOf(id === "none" ? null : Number(id));

function crossValue({ value = "(none)" }) {
  return crossValues.has(value) ? value : "…";
}

/** Facets of one `group` replace each other. */
export const FACETS = new Map(
  Object.entries({
    q: { test: searchFor, name: (query) => say("searched", { query }) },
    cluster: {
      ...single(
        (doc) => String(doc.cluster ?? "none"),
        (id) => clusterText(clusterNamed(id)),
      ),
      group: "topic",
    },
    clusters: {
      test(ids) {
        const wanted = new Set(ids.split(",").map(Number));
        return (doc) => wanted.has(doc.cluster);
      },
      name: (ids) => `${say("k")} ${formatList(ids.split(","), 6)}`,
      group: "topic",
    },
    subtopic: {
      ...single(
        (doc) => doc.subtopic,
        (id) => clusterText(subtopicOf(id)),
      ),
      group: "topic",
    },
    story: {
      ...single(
        (doc) => String(doc.story),
        (number) => storiesByNumber.get(Number(number))?.title ?? number,
      ),
      group: "topic",
    },
    period: {
      test(period) {
        const [from, to] = periodRange(period);
        return ({ date }) => (period === "none" ? !date : date >= from && date <= to);
      },
      name: periodText,
    },
    value: single(crossValue, (value) => `${data.cross_table?.column ?? ""}: ${valueText(value)}`),
    outlet: single(
      (doc) => doc.outlet,
      (outlet) => `${say("outlet")}: ${outlet}`,
    ),
    label: single(
      (doc) => doc.label,
      (label) => `${say("label")}: ${label}`,
    ),
    copies: single(
      (doc) => String(doc.original),
      (index) => say("copies_of", { title: titleOf(documents[index] ?? { id: index }) }),
    ),
    duplicate: flag("duplicate", (doc) => doc.duplicate_of != null || doc.original != null),
    novel: { ...flag("novel", (doc) => doc.novel), group: "doubt" },
    doubtful: { ...flag("doubtful", (doc) => doc.doubtful), group: "doubt" },
    labelled: { ...flag("labelled", (doc) => doc.label != null), group: "verdict" },
    misplaced: { ...flag("misplaced", (doc) => doc.misplaced), group: "verdict" },
    new: flag("new", (doc) => doc.story_status === "new"),
    alone: { ...flag("alone", (doc) => !storiesByNumber.has(doc.story)), group: "topic" },
  }),
);

export const groupOf = (key) => FACETS.get(key).group ?? key;
