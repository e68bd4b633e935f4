// The topic tree: a dendrogram in which each join has a row of its own, for its name.

const TREE_ROW_HEIGHT = 25;
/** The share of the width that the branches take. Names get the rest. */
const TREE_BRANCH_WIDTH = 0.36;
/** Beyond this many rows, only those in view are laid out. */
const LAZY_TREE_ROWS = 60;

/** A join's row lies between its two branches, where no line crosses its name. */
function inOrder(node) {
  return node.children
    ? [...inOrder(node.children[0]), node, ...inOrder(node.children[1])]
    : [node];
}

function placeBranches(root) {
  const distances = root
    .descendants()
    .filter(({ children }) => children)
    .map((node) => node.data.distance);
  // Joins often lie in a narrow band of distances, so that band is stretched over the width.
  const position = d3.scaleLinear(d3.extent(distances).reverse(), [0.01, TREE_BRANCH_WIDTH * 0.85]);
  root.eachBefore((node) => {
    const own = node.children ? position(node.data.distance) : TREE_BRANCH_WIDTH;
    node.x = Math.max(own ?? 0, node.parent?.x ?? 0);
  });
}

function treeRow(node, index) {
  const style = { "padding-left": percent(node.x), height: `${TREE_ROW_HEIGHT}px` };
  const size = el("span.note", {}, formatCount(node.data.size));
  if (!node.children) return el("li", { style }, clusterChip(clusterOf(node.data.cluster)), size);
  const { name, distance } = node.data;
  const ids = new Set(node.leaves().map((leaf) => leaf.data.cluster));
  const button = filterButton("join", { key: `join:${index}`, name, clusters: ids }, name);
  const title = `${name} – ${say("distance", { value: formatShort(distance) })}`;
  return el("li", { style }, fill(button, { title, lang: "ja" }, []), size);
}

function drawTree(tree) {
  if (!tree?.children) return;
  const root = d3.hierarchy(tree);
  const rows = inOrder(root);
  rows.forEach((node, index) => (node.y = (index + 0.5) * TREE_ROW_HEIGHT));
  placeBranches(root);
  const elbow = ({ source, target }) => `M${source.x},${source.y}V${target.y}H${target.x}`;
  const branches = svg(
    "svg",
    {
      viewBox: `0 0 1 ${rows.length * TREE_ROW_HEIGHT}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    svg("path", { d: root.links().map(elbow).join("") }),
  );
  const list = el(rows.length > LAZY_TREE_ROWS ? "ul.lazy" : "ul", {}, rows.map(treeRow));
  showSection("tree", el("div.tall", {}, el("div.tree", {}, branches, list)));
}
