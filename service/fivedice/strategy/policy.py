"""How a turn ends when it is played as the advice says, for the best expected score."""

import numpy as np

from fivedice.games.scorecard.rules import THROWS
from fivedice.strategy import turn
from fivedice.strategy.graph import Transitions
from fivedice.strategy.solver import Solution
from fivedice.strategy.turn import FIRST_THROW, HAND_ROWS, KEEPS, ROW, Values, in_units

# A choice is numbered: the entries, which are in card order, then the keeps in the order of ties.
# Its *key* is its value with that number in the low bits, so that a maximum carries the choice.
_CHOICES = 1024
_REROLLS = slice(HAND_ROWS.start)
_IN_TIE_ORDER = sorted(KEEPS[_REROLLS], key=lambda keep: (len(keep), keep), reverse=True)
_TIE_RANK = np.argsort([ROW[keep] for keep in _IN_TIE_ORDER])


def entry_chances(
    solution: Solution, transitions: Transitions, hands: Values = FIRST_THROW, throw: int = 1
) -> Values:
    """By entry and state: the chance that the turn ends by making that entry.

    The turn is played on from this throw, at which `hands` has the probability of each hand.
    """
    graph, worth = solution.graph, solution.worth(transitions)
    entries, width = worth.shape
    values = graph.score(worth, transitions.boxes)
    scored = graph.score(_keys(worth, np.arange(entries)), transitions.boxes)

    # Backward: the best choice with each hand, with no reroll left, then one, then two.
    best = [_choice(scored)]
    for rerolls_left in range(1, THROWS - throw + 1):
        if rerolls_left > 1:
            turn.keep_best(values)
        turn.throw(values)
        keys = scored.copy()
        keys[_REROLLS] = _keys(values[_REROLLS], entries + _TIE_RANK)
        turn.keep_best(keys)
        best.append(_choice(keys))

    # Forward: each hand hands its chance to its choice, and the keeps spread theirs over hands.
    chances, rows = np.zeros(worth.shape), turn.rows_for(np.outer(hands, np.ones(width)))
    for choices in reversed(best):
        cells, size = choices * width + np.arange(width), (entries + len(_TIE_RANK)) * width
        chosen = np.bincount(cells.ravel(), rows[HAND_ROWS].ravel(), size).reshape(-1, width)
        chances += chosen[:entries]
        if choices is not best[0]:
            rows[_REROLLS], rows[HAND_ROWS] = chosen.take(entries + _TIE_RANK, axis=0), 0
            turn.spread(rows)
    return chances


def _keys(values: Values, numbers: Values) -> Values:
    keys = in_units(values)
    keys *= _CHOICES
    keys += (_CHOICES - 1 - numbers)[:, np.newaxis]
    return keys


def _choice(keys: Values) -> Values:
    numbers: Values = ~keys[HAND_ROWS].astype(int) & (_CHOICES - 1)
    return numbers
