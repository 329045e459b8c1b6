"""A cluster has the same colour and shape wherever it appears."""

# Hues from Okabe and Ito's and Paul Tol's colour-blind-safe sets, keeping those of middle
# lightness, which show on both a white and a dark page.
COLOURS = (
    "#0A84D0",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#56B4E9",
    "#999933",
    "#8866DD",
    "#AA4466",
    "#8C8C8C",
    "#44BB99",
    "#A6761D",
    "#EE8866",
)
# Eight shapes and thirteen colours share no factor, so 104 clusters pass before a pair repeats.
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "x", "star")


def colour(cluster: int) -> str:
    return COLOURS[cluster % len(COLOURS)]


def symbol(cluster: int) -> str:
    return SYMBOLS[cluster % len(SYMBOLS)]
