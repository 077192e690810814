"""Numbers the states that a card can be in between turns.

A *state* is all that matters about a card for the rest of the game. It has two parts:

mask         the filled boxes, and a few more facts that some rules read (see `masks`)
upper total  the sum of the upper boxes. Totals that have the same prospects of an upper bonus
             form a *group*, and share a state

A *layer* is all the states with the same number of open boxes. States are numbered layer by layer,
from the full card to the empty one.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivedice.dice import POSITIONS
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import BitMasks, Flags, Indices, Points
from fivedice.strategy.solver.masks import Masks

_NO_GROUP = -1  # of an upper total that the filled upper boxes cannot make


class States:
    """Converts between the states of one ruleset and their numbers, from 0 to `count` - 1."""

    def __init__(self, ruleset: Ruleset, any_card: bool = False) -> None:
        """With `any_card`, even the cards that no game leads to have states."""
        boxes = ruleset.boxes
        self.masks = Masks(ruleset)

        upper_boxes = {box.face: box for box in boxes if box.face}
        thresholds = tuple(step.threshold for step in ruleset.bonus_steps_in_effect)
        # A higher upper total earns nothing more, so it is treated as this one.
        self.upper_cap = max(thresholds, default=0)
        self._groups = _group_upper_totals(tuple(upper_boxes), thresholds, any_card)

        masks = np.arange(self.masks.count)
        upper_sets = np.zeros_like(masks)
        for index, box in enumerate(upper_boxes.values()):
            upper_sets += self.masks.is_filled(masks, box.id) << index
        # The arrays of `_groups` have a row for each set of filled upper boxes. For each mask,
        # this is the index at which its row starts when such an array is flattened.
        self._group_row_start = upper_sets * (self.upper_cap + 1)

        # Masks that can occur are put in order, and each gets one state for each of its groups.
        open_boxes = len(boxes) - np.bitwise_count(masks & self.masks.all_boxes)
        by_layer = np.argsort(open_boxes, kind="stable")
        self._masks = by_layer[self.masks.can_occur(by_layer) | any_card]
        group_counts = self._groups.counts[upper_sets[self._masks]]
        # The first state of each item of `_masks`. An extra last item is the number of states.
        self._first_states = np.concatenate([[0], np.cumsum(group_counts)])
        # The same numbers, indexed by the mask itself.
        self._first_state_of_mask = np.zeros_like(masks)
        self._first_state_of_mask[self._masks] = self._first_states[:-1]
        self.count = int(self._first_states[-1])
        first_mask_of_layer = np.searchsorted(open_boxes[self._masks], range(len(boxes) + 2))
        self._layer_starts = self._first_states[first_mask_of_layer]

    def layer(self, open_boxes: int) -> Indices:
        """The states that have this many open boxes, ascending."""
        return np.arange(self._layer_starts[open_boxes], self._layer_starts[open_boxes + 1])

    def of(self, card: Card) -> int:
        """The number of a card's state."""
        return int(self.encode(*self.parts_of(card)))

    def parts_of(self, card: Card) -> tuple[int, int]:
        """A card's mask, and its upper total up to `upper_cap`."""
        return self.masks.of(card), min(card.upper_total, self.upper_cap)

    def encode(self, masks: BitMasks | int, upper_totals: Points | int) -> Indices:
        """The state for each mask and upper total. The arguments have the same shape."""
        states: Indices = self._first_state_of_mask.take(masks) + self._group(masks, upper_totals)
        return states

    def can_occur(self, masks: BitMasks, upper_totals: Points) -> Flags:
        """Whether each mask has a state with its upper total, so that it may be encoded."""
        has_group: Flags = self._group(masks, upper_totals) != _NO_GROUP
        return has_group & self.masks.can_occur(masks)

    def decode(self, states: Indices) -> tuple[BitMasks, Points]:
        """The mask of each state, and one of the upper totals in its group."""
        mask_indices = self._first_states.searchsorted(states, side="right") - 1
        masks = self._masks.take(mask_indices)
        groups = states - self._first_states.take(mask_indices)
        return masks, self._groups.total_of_group.take(self._group_row_start.take(masks) + groups)

    def _group(self, masks: BitMasks | int, upper_totals: Points | int) -> Indices:
        indices = self._group_row_start.take(masks) + upper_totals
        groups: Indices = self._groups.group_of_total.take(indices)
        return groups


class _UpperGroups(NamedTuple):
    """The groups of upper totals. Each array has a row for each set of filled upper boxes."""

    group_of_total: Indices  # (sets, upper totals)
    total_of_group: Points  # (sets, groups), padded to the same shape
    counts: Indices  # (sets,): the number of groups


@lru_cache(maxsize=32)
def _group_upper_totals(
    faces: tuple[int, ...], thresholds: tuple[int, ...], any_total: bool
) -> _UpperGroups:
    """Puts upper totals in one group if they have equal `_sums_needed`."""
    # `sums_by_set[s]` has the sums that the set of boxes s can make. Bit n of s means `faces[n]`.
    sums_by_set = [{0}]
    for face in faces:
        scores = [face * dice for dice in range(len(POSITIONS) + 1)]
        sums_by_set += [{old + new for old in sums for new in scores} for sums in sums_by_set]

    cap = max(thresholds, default=0)
    shape = len(sums_by_set), cap + 1
    groups = _UpperGroups(np.full(shape, _NO_GROUP), np.zeros(shape, int), np.zeros(shape[0], int))
    for filled, sums in enumerate(sums_by_set):
        # The index -1 - n has the opposite bits to n, so it is the set of the open boxes.
        sums_to_come = sorted(sums_by_set[-1 - filled])
        totals = range(cap + 1) if any_total else {min(total, cap) for total in sums}
        needed = {total: _sums_needed(total, thresholds, sums_to_come) for total in totals}
        group_of = {found: group for group, found in enumerate(sorted(set(needed.values())))}
        for total, found in needed.items():
            groups.group_of_total[filled, total] = group_of[found]
            groups.total_of_group[filled, group_of[found]] = total
        groups.counts[filled] = len(group_of)
    return groups


def _sums_needed(
    upper_total: int, thresholds: tuple[int, ...], sums_to_come: list[int]
) -> tuple[int, ...]:
    """For each threshold, the lowest sum that the open upper boxes can make to reach it.

    It is 0 if the threshold is already reached or is out of reach, since either way no play can
    change what it pays. `sums_to_come` is ascending, and starts with 0.
    """
    indices = [bisect_left(sums_to_come, threshold - upper_total) for threshold in thresholds]
    return tuple([sums_to_come[index] if index < len(sums_to_come) else 0 for index in indices])
