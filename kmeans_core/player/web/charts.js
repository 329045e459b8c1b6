// @ts-check
// The picture's axes and the curves beside it, drawn once for each film. What moves lies over them.

import { drawPlot, shape } from "./axes.js";
import { clamp } from "./dom.js";

/** @import { Curve, Film, Pair, Reading } from "./film.js" */

const MOST_DOTS = 40;

/**
 * @param {{ axes: Element, canvas: Element }} parts
 * @param {{ film: Film, viewport: { ranges(): Pair[] } }} stage
 */
export function drawAxes({ axes, canvas }, { film: { scene }, viewport }) {
  const [across, up] = viewport.ranges();
  const x = { range: across, title: scene.x_title, grid: true };
  drawPlot(axes, canvas, x, { range: up, title: scene.y_title, hidden: scene.line });
}

/**
 * With a dotted line at the best SSE found, and a band where the refinement takes over.
 * @param {Element} holder
 * @param {Curve} curve
 */
export function drawCurve(holder, curve) {
  const [chart, area] = holder.querySelectorAll(".chart, .area");
  const plot = drawPlot(chart, area, { range: curve.x_range, whole: true }, { range: curve.y_range });
  if (!plot) return;
  const { svg, em, across, up } = plot;
  const [[left, right], [bottom, top]] = [curve.x_range.map(across), curve.y_range.map(up)];
  if (curve.refined_from !== null) {
    const d = `M${across(curve.refined_from)} ${top}H${right}V${bottom}H${across(curve.refined_from)}`;
    svg.append(shape("path", { class: "shade", d }));
  }
  if (curve.best !== null) {
    const y = up(curve.best);
    svg.append(shape("path", { class: "guide", d: `M${left} ${y}H${right}` }));
    svg.append(shape("text", { class: "best", x: left + 2, y: y - 0.6 * em }, "best"));
  }
  const dots = curve.x.map((x, at) => [across(x), up(curve.y[at])]);
  svg.append(shape("polyline", { points: dots.join(" ") }));
  if (dots.length > MOST_DOTS) return;
  svg.append(...dots.map(([cx, cy]) => shape("circle", { cx, cy, r: em / 4.4 })));
}

/**
 * Put the dot on the point that is read, and veil what is still to come.
 * @param {HTMLElement} holder
 * @param {Curve} curve
 * @param {Reading | null} reading
 */
export function followCurve(holder, curve, reading) {
  /** @type {(value: number, range: Pair) => string} */
  const share = (value, [low, high]) => `${100 * clamp((value - low) / (high - low), 0, 1)}%`;
  holder.classList.toggle("waiting", !reading);
  holder.querySelector(".reading")?.replaceChildren(reading?.text ?? "");
  holder.style.setProperty("--x", reading ? share(curve.x[reading.at], curve.x_range) : "0%");
  if (reading) holder.style.setProperty("--y", share(curve.y[reading.at], curve.y_range));
}
