// @ts-check
// Plotly's figures, in the page's own colours. plotly.js is fetched when the first is needed.

import { ASSETS, MADE, say } from "./dom.js";

/**
 * @import { Figure } from "./view.js"
 * @typedef {Record<"react" | "relayout" | "purge", (chart: Element, ...more: object[]) => void>} Plotly
 */

// The axes' titles, as Streamlit sets them in the app.
const AXIS = { title: { font: { size: 14 }, standoff: 14 } };
const TEMPLATE = { layout: { xaxis: AXIS, yaxis: AXIS } };

/** @type {Promise<Plotly> | undefined} */
let loading;

function plotly() {
  return (loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: `${ASSETS}plotly.js` });
    script.onload = () => resolve(Reflect.get(window, "Plotly"));
    script.onerror = () => say("notice", "The charts could not be fetched. Reload the page.");
    document.head.append(script);
  }));
}

function pageFont() {
  const { color, fontFamily } = getComputedStyle(document.body);
  return { color, family: fontFamily };
}

/**
 * Side by side in `row`, in the charts that it already has.
 * @param {HTMLElement} row
 * @param {Figure[]} figures
 */
export async function showFigures(row, figures) {
  while (row.children.length < figures.length) row.append(document.createElement("div"));
  const { react } = await plotly();
  if (!row.isConnected) return;
  figures.forEach(({ data, layout }, at) => {
    const font = { ...layout.font, ...pageFont() };
    react(row.children[at], data, { ...layout, font, template: TEMPLATE }, MADE.chart_config);
  });
}

/**
 * A chart listens to the window until it is told that it has gone.
 * @param {HTMLElement} holder
 */
export function dropFigures(holder) {
  for (const chart of holder.querySelectorAll(".js-plotly-plot")) {
    plotly().then(({ purge }) => purge(chart));
  }
  holder.replaceChildren();
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", async () => {
  for (const chart of document.querySelectorAll(".js-plotly-plot")) {
    (await plotly()).relayout(chart, { "font.color": pageFont().color });
  }
});
