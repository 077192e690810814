"""What a reroll is worth. Values go in and out as arrays in the order of HANDS or KEEPS."""

from collections import Counter
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivedice.dice import FACES, HANDS, Keep, hand_of, keeps

Values = NDArray[Any]

# Smallest first: keeping nothing is KEEPS[0], and the last 252 are the hands.
KEEPS: tuple[Keep, ...] = tuple(
    keep for size in range(6) for keep in combinations_with_replacement(FACES, size)
)
KEEP_INDEX = {keep: index for index, keep in enumerate(KEEPS)}
HAND_INDEX = {hand: index for index, hand in enumerate(HANDS)}

# Every chance is a whole number of ways out of this, so integer values stay exact.
WAYS = 6**5


def _flatten(groups: list[list[int]]) -> tuple[Values, Values]:
    """The groups end to end, and where each starts, for `reduceat`."""
    return np.concatenate(groups), np.cumsum([0, *map(len, groups[:-1])])


_THROWN = [Counter(map(hand_of, product(FACES, repeat=5 - kept))) for kept in range(6)]
_REACHED, _REACHED_STARTS = _flatten(
    [[HAND_INDEX[hand_of(keep + dice)] for dice in _THROWN[len(keep)]] for keep in KEEPS]
)
_REACHED_WAYS = np.array(
    [ways * 6 ** len(keep) for keep in KEEPS for ways in _THROWN[len(keep)].values()]
)
_KEPT, _KEPT_STARTS = _flatten([[KEEP_INDEX[keep] for keep in keeps(hand)] for hand in HANDS])


def after_reroll(hand_values: Values) -> Values:
    """For each keep, WAYS times the expected value of the hand that it leads to."""
    return np.add.reduceat(hand_values.take(_REACHED) * _REACHED_WAYS, _REACHED_STARTS)


def with_best_keep(keep_values: Values) -> Values:
    """For each hand, the value of its best keep, which may be all five dice."""
    return np.maximum.reduceat(keep_values.take(_KEPT), _KEPT_STARTS)
