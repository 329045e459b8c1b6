// @ts-check
// Axes as SVG. With these the player needs no chart library, so a file or a notebook cell is small.

/**
 * @import { Pair } from "./film.js"
 * @typedef {{ range: Pair, title?: string, whole?: boolean, grid?: boolean, hidden?: boolean }} Axis
 * @typedef {{ svg: SVGElement, em: number, across: (x: number) => number,
 *   up: (y: number) => number }} Plot
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * At most about `most` round values, each with just the digits that tell it from the next.
 * @param {Axis} axis
 * @param {number} most
 */
export function ticksOf({ range: [low, high], whole }, most) {
  const least = Math.max((high - low) / most, whole ? 1 : 0);
  const power = Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((times) => times * 10 ** power).find((it) => it >= least) ?? least;
  const size = Math.max(Math.abs(low), Math.abs(high));
  const { format } = new Intl.NumberFormat("en", {
    notation: size >= 1e15 || size < 1e-3 ? "scientific" : size >= 1e4 ? "compact" : "standard",
    useGrouping: false,
    maximumSignificantDigits: Math.min(Math.max(Math.floor(Math.log10(size)) - power + 1, 1), 16),
  });
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, number) => {
    const value = (first + number) * step;
    return { value, text: format(value).replaceAll("-", "−") };
  });
}

/**
 * Fill `holder` with axes whose plotting area is exactly the box of `area`.
 * @param {Element} holder
 * @param {Element} area
 * @param {Axis} x
 * @param {Axis} y
 * @returns {Plot | null} null while there is no room
 */
export function drawPlot(holder, area, x, y) {
  const [outer, inner] = [holder.getBoundingClientRect(), area.getBoundingClientRect()];
  if (inner.width < 10 || inner.height < 10) return null;
  /** @type {(value: number, range: Pair) => number} */
  const share = (value, [low, high]) => (value - low) / (high - low);
  /** @type {Plot} */
  const plot = {
    svg: shape("svg", { width: outer.width, height: outer.height }),
    em: parseFloat(getComputedStyle(holder).fontSize),
    across: (value) => inner.left - outer.left + inner.width * share(value, x.range),
    up: (value) => inner.bottom - outer.top - inner.height * share(value, y.range),
  };
  drawXAxis(plot, x, y.range);
  if (!y.hidden) drawYAxis(plot, y, x.range);
  holder.replaceChildren(plot.svg);
  return plot;
}

/**
 * @param {Plot} plot
 * @param {Axis} axis
 * @param {Pair} yRange
 */
function drawXAxis({ svg, em, across, up }, axis, yRange) {
  const [[left, right], [bottom, top]] = [axis.range.map(across), yRange.map(up)];
  const apart = axis.whole ? 2.5 * em : 5 * em;
  for (const { value, text } of ticksOf(axis, Math.max((right - left) / apart, 3))) {
    const x = across(value);
    if (axis.grid) svg.append(shape("path", { class: "grid", d: `M${x} ${bottom}V${top}` }));
    svg.append(shape("text", { class: "xtick", x, y: bottom + 0.75 * em }, text));
  }
  svg.append(shape("text", { x: (left + right) / 2, y: bottom + 2.1 * em }, axis.title ?? ""));
}

/**
 * @param {Plot} plot
 * @param {Axis} axis
 * @param {Pair} xRange
 */
function drawYAxis({ svg, em, across, up }, axis, xRange) {
  const [[left, right], [bottom, top]] = [xRange.map(across), axis.range.map(up)];
  const lines = (bottom - top) / em; // of text that would fit
  for (const { value, text } of ticksOf(axis, Math.max(lines / 3, Math.min(lines / 1.2, 5)))) {
    const y = up(value);
    svg.append(shape("path", { class: "grid", d: `M${left} ${y}H${right}` }));
    svg.append(shape("text", { class: "ytick", x: left - 0.3 * em, y }, text));
  }
  const transform = `translate(${0.6 * em} ${(bottom + top) / 2}) rotate(-90)`;
  svg.append(shape("text", { transform }, axis.title ?? ""));
}
