// Every start side by side, as each one ended.

import { drawRegions, stampPoints } from "./backdrop.js";
import { bytesOf, element, freshPen } from "./dom.js";
import { drawCentroid, stampOf } from "./marks.js";
import { Viewport } from "./viewport.js";

function drawThumbnail(canvas, start, film, look) {
  const viewport = new Viewport();
  viewport.frame(film.scene);
  viewport.resize(canvas.clientWidth, canvas.clientHeight);
  const pen = freshPen(canvas, viewport.width, viewport.height);
  const pixels = film.starts.points.map((point) => viewport.pixelOf(film.scene.places[point]));
  const stamps = film.clusters.map((cluster) => stampOf(cluster, look.em / 8));
  drawRegions(pen, viewport, start.regions, film.clusters);
  stampPoints(pen, pixels, stamps, bytesOf(start.labels));
  start.places.forEach((place, number) => {
    const radius = look.em / (film.clusters.length > 20 ? 5 : 3);
    drawCentroid(pen, film.clusters[number], viewport.pixelOf(place), radius, look);
  });
}

/** `onChoose` is null where no other start can be played, as in a downloaded file. */
export function showStarts(parts, film, look, onChoose) {
  const tiles = film.starts.runs.map((start, number) => {
    const name = element("span", "", `Start ${number + 1}`);
    const head = element("span", "head", name, element("b", "", start.verdict));
    const foot = element("span", "foot", start.sse);
    const tile = element("button", start.winner ? "winner" : "", head, element("canvas"), foot);
    tile.ariaCurrent = start.playing ? "true" : null;
    tile.disabled = !onChoose;
    tile.onclick = () => onChoose(number);
    return tile;
  });
  parts.starts.replaceChildren(...tiles);
  tiles.forEach((tile, number) => {
    drawThumbnail(tile.querySelector("canvas"), film.starts.runs[number], film, look);
  });
}
