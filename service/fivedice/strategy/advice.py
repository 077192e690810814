"""Values every choice in one turn of a card, looking ahead through the solved table."""

from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from fivedice.dice import Hand, Keep, keeps
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import THROWS
from fivedice.strategy import one_card
from fivedice.strategy.solver import Solution
from fivedice.strategy.turn import HAND_ROWS, ROW, UNIT, Values, in_units


class Choice(NamedTuple):
    """Scores `points` in a box, or holds a keep and rerolls the rest. Totals are in UNITs."""

    expected_total: int
    action: Box | Keep
    points: int = 0
    probability: int = 0  # of meeting a goal, if there is one


class TurnEvaluator:
    """The turn that an unfinished card is about to play, with best play from there to the end."""

    def __init__(self, card: Card, solution: Solution, goal_chances: Values | None = None) -> None:
        """`goal_chances` has, for each entry, the chance of meeting a goal after making it."""
        self._card, self._graph = card, solution.graph
        self._transitions = self._graph.transitions_of(card)
        # One column for the expected total, and one more for the goal.
        self._entries = solution.worth(self._transitions) + card.totals().total
        if goal_chances is not None:
            self._entries = np.column_stack([self._entries, goal_chances])
        self._hands: list[Values] = []  # their worth with no reroll left, then one, then two

    def choices(self, hand: Hand, rerolls_left: int) -> list[Choice]:
        """Every legal choice, best first. Ties: boxes in card order, then as `keeps` has them."""
        rules, scores = self._card.ruleset, self._card.scores
        joker, boxes = rules.is_joker(scores, hand), rules.legal_boxes(scores, hand)
        entries = self._graph.entry[:, ROW[hand] - HAND_ROWS.start]
        worth = self._entries.take(entries.take([self._graph.place[b.id] for b in boxes]), axis=0)
        actions: list[Box | Keep] = [*boxes]
        points = [box.score(hand, joker) for box in boxes]
        if rerolls_left:
            rerolls, rows = _rerolls(hand)
            worth = np.concatenate([worth, self._keeping(rows, rerolls_left)])
            actions += rerolls
            points += [0] * len(rerolls)
        totals, *chances = in_units(worth).astype(int).T.tolist()
        choices = map(Choice, totals, actions, points, *chances)
        return sorted(choices, key=_RANK, reverse=True)  # stable, even in reverse

    def reroll(self, keep: Keep, rerolls_left: int) -> Choice:
        """Any keep. Keeping all five uses up a reroll, which `choices` never offers."""
        total, *chance = in_units(self._keeping(ROW[keep], rerolls_left)).astype(int).tolist()
        return Choice(total, keep, 0, *chance)

    def before_the_throw(self) -> Choice:
        return self.reroll((), THROWS)

    def _keeping(self, rows: Values | int, throws: int) -> Values:
        """What some keeps are worth, with that many throws to come."""
        if not self._hands:  # `Graph.score` in one pass, which is quicker for a single card
            in_open_boxes = self._graph.entry.take(self._transitions.boxes, axis=0)
            self._hands.append(np.maximum.reduce(self._entries.take(in_open_boxes, axis=0)))
        while len(self._hands) < throws:
            self._hands.append(one_card.with_a_reroll(self._hands[-1]))
        return one_card.throw(rows, self._hands[throws - 1])


_RANK = attrgetter("probability", "expected_total")


def expected_total(card: Card, solution: Solution) -> int:
    """In UNITs, before the turn's first throw. On a full card it is the final score."""
    to_come = solution.to_come[solution.graph.states.of(card)]
    return int(in_units(to_come)) + card.totals().total * UNIT


@cache
def _rerolls(hand: Hand) -> tuple[list[Keep], Values]:
    rerolls = [keep for keep in keeps(hand) if keep != hand]
    return rerolls, np.array([ROW[keep] for keep in rerolls])
