"""Numbers hands and actions, for code that holds many positions in arrays.

A hand's number is its index in HANDS_IN_ROW_ORDER. An action's number below HOLDS is a *hold*: it
keeps the dice whose bits are set, with bit 0 for the lowest die, and throws the rest. Number
HOLDS + n writes box n.
"""

from itertools import product

import numpy as np

from fivedice.dice import FACES, POSITIONS, Hand, Keep, hand_of, keeps
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import Indices
from fivedice.strategy.induction.keep_rows import HANDS_IN_ROW_ORDER, KEEPS, ROW

HOLDS = (1 << len(POSITIONS)) - 1
# Holding all five dice never beats the best other action, so it is not among the holds. The referee
# allows it, though, so records of games need a number for it. This one has every bit set.
HOLD_ALL = -1

HAND_NUMBER = {hand: number for number, hand in enumerate(HANDS_IN_ROW_ORDER)}
DICE = np.array(HANDS_IN_ROW_ORDER)  # (hands, positions)


def _held(hand: Hand, hold: int) -> Keep:
    return tuple(die for bit, die in enumerate(hand) if hold >> bit & 1)


# The row of the keep that each hold takes from each hand. The shape is (hands, holds).
KEEP_ROWS = np.array([[ROW[_held(hand, hold)] for hold in range(HOLDS)] for hand in HAND_NUMBER])

# Five dice in any order are the digits of a number in base six, which indexes `_HAND_OF_DIGITS`.
_HAND_OF_DIGITS = np.array(
    [HAND_NUMBER[hand_of(dice)] for dice in product(FACES, repeat=len(POSITIONS))]
)
FALLS = len(_HAND_OF_DIGITS)  # the ways in which five dice can fall
_PLACE_VALUES = len(FACES) ** np.arange(len(POSITIONS))[::-1]
# By a keep's row: that number for its dice followed by ones, and the ways that the rest can fall.
_KEPT_DIGITS = np.array([np.subtract(keep, 1) @ _PLACE_VALUES[: len(keep)] for keep in KEEPS], int)
_WAYS_TO_FALL = np.array([len(FACES) ** (len(POSITIONS) - len(keep)) for keep in KEEPS])


def hand_numbers(dice: Indices) -> Indices:
    """The number of each row of five dice."""
    return _HAND_OF_DIGITS.take((dice - 1) @ _PLACE_VALUES)


def hands_after(keep_rows: Indices, five_dice: Indices) -> Indices:
    """The hands that result from holding these keeps and throwing the other dice.

    `five_dice` has a random number below FALLS for each keep.
    """
    thrown = five_dice % _WAYS_TO_FALL.take(keep_rows)
    hands: Indices = _HAND_OF_DIGITS.take(_KEPT_DIGITS.take(keep_rows) + thrown)
    return hands


def hold_number(hand: Hand, keep: Keep) -> int:
    """The number of a hold that takes this keep from this hand."""
    thrown = sum(1 << (position - 1) for position in keeps(hand)[keep])
    return HOLDS - thrown if thrown else HOLD_ALL


def action_of(number: int, hand: Hand, ruleset: Ruleset) -> Keep | str:
    """The faces that an action keeps, or the id of the box that it writes."""
    return _held(hand, number) if number < HOLDS else ruleset.boxes[number - HOLDS].id
