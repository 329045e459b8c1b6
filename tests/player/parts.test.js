// The outbox and the playhead, on a clock that the tests move; and the axes' ticks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ticksOf } from "../../kmeans_core/player/web/axes.js";
import { Outbox } from "../../kmeans_core/player/web/outbox.js";

const stillness = { matches: false };
let pictures = [];
let now = 0;
Object.assign(globalThis, {
  matchMedia: () => stillness,
  requestAnimationFrame: (draw) => pictures.push(draw),
});
const { Playhead } = await import("../../kmeans_core/player/web/playhead.js");

function pass(milliseconds, step = 10) {
  for (const end = now + milliseconds; now < end; ) {
    now += step;
    for (const draw of pictures.splice(0)) draw(now);
  }
}

function playheadOf(count, seeding, play) {
  pictures = [];
  const playhead = new Playhead(
    () => {},
    () => {},
  );
  playhead.load(count, seeding, 0, play);
  return playhead;
}

function outboxOf(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1000 });
  const [outbox, sent] = [new Outbox(), []];
  const deliver = (actions) => sent.push(actions);
  outbox.settle(0, deliver);
  return { outbox, sent, answer: (actions) => outbox.settle(actions.at(-1).serial, deliver) };
}

const kinds = (actions) => actions.map((action) => action.kind);

test("edits wait while one is unanswered, then go together and in order", (context) => {
  const { outbox, sent, answer } = outboxOf(context);
  for (const kind of ["place", "draw", "erase"]) outbox.add([{ kind }]);
  assert.deepEqual(sent.map(kinds), [["place"]]);
  assert.deepEqual(kinds(answer(sent[0])), ["place"]);
  assert.deepEqual(kinds(sent[1]), ["draw", "erase"]);
  assert.ok(sent[1][0].serial < sent[1][1].serial);
  answer(sent[1]);
  context.mock.timers.tick(60_000);
  assert.deepEqual([outbox.busy, sent.length], [false, 2]);
});

test("a lost edit is sent again, ever more slowly, and never as the same value", (context) => {
  const { outbox, sent } = outboxOf(context);
  outbox.add([{ kind: "place" }]);
  const counts = [1499, 1, 2999, 1].map((wait) => (context.mock.timers.tick(wait), sent.length));
  assert.deepEqual(counts, [1, 2, 2, 3]);
  assert.equal(new Set(sent.map((actions) => JSON.stringify(actions))).size, 3);
  assert.equal(new Set(sent.map(([action]) => action.serial)).size, 1);
});

test("an answer to something older settles nothing", (context) => {
  const { outbox, sent, answer } = outboxOf(context);
  outbox.add([{ kind: "place" }]);
  assert.deepEqual(answer([{ serial: sent[0][0].serial - 1 }]), []);
  assert.deepEqual([outbox.busy, sent.length], [true, 1]);
});

test("play goes to the last frame, stops asking for pictures, and can start again", () => {
  const playhead = playheadOf(4, 0, true);
  pass(700);
  assert.equal(playhead.index, 1);
  pass(5000);
  assert.deepEqual([playhead.index, playhead.playing, pictures.length], [3, false, 0]);
  playhead.toggle();
  assert.deepEqual([playhead.index, playhead.playing], [0, true]);
});

test("a step glides, a leap cuts, and neither leaves the film", () => {
  const playhead = playheadOf(9, 0, true);
  playhead.goTo(1);
  pass(300);
  assert.ok(playhead.share > 0 && playhead.share < 1 && !playhead.playing);
  playhead.goTo(99);
  assert.deepEqual([playhead.from, playhead.index, playhead.share], [8, 8, 1]);
  playhead.goTo(-1);
  assert.equal(playhead.index, 0);
});

test("a long seeding is hurried, and a hidden tab skips nothing", () => {
  const playhead = playheadOf(40, 20, true);
  pass(3300);
  assert.equal(playhead.index, 20);
  pass(60_000, 60_000);
  assert.ok(playhead.index <= 21);
});

test("with reduced motion nothing glides or plays by itself", () => {
  stillness.matches = true;
  const playhead = playheadOf(4, 0, true);
  playhead.goTo(1);
  assert.deepEqual([playhead.playing, playhead.share], [false, 1]);
  stillness.matches = false;
});

test("ticks are round, inside their axis and all different, at any size and zoom", () => {
  const texts = (range, whole) => ticksOf({ range, whole }, 5).map((tick) => tick.text);
  assert.deepEqual(texts([-0.11, 0.35]), ["−0.1", "0", "0.1", "0.2", "0.3"]);
  assert.deepEqual(texts([-0.04, 1.04], true), ["0", "1"]);
  assert.deepEqual(texts([0, 45_000]), ["0", "10K", "20K", "30K", "40K"]);
  for (let power = -90; power <= 90; power += 3) {
    for (const zoom of [1, 1e-2, 1e-7]) {
      const [low, high] = [7.3 * 10 ** power, 7.3 * 10 ** power * (1 + zoom)];
      const ticks = ticksOf({ range: [low, high] }, 5);
      assert.ok(ticks.length >= 2 && new Set(ticks.map((it) => it.text)).size === ticks.length);
      assert.ok(ticks.every(({ value }) => value >= low * 0.999 && value <= high * 1.001));
    }
  }
});
