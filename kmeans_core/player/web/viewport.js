// Which part of the plane is on screen, and the conversion between places and pixels.

import { clamp } from "./dom.js";

const WIDEST_ZOOM = 0.5;
const CLOSEST_ZOOM = 500;

export class Viewport {
  width = 1;
  height = 1;

  /** Frame a scene's bounds. With `equal`, a unit is as long across as it is up. */
  frame({ bounds, equal, line }) {
    Object.assign(this, { bounds, equal, line });
    this.reset();
  }

  reset() {
    const [left, right, bottom, top] = this.bounds;
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    this.zoom = 1;
    this.resize(this.width, this.height);
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    const [left, right, bottom, top] = this.bounds;
    let [across, up] = [width / (right - left), height / (top - bottom)];
    if (this.equal) across = up = Math.min(across, up);
    this.scale = [across * this.zoom, this.line ? up : up * this.zoom]; // pixels a unit
  }

  pixelOf([x, y]) {
    return [
      this.width / 2 + (x - this.centre[0]) * this.scale[0],
      this.height / 2 - (y - this.centre[1]) * this.scale[1],
    ];
  }

  placeOf([x, y]) {
    return [
      this.centre[0] + (x - this.width / 2) / this.scale[0],
      this.centre[1] - (y - this.height / 2) / this.scale[1],
    ];
  }

  /** The ranges of the x and y axes. */
  ranges() {
    const [left, bottom] = this.placeOf([0, this.height]);
    const [right, top] = this.placeOf([this.width, 0]);
    return [
      [left, right],
      [bottom, top],
    ];
  }

  panBy(across, down) {
    const [left, right, bottom, top] = this.bounds;
    const [x, y] = this.placeOf([this.width / 2 - across, this.height / 2 - down]);
    this.centre = [clamp(x, left, right), this.line ? this.centre[1] : clamp(y, bottom, top)];
  }

  /** Zoom, keeping the place under `pixel` where it is. */
  zoomBy(factor, pixel = [this.width / 2, this.height / 2]) {
    const place = this.placeOf(pixel);
    this.zoom = clamp(this.zoom * factor, WIDEST_ZOOM, CLOSEST_ZOOM);
    this.resize(this.width, this.height);
    const [x, y] = this.pixelOf(place);
    this.panBy(pixel[0] - x, pixel[1] - y);
  }
}
