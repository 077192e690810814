"""Remembers the exact survival functions of the endgame states that were asked for lately.

Each step of a game is a request of its own, and needs much the same states as the step before.
Working them out is most of what a win probability costs. The cache never changes a result.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fivedice.strategy.arrays import Indices, Probabilities, SurvivalFunctions
from fivedice.strategy.coaching.survival import exact_survival
from fivedice.strategy.solver.solver import Solution

# A turn needs about 20 states, of about 2 KB each, so this serves about 100 endgames at a time.
_MOST_STATES = 2048


@dataclass
class _Slot:
    """Holds one state's survival function, once that has been worked out."""

    function: Probabilities | None = None


@lru_cache(_MOST_STATES)
def _slot(_fingerprint: bytes, _state: int) -> _Slot:
    # The slots start empty, because states are worked out much faster together than one by one.
    return _Slot()


def recent_survival(solution: Solution, states: Indices) -> SurvivalFunctions:
    """The same as `exact_survival`, with the shape (states, points)."""
    fingerprint = solution.graph.ruleset.fingerprint
    slots = [_slot(fingerprint, state) for state in states.tolist()]
    if missing := [row for row, slot in enumerate(slots) if slot.function is None]:
        found = exact_survival(solution, states[missing])
        for row, function in zip(missing, found, strict=True):
            slots[row].function = np.trim_zeros(function, "b").copy()
    functions = [slot.function for slot in slots if slot.function is not None]
    rows = np.zeros((len(functions), max(map(len, functions))))
    for row, function in enumerate(functions):
        rows[row, : len(function)] = function
    return rows


def forget() -> None:
    """Empties the cache, so that the next step costs what it would in a new process."""
    _slot.cache_clear()
