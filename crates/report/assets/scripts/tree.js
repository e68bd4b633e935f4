// The topic tree: a dendrogram in which each join has a row of its own, for its name.

import { clusterOf, clusterParts, clusterText } from "report/clusters";
import { countButton } from "report/controls";
import { el, showSection, svg } from "report/dom";
import { formatShort, percent, say } from "report/format";

const TREE_ROW_HEIGHT = 25;
/** The share of the width that the branches take. Names get the rest. */
const TREE_BRANCH_WIDTH = 0.36;
/** Beyond this many rows, only those in view are laid out. */
const LAZY_TREE_ROWS = 60;

/** A join's row lies between its two branches, where no line crosses its name. */
function inOrder(node) {
  if (node.children) return [...inOrder(node.children[0]), node, ...inOrder(node.children[1])];
  return [
    node,
    ...(clusterOf(node.data.cluster).subtopics ?? []).map((subtopic) => ({
      subtopic,
      parent: node,
    })),
  ];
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

function rowButton(node) {
  const { subtopic, children, data } = node;
  const named = (name, title) => el("span.name", { lang: "ja", title }, name);
  if (subtopic)
    return countButton("chip.part", { subtopic: subtopic.id }, subtopic.size, {
      before: named(clusterText(subtopic)),
    });
  if (!children)
    return countButton("chip", { cluster: data.cluster }, data.size, {
      before: clusterParts(clusterOf(data.cluster)),
    });
  const filter = {
    clusters: node
      .leaves()
      .map((leaf) => leaf.data.cluster)
      .join(),
  };
  return countButton("chip.join", filter, data.size, {
    before: named(data.name, say("distance", { value: formatShort(data.distance) })),
  });
}

function treeRow(node) {
  const style = {
    "padding-left": percent(node.x ?? node.parent.x),
    height: `${TREE_ROW_HEIGHT}px`,
  };
  return el("li", { style }, rowButton(node));
}

export function drawTree(tree) {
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
