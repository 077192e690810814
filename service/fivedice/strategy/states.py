"""Numbers the states that a card can be in between turns.

A *state* is all that matters about a card for the rest of the game. It has two parts:

mask         a bit for each filled box. Some rules depend on whether one particular box,
             `nonzero_box`, scored more than 0, and the mask then has one more bit that says so.
             One such rule is the bonus for a second Yahtzee. Another is a box that scores only
             if a certain other box has scored (`Box.needs`)
upper total  the sum of the upper boxes. Totals that have the same prospects of an upper bonus
             form a *group*, and share a state

A *layer* is all the states with the same number of open boxes. States are numbered layer by layer,
from the full card to the empty one. Stored tables depend on that numbering.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivedice.dice import POSITIONS
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import BitMasks, Indices, Points


class States:
    """Converts between the states of one ruleset and their numbers, from 0 to `count` - 1."""

    def __init__(self, ruleset: Ruleset) -> None:
        boxes = ruleset.boxes
        self.bit = {box.id: 1 << index for index, box in enumerate(boxes)}
        self.all_boxes = (1 << len(boxes)) - 1
        # The id of the box for which a mask records whether it holds more than 0, and that bit.
        self.nonzero_box = _nonzero_box(ruleset)
        self.nonzero_bit = 1 << len(boxes) if self.nonzero_box else 0

        upper_boxes = {box.face: box for box in boxes if box.face}
        thresholds = tuple(step.threshold for step in ruleset.bonus_steps_in_effect)
        # A higher upper total earns nothing more, so it is treated as this one.
        self.upper_cap = max(thresholds, default=0)
        self._groups = _group_upper_totals(tuple(upper_boxes), thresholds)

        masks = np.arange(self.all_boxes + self.nonzero_bit + 1)
        upper_sets = np.zeros_like(masks)
        for index, box in enumerate(upper_boxes.values()):
            upper_sets[masks & self.bit[box.id] > 0] += 1 << index
        # The arrays of `_groups` have a row for each set of filled upper boxes. For each mask,
        # this is the index at which its row starts when such an array is flattened.
        self._group_row_start = upper_sets * (self.upper_cap + 1)

        # Masks that can occur are put in order, and each gets one state for each of its groups.
        open_boxes = len(boxes) - np.bitwise_count(masks & self.all_boxes)
        by_layer = np.argsort(open_boxes, kind="stable")
        self._masks = by_layer[self._can_occur(by_layer, ruleset)]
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
        mask = sum(map(self.bit.__getitem__, card.scores))
        if card.scores.get(self.nonzero_box or ""):
            mask |= self.nonzero_bit
        return mask, min(card.upper_total, self.upper_cap)

    def encode(self, masks: BitMasks | int, upper_totals: Points | int) -> Indices:
        """The state for each mask and upper total. The arguments have the same shape."""
        groups = self._groups.group_of_total.take(self._group_row_start.take(masks) + upper_totals)
        states: Indices = self._first_state_of_mask.take(masks) + groups
        return states

    def decode(self, states: Indices) -> tuple[BitMasks, Points]:
        """The mask of each state, and one of the upper totals in its group."""
        mask_indices = self._first_states.searchsorted(states, side="right") - 1
        masks = self._masks.take(mask_indices)
        groups = states - self._first_states.take(mask_indices)
        return masks, self._groups.total_of_group.take(self._group_row_start.take(masks) + groups)

    def _can_occur(self, masks: BitMasks, ruleset: Ruleset) -> Indices:
        """The indices of the masks that the rules allow."""
        filled = masks & self.all_boxes
        # A box must be filled to hold more than 0.
        allowed = (masks == filled) | (masks & self.bit.get(self.nonzero_box or "", 0) > 0)
        if ruleset.order == "forced":
            allowed &= filled & (filled + 1) == 0  # only the lowest bits are set
        return np.flatnonzero(allowed)


def _nonzero_box(ruleset: Ruleset) -> str | None:
    """The id of the box that affects later scores by being 0 or not. Rules have at most one."""
    extra = ruleset.extra_yahtzee
    if extra.bonus or (extra.joker != "none" and not extra.after_zero):
        return extra.box
    return next((box.needs for box in ruleset.boxes if box.needs), None)


class _UpperGroups(NamedTuple):
    """The groups of upper totals. Each array has a row for each set of filled upper boxes."""

    group_of_total: Indices  # (sets, upper totals)
    total_of_group: Points  # (sets, groups), padded to the same shape
    counts: Indices  # (sets,): the number of groups


@lru_cache(maxsize=32)
def _group_upper_totals(faces: tuple[int, ...], thresholds: tuple[int, ...]) -> _UpperGroups:
    """Puts upper totals in one group if they have equal `_sums_needed`.

    Groups are numbered in ascending order of those sums.
    """
    # `sums_by_set[s]` has the sums that the set of boxes s can make. Bit n of s means `faces[n]`.
    sums_by_set = [{0}]
    for face in faces:
        scores = [face * dice for dice in range(len(POSITIONS) + 1)]
        sums_by_set += [{old + new for old in sums for new in scores} for sums in sums_by_set]

    cap = max(thresholds, default=0)
    shape = len(sums_by_set), cap + 1
    groups = _UpperGroups(np.zeros(shape, int), np.zeros(shape, int), np.zeros(shape[0], int))
    for filled, sums in enumerate(sums_by_set):
        # The index -1 - n has the opposite bits to n, so it is the set of the open boxes.
        sums_to_come = sorted(sums_by_set[-1 - filled])
        # Every set has the cap as a total, even if it cannot reach it. Stored tables rely on that.
        totals = {min(total, cap) for total in sums} | {cap}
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
