"""Packs into one integer, a *mask*, what the rules read from a card besides its upper total.

The low bits say which boxes are filled, one for each box in card order. Above them lies the card's
*status*, a small number that has a field for each further fact on which a later score depends:

scored       a bit for each box of which some rule asks whether it holds more than 0
bonus count  the Yahtzee bonuses earned so far, if the rules limit them

Rules that read no such fact have only the status 0, and so pay nothing for these fields.
"""

import numpy as np

from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import BitMasks, Flags, Indices


class Masks:
    """The layout of one ruleset's masks, which are the numbers from 0 to `count` - 1."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        boxes = ruleset.boxes
        self.filled_bit = {box.id: 1 << index for index, box in enumerate(boxes)}
        self.box_bits = np.array(list(self.filled_bit.values()))  # the same, as an array
        self.all_boxes = (1 << len(boxes)) - 1
        self.scored_bit = {
            box_id: 1 << index for index, box_id in enumerate(_watched_boxes(ruleset), len(boxes))
        }
        self.most_bonuses = ruleset.extra_yahtzee.most_bonuses
        self.one_bonus = 1 << (len(boxes) + len(self.scored_bit))  # what a bonus adds to a mask
        self.count = self.one_bonus * (self.most_bonuses + 1)

    def of(self, card: Card) -> int:
        mask = sum(map(self.filled_bit.__getitem__, card.scores))
        for box_id, bit in self.scored_bit.items():
            if card.scores.get(box_id):
                mask |= bit
        return mask + self.one_bonus * min(card.bonus_count, self.most_bonuses)

    def of_arrays(self, filled: Flags, scored: Flags, bonus_counts: Indices) -> BitMasks:
        """The same as `of`, for many cards. `filled` and `scored` have the shape (cards, boxes)."""
        scored_bits = [self.scored_bit.get(box_id, 0) for box_id in self.filled_bit]
        masks: BitMasks = filled @ self.box_bits + (filled & scored) @ scored_bits
        masks += self.one_bonus * np.minimum(bonus_counts, self.most_bonuses)
        return masks

    def is_filled(self, masks: BitMasks, box_id: str) -> Flags:
        return masks & self.filled_bit[box_id] > 0

    def has_scored(self, masks: BitMasks, box_id: str) -> Flags:
        """Whether a box holds more than 0. It must be one of those in `scored_bit`."""
        return masks & self.scored_bit[box_id] > 0

    def is_closed(self, masks: BitMasks, filled_bits: BitMasks) -> Flags:
        """Whether a box, given by its bit, is filled or out of order. The arguments broadcast."""
        if self._ruleset.order == "free":
            return (masks & filled_bits).astype(bool)
        # Adding 1 carries into the lowest bit that is not set, which is the next box's.
        is_not_next: Flags = filled_bits != ~masks & (masks + 1)
        return is_not_next

    def bonus_count(self, masks: BitMasks) -> Indices:
        return masks // self.one_bonus

    def can_earn_bonuses(self, masks: BitMasks) -> Flags:
        """Whether the box of the rule for extra Yahtzees holds what their bonus requires."""
        rule = self._ruleset.extra_yahtzee
        if not (rule.bonus and rule.box):
            return np.zeros(len(masks), bool)
        return (self.is_filled if rule.bonus_after_zero else self.has_scored)(masks, rule.box)

    def can_occur(self, masks: BitMasks) -> Flags:
        """False for masks that no game leads to, which need no states."""
        allowed: Flags = (self.bonus_count(masks) == 0) | self.can_earn_bonuses(masks)
        for box_id in self.scored_bit:
            allowed &= self.is_filled(masks, box_id) | ~self.has_scored(masks, box_id)
        if self._ruleset.order == "forced":
            filled = masks & self.all_boxes
            allowed &= filled & (filled + 1) == 0  # only the lowest bits are set
        return allowed


def _watched_boxes(ruleset: Ruleset) -> list[str]:
    """The ids of the boxes that affect later scores by holding 0 or more, in card order."""
    watched = {box.needs for box in ruleset.boxes}
    rule = ruleset.extra_yahtzee
    if (rule.bonus and not rule.bonus_after_zero) or (rule.joker != "none" and not rule.after_zero):
        watched.add(rule.box)
    return [box.id for box in ruleset.boxes if box.id in watched]
