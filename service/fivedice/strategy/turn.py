"""The arithmetic of one turn, shared by the odds, the solver, advice, goals and forecasts.

It works on *rows*: an array with a row for each of KEEPS, and a column for each case that is
being worked out. The last 252 rows, HAND_ROWS, are the keeps of all five dice.
"""

from itertools import combinations_with_replacement, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivedice.dice import FACES, HANDS, Keep, hand_of
from fivedice.games.scorecard.rules import THROWS

Values = NDArray[Any]

# Columns that are worked at once: enough to hide the cost of a NumPy call, and few enough for
# the rows to stay in the CPU's cache.
BATCH = 192

UNIT = 10_000

# By size, and then by the number of faces, so that the keeps with a second, third or later
# smaller keep stand together.
KEEPS: tuple[Keep, ...] = tuple(
    keep
    for size in range(6)
    for keep in sorted(combinations_with_replacement(FACES, size), key=lambda k: len(set(k)))
)
ROW = {keep: row for row, keep in enumerate(KEEPS)}
HAND_ROWS = slice(len(KEEPS) - len(HANDS), len(KEEPS))
ROW_HANDS = KEEPS[HAND_ROWS]

_STARTS = [ROW[(1,) * size] for size in range(6)] + [len(KEEPS)]
_BY_SIZE = [slice(start, stop) for start, stop in pairwise(_STARTS)]
# For each size below five: by face and keep, the row of that keep with one more die.
_LARGER = [
    np.array([[ROW[hand_of((*keep, face))] for keep in KEEPS[size]] for face in FACES])
    for size in _BY_SIZE[:-1]
]


def _smaller(size: slice) -> list[tuple[slice, Values]]:
    """For n = 1, 2 and so on: the keeps that have an nth face, and their rows less one of it."""
    found = [sorted({ROW[k[:i] + k[i + 1 :]] for i in range(len(k))}) for k in KEEPS[size]]
    nths = [[rows[n] for rows in found if len(rows) > n] for n in range(len(found[-1]))]
    return [(slice(size.stop - len(nth), size.stop), np.array(nth)) for nth in nths]


_SMALLER = [_smaller(size) for size in _BY_SIZE[1:]]


def rows_for(hands: Values) -> Values:
    rows = np.empty((len(KEEPS), *hands.shape[1:]))
    rows[HAND_ROWS] = hands
    return rows


def throw(rows: Values) -> None:
    """From the value of each hand to that of each keep, throwing one die at a time."""
    for size, larger in zip(_BY_SIZE[-2::-1], _LARGER[::-1], strict=True):
        keeps = rows[size]
        np.add.reduce(rows.take(larger, axis=0), axis=0, out=keeps)
        keeps /= len(FACES)


def keep_best(rows: Values) -> None:
    """From the value of each keep to that of the best keep within it."""
    for passes in _SMALLER:
        for span, smaller in passes:
            keeps = rows[span]
            np.maximum(keeps, rows.take(smaller, axis=0), out=keeps)


def spread(rows: Values) -> None:
    """The reverse of `throw`: from the chance of holding each keep to that of each hand."""
    for size, passes in zip(_BY_SIZE[:-1], _SMALLER, strict=True):
        rows[size] /= len(FACES)
        for span, smaller in passes:
            rows[span] += rows.take(smaller, axis=0)


def _first_throw() -> Values:
    rows = np.zeros(len(KEEPS))
    rows[ROW[()]] = 1
    spread(rows)
    return rows[HAND_ROWS]


FIRST_THROW = _first_throw()  # the chance of each hand


def play(rows: Values) -> Values:
    """From the value of scoring each hand to that of the whole turn, played as well as can be."""
    for _ in range(THROWS - 1):
        throw(rows)
        keep_best(rows)
    return FIRST_THROW @ rows[HAND_ROWS]


def in_units(values: Values) -> Values:
    """Whole ten-thousandths, as floats. Choices are compared in these, so that ties are exact."""
    # A hair over one half, so that float noise cannot split equal values at a midpoint.
    units: Values = np.floor(values * UNIT + 0.50001)
    return units


def batches(count: int, size: int = BATCH) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]
