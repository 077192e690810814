"""Names for NumPy arrays that say what they hold, and a way to work through them in chunks."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int_]  # numbers of states, moves or rows
BitMasks = NDArray[np.int_]  # as `solver.masks` lays them out
Flags = NDArray[np.bool_]
Points = NDArray[np.int_]
Probabilities = NDArray[np.float64]
Expectations = NDArray[np.float64]  # expected points, or probabilities of meeting a goal
# A row for each state, whose item t is the probability of t or more further points. The items are
# floats, or 16-bit integers where `coaching.survival` says so.
SurvivalFunctions = NDArray[Any]

# How many states are worked on at once. With this many, NumPy's overhead for each call is
# negligible, and their arrays still fit in the CPU's cache.
CHUNK_SIZE = 192


def chunks(count: int, size: int = CHUNK_SIZE) -> list[slice]:
    """Consecutive slices of this size that together cover `count` items."""
    return [slice(start, start + size) for start in range(0, count, size)]


class StateGroup(NamedTuple):
    """Some distinct states, and the items of a longer array that hold them."""

    states: Indices  # ascending
    items: Indices
    columns: Indices  # for each of `items`, the index of its state in `states`


def by_state(states: Indices) -> Iterator[StateGroup]:
    """Yields the distinct states a chunk at a time, so that each is worked on only once."""
    distinct, ranks = np.unique(states, return_inverse=True)
    items = ranks.argsort(kind="stable")
    ranks = ranks[items]
    for chunk in chunks(len(distinct)):
        some = slice(*ranks.searchsorted([chunk.start, chunk.stop]))
        yield StateGroup(distinct[chunk], items[some], ranks[some] - chunk.start)
