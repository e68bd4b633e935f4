// The clusters' names, written on the map where their points are densest.

/** More names than this hide the points that they name. Zooming in brings out the rest. */
const MAX_MAP_LABELS = 40;
/** The side of the squares in which density is counted, as a share of the map. */
const DENSITY_CELL = 0.12;
/** Up to this many points, each one matters, and labels move aside to leave them visible. */
const SPARSE_POINTS = 300;

/** The mean could fall between two islands of a cluster, on another cluster's points. */
function densestSpot(points) {
  const cell = ({ x, y }) => `${Math.floor(x / DENSITY_CELL)},${Math.floor(y / DENSITY_CELL)}`;
  const centre = (docs) => ({ x: d3.mean(docs, ({ x }) => x), y: d3.mean(docs, ({ y }) => y) });
  const rough = centre(d3.greatest(d3.group(points, cell).values(), ({ length }) => length));
  return centre(
    points.filter(({ x, y }) => Math.hypot(x - rough.x, y - rough.y) < DENSITY_CELL * 1.5),
  );
}

const overlaps = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

const boxAround = ([x, y], radius) => ({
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
  const [x, y] = view.project(label.spot);
  if (!view.contains(x, y)) return undefined;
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
  return bestBox(fullWidth) ?? bestBox(briefWidth);
}

/** Returns a function that places the labels for a view and gives the boxes that they take. */
function createMapLabels(points, pointsByCluster) {
  const labels = d3
    .sort(pointsByCluster, ([, members]) => -members.length)
    .filter(([cluster]) => cluster !== UNCLUSTERED)
    .map(([cluster, members]) => ({
      cluster,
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
    const isFaded = ({ cluster }) => Boolean(selection && !selection.clusters.has(cluster.id));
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
