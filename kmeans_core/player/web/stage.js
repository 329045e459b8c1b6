// The picture: a backdrop of points, and over it the centroids, their trails and the selection.

import { backdropName, drawBackdrop, pointRadius } from "./backdrop.js";
import { element, freshPen, lookOf } from "./dom.js";
import { drawCentroid, tracePath } from "./marks.js";
import { Viewport } from "./viewport.js";

const MOST_SPOKES = 1500;
const mix = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);

export class Stage {
  viewport = new Viewport();
  backdrops = new Map();
  pixels = []; // of the points
  places = []; // of the centroids, as last drawn
  visible = []; // the numbers of the centroids on show
  selection = null; // { point } or { centroid }
  held = null; // places of centroids that the user has put down, until Python answers
  strokes = []; // brush strokes, likewise

  constructor(parts) {
    this.parts = parts;
  }

  /** Forget what was drawn, as the film, the size, the zoom or the theme has changed. */
  refresh(film) {
    const { canvas, root } = this.parts;
    this.film = film;
    this.look = lookOf(root);
    this.viewport.resize(canvas.clientWidth || 1, canvas.clientHeight || 1);
    this.pixels = film.scene.places.map((place) => this.viewport.pixelOf(place));
    this.centroidRadius = this.look.em * (film.clusters.length > 20 ? 0.55 : 0.85);
    this.backdrops.clear();
  }

  /** Draw the moment `share` of the way from one frame to another. */
  draw({ from, index, share }) {
    const { frames, steps } = this.film;
    const [before, frame] = [frames[from], frames[index]];
    const pen = freshPen(this.parts.canvas, this.viewport.width, this.viewport.height);
    this.crossFade(pen, from, index, share);
    const places = steps[frame.at].places.map((place, number) =>
      mix(steps[before.at].places[number], place, share),
    );
    this.places = this.held ?? places;
    this.visible = this.held || !frame.picked ? [...this.places.keys()] : frame.picked;
    this.centroids = this.places.map((place) => this.viewport.pixelOf(place));
    if (!this.held) {
      this.drawSpokes(pen, frame);
      this.drawTrails(pen, share < 1 ? Math.min(before.at, frame.at) : frame.at, frame.at);
    }
    this.drawStrokes(pen);
    for (const number of this.visible) {
      const arriving = !this.held && before.picked && !before.picked.includes(number);
      const radius = this.centroidRadius * (arriving ? 1 + 1.5 * (1 - share) : 1);
      pen.globalAlpha = arriving ? share : 1;
      const cluster = this.film.clusters[number];
      drawCentroid(pen, cluster, this.centroids[number], radius, this.look, number + 1);
    }
  }

  crossFade(pen, from, index, share) {
    const [old, next] = [this.backdropOf(share < 1 ? from : index), this.backdropOf(index)];
    pen.save();
    pen.resetTransform();
    if (old !== next) {
      pen.globalAlpha = 1 - share;
      pen.drawImage(old, 0, 0);
      Object.assign(pen, { globalAlpha: share, globalCompositeOperation: "lighter" });
    }
    pen.drawImage(next, 0, 0);
    pen.restore();
  }

  /** The two backdrops used last are kept, which is all that a cross-fade needs. */
  backdropOf(index) {
    const frame = this.film.frames[index];
    const name = backdropName(frame, index);
    const canvas = this.backdrops.get(name) ?? drawBackdrop(element("canvas"), this, frame);
    this.backdrops.delete(name);
    this.backdrops.set(name, canvas);
    if (this.backdrops.size > 2) this.backdrops.delete(this.backdrops.keys().next().value);
    return canvas;
  }

  /** Each centroid's path through the steps up to `last`. A refinement's jump is dashed. */
  drawTrails(pen, last, heading) {
    const { steps, clusters } = this.film;
    Object.assign(pen, { lineWidth: this.centroidRadius / 6.5, lineCap: "round" });
    for (const number of this.visible) {
      const stops = steps.slice(0, last + 1).map((s) => this.viewport.pixelOf(s.places[number]));
      stops.push(this.centroids[number]);
      Object.assign(pen, { strokeStyle: this.look.ink, fillStyle: clusters[number].colour });
      for (let i = 1; i < stops.length; i++) {
        if (Math.hypot(stops[i][0] - stops[i - 1][0], stops[i][1] - stops[i - 1][1]) < 1) continue;
        pen.setLineDash(steps[Math.min(i, Math.max(heading, last))].jumped ? [5, 6] : []);
        tracePath(pen, [stops[i - 1], stops[i]]);
        pen.stroke();
        pen.setLineDash([]);
        pen.beginPath();
        pen.arc(...stops[i - 1], this.centroidRadius / 4, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
      }
    }
  }

  /** Lines from points to centroids: for the selection, or for all of a tiny table. */
  drawSpokes(pen, frame) {
    const labels = this.film.steps[frame.by]?.labels;
    const { point, centroid } = this.selection ?? {};
    const spoke = (i, number, alpha, width) => {
      const strokeStyle = this.film.clusters[number].colour;
      Object.assign(pen, { strokeStyle, globalAlpha: alpha, lineWidth: width });
      tracePath(pen, [this.pixels[i], this.centroids[number]]);
      pen.stroke();
    };
    if (point !== undefined) {
      for (const n of this.visible) spoke(point, n, 0.9, labels?.[point] === n ? 3.5 : 1.2);
      const radius = pointRadius(this.pixels.length, this.look.em) * 1.5 + 5;
      Object.assign(pen, { globalAlpha: 1, strokeStyle: this.look.ink, lineWidth: 2.5 });
      pen.beginPath();
      pen.arc(...this.pixels[point], radius, 0, 2 * Math.PI);
      pen.stroke();
    } else if (labels && (frame.table || centroid !== undefined)) {
      const members = [...labels.keys()].filter((i) => (centroid ?? labels[i]) === labels[i]);
      for (const i of members.slice(0, MOST_SPOKES)) {
        spoke(i, labels[i], frame.table ? 0.7 : 0.3, frame.table ? 2 : 1);
      }
    }
    pen.globalAlpha = 1;
  }

  drawStrokes(pen) {
    for (const { kind, places = [], radius } of this.strokes) {
      pen.fillStyle = kind === "draw" ? this.look.ink : this.look.paper;
      if (kind === "clear") pen.fillRect(0, 0, this.viewport.width, this.viewport.height);
      const size = kind === "draw" ? this.look.em / 5 : radius * this.viewport.scale[0];
      for (const place of places) {
        pen.beginPath();
        pen.arc(...this.viewport.pixelOf(place), size, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  /** The centroid under a pixel, or else the point, or else null. */
  find([x, y], slack) {
    const closest = (numbers, pixels, reach) => {
      let found;
      for (const number of numbers) {
        const gap = Math.hypot(pixels[number][0] - x, pixels[number][1] - y);
        if (gap <= reach) [found, reach] = [number, gap];
      }
      return found;
    };
    const centroid = closest(this.visible, this.centroids, this.centroidRadius + slack);
    if (centroid !== undefined) return { centroid };
    const point = closest(this.pixels.keys(), this.pixels, 6 + slack);
    return point === undefined ? null : { point };
  }
}
