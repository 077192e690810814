"""Applies the rule for extra Yahtzees to many states at once.

This is the array form of `Ruleset.yahtzee_bonus`, `Ruleset.is_joker` and `Ruleset.legal_boxes`,
which are far too slow to call for each of a million states.
"""

import numpy as np

from fivedice.dice import FIVE_ALIKE
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import BitMasks, Indices, Points
from fivedice.strategy.states import States


class ExtraYahtzees:
    """Corrects the moves that five alike make, in the states where they are an extra Yahtzee.

    Its arrays have the axes (faces, boxes, states), with length 1 where an axis makes no
    difference, so that they broadcast together. They also broadcast with the moves of five alike,
    once `_by_throw_face_and_box` has reshaped them.
    """

    def __init__(self, ruleset: Ruleset, states: States) -> None:
        self._rule = ruleset.extra_yahtzee
        self._states = states

        box_faces = np.array([[[box.face or 0] for box in ruleset.boxes]])
        box_bits = np.array([[[states.bit[box.id]] for box in ruleset.boxes]])
        self._is_lower = box_faces == 0
        self._lower_bits = box_bits[self._is_lower].sum()
        # The *own* box of five alike is the upper box of their face.
        self._is_own = box_faces == np.array([[[hand[0]]] for hand in FIVE_ALIKE])
        self._own_bit = (self._is_own * box_bits).sum(axis=1, keepdims=True)

        # The throw makes no difference, since valid rules never combine a joker with `Box.also`.
        has_joker = self._rule.joker != "none"
        self._joker_adds = np.array(
            [
                [[box.score(hand, has_joker) - box.score(hand)] for box in ruleset.boxes]
                for hand in FIVE_ALIKE
            ]
        )

    def max_gain(self, gain: Points) -> int:
        """The most that a move of five alike can gain, with a joker and a Yahtzee bonus.

        `gain` has the highest gain of each such move before the joker and the bonus are added.
        """
        with_jokers = self._by_throw_face_and_box(gain, 1) + self._joker_adds
        return int(with_jokers.max()) + self._rule.bonus

    def apply(self, masks: BitMasks, next_states: Indices, gain: Points) -> None:
        """Adds bonuses and jokers to `gain`, and marks forbidden moves in `next_states`.

        `next_states` and `gain` are the rows of `graph.Transitions` for the moves of five alike,
        and are changed in place. `masks` has the shape (states,).
        """
        rule = self._rule
        box_is_nonzero = masks & self._states.nonzero_bit > 0
        box_is_filled = masks & self._states.bit[rule.box or ""] > 0
        rule_applies = box_is_filled if rule.after_zero else box_is_nonzero
        if not rule_applies.any():
            return
        gain = self._by_throw_face_and_box(gain, len(masks))
        gain += box_is_nonzero * rule.bonus
        own_is_open = ~masks & self._own_bit > 0
        if rule.joker != "none":
            is_joker = rule_applies if rule.joker == "wild" else rule_applies & ~own_is_open
            gain += self._joker_adds * is_joker
        if rule.joker == "forced":
            lower_is_open = ~masks & self._lower_bits > 0
            forbidden = np.where(own_is_open, ~self._is_own, lower_is_open & ~self._is_lower)
            next_states = self._by_throw_face_and_box(next_states, len(masks))
            np.copyto(next_states, self._states.count, where=rule_applies & forbidden)

    def _by_throw_face_and_box(self, by_move: Points, state_count: int) -> Points:
        """A view of the moves of five alike with the shape (throws, faces, boxes, states)."""
        return by_move.reshape(-1, *self._is_own.shape[:2], state_count)
