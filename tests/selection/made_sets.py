"""Made tables whose number of clusters is known. The benchmark uses them too."""

import numpy as np


def separated(seed, most=20):
    """2 to `most` clusters, unequal in size, spread and shape, in 2 to 10 columns; and their K."""
    random = np.random.default_rng(seed)
    k, width = random.integers(2, most + 1), random.integers(2, 11)
    spreads = random.uniform(1, random.uniform(1.5, 4), k)
    sizes = (random.integers(25, 80) * random.uniform(2, 10) ** random.random(k)).astype(int)
    centres = _centres_apart(spreads * random.uniform(2.7, 5), width, random)
    shape = random.choice(["round", "round", "oval", "box"])
    clouds = [_cloud(shape, size, width, random) for size in sizes]
    return np.vstack([c + s * x for c, s, x in zip(centres, spreads, clouds, strict=True)]), int(k)


def structureless(seed):
    """Uniform noise for an even seed, correlated normal noise for an odd one; and K = 1."""
    random = np.random.default_rng(seed)
    count, width = int(100 * 30 ** random.random()), random.integers(2, 11)
    if seed % 2:
        return random.normal(size=(count, width)) @ random.normal(size=(width, width)), 1
    return random.random((count, width)) * random.choice([1, 4]) ** random.random(width), 1


def _centres_apart(radii, width, random):
    """Centres whose balls do not overlap, in a box that grows until they fit."""
    centres, side = np.zeros((1, width)), radii.mean()
    while len(centres) < len(radii):
        centre, side = random.uniform(-side, side, width), side * 1.03
        room = np.linalg.norm(centres - centre, axis=1) - radii[: len(centres)]
        if room.min() >= radii[len(centres)]:
            centres = np.vstack([centres, centre])
    return centres


def _cloud(shape, size, width, random):
    if shape == "box":
        return random.uniform(-1.7, 1.7, (size, width))
    cloud = random.normal(size=(size, width))
    if shape == "oval":
        turn = np.linalg.qr(random.normal(size=(width, width)))[0]
        return cloud * random.uniform(0.4, 1, width) @ turn
    return cloud
