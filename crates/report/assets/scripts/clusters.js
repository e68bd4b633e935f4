// How a cluster is marked everywhere: a colour, and always its number too.

import { data } from "report/data";
import { el } from "report/dom";
import { language, say } from "report/format";

/** The number of `--colour-N` properties in theme.css. Later clusters use them again. */
export const COLOURS = 10;
export const UNCLUSTERED = { id: null, name: say("unclustered"), keywords: [], colour: "none" };

export const clusters = (data.clusters ?? data.confusion?.clusters ?? [])
  .filter(({ id }) => id != null)
  .map((cluster, index) => ({ keywords: [], ...cluster, index, colour: index % COLOURS }));
const clustersById = d3.index(clusters, ({ id }) => id);
const subtopics = d3.index(
  clusters.flatMap((cluster) => cluster.subtopics ?? []),
  ({ id }) => id,
);

export const clusterOf = (id) => clustersById.get(id) ?? UNCLUSTERED;
export const subtopicOf = (id) => subtopics.get(id) ?? { id, name: "" };
export const clusterText = ({ id, name }) => (id == null ? name : `${id} ${name}`);
export const subjectOf = (cluster) => (language === "ja" ? cluster.subject : cluster.subject_en);
export const colourStyle = ({ colour }) => ({
  "--colour": `var(--colour-${colour})`,
  "--on-colour": `var(--on-colour-${colour}, #14130f)`,
});

const badge = (cluster) => el("span.badge", { style: colourStyle(cluster) }, cluster.id ?? "–");
export const clusterParts = (cluster) => [
  badge(cluster),
  el("span.name", { lang: "ja", title: cluster.name }, cluster.name),
];
export const clusterTag = (cluster) => el("span.chip", {}, clusterParts(cluster));
