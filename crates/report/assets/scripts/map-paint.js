// Painting the map's points on its canvas.

import { COLOURS, UNCLUSTERED } from "report/clusters";
import { documents, titleOf } from "report/data";
import { MAX_POINT_RADIUS, boxAround, overlaps } from "report/map-labels";
import { isSelected } from "report/selection";

/** Clusters that share a colour differ in shape. */
const SHAPES = [
  d3.symbolCircle,
  d3.symbolTriangle,
  d3.symbolSquare,
  d3.symbolCross,
  d3.symbolDiamond,
];
/** With this few points, there is room to write their titles. */
const MAX_TITLED_POINTS = 60;
const MAX_TITLE_LETTERS = 14;

const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

function pointRadius(count, view) {
  const spacing = Math.sqrt((view.width * view.height) / count);
  return Math.min(MAX_POINT_RADIUS, Math.max(1.3, spacing / 5) * Math.sqrt(view.zoom));
}

/** Paints the points of one cluster, and returns those that are in view. */
function paintCluster(context, view, cluster, points, radius) {
  const shape = SHAPES[Math.floor((cluster.index ?? 0) / COLOURS) % SHAPES.length];
  const path = new Path2D(d3.symbol(shape, Math.PI * radius ** 2)());
  context.fillStyle = themeColour(`--colour-${cluster.colour}`);
  context.strokeStyle = themeColour("--muted");
  const visible = points.filter((point) => view.contains(...view.project(point)));
  for (const point of visible) {
    const [x, y] = view.project(point);
    context.translate(x, y);
    if (cluster === UNCLUSTERED) context.stroke(path);
    else context.fill(path);
    context.translate(-x, -y);
  }
  return visible;
}

function paintTitles(context, view, points, radius, labelBoxes) {
  const taken = [...labelBoxes, ...points.map((point) => boxAround(view.project(point), radius))];
  context.font = `11px ${themeColour("--sans")}`;
  context.fillStyle = themeColour("--muted");
  context.textBaseline = "middle";
  for (const point of points) {
    const letters = [...titleOf(point)];
    const text =
      letters.slice(0, MAX_TITLE_LETTERS).join("") +
      (letters.length > MAX_TITLE_LETTERS ? "…" : "");
    const [x, y] = view.project(point);
    const { width } = context.measureText(text);
    const box = [x + radius + 3, x - radius - 3 - width]
      .map((left) => ({ left, top: y - 7, width, height: 14 }))
      .filter(({ left }) => left > 0 && left + width < view.width)
      .find((candidate) => !taken.some((other) => overlaps(candidate, other)));
    if (!box) continue;
    taken.push(box);
    context.fillText(text, box.left, y);
  }
}

export function paintMap(canvas, view, pointsByCluster, labelBoxes) {
  // Setting the size also clears the canvas.
  canvas.width = view.width * devicePixelRatio;
  canvas.height = view.height * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  const radius = pointRadius(documents.length, view);
  const paintLayer = (opacity, includes) => {
    context.globalAlpha = opacity;
    return [...pointsByCluster].flatMap(([cluster, points]) =>
      paintCluster(context, view, cluster, points.filter(includes), radius),
    );
  };
  paintLayer(0.12, (point) => !isSelected(point));
  const visible = paintLayer(0.85, isSelected);
  context.globalAlpha = 1;
  if (visible.length <= MAX_TITLED_POINTS) paintTitles(context, view, visible, radius, labelBoxes);
}
