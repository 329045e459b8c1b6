// @ts-check
// The elbow and silhouette curves in a notebook cell.

import { drawPlot, shape } from "./axes.js";
import { figure } from "./dom.js";

/** @type {{ ks: number[], chosen: number, words: string, sse: number[], silhouette: (number | null)[] }} */
const sweep = JSON.parse(document.getElementById("message")?.textContent ?? "");

/** @param {"sse" | "silhouette"} name */
function drawOverK(name) {
  const { ks, chosen } = sweep;
  const known = sweep[name].flatMap((value, at) => (value === null ? [] : [{ k: ks[at], value }]));
  const values = known.map(({ value }) => value);
  const [low, high] = [Math.min(0, ...values), 1.08 * Math.max(0, ...values) || 1];
  const [chart, area] = document.querySelectorAll(`#${name} :is(.chart, .area)`);
  const [first, last] = [ks[0] - 0.5, ks[ks.length - 1] + 0.5];
  const plot = drawPlot(chart, area, { range: [first, last], whole: true, title: "K" }, { range: [low, high] });
  if (!plot) return;
  const { svg, across, up } = plot;
  const band = `M${across(chosen - 0.3)} ${up(low)}V${up(high)}H${across(chosen + 0.3)}V${up(low)}`;
  svg.append(shape("path", { class: "shade", d: band }));
  svg.append(shape("polyline", { points: known.map((it) => [across(it.k), up(it.value)]).join(" ") }));
  for (const { k, value } of known) {
    const tip = shape("title", {}, `K = ${k}: ${figure(value)}`);
    svg.append(shape("circle", { cx: across(k), cy: up(value), r: ks.length > 30 ? 2.5 : 4.5 }, tip));
  }
}

document.getElementById("words")?.append(sweep.words);
new ResizeObserver(() => {
  drawOverK("sse");
  drawOverK("silhouette");
}).observe(document.body);
