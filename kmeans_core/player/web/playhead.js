// Time: which frame is on show, how far the glide to it has come, and when the next is due.

import { clamp } from "./dom.js";

const GLIDE = 650; // milliseconds, at normal speed
const REST = 550; // time to read the caption
const SEEDING = 3000; // the longest that picking all centroids plays for; stepping has no hurry
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const eased = (share) => share * share * (3 - 2 * share);

export class Playhead {
  index = 0;
  from = 0;
  elapsed = GLIDE;
  speed = 1;
  playing = false;

  /** `onFrame` is called when the frame or the play state changes, `onTick` for each picture. */
  constructor(onFrame, onTick) {
    Object.assign(this, { onFrame, onTick });
  }

  get share() {
    return stillness.matches ? 1 : eased(Math.min(this.elapsed / GLIDE, 1));
  }

  /** The first `seeding` frames of `count` choose the starting centroids. */
  load(count, seeding, index, play) {
    this.last = count - 1;
    this.seeding = seeding;
    this.from = this.index = index;
    this.elapsed = GLIDE;
    this.playing = play && !stillness.matches;
    this.changed();
  }

  /** Pause at a frame. A move to a neighbour glides; a longer one cuts. */
  goTo(index) {
    this.playing = false;
    this.moveTo(clamp(index, 0, this.last));
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing) this.moveTo(this.index === this.last ? 0 : this.index + 1);
    else this.changed();
  }

  moveTo(index) {
    const glides = Math.abs(index - this.index) === 1;
    this.from = glides ? this.index : index;
    this.elapsed = glides ? 0 : GLIDE;
    this.index = index;
    if (index === this.last) this.playing = false;
    this.changed();
  }

  changed() {
    this.onFrame();
    this.wake();
  }

  /** Ask for a picture. The clock then runs for as long as anything moves. */
  wake() {
    this.request ??= requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    const hurries = this.playing && this.index < this.seeding;
    const haste = hurries ? Math.max(1, (this.seeding * (GLIDE + REST)) / SEEDING) : 1;
    // A long gap means that the tab was hidden: do not skip ahead for it.
    this.elapsed += Math.min(now - (this.then ?? now), 100) * this.speed * haste;
    if (this.playing && this.elapsed >= GLIDE + REST) this.moveTo(this.index + 1);
    this.request = null;
    this.onTick();
    const moving = this.playing || this.elapsed < GLIDE;
    this.then = moving ? now : null;
    if (moving) this.wake();
  }

  stop() {
    cancelAnimationFrame(this.request);
  }
}
