// @ts-check
// Gives every chart's toolbar two buttons, which save it as SVG or as a PNG fit for print.
// The saved chart is dark on white whatever the page's theme, and has its legend.

const INK = "#1B1F24";
const LEAST = { width: 760, height: 300 }; // pixels
const PRINT_WIDTH = 2400; // pixels: 20 cm at 300 dots an inch
const LEGEND_LINE = 24; // pixels
let watching = new AbortController();

/**
 * @typedef {HTMLElement & { data: Record<string, any>[], layout: Record<string, any> }} Chart
 * @typedef {{ downloadImage: (figure: object, options: object) => Promise<string> }} Plotly
 */

/** @param {Chart} chart */
function forPaper(chart) {
  const layout = structuredClone(chart.layout);
  Object.assign(layout, { template: {}, paper_bgcolor: "white", plot_bgcolor: "white" });
  layout.font = { ...layout.font, color: INK, family: "Helvetica, Arial, sans-serif" };
  layout.margin = { ...layout.margin, l: 90 };
  let height = Math.max(chart.clientHeight, LEAST.height);
  // On the page, the cards beside the chart are its legend.
  if (layout.meta?.legend) {
    layout.showlegend = true;
    layout.legend = { orientation: "h", x: 0, y: 0, yref: "container", yanchor: "bottom" };
    height += LEGEND_LINE * Math.ceil(chart.data.filter((trace) => trace.showlegend !== false).length / 2);
  }
  const width = Math.max(chart.clientWidth, LEAST.width);
  return { figure: { data: structuredClone(chart.data), layout }, width, height };
}

/**
 * @param {Chart} chart
 * @param {"svg" | "png"} format
 */
function saveButton(chart, format) {
  const button = document.createElement("button");
  button.className = "modebar-btn save-chart";
  button.textContent = format.toUpperCase();
  button.ariaLabel = button.title = `Save as ${format.toUpperCase()}`;
  button.style.cssText = "font: 600 12px/16px sans-serif; color: inherit; opacity: 0.75";
  button.onclick = () => {
    const { figure, width, height } = forPaper(chart);
    const scale = format === "png" ? PRINT_WIDTH / width : 1;
    const plotly = /** @type {Plotly} */ (Reflect.get(window, "Plotly"));
    plotly.downloadImage(figure, { format, width, height, scale, filename: "chart" });
  };
  return button;
}

/**
 * Plotly rebuilds its toolbar as it likes, so the buttons are added as the chart is approached.
 * @param {Event} event
 */
function offerSaving({ target }) {
  const found = target instanceof Element ? target.closest(".js-plotly-plot") : null;
  const toolbar = found?.querySelector(".modebar-group");
  if (!toolbar || toolbar.querySelector(".save-chart")) return;
  const chart = /** @type {Chart} */ (found);
  toolbar.prepend(saveButton(chart, "svg"), saveButton(chart, "png"));
}

export default function mount() {
  watching.abort(); // a change of theme mounts it again
  watching = new AbortController();
  for (const kind of ["pointerover", "focusin"]) {
    document.addEventListener(kind, offerSaving, { signal: watching.signal });
  }
}
