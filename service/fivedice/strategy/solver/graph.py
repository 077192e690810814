"""A ruleset as a graph, whose nodes are its states and whose edges are its moves."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy.arrays import BitMasks, Flags, Indices, Points
from fivedice.strategy.solver.extra_yahtzees import ExtraYahtzees
from fivedice.strategy.solver.moves import Moves
from fivedice.strategy.solver.states import States


class Transitions(NamedTuple):
    """What every move does in each of some states. The arrays have the shape (moves, states).

    An illegal move leads to `States.count`, which is one past the last state.
    """

    next_states: Indices
    gain: Points  # all that the move adds to the total, bonuses included
    earns_bonus: Flags  # whether that includes a Yahtzee bonus
    open_boxes: list[int]  # the indices of the boxes that are open in any of these states


class Gain(NamedTuple):
    """The three parts of what some moves gain."""

    points: Points
    upper_bonus: Points
    yahtzee_bonus: Points


class Graph:
    """The states and moves of one ruleset, and the transitions between states that moves make."""

    def __init__(self, ruleset: Ruleset, any_card: bool = False) -> None:
        """With `any_card`, even the cards that no game leads to have states."""
        # This drops the settings for extra Yahtzees that have no effect. Rulesets that differ
        # only in those use the same table, so they must give their states the same numbers.
        ruleset = replace(ruleset, extra_yahtzee=ruleset.extras_in_effect)
        self.ruleset = ruleset
        self.states = States(ruleset, any_card)
        self.moves = Moves(ruleset)
        self._masks = self.states.masks
        has_extras = ruleset.extra_yahtzee.matters
        self._extra_yahtzees = ExtraYahtzees(ruleset, self.states) if has_extras else None

        # A move's *effect* is what decides the next state. Moves in one lower box mostly share an
        # effect, so the next states are computed once for each distinct effect.
        move_effects = [self._effect(box, points) for box, points in self.moves.box_and_points]
        effects, effect_of_move = np.unique(move_effects, axis=0, return_inverse=True)
        self._effect_of_move = effect_of_move.ravel()
        # These arrays have the shape (effects, 1).
        self._filled_bit, self._scored_bit, self._needed_bit, upper_points = np.hsplit(effects, 4)
        self._has_needs = bool(self._needed_bit.any())

        upper_totals = np.arange(self.states.upper_cap + 1)
        bonus = np.array([ruleset.upper_bonus.at(total) for total in upper_totals.tolist()])
        # The shape is (effects, upper totals).
        self._next_upper_total = np.minimum(upper_totals + upper_points, self.states.upper_cap)
        bonus_gain = bonus[self._next_upper_total] - bonus
        # The shape is (moves, upper totals).
        self._gain = self.moves.points[:, np.newaxis] + bonus_gain[self._effect_of_move]

    @property
    def max_gain(self) -> int:
        """An upper bound on what one move adds to the total, in any state."""
        gain = self._gain.max(axis=1)
        if self._extra_yahtzees:
            return max(int(gain.max()), self._extra_yahtzees.max_gain(gain[self.moves.five_alike]))
        return int(gain.max())

    def transitions(self, states: Indices) -> Transitions:
        return self._transitions(*self.states.decode(states))

    def transitions_of(self, card: Card) -> Transitions:
        """The transitions from a card's state, so each array has one column."""
        mask, upper_total = self.states.parts_of(card)
        return self._transitions(np.array([mask]), np.array([upper_total]))

    def parts_of_gain(self, moves: Indices, gain: Points, earns_bonus: Flags) -> Gain:
        """Splits items of `Transitions.gain`. The three arguments broadcast together."""
        yahtzee_bonus = earns_bonus * self.ruleset.extra_yahtzee.bonus
        # Only a lower box's points depend on the state, and only an upper box earns an upper bonus.
        rest = gain - yahtzee_bonus
        points = np.where(self.moves.is_upper[moves], self.moves.points[moves], rest)
        return Gain(points, rest - points, yahtzee_bonus)

    def turns_from(self, states: Indices) -> list[tuple[Indices, Transitions]]:
        """For each turn from these states on, the states that can occur and their transitions.

        The given states belong to one layer. The last item has the states of the finished game.
        Each item's states are in ascending order. This is quick only when few boxes are open.
        """
        turns = [(states, transitions := self.transitions(states))]
        while transitions.open_boxes:
            states = np.unique(transitions.next_states[transitions.next_states < self.states.count])
            transitions = self.transitions(states)
            turns.append((states, transitions))
        return turns

    def _effect(self, box: Box, points: int) -> tuple[int, int, int, int]:
        """The two bits that a move sets, the bit that it needs, and the upper points that it adds.

        A bit that does not apply is 0.
        """
        scored_bit = self._masks.scored_bit
        return (
            self._masks.filled_bit[box.id],
            scored_bit.get(box.id, 0) if points else 0,
            scored_bit[box.needs] if box.needs else 0,
            points if box.face else 0,
        )

    def _transitions(self, masks: BitMasks, upper_totals: Points) -> Transitions:
        next_states = self._next_states(masks, upper_totals)
        gain = self._gain.take(upper_totals, axis=1)
        if self._has_needs:
            gain *= self._may_score(masks).take(self._effect_of_move, axis=0)
        earns_bonus = np.zeros(gain.shape, bool)
        if self._extra_yahtzees:
            rows = self.moves.five_alike
            self._extra_yahtzees.apply(masks, next_states[rows], gain[rows], earns_bonus[rows])
        if self._masks.most_bonuses:
            # A move that earns a bonus leads where it would from a card that has one bonus more.
            counted = masks + self._masks.one_bonus * earns_bonus.any(axis=0)
            is_counted = earns_bonus & (next_states < self.states.count)
            np.copyto(next_states, self._next_states(counted, upper_totals), where=is_counted)

        filled_in_all = int(np.bitwise_and.reduce(masks))
        open_boxes = [box for box in range(len(self.ruleset.boxes)) if not filled_in_all >> box & 1]
        return Transitions(next_states, gain, earns_bonus, open_boxes)

    def _next_states(self, masks: BitMasks, upper_totals: Points) -> Indices:
        """Where each move leads, extra Yahtzees aside. The shape is (moves, states)."""
        scored_bit = self._scored_bit
        if self._has_needs:
            scored_bit = scored_bit * self._may_score(masks)
        next_masks = masks | (self._filled_bit | scored_bit)
        next_upper_totals = self._next_upper_total.take(upper_totals, axis=1)
        next_states = self.states.encode(next_masks, next_upper_totals)
        is_closed = self._masks.is_closed(masks, self._filled_bit)
        np.copyto(next_states, self.states.count, where=is_closed)
        return next_states.take(self._effect_of_move, axis=0)

    def _may_score(self, masks: BitMasks) -> Flags:
        """False where a box `needs` another that has not scored. The shape is (effects, states)."""
        may_score: Flags = masks & self._needed_bit == self._needed_bit
        return may_score
