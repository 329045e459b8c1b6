// What stands still while centroids move: the regions and the points.

import { bytesOf, clamp, element, freshPen } from "./dom.js";
import { stampOf, tracePath } from "./marks.js";

const SHADES = 24; // levels in which a point's chance of being picked is drawn
const MOST_RINGS = 400; // more rings than this would hide the points

export function pointRadius(count, em) {
  return em * clamp(1.7 / count ** 0.3, 0.12, 0.55);
}

export function drawRegions(pen, viewport, regions, clusters) {
  regions.forEach((outline, number) => {
    tracePath(
      pen,
      outline.map((place) => viewport.pixelOf(place)),
    );
    pen.closePath();
    Object.assign(pen, { globalAlpha: 0.1, fillStyle: clusters[number].colour });
    pen.fill();
    Object.assign(pen, { globalAlpha: 0.45, strokeStyle: "#8a8f98", lineWidth: 1 });
    pen.stroke();
  });
  pen.globalAlpha = 1;
}

/** Stamp each point with `stamps[labels[i]]`, on whole device pixels, which is the quick way. */
export function stampPoints(pen, pixels, stamps, labels) {
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = 0.85;
  pixels.forEach(([x, y], i) => {
    const stamp = stamps[labels[i]];
    const corner = (middle) => Math.round(middle * devicePixelRatio - stamp.width / 2);
    pen.drawImage(stamp, corner(x), corner(y));
  });
  pen.restore();
}

/** Points with no cluster yet: the likelier to be picked next, the larger and stronger. */
function drawShaded(pen, pixels, shades, radius, look) {
  const stamps = Array.from({ length: SHADES }, (_, level) => {
    const share = level / (SHADES - 1);
    const colour = `color-mix(in srgb, ${look.ink} ${16 + 84 * share}%, transparent)`;
    return stampOf({ colour, symbol: "circle" }, radius * (0.75 + 0.75 * share));
  });
  const levels = shades.map((shade) => Math.round((shade / 255) * (SHADES - 1)));
  stampPoints(pen, pixels, stamps, levels);
}

function ringSwitched(pen, pixels, before, after, radius, look) {
  const switched = pixels.filter((_, i) => before[i] !== after[i]);
  const ring = element("canvas");
  const size = Math.ceil(3.4 * radius + 6);
  const ringPen = freshPen(ring, size, size);
  const crowded = switched.length > MOST_RINGS;
  ringPen.arc(size / 2, size / 2, crowded ? radius * 1.3 : radius * 1.7 + 1, 0, 2 * Math.PI);
  Object.assign(ringPen, { strokeStyle: look.ink, lineWidth: crowded ? 0.5 : 1.4 });
  ringPen.stroke();
  stampPoints(pen, switched, [ring], new Uint8Array(switched.length));
}

function numberPoints(pen, pixels, rows, radius, look) {
  Object.assign(pen, { font: `600 ${look.em}px ${look.font}`, fillStyle: look.ink });
  pen.textAlign = "center";
  pixels.forEach(([x, y], i) => pen.fillText(rows[i], x, y - radius - 0.9 * look.em));
}

/** Frames with the same name share a backdrop, so an update never draws the points again. */
export function backdropName(frame, index) {
  return frame.by === null ? `frame ${index}` : `step ${frame.by} ${frame.marked}`;
}

export function drawBackdrop(canvas, { film, viewport, look, pixels }, frame) {
  const pen = freshPen(canvas, viewport.width, viewport.height);
  const radius = pointRadius(pixels.length, look.em);
  const step = film.steps[frame.by];
  const labels = step?.labels ?? (frame.dealt && bytesOf(frame.dealt));
  if (step) drawRegions(pen, viewport, step.regions, film.clusters);
  if (labels) {
    stampPoints(
      pen,
      pixels,
      film.clusters.map((cluster) => stampOf(cluster, radius)),
      labels,
    );
  } else {
    const shades = frame.shades ? bytesOf(frame.shades) : new Uint8Array(pixels.length).fill(90);
    drawShaded(pen, pixels, shades, radius, look);
  }
  if (frame.marked) {
    ringSwitched(pen, pixels, film.steps[frame.by - 1].labels, labels, radius, look);
  }
  if (frame.table) numberPoints(pen, pixels, film.point_names, radius, look);
  return canvas;
}
