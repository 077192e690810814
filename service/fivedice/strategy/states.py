"""Numbers the states that a card can be in between turns.

marks   a bit for each filled box, and one more if the extra Yahtzee's box holds more than zero
need    the upper points still needed for the bonus, rounded up to a sum that the open boxes can
        make. It is 0 once the bonus is earned or out of reach
state   marks and a need: all that matters to the rest of a game
layer   the states with equally many boxes open. States are numbered layer by layer, from the
        full card to the empty one
"""

from bisect import bisect_left
from functools import cache

import numpy as np

from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.turn import Values

NEEDS = 112  # the highest threshold is 105, and rounding up adds at most 5


class States:
    def __init__(self, ruleset: Ruleset) -> None:
        boxes, extra = ruleset.boxes, ruleset.extra_yahtzee
        self._ruleset = ruleset
        self.bit = {box.id: 1 << place for place, box in enumerate(boxes)}
        self.all_boxes = (1 << len(boxes)) - 1
        zero_matters = extra.bonus or (extra.joker != "none" and not extra.after_zero)
        self.scored_bit = 1 << len(boxes) if zero_matters else 0

        marks = np.arange(self.all_boxes + self.scored_bit + 1)
        filled = marks & self.all_boxes
        faces = tuple(box.face for box in boxes if box.face)
        self._threshold = ruleset.upper_bonus.threshold if ruleset.upper_bonus.points else 0
        self._needs, self._slots, counts = _needs_and_slots(faces, self._threshold)
        upper_set = np.zeros_like(marks)
        for place, box in enumerate(box for box in boxes if box.face):
            upper_set[marks & self.bit[box.id] > 0] += 1 << place
        self._need_row = upper_set * NEEDS

        can_occur = (marks == filled) | (marks & self.bit.get(extra.box or "", 0) > 0)
        if ruleset.order == "forced":
            can_occur &= filled & (filled + 1) == 0
        open_boxes = len(boxes) - np.bitwise_count(filled)
        in_order = np.argsort(open_boxes, kind="stable")
        self._marks = in_order[can_occur[in_order]]
        self._starts = np.cumsum([0, *counts[upper_set[self._marks]].tolist()])
        self._start_of = np.zeros_like(marks)
        self._start_of[self._marks] = self._starts[:-1]
        self.count = int(self._starts[-1])
        self._layers = self._starts[np.searchsorted(open_boxes[self._marks], range(len(boxes) + 2))]

    def layer(self, open_boxes: int) -> Values:
        return np.arange(*self._layers[open_boxes : open_boxes + 2])

    def of(self, card: Card) -> int:
        return int(self.number(*self.read(card)))

    def read(self, card: Card) -> tuple[int, int]:
        """Its marks, and its need unrounded."""
        marks = sum(map(self.bit.__getitem__, card.scores))
        if card.scores.get(self._ruleset.extra_yahtzee.box or ""):
            marks |= self.scored_bit
        return marks, max(self._threshold - card.upper_total, 0)

    def number(self, marks: Values | int, need: Values | int) -> Values:
        """The need may be unrounded."""
        state: Values = self._start_of.take(marks) + self._slots.take(
            self._need_row.take(marks) + need
        )
        return state

    def marks_and_need(self, states: Values) -> tuple[Values, Values]:
        which = self._starts.searchsorted(states, side="right") - 1
        marks = self._marks.take(which)
        return marks, self._needs.take(
            self._need_row.take(marks) + states - self._starts.take(which)
        )


@cache
def _needs_and_slots(faces: tuple[int, ...], threshold: int) -> tuple[Values, Values, Values]:
    """By set of filled upper boxes: the needs that occur, each need's place there, their count."""
    totals = [{0}]
    for face in faces:  # each box doubles the sets: without it, then with it
        totals += [{total + dice * face for total in old for dice in range(6)} for old in totals]
    needs, slots = np.zeros((2, len(totals), NEEDS), dtype=int)
    counts = []
    for filled, (so_far, to_come) in enumerate(zip(totals, totals[::-1], strict=True)):
        sums = sorted(to_come)
        rounded = [sums[bisect_left(sums, n)] if n <= sums[-1] else 0 for n in range(NEEDS)]
        occur = sorted({0} | {rounded[max(threshold - total, 0)] for total in so_far})
        needs[filled, : len(occur)] = occur
        slots[filled] = np.searchsorted(occur, rounded)
        counts.append(len(occur))
    return needs, slots, np.array(counts)
