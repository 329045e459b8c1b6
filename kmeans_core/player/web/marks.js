// The shapes that tell clusters apart without colour. They carry Plotly's symbol names.

import { element, freshPen } from "./dom.js";

/** Corners on a circle, the first at `turn` degrees clockwise from the top. */
function corners(count, turn, radiusOf) {
  return Array.from({ length: count }, (_, i) => {
    const angle = (turn / 360 + i / count) * 2 * Math.PI;
    return [radiusOf(i) * Math.sin(angle), -radiusOf(i) * Math.cos(angle)];
  });
}

function plusSign(turn) {
  const arm = (quarter) =>
    [
      [-0.45, -1.2],
      [0.45, -1.2],
      [0.45, -0.45],
    ].map(([x, y]) => {
      const turned = new DOMMatrix().rotate(turn + 90 * quarter).transformPoint({ x, y });
      return [turned.x, turned.y];
    });
  return [0, 1, 2, 3].flatMap(arm);
}

const OUTLINES = {
  circle: corners(32, 0, () => 1),
  square: corners(4, 45, () => 1.25),
  diamond: corners(4, 0, () => 1.3),
  "triangle-up": corners(3, 0, () => 1.45),
  "triangle-down": corners(3, 180, () => 1.45),
  star: corners(10, 0, (i) => (i % 2 ? 0.75 : 1.45)),
  cross: plusSign(0),
  x: plusSign(45),
};

export function tracePath(pen, pixels) {
  pen.beginPath();
  for (const [x, y] of pixels) pen.lineTo(x, y);
}

export function traceMark(pen, symbol, [x, y], radius) {
  tracePath(
    pen,
    OUTLINES[symbol].map(([dx, dy]) => [x + dx * radius, y + dy * radius]),
  );
  pen.closePath();
}

/** A cluster's mark on a canvas of its own: stamping it is far quicker than tracing it anew. */
export function stampOf({ colour, symbol }, radius) {
  const stamp = element("canvas");
  const size = Math.ceil(3 * radius);
  const pen = freshPen(stamp, size, size);
  traceMark(pen, symbol, [size / 2, size / 2], radius);
  pen.fillStyle = colour;
  pen.fill();
  return stamp;
}

/** A cluster's mark, to stand in a line of text. */
export function swatchOf(cluster) {
  const swatch = stampOf(cluster, 12);
  swatch.className = "swatch";
  return swatch;
}

/** A centroid: its cluster's shape, large, outlined and numbered. */
export function drawCentroid(pen, cluster, pixel, radius, look, label = "") {
  traceMark(pen, cluster.symbol, pixel, radius);
  Object.assign(pen, { lineJoin: "round", lineWidth: radius / 2.2, strokeStyle: look.paper });
  pen.stroke();
  Object.assign(pen, { fillStyle: cluster.colour, lineWidth: radius / 7, strokeStyle: look.ink });
  pen.fill();
  pen.stroke();
  Object.assign(pen, { font: `700 ${radius * 1.1}px ${look.font}`, textAlign: "center" });
  Object.assign(pen, { strokeStyle: "#0007", lineWidth: radius / 5, fillStyle: "#fff" });
  pen.strokeText(label, pixel[0], pixel[1] + radius * 0.37);
  pen.fillText(label, pixel[0], pixel[1] + radius * 0.37);
}
