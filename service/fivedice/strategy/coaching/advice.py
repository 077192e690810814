"""Values every choice in one turn of a card, using the score table for the turns after it."""

from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fivedice.dice import Hand, Keep, keeps
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card
from fivedice.strategy.arrays import Expectations, Indices, Probabilities
from fivedice.strategy.induction import single_card_steps
from fivedice.strategy.induction.keep_rows import ROW
from fivedice.strategy.induction.turn import UNITS_PER_ONE, in_units, values_of_keeps
from fivedice.strategy.solver.solver import Solution


class ValuedAction(NamedTuple):
    """One thing that a player can do with a hand: write it in a box, or hold a keep and reroll."""

    expected_total: int  # the expected final total, in units
    action: Box | Keep
    points: int = 0  # what the hand scores, if the action is a box
    probability: int = 0  # of meeting the goal, if there is one, in the same units


class TurnEvaluator:
    """Values the choices in the next turn of an unfinished card, with best play after each.

    With a goal, `goal_probabilities` has the probability of meeting it after each move, and the
    shape (moves,). A choice's expected total then still assumes play for points afterwards, while
    its probability assumes play for the goal.
    """

    def __init__(
        self, card: Card, solution: Solution, goal_probabilities: Probabilities | None = None
    ) -> None:
        transitions = solution.graph.transitions_of(card)
        self._card = card
        self._moves = solution.graph.moves
        self._open_boxes = transitions.open_boxes
        # Arrays of values have a column for the expected total, and with a goal a second column.
        self._move_values = solution.move_values(transitions) + card.total
        if goal_probabilities is not None:
            self._move_values = np.column_stack([self._move_values, goal_probabilities])
        self._values_of_keeps: list[Expectations] = []  # as far as the induction has been needed

    def choices(self, hand: Hand, rerolls_left: int) -> list[ValuedAction]:
        """Every legal choice, best first."""
        rules, scores = self._card.ruleset, self._card.scores
        actions, units, order = self._ranked(hand, rerolls_left)
        points = rules.points(scores, hand, [*rules.boxes], THROWS - rerolls_left)
        points += [0] * (len(actions) - len(points))
        # The second column, of probabilities, exists only with a goal. -1 marks an illegal box.
        totals, *probabilities = np.maximum(units, -1).astype(int).T.tolist()
        choices = list(map(ValuedAction, totals, actions, points, *probabilities))
        return [choices[index] for index in order.tolist() if totals[index] >= 0]

    def best(self, hand: Hand, rerolls_left: int) -> Box | Keep:
        """The action of the first of `choices`."""
        actions, _, order = self._ranked(hand, rerolls_left)
        return actions[int(order[0])]

    def choice_of_holding(self, keep: Keep, rerolls_left: int) -> ValuedAction:
        """The choice of holding any keep, even all five dice, which `choices` does not offer."""
        total, *probability = in_units(self._holding(rerolls_left)[ROW[keep]]).astype(int).tolist()
        return ValuedAction(total, keep, 0, *probability)

    def before_the_throw(self) -> ValuedAction:
        """The value of the turn before its first throw, as a choice that keeps no dice."""
        return self.choice_of_holding((), THROWS)

    def _ranked(
        self, hand: Hand, rerolls_left: int
    ) -> tuple[tuple[Box | Keep, ...], Expectations, Indices]:
        """Every box and keep, a row of values in units for each, and their indices, best first.

        The goal's probability counts first, and then the expected total. In a tie, boxes come
        first, in card order, and then keeps in the order of `dice.keeps`. An illegal box is worth
        minus infinity.
        """
        actions: tuple[Box | Keep, ...] = self._card.ruleset.boxes
        values = self._move_values.take(self._moves.made_by(hand, THROWS - rerolls_left), axis=0)
        if rerolls_left:
            rerolls, rows = _rerolls(hand)
            actions += rerolls
            values = np.concatenate([values, self._holding(rerolls_left).take(rows, axis=0)])
        units = in_units(values)
        return actions, units, np.lexsort(-units.T)  # it is stable, and the last column leads

    def _holding(self, throws_to_come: int) -> Expectations:
        """The value of holding each keep. The shape is (keeps, columns)."""
        found = self._values_of_keeps  # read once, because threads may share an evaluator
        if len(found) < throws_to_come:
            written = self._moves.written_values_of_single_card(self._move_values, self._open_boxes)
            induction = islice(values_of_keeps(written, single_card_steps.STEPS), throws_to_come)
            self._values_of_keeps = found = [values.copy() for values in induction]
        return found[throws_to_come - 1]


def expected_total(card: Card, solution: Solution) -> int:
    """A card's expected final total between turns, in units."""
    to_come = solution.to_come[solution.graph.states.of(card)]
    return int(in_units(to_come)) + card.total * UNITS_PER_ONE


@cache
def _rerolls(hand: Hand) -> tuple[tuple[Keep, ...], Indices]:
    """The keeps of a hand that reroll at least one die, and their rows."""
    rerolls = tuple(keep for keep in keeps(hand) if keep != hand)
    return rerolls, np.array([ROW[keep] for keep in rerolls])
