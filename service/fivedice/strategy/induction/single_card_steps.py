"""The steps of the induction in a second form, which is faster for a single card.

The steps in `keep_rows` do little arithmetic in dozens of NumPy calls, which suits hundreds of
columns. For one or two columns a call costs more than its arithmetic, so here each step is one
pass over a matrix. That matrix is computed by the usual steps.
"""

import numpy as np

from fivedice.dice import HANDS
from fivedice.strategy.arrays import Expectations
from fivedice.strategy.induction import keep_rows
from fivedice.strategy.induction.keep_rows import HAND_ROWS, REROLL_ROWS
from fivedice.strategy.induction.turn import Steps

# The probability that holding a keep gives a hand. The shape is (keeps, hands).
_OUTCOMES = keep_rows.from_hands(np.eye(len(HANDS)))
keep_rows.average_throws(_OUTCOMES)
_REROLL_OUTCOMES = _OUTCOMES[REROLL_ROWS]

# Every pair of a hand and one of its keeps, sorted by hand. A hand contains a keep exactly when
# holding that keep can give the hand.
_HAND_OF_PAIR, _KEEP_OF_PAIR = map(np.ascontiguousarray, np.nonzero(_OUTCOMES.T))
_FIRST_PAIR_OF_HAND = np.searchsorted(_HAND_OF_PAIR, range(len(HANDS)))


def _average_throws(values: Expectations) -> None:
    np.dot(_REROLL_OUTCOMES, values[HAND_ROWS], out=values[REROLL_ROWS])


def _choose_best_keeps(values: Expectations) -> None:
    values[HAND_ROWS] = np.maximum.reduceat(values.take(_KEEP_OF_PAIR, axis=0), _FIRST_PAIR_OF_HAND)


STEPS = Steps(_average_throws, _choose_best_keeps)
