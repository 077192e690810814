"""The steps of `turn` for a single card, where a NumPy call costs more than its arithmetic.

Each is one pass over a table, which `turn.throw` itself works out.
"""

import numpy as np

from fivedice.dice import HANDS
from fivedice.strategy import turn
from fivedice.strategy.turn import HAND_ROWS, Values

_CHANCES = turn.rows_for(np.eye(len(HANDS)))  # by keep, the chance of each hand
turn.throw(_CHANCES)
# A hand can come of exactly the keeps that it holds. These are listed hand after hand.
_HAND, _KEEP = map(np.ascontiguousarray, np.nonzero(_CHANCES.T))
_FIRST_KEEP = np.searchsorted(_HAND, range(len(HANDS)))


def throw(rows: Values | int, hands: Values) -> Values:
    """From the value of each hand to that of the keeps in these rows."""
    keeps: Values = _CHANCES.take(rows, axis=0) @ hands
    return keeps


def with_a_reroll(hands: Values) -> Values:
    """From the value of each hand to its value with one more reroll left."""
    keeps = np.concatenate([_CHANCES[: HAND_ROWS.start] @ hands, hands])
    best: Values = np.maximum.reduceat(keeps.take(_KEEP, axis=0), _FIRST_KEEP)
    return best
