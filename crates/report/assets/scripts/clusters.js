// How a cluster is marked everywhere: a colour, and always its number too.

/** The number of `--colour-N` properties in theme.css. Later clusters use them again. */
const COLOURS = 10;
const UNCLUSTERED = { id: null, name: say("unclustered"), keywords: [], colour: "none" };

const clusters = (data.clusters ?? data.confusion?.clusters ?? [])
  .filter(({ id }) => id != null)
  .map((cluster, index) => ({ ...cluster, index, colour: index % COLOURS }));
const clustersById = d3.index(clusters, ({ id }) => id);

const clusterOf = (id) => clustersById.get(id) ?? UNCLUSTERED;
const clusterText = ({ id, name }) => (id == null ? name : `${id} ${name}`);
const colourStyle = ({ colour }) => ({
  "--colour": `var(--colour-${colour})`,
  "--on-colour": `var(--on-colour-${colour}, #14130f)`,
});

const badge = (cluster) => el("span.badge", { style: colourStyle(cluster) }, cluster.id ?? "–");
const clusterParts = (cluster) => [badge(cluster), el("span.name", { lang: "ja" }, cluster.name)];
const clusterTag = (cluster) => el("span.chip", {}, clusterParts(cluster));

/** A cluster's number and name, as a button that filters by it. */
const clusterChip = (cluster) =>
  filterButton("chip", clusterFilter(cluster), clusterParts(cluster));
