// The map: zooming, and choosing a point by pointer or keyboard.

import { clusterOf, clusterTag, clusterText } from "report/clusters";
import { documents, titleOf } from "report/data";
import { byId, el, hideTooltip, showSection, showTooltip } from "report/dom";
import { themeEvents } from "report/theme";
import { createMapLabels, densestSpot } from "report/map-labels";
import { paintMap } from "report/map-paint";
import { openReader } from "report/reader";
import { isSelected } from "report/selection";
import { follow } from "report/state";

const MAP_MARGIN = 36;
const MAX_ZOOM = 60;
/** How far from a point, in pixels, a pointer still hits it. */
const HIT_RADIUS = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where points fall on a canvas under a d3 zoom transform. */
function mapView(canvas, transform) {
  const { clientWidth: width, clientHeight: height } = canvas;
  return {
    width,
    height,
    zoom: transform.k,
    contains: (x, y) => x >= 0 && x <= width && y >= 0 && y <= height,
    project: ({ x, y }) => [
      transform.applyX(MAP_MARGIN + x * (width - 2 * MAP_MARGIN)),
      transform.applyY(MAP_MARGIN + (1 - y) * (height - 2 * MAP_MARGIN)),
    ],
  };
}

/** The point whose offset from [x, y] has the least `cost`, if any cost is finite. */
function cheapestPoint(points, view, [x, y], cost) {
  const costs = points.map((point) => {
    const [pointX, pointY] = view.project(point);
    return cost(pointX - x, pointY - y);
  });
  const best = d3.minIndex(costs);
  return Number.isFinite(costs[best]) ? points[best] : undefined;
}

const withinReach = (dx, dy) => (Math.hypot(dx, dy) <= HIT_RADIUS ? Math.hypot(dx, dy) : Infinity);

/** Prefers points straight ahead to nearer ones off to the side. */
const towards =
  ([right, down]) =>
  (dx, dy) => {
    const ahead = dx * right + dy * down;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * down - dy * right) : Infinity;
  };

/** Plain scrolling is left to the page, and so is one finger until there is somewhere to pan to. */
function isMapGesture(event) {
  if (event.type === "wheel") return event.ctrlKey || event.metaKey;
  if (event.type === "touchstart")
    return event.touches.length > 1 || d3.zoomTransform(byId("map-frame")).k > 1;
  return !event.button;
}

export function drawMap() {
  const points = documents
    .filter(({ place }) => place)
    .map((doc) => Object.assign(doc, { x: doc.place[0], y: doc.place[1] }));
  if (points.length === 0) return;
  showSection("map");
  const frame = byId("map-frame");
  const canvas = frame.querySelector("canvas");
  const ring = frame.appendChild(el("span.ring", { hidden: "" }));
  const pointsByCluster = d3.group(points, ({ cluster }) => clusterOf(cluster));
  const placeLabels = createMapLabels(points, pointsByCluster);
  const currentView = () => mapView(canvas, d3.zoomTransform(frame));
  let current;
  let pendingFrame;

  function redraw() {
    cancelAnimationFrame(pendingFrame);
    pendingFrame = requestAnimationFrame(() => {
      const view = currentView();
      paintMap(canvas, view, pointsByCluster, placeLabels(view));
    });
  }

  function pointOut(point) {
    current = point;
    ring.hidden = !point;
    canvas.style.cursor = point ? "pointer" : "";
    if (!point) return hideTooltip();
    const [x, y] = currentView().project(point);
    const { left, top } = canvas.getBoundingClientRect();
    ring.style.translate = `${x}px ${y}px`;
    const title = el("strong", { lang: "ja" }, titleOf(point));
    showTooltip(left + x, top + y, title, clusterTag(clusterOf(point.cluster)));
  }

  function pointUnder(event) {
    const nearest = (among) =>
      cheapestPoint(among, currentView(), d3.pointer(event, canvas), withinReach);
    return nearest(points.filter(isSelected)) ?? nearest(points);
  }

  const zoom = d3
    .zoom()
    .scaleExtent([1, MAX_ZOOM])
    .clickDistance(4)
    .filter(isMapGesture)
    // d3 speeds Ctrl + wheel up tenfold for pinches, which makes a mouse wheel leap.
    .wheelDelta(({ deltaY }) => Math.max(-0.5, Math.min(0.5, -deltaY / 50)))
    .on("zoom", ({ transform }) => {
      frame.classList.toggle("zoomed", transform.k > 1);
      pointOut(undefined);
      redraw();
    });
  const zoomable = d3.select(frame).call(zoom).on("dblclick.zoom", null);

  function zoomBy(factor) {
    const point = current;
    const chosen = points.filter(isSelected);
    const target =
      point ??
      (factor > 1 && chosen.length > 0 && chosen.length < points.length && densestSpot(chosen));
    zoom.scaleBy(zoomable, factor);
    if (target) zoom.translateTo(zoomable, ...mapView(canvas, d3.zoomIdentity).project(target));
    pointOut(point);
  }

  function step(direction) {
    const view = currentView();
    const from = current ? view.project(current) : [view.width / 2, view.height / 2];
    const cost = current ? towards(direction) : Math.hypot;
    const next = cheapestPoint(points.filter(isSelected), view, from, cost);
    if (!next) return;
    if (!view.contains(...view.project(next))) {
      zoom.translateTo(zoomable, ...mapView(canvas, d3.zoomIdentity).project(next));
    }
    pointOut(next);
    byId("map-status").textContent = `${titleOf(next)} – ${clusterText(clusterOf(next.cluster))}`;
  }

  canvas.addEventListener("pointermove", (event) => event.buttons || pointOut(pointUnder(event)));
  canvas.addEventListener("pointerleave", () => pointOut(undefined));
  canvas.addEventListener("blur", hideTooltip);
  canvas.addEventListener("click", (event) => {
    const point = pointUnder(event);
    if (point) openReader(point);
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) step(ARROWS[event.key]);
    else if (event.key === "Enter" && current) openReader(current);
    else if (event.key === "+" || event.key === "=") zoomBy(2);
    else if (event.key === "-") zoomBy(1 / 2);
    else return;
    event.preventDefault();
  });
  byId("zoom-in").addEventListener("click", () => zoomBy(2));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / 2));
  byId("zoom-reset").addEventListener("click", () => zoom.transform(zoomable, d3.zoomIdentity));

  follow("map", redraw);
  themeEvents.on("change.map", redraw);
  // This also fires once at the start, which paints the map for the first time.
  let size;
  new ResizeObserver(() => {
    const now = [canvas.clientWidth, canvas.clientHeight];
    const { k, x, y } = d3.zoomTransform(frame);
    const [wider, taller] = now.map((length, axis) => length / (size?.[axis] || length || 1));
    zoom.translateExtent([[0, 0], (size = now)]);
    zoom.transform(zoomable, d3.zoomIdentity.translate(x * wider, y * taller).scale(k));
  }).observe(frame);
}
