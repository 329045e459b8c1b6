// A brush stroke starts a new run, which may number the same groups differently. While the brush
// is in hand, each group keeps its colour and shape, so that the stroke is all that changes.

/** The film's clusters, each looking like the nearest of the film before. */
export function clustersLike(before, film) {
  const [oldPlaces, places] = [before, film].map((one) => one.steps.at(-1).places);
  if (oldPlaces.length !== places.length) return film.clusters;
  const pairs = places.flatMap(([x, y], number) =>
    oldPlaces.map(([oldX, oldY], old) => ({ number, old, apart: Math.hypot(x - oldX, y - oldY) })),
  );
  const clusters = [];
  const taken = new Set();
  for (const { number, old } of pairs.sort((one, other) => one.apart - other.apart)) {
    if (clusters[number] || taken.has(old)) continue;
    clusters[number] = { ...before.clusters[old], name: film.clusters[number].name };
    taken.add(old);
  }
  return clusters;
}
