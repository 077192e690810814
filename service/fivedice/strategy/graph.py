"""A ruleset as a graph: its states, and the entries that lead from each to the next.

An *entry* is some points written in some box. Five alike have entries of their own, one for each
face and box, because as an extra Yahtzee their points and their legal boxes depend on the state.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fivedice.dice import FIVE_ALIKE, five_alike
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.states import NEEDS, States
from fivedice.strategy.turn import HAND_ROWS, KEEPS, ROW_HANDS, Values


class Transitions(NamedTuple):
    """By entry and state: the state that follows, and all that the entry adds to the total.

    An illegal entry leads to `States.count`, where a table holds minus infinity.
    """

    after: Values
    gain: Values
    boxes: list[int]  # those that are open in any of these states


class Graph:
    def __init__(self, ruleset: Ruleset) -> None:
        # Rulesets that play the same share tables, so they must number their states alike.
        ruleset = replace(ruleset, extra_yahtzee=ruleset.extras_in_effect)
        self.ruleset, self.states = ruleset, States(ruleset)
        boxes, extra, bit = ruleset.boxes, ruleset.extra_yahtzee, self.states.bit

        self.place = {box.id: place for place, box in enumerate(boxes)}

        entries = [(box, points) for box in boxes for points in sorted(box.possible_scores)]
        number = {(box.id, points): entry for entry, (box, points) in enumerate(entries)}
        self._extras = slice(len(entries), None)
        if extra.matters:
            entries += [(box, box.score(hand)) for hand in FIVE_ALIKE for box in boxes]
        self.entry_count = len(entries)

        def entry(place: int, hand: tuple[int, ...]) -> int:
            if extra.matters and five_alike(hand):
                return int(self._extras.start + (hand[0] - 1) * len(boxes) + place)
            return number[boxes[place].id, boxes[place].score(hand)]

        # By box and hand.
        self.entry = np.array([[entry(p, hand) for hand in ROW_HANDS] for p in range(len(boxes))])

        def step(box: Box, points: int) -> tuple[int, int]:
            scored = self.states.scored_bit if box.id == extra.box and points else 0
            return bit[box.id] | scored, points if box.face else 0

        # Most entries in a lower box lead to the same state, so steps are fewer than entries.
        steps, step_of_entry = np.unique([step(*e) for e in entries], axis=0, return_inverse=True)
        self._step_of_entry = step_of_entry.ravel()
        self._step_marks, upper_points = np.hsplit(steps, 2)
        self._step_box = self._step_marks & self.states.all_boxes
        # By step and need.
        self._need_after = np.maximum(np.arange(NEEDS) - upper_points, 0)
        earns_bonus = (np.arange(NEEDS) > 0) & (self._need_after == 0)
        # By entry and need.
        bonus = earns_bonus[self._step_of_entry] * ruleset.upper_bonus.points
        self._gain = bonus + np.array([[points] for _, points in entries])

        # By face, box and state.
        faces = np.array([[box.face or 0] for box in boxes])
        self._is_lower = faces == 0
        self._is_own = faces == np.array([[[hand[0]]] for hand in FIVE_ALIKE])
        bits = np.array([[bit[box.id]] for box in boxes])
        self._lower_bits, self._own_bit = (
            bits[self._is_lower].sum(),
            (self._is_own * bits).sum(1, keepdims=True),
        )
        self._joker_adds = np.array(
            [
                [[box.score(hand, joker=True) - box.score(hand)] for box in boxes]
                for hand in FIVE_ALIKE
            ]
        )

    @property
    def most_gain(self) -> int:
        """No entry gains more, in any state."""
        points = self._gain.max(axis=1)
        if self.ruleset.extra_yahtzee.matters:
            points[self._extras] += self._joker_adds.ravel() + self.ruleset.extra_yahtzee.bonus
        return int(points.max())

    def transitions(self, states: Values) -> Transitions:
        return self._transitions(*self.states.marks_and_need(states))

    def transitions_of(self, card: Card) -> Transitions:
        marks, need = self.states.read(card)
        return self._transitions(np.array([marks]), np.array([need]))

    def _transitions(self, marks: Values, need: Values) -> Transitions:
        after = self.states.number(marks | self._step_marks, self._need_after.take(need, axis=1))
        if self.ruleset.order == "forced":
            after[self._step_box != (marks & self.states.all_boxes) + 1] = self.states.count
        else:
            np.copyto(after, self.states.count, where=(marks & self._step_box).astype(bool))
        gain = self._gain.take(need, axis=1)
        filled_in_all = int(np.bitwise_and.reduce(marks))
        open_boxes = [place for place in range(len(self.entry)) if not filled_in_all >> place & 1]
        transitions = Transitions(after.take(self._step_of_entry, axis=0), gain, open_boxes)
        if self.ruleset.extra_yahtzee.matters:
            self._apply_extra_yahtzees(marks, transitions)
        return transitions

    def endgame(self, state: int | Values) -> list[tuple[Values, Transitions]]:
        """Turn by turn to the game's end: all the states that can follow this one, ascending."""
        turns, states = [], np.atleast_1d(state)
        while (transitions := self.transitions(states)).boxes:
            turns.append((states, transitions))
            states = np.unique(transitions.after[transitions.after < self.states.count])
        return [*turns, (states, transitions)]

    def score(self, worth: Values, boxes: list[int]) -> Values:
        """From what each entry is worth to rows in which each hand is worth its best box."""
        rows = np.empty((len(KEEPS), *worth.shape[1:]))
        hands = rows[HAND_ROWS]
        hands[:] = worth.take(self.entry[boxes[0]], axis=0)
        for box in boxes[1:]:
            np.maximum(hands, worth.take(self.entry[box], axis=0), out=hands)
        return rows

    def _apply_extra_yahtzees(self, marks: Values, transitions: Transitions) -> None:
        """`Ruleset.legal_boxes`, `is_joker` and `yahtzee_bonus`, for many states at once."""
        extra, scored = self.ruleset.extra_yahtzee, marks & self.states.scored_bit > 0
        applies = marks & self.states.bit[extra.box or ""] > 0 if extra.after_zero else scored
        if not applies.any():
            return
        shape = (len(FIVE_ALIKE), len(self.entry), len(marks))
        after, gain = (
            transitions.after[self._extras].reshape(shape),
            transitions.gain[self._extras].reshape(shape),
        )
        gain += scored * extra.bonus
        own_is_open = ~marks & self._own_bit > 0
        if extra.joker != "none":
            gain += self._joker_adds * (
                applies if extra.joker == "wild" else applies & ~own_is_open
            )
        if extra.joker == "forced":
            lower_is_open = ~marks & self._lower_bits > 0
            barred = np.where(own_is_open, ~self._is_own, lower_is_open & ~self._is_lower)
            np.copyto(after, self.states.count, where=applies & barred)
