// The words around the picture: caption, pseudocode, legend and arithmetic table.

import { followCurve } from "./charts.js";
import { element } from "./dom.js";
import { swatchOf } from "./marks.js";
import { lightStep, showSteps } from "./steps.js";

/** Fill in what stays the same for a whole film. */
export function showFilm(parts, film, onChoose) {
  showSteps(parts.code, film.code);
  parts.note.textContent = film.scene.note;
  parts.standing.textContent = film.standing;
  parts.band.hidden = film.curves.sse.refined_from === null;
  parts.scrub.max = film.frames.length - 1;
  parts.root.classList.toggle("by-hand", Boolean(film.frames[0].table));
  const entries = film.clusters.map((cluster, number) => {
    const name = element("span", "name", cluster.name);
    const entry = element("button", "", swatchOf(cluster), name, element("span", "size"));
    entry.onclick = () => onChoose({ centroid: number });
    return entry;
  });
  parts.legend.replaceChildren(...entries);
}

export function showFrame(parts, film, { index, playing }) {
  const frame = film.frames[index];
  Object.assign(parts.root.dataset, { frame: index, kind: frame.kind, playing });
  // A screen reader cannot keep up with play, so it is told of single steps only.
  parts.words.setAttribute("aria-live", playing ? "off" : "polite");
  parts.title.textContent = frame.title;
  parts.caption.textContent = frame.caption;
  parts.play.ariaLabel = playing ? "Pause" : "Play";
  parts.scrub.value = index;
  parts.scrub.ariaValueText = frame.title;
  parts.scrub.style.setProperty("--done", `${(100 * index) / (film.frames.length - 1)}%`);
  lightStep(parts.code, frame.line);
  parts.legend.querySelectorAll(".size").forEach((size, number) => {
    size.textContent = film.steps[frame.by]?.sizes[number] ?? "";
  });
  followCurve(parts.sse, film.curves.sse, frame.sse);
  followCurve(parts.silhouette, film.curves.silhouette, frame.silhouette);
  if (frame.table) parts.arithmetic.replaceChildren(tableOf(frame.table, film.clusters));
}

/** Rows of cells. A cell is text, or { text, cluster } to show it in that cluster's colour. */
function tableOf({ title, head, rows, foot }, clusters) {
  const cellOf = (tag) => (cell) => {
    const made = element(tag, cell.text ? "chosen" : "", cell.text ?? cell);
    if (cell.text) made.style.setProperty("--colour", clusters[cell.cluster].colour);
    return made;
  };
  const lines = rows.map((row) => element("tr", "", ...row.map(cellOf("td"))));
  const top = element("tr", "", ...head.map(cellOf("th")));
  const table = element("table", "", top, ...lines);
  return element("div", "", element("h4", "", title), table, element("p", "", foot));
}
