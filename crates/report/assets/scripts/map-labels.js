// The clusters' names, written on the map where their points are densest.

import { UNCLUSTERED } from "report/clusters";
import { clusterChip, clusterFilter } from "report/controls";
import { byId, fill, setChildren } from "report/dom";
import { isChosen, selected } from "report/selection";

/** More names than this hide the points that they name. Zooming in brings out the rest. */
const MAX_MAP_LABELS = 40;
/** The side of the squares in which density is counted, as a share of the map. */
const DENSITY_CELL = 0.12;
export const MAX_POINT_RADIUS = 6;
/** Up to this many points, each one matters, and labels move aside to leave them visible. */
const SPARSE_POINTS = 300;

/** On a narrower map, names would hide the points, so only the chosen cluster has its own until it is zoomed. */
const NARROW_MAP = 560;

/** The mean could fall between two islands of a cluster, on another cluster's points. */
export function densestSpot(points) {
  const cell = ({ x, y }) => `${Math.floor(x / DENSITY_CELL)},${Math.floor(y / DENSITY_CELL)}`;
  const centre = (docs) => ({ x: d3.mean(docs, ({ x }) => x), y: d3.mean(docs, ({ y }) => y) });
  const rough = centre(d3.greatest(d3.group(points, cell).values(), ({ length }) => length));
  return centre(
    points.filter(({ x, y }) => Math.hypot(x - rough.x, y - rough.y) < DENSITY_CELL * 1.5),
  );
}

export const overlaps = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

export const boxAround = ([x, y], radius) => ({
  left: x - radius,
  top: y - radius,
  width: 2 * radius,
  height: 2 * radius,
});

/** Labels are laid out only once they are needed, because there may be hundreds. */
function measureLabel(label, view) {
  if (label.measuredAt === view.width) return;
  const { chip } = label;
  chip.hidden = false;
  chip.classList.remove("brief", "faded");
  label.measuredAt = view.width;
  label.height = chip.offsetHeight;
  label.fullWidth = chip.offsetWidth;
  label.briefWidth = chip.firstChild.offsetWidth + 6;
}

/** A free box near the label's spot: for the whole name if it fits, else for the number alone. */
function findRoom(label, view, taken, pointBoxes) {
  const isInView = (point) => view.contains(...view.project(point));
  const inView = isInView(label.spot) ? [label.spot] : label.members.filter(isInView);
  if (inView.length === 0) return undefined;
  const [x, y] = view.project({
    x: d3.median(inView, ({ x }) => x),
    y: d3.median(inView, ({ y }) => y),
  });
  measureLabel(label, view);
  const { height, fullWidth, briefWidth } = label;
  const shifts = pointBoxes.length ? [0, -1, 1, -2, 2, -3, 3, -4, 4] : [0, -1, 1];
  const cost = (box) =>
    pointBoxes.filter((point) => overlaps(box, point)).length +
    Math.abs(box.top + height / 2 - y) / (4 * height);
  const bestBox = (width) => {
    const boxes = shifts.map((shift) => ({
      left: Math.max(2, Math.min(view.width - width - 2, x - width / 2)),
      top: Math.max(2, Math.min(view.height - height - 2, y + (1.1 * shift - 0.5) * height)),
      width,
      height,
    }));
    return d3.least(
      boxes.filter((box) => !taken.some((other) => overlaps(box, other))),
      cost,
    );
  };
  const isBrief =
    view.width < NARROW_MAP && view.zoom < 2 && !isChosen(clusterFilter(label.cluster));
  return (isBrief ? undefined : bestBox(fullWidth)) ?? bestBox(briefWidth);
}

/** Returns a function that places the labels for a view and gives the boxes that they take. */
export function createMapLabels(points, pointsByCluster) {
  const labels = d3
    .sort(pointsByCluster, ([, members]) => -members.length)
    .filter(([cluster]) => cluster !== UNCLUSTERED)
    .map(([cluster, members]) => ({
      cluster,
      members,
      spot: densestSpot(members),
      chip: clusterChip(cluster),
    }));
  setChildren(
    byId("map-labels"),
    labels.map(({ chip }) => fill(chip, { hidden: "" }, [])),
  );
  const pointsToAvoid = points.length <= SPARSE_POINTS ? points : [];

  return (view) => {
    const controls = byId("map-zoom");
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = controls;
    const taken = [{ left, top, width, height }];
    const pointBoxes = pointsToAvoid.map((point) =>
      boxAround(view.project(point), MAX_POINT_RADIUS),
    );
    const lit = new Set(selected().map(({ cluster }) => cluster));
    const isFaded = ({ cluster }) => !lit.has(cluster.id);
    for (const label of d3.sort(labels, isFaded)) {
      const box = taken.length <= MAX_MAP_LABELS && findRoom(label, view, taken, pointBoxes);
      label.chip.hidden = !box;
      if (!box) continue;
      taken.push(box);
      label.chip.classList.toggle("brief", box.width < label.fullWidth);
      label.chip.classList.toggle("faded", isFaded(label));
      label.chip.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
    }
    return taken;
  };
}
