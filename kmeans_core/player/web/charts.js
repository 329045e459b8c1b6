// Plotly draws the axes and the two curves, once for each film. What moves lies over them.

import { clamp } from "./dom.js";

const GRID = "rgba(138, 143, 152, 0.18)";
const ACCENT = "#0A84D0";

/** Draw in `holder`, so that the plotting area is exactly the box of `area`. */
function plotBehind(plotly, holder, area, look, traces, layout) {
  const [outer, inner] = [holder.getBoundingClientRect(), area.getBoundingClientRect()];
  if (inner.width < 10 || inner.height < 10) return;
  const axis = { gridcolor: GRID, zeroline: false, exponentformat: "SI", ticklabelstandoff: 3 };
  const margin = {
    l: inner.left - outer.left,
    r: outer.right - inner.right,
    t: inner.top - outer.top,
    b: outer.bottom - inner.bottom,
  };
  const common = {
    width: outer.width,
    height: outer.height,
    margin,
    font: { family: look.font, size: 0.85 * look.em, color: look.ink },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    xaxis: { ...axis, ...layout.xaxis },
    yaxis: { ...axis, ...layout.yaxis },
  };
  plotly.react(holder, traces, { ...layout, ...common }, { staticPlot: true });
}

export function drawAxes(plotly, parts, { film, viewport, look }) {
  const [across, up] = viewport.ranges();
  plotBehind(plotly, parts.axes, parts.canvas, look, [], {
    xaxis: { range: across, title: { text: film.scene.x_title, standoff: 4 } },
    yaxis: { range: up, title: { text: film.scene.y_title, standoff: 4 }, visible: !viewport.line },
  });
}

/** A dotted line at the best SSE found, and a shaded band where the refinement takes over. */
function guidesOf(curve) {
  const shapes = [];
  const annotations = [];
  if (curve.best !== null) {
    const label = { showarrow: false, opacity: 0.75, xanchor: "left" };
    const line = { color: "#8A8F98", dash: "dot", width: 1.5 };
    shapes.push({
      type: "line",
      xref: "paper",
      x0: 0,
      x1: 1,
      y0: curve.best,
      y1: curve.best,
      line,
    });
    annotations.push({ ...label, text: "best", xref: "paper", x: 0, y: curve.best, yshift: 8 });
  }
  if (curve.refined_from !== null) {
    const band = { type: "rect", yref: "paper", y0: 0, y1: 1, fillcolor: GRID, line: { width: 0 } };
    shapes.push({ ...band, x0: curve.refined_from, x1: curve.x_range[1] });
  }
  return { shapes, annotations };
}

export function drawCurve(plotly, holder, curve, look) {
  const trace = {
    x: curve.x,
    y: curve.y,
    mode: curve.x.length > 40 ? "lines" : "lines+markers",
    line: { color: ACCENT, width: look.em / 5 },
    marker: { size: look.em / 2.2 },
  };
  const [chart, area] = [holder.querySelector(".chart"), holder.querySelector(".area")];
  plotBehind(plotly, chart, area, look, [trace], {
    xaxis: { range: curve.x_range, showgrid: false, dtick: curve.x_range[1] < 7 ? 1 : null },
    yaxis: { range: curve.y_range, nticks: 4 },
    ...guidesOf(curve),
  });
}

/** Put the dot on the curve's point number `at`, and veil what is still to come. */
export function followCurve(holder, curve, reading) {
  const share = (value, [low, high]) => `${100 * clamp((value - low) / (high - low), 0, 1)}%`;
  holder.classList.toggle("waiting", !reading);
  holder.querySelector(".reading").textContent = reading?.text ?? "";
  holder.style.setProperty("--x", reading ? share(curve.x[reading.at], curve.x_range) : "0%");
  if (reading) holder.style.setProperty("--y", share(curve.y[reading.at], curve.y_range));
}
