// What a press on the picture does under each tool. A tool returns the gesture that it began:
// { move(pixel), end(), cancel() }, all optional.

const TAP = 4; // pixels that a press may wander and still be a tap
const MOST_PLACES = 2000; // in one stroke

const gap = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const brushRadius = (stage) => 2 * stage.look.em;

/** Drag a centroid or the view; a tap selects. */
function move(player, start, slack) {
  const { stage } = player;
  const found = stage.find(start, slack);
  const grabbed = player.can("place") ? found?.centroid : undefined;
  const [places, heldBefore] = [[...stage.places], stage.held];
  let last = null;
  return {
    move(pixel) {
      if (!last && gap(pixel, start) < TAP) return;
      if (grabbed === undefined) {
        stage.viewport.panBy(pixel[0] - (last ?? start)[0], pixel[1] - (last ?? start)[1]);
        player.redraw();
      } else {
        places[grabbed] = stage.viewport.placeOf(pixel);
        player.hold(places);
      }
      last = pixel;
    },
    end() {
      if (!last) player.select(found);
      else if (grabbed !== undefined) player.send({ kind: "place", places });
    },
    cancel: () => player.hold(heldBefore),
  };
}

/** Put down one centroid a tap. The K-th starts the run. */
function place(player, start) {
  let last = start;
  return {
    move: (pixel) => (last = pixel),
    end() {
      player.hold([...player.stage.held, player.stage.viewport.placeOf(last)]);
      if (player.stage.held.length === player.film.clusters.length) player.runPlaced();
    },
  };
}

/** A brush that calls `dab` at even gaps along the pointer's path. */
function brush(player, start, kind, dab) {
  const { stage } = player;
  const radius = brushRadius(stage);
  const stroke = { kind, places: [], radius: radius / stage.viewport.scale[0] };
  let last = start;
  const dabAt = (pixel) => {
    if (stroke.places.length >= MOST_PLACES) return;
    stroke.places.push(...dab(pixel, radius).map((spot) => stage.viewport.placeOf(spot)));
  };
  stage.strokes.push(stroke);
  dabAt(start);
  player.playhead.goTo(player.playhead.index);
  return {
    move(pixel) {
      while (gap(last, pixel) >= radius / 3) {
        const share = radius / 3 / gap(last, pixel);
        last = last.map((value, axis) => value + (pixel[axis] - value) * share);
        dabAt(last);
      }
      player.repaint();
    },
    end() {
      const clearing = stage.strokes.find((other) => other.kind === "clear" && !other.serial);
      if (clearing) player.send(clearing, stroke);
      else player.send(stroke);
    },
    cancel: () => stage.strokes.splice(stage.strokes.indexOf(stroke), 1),
  };
}

/** A tap adds one point just there; a drag sprays them. */
function draw(player, start) {
  const spray = ([x, y], radius) => {
    const [angle, reach] = [2 * Math.PI * Math.random(), radius * Math.random() ** 0.7];
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  };
  return brush(player, start, "draw", (pixel, radius) =>
    pixel === start ? [pixel] : [spray(pixel, radius), spray(pixel, radius), spray(pixel, radius)],
  );
}

function erase(player, start) {
  return brush(player, start, "erase", (pixel) => [pixel]);
}

export const TOOLS = { move, place, draw, erase };

export function instructionFor(player) {
  const { tool, stage, film } = player;
  if (!player.parts.starts.hidden) {
    return film.starts.note + (player.can("start") ? " Click one to play it." : "");
  }
  if (tool === "place") {
    return `Click or tap where centroid ${stage.held.length + 1} of ${film.clusters.length} should start.`;
  }
  if (tool === "draw") return "Drag to spray points, or click to add one.";
  if (tool === "erase") return "Drag over points to erase them.";
  const click = "Click a point or centroid for its numbers.";
  return player.can("place") ? `Drag a centroid to restart from there. ${click}` : click;
}
