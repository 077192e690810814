"""Applies the rule for extra Yahtzees to many states at once.

This is the array form of `ExtraYahtzee`, `Ruleset.is_joker` and `Ruleset.legal_boxes`, which
are far too slow to call for each of a million states.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivedice.dice import FIVE_ALIKE
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import BitMasks, Flags, Indices, Points
from fivedice.strategy.solver.states import States


class ExtraYahtzees:
    """Corrects the moves that five alike make, in the states where they are an extra Yahtzee.

    Its arrays have the axes (faces, boxes, states), with length 1 where an axis makes no
    difference, so that they broadcast together. They also broadcast with the moves of five alike,
    once `_by_throw_face_and_box` has reshaped them.
    """

    def __init__(self, ruleset: Ruleset, states: States) -> None:
        self._rule = ruleset.extra_yahtzee
        self._masks = states.masks
        self._illegal = states.count

        box_faces = np.array([[[box.face or 0] for box in ruleset.boxes]])
        box_bits = np.array([[[states.masks.filled_bit[box.id]] for box in ruleset.boxes]])
        self._is_upper = box_faces > 0
        self._lower_bits = int(box_bits[~self._is_upper].sum())
        # The *own* box of five alike is the upper box of their face. Without one, its bit is 0.
        self._is_other = box_faces != np.array([[[hand[0]]] for hand in FIVE_ALIKE])
        self._own_bit = (~self._is_other * box_bits).sum(axis=1, keepdims=True)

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

    def apply(self, masks: BitMasks, next_states: Indices, gain: Points, earns: Flags) -> None:
        """Adds jokers and bonuses to `gain`, and marks forbidden moves and those that earn a bonus.

        The last three arguments are the rows of `graph.Transitions` for the moves of five alike,
        and are changed in place. `masks` has the shape (states,).
        """
        is_extra = self._masks.is_filled(masks, self._rule.box or "")
        if not np.count_nonzero(is_extra):
            return
        next_states, gain, earns = (
            self._by_throw_face_and_box(by_move, len(masks))
            for by_move in (next_states, gain, earns)
        )
        if self._rule.joker != "none":
            self._apply_joker(masks, is_extra, next_states, gain)
        # The bonus comes second, because it may depend on what the joker scores.
        earns[...] = earns_bonus = self._earns_bonus(masks, gain)
        gain += earns_bonus * self._rule.bonus

    def _apply_joker(
        self, masks: BitMasks, is_extra: Flags, next_states: Indices, gain: Points
    ) -> None:
        rule = self._rule
        applies = is_extra if rule.after_zero else self._masks.has_scored(masks, rule.box or "")
        own_is_filled = (masks & self._own_bit) == self._own_bit
        gain += self._joker_adds * (applies if rule.joker == "wild" else applies & own_is_filled)
        if rule.joker == "forced":
            lower_is_open = (masks & self._lower_bits) != self._lower_bits
            forbidden = np.where(own_is_filled, self._is_upper & lower_is_open, self._is_other)
            np.copyto(next_states, self._illegal, where=forbidden & applies)

    def _earns_bonus(self, masks: BitMasks, gain: Points) -> Flags:
        earns = self._masks.can_earn_bonuses(masks)
        if self._rule.most_bonuses:
            earns &= self._masks.bonus_count(masks) < self._rule.most_bonuses
        if self._rule.bonus_needs_points:
            earns = earns & (gain > 0)  # a move without points earns no upper bonus either
        return earns

    def _by_throw_face_and_box(self, by_move: NDArray[Any], state_count: int) -> NDArray[Any]:
        """A view of the moves of five alike with the shape (throws, faces, boxes, states)."""
        return by_move.reshape(-1, *self._is_other.shape[:2], state_count)
