"""Arrays with a row for each keep, and the steps that move values between those rows.

There are 462 keeps of zero to five dice. The 210 that reroll at least one die come first, in
REROLL_ROWS. The 252 keeps of all five dice are the hands, and come last, in HAND_ROWS. An axis of
252 hands always has the order of those rows, which is HANDS_IN_ROW_ORDER.

The steps change an array of shape (keeps, ...) in place. Each column is a separate problem, such
as one state of a card, so that one NumPy call serves many of them.
"""

from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

import numpy as np

from fivedice.dice import FACES, HANDS, POSITIONS, Keep, hand_of
from fivedice.strategy.arrays import Expectations, Indices, Probabilities

_KEEP_SIZES = range(len(POSITIONS) + 1)

# Keeps of one size are sorted by how many different faces they show, for `_removals`.
KEEPS: tuple[Keep, ...] = tuple(
    keep
    for size in _KEEP_SIZES
    for keep in sorted(combinations_with_replacement(FACES, size), key=lambda keep: len(set(keep)))
)
ROW = {keep: row for row, keep in enumerate(KEEPS)}
REROLL_ROWS = slice(0, len(KEEPS) - len(HANDS))
HAND_ROWS = slice(REROLL_ROWS.stop, len(KEEPS))
HANDS_IN_ROW_ORDER = KEEPS[HAND_ROWS]

_FIRST_ROW_OF_SIZE = [ROW[(1,) * size] for size in _KEEP_SIZES]
_ROWS_OF_SIZE = [slice(start, stop) for start, stop in pairwise([*_FIRST_ROW_OF_SIZE, len(KEEPS)])]
# For each size below five, the row that results from adding each face to each keep of that size.
# Each array has the shape (faces, keeps of that size).
_ADDITIONS = [
    np.array([[ROW[hand_of((*keep, face))] for keep in KEEPS[rows]] for face in FACES])
    for rows in _ROWS_OF_SIZE[:-1]
]


class _Removal(NamedTuple):
    """Consecutive keeps, and for each of them the row of a keep with one die fewer."""

    rows: slice
    smaller_rows: Indices


def _removals(rows: slice) -> list[_Removal]:
    """Every way to remove one die from the keeps of one size.

    A keep that shows n different faces has n smaller keeps: 1 1 2 has 1 1 and 1 2. The first item
    of the result pairs every keep with its first smaller keep. The second item pairs those that
    have a second, and so on. KEEPS sorts such keeps last, so their rows form a slice.
    """
    smaller_by_keep = [
        sorted({ROW[keep[:die] + keep[die + 1 :]] for die in range(len(keep))})
        for keep in KEEPS[rows]
    ]
    removals = []
    for nth in range(max(map(len, smaller_by_keep))):
        smaller = [found[nth] for found in smaller_by_keep if len(found) > nth]
        removals.append(_Removal(slice(rows.stop - len(smaller), rows.stop), np.array(smaller)))
    return removals


_REMOVALS = [_removals(rows) for rows in _ROWS_OF_SIZE[1:]]


def from_hands(hands: Expectations) -> Expectations:
    """An array of shape (keeps, ...) with `hands` in its HAND_ROWS, and the other rows unset."""
    values = np.empty((len(KEEPS), *hands.shape[1:]))
    values[HAND_ROWS] = hands
    return values


def average_throws(values: Expectations) -> None:
    """Sets each keep's value to the average value of the hands that its reroll can give.

    It throws one die at a time: a keep is worth the mean of the six keeps with one more die.
    """
    for rows, additions in zip(_ROWS_OF_SIZE[-2::-1], _ADDITIONS[::-1], strict=True):
        keeps = values[rows]
        np.add.reduce(values.take(additions, axis=0), axis=0, out=keeps)
        keeps /= len(FACES)


def choose_best_keeps(values: Expectations) -> None:
    """Sets each hand's value to that of its best keep, which may be the whole hand.

    The other rows are overwritten on the way.
    """
    for removals in _REMOVALS:
        for rows, smaller_rows in removals:
            keeps = values[rows]
            np.maximum(keeps, values.take(smaller_rows, axis=0), out=keeps)


def spread_probabilities(probabilities: Probabilities) -> None:
    """Adds to each hand the probability that it results from rerolling.

    REROLL_ROWS have the probability that each keep is the one held, and are overwritten. It throws
    one die at a time: a keep gets a sixth of the probability of each keep with one die fewer.
    """
    for size_rows, removals in zip(_ROWS_OF_SIZE[:-1], _REMOVALS, strict=True):
        probabilities[size_rows] /= len(FACES)
        for rows, smaller_rows in removals:
            probabilities[rows] += probabilities.take(smaller_rows, axis=0)


def _first_throw() -> Probabilities:
    probabilities = np.zeros(len(KEEPS))
    probabilities[ROW[()]] = 1
    spread_probabilities(probabilities)
    return probabilities[HAND_ROWS]


FIRST_THROW = _first_throw()  # the probability of each hand when all five dice are thrown
