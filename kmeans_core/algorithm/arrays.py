"""Names for the kinds of array that the algorithm passes around.

Shapes in comments use n rows, d columns, K clusters and S runs that advance together.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Estimates = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Rows = Ints | slice

# Told the share of the work that is done and what is under way. It may raise, to stop the work.
Progress = Callable[[float, str], None]
Tick = Callable[[], None]  # a Progress that already knows what to say

ALL = slice(None)
BLOCK = 2**17  # numbers that stay in the processor's cache between two passes
ONE_THREAD = 2**19 - 1  # multiplications in a matrix product

# Freeing one large array teaches the C library to reuse memory of that size. Otherwise it
# fetches fresh pages for every block, which takes longer than the arithmetic done on them.
np.empty(8 * BLOCK)


def blocks(count: int, width: int) -> list[slice]:
    """Cut `count` rows into slices that fit the cache when each row needs `width` numbers."""
    step = max(BLOCK // width, 64)
    if count <= step:
        return [ALL]
    return [slice(first, first + step) for first in range(0, count, step)]


def new_table(rows: int, columns: int) -> Floats:
    """An empty table that can be clustered with no copy: by columns, with room for one more."""
    return np.empty((columns + 1, rows))[:-1].T


def pick(array: NDArray[Any], rows: Rows) -> NDArray[Any]:
    """`array[..., rows]`, by the quicker route for each kind of `rows`."""
    return array[..., rows] if isinstance(rows, slice) else array.take(rows, axis=-1)


def product(left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
    """`left @ right`, in pieces that NumPy's matrix library will not share out among threads.

    On an idle computer its threads gain little at these sizes, and on a busy one they wait
    for each other so long that everything runs tens of times slower.
    """
    (rows, inner), columns = left.shape, right.shape[1]
    out: NDArray[Any] = np.empty((rows, columns), left.dtype)
    step = ONE_THREAD // max(rows * min(inner, columns), 1) // 16 * 16
    if not 0 < step < max(inner, columns):  # small enough, or so large that threads do pay
        np.matmul(left, right, out=out)
        return out
    pieces = [slice(first, first + step) for first in range(0, max(inner, columns), step)]
    if inner > columns:
        out[:] = sum(left[:, piece] @ right[piece] for piece in pieces)
    else:
        for piece in pieces:
            np.matmul(left, right[:, piece], out=out[:, piece])
    return out


def quietly(share_done: float, what: str) -> None:
    """The `Progress` that tells no one."""


def part_of(
    progress: Progress, done: float, total: float, size: float = 1, what: str = ""
) -> Progress:
    """The `Progress` of a task that takes a larger job from `done` to `done + size` of `total`."""
    return lambda share, task: progress(float((done + share * size) / total), what or task)
