"""Playing for a goal: a target to reach, or opponents to beat.

A goal gives each final total a *utility*, from 0 to 1, which never falls as the total rises.
Best play has the highest expected utility, and that is the chance of meeting the goal.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fivedice.games.scorecard.card import Card
from fivedice.strategy import turn
from fivedice.strategy.advice import TurnEvaluator
from fivedice.strategy.forecast import forecast, is_estimated, win_shares
from fivedice.strategy.graph import Graph, Transitions
from fivedice.strategy.solved import Solved
from fivedice.strategy.turn import Values, in_units

# Where the rest of the game can move the chance by less than this, it is not worked out.
_SETTLED = 1e-8


class Goal(NamedTuple):
    utilities: Values  # by total; the last holds for any higher total too

    def utility(self, totals: Values | int) -> Values:
        return self.utilities.take(totals, mode="clip")


def reaching(target: int) -> Goal:
    return Goal(np.append(np.zeros(target), 1))


def beating(opponents: Sequence[Card], tables: Solved) -> Goal:
    return Goal(win_shares([forecast(opponent, tables) for opponent in opponents]))


def evaluator(card: Card, goal: Goal, tables: Solved) -> TurnEvaluator:
    """An unfinished card's turn, with the goal's chance on every choice."""
    solution, total = tables.solution(), card.totals().total
    if is_estimated(card):
        chances = _looking_ahead(solution.graph.transitions_of(card), total, goal, tables)
    else:
        chances = _exactly(solution.graph, solution.graph.states.of(card), total, goal)
    return TurnEvaluator(card, solution, chances)


def probability(card: Card, goal: Goal, tables: Solved) -> int:
    """In UNITs, before the turn's first throw."""
    if card.finished:
        return int(in_units(goal.utility(card.totals().total)))
    return evaluator(card, goal, tables).before_the_throw().probability


def _looking_ahead(transitions: Transitions, total: int, goal: Goal, tables: Solved) -> Values:
    """For each entry, the chance if the turns after it are played for expected score."""
    legal = transitions.after[:, 0] < tables.solution().graph.states.count
    states, row = np.unique(transitions.after[legal, 0], return_inverse=True)
    curves, gain = tables.survival_functions(states), transitions.gain[legal, 0]
    utility = goal.utility(total + np.arange(gain.max() + curves.shape[1]))
    # Each further point adds its rise in utility, times the chance of getting that far.
    rises = sliding_window_view(np.diff(utility), curves.shape[1] - 1)[gain]
    chances = np.full(len(legal), -np.inf)
    chances[legal] = utility[gain] + np.einsum("et,et->e", curves[row, 1:], rises)
    return chances


class _Turn(NamedTuple):
    """One turn of an endgame, with only the entries that some state of it can make."""

    entries: Values
    boxes: list[int]
    row: Values  # by entry and state: the row of the next state, or one past the last if illegal
    gain: Values
    most: Values  # by state: the most points that can still come

    def next_cases(self, states: Values, gained: Values, span: int) -> Values:
        """By entry and case: where it leads, in a flat table of next states by points gained."""
        cases: Values = (self.row * span + self.gain).take(states, axis=1) + gained
        return cases


def _exactly(graph: Graph, state: int, total: int, goal: Goal) -> Values:
    """For each entry, the chance with best play to the end.

    It is the solver's induction over *cases*: a state, and the points gained on the way to it.
    """
    turns = _turns(graph, state)
    span = int(turns[0].most[0]) + 1
    utility = goal.utility(total + np.arange(span))

    # Forward: the cases that can occur with the goal still in doubt.
    cases = [(np.array([0]), np.array([0]))]
    for this, following in pairwise(turns):
        states, gained = cases[-1]
        occurs = np.zeros((len(following.most) + 1) * span, dtype=bool)
        for batch in turn.batches(len(states)):
            occurs[this.next_cases(states[batch], gained[batch], span)] = True
        states, gained = np.nonzero(occurs.reshape(-1, span)[:-1])
        in_doubt = utility[gained + following.most[states]] - utility[gained] > _SETTLED
        cases.append((states[in_doubt], gained[in_doubt]))

    # Backward. A case that is settled, as all are at the end, is worth the utility of its total.
    later = np.empty(0)
    for this, (states, gained) in zip(turns[::-1], cases[::-1], strict=True):
        chances = np.tile(utility, (len(this.most) + 1, 1))
        chances[-1] = -np.inf
        for batch in turn.batches(len(states)):
            some = states[batch], gained[batch]
            worth = np.full((graph.entry_count, len(some[0])), -np.inf)
            worth[this.entries] = later.take(this.next_cases(*some, span))
            chances[some] = turn.play(graph.score(worth, this.boxes))
        later = chances
    return worth[:, 0]  # of the first turn, which has one case


def _turns(graph: Graph, state: int) -> list[_Turn]:
    """The turns to come, and one more for the finished game, with no entries."""
    turns: list[_Turn] = []
    following, most = np.empty(0, dtype=int), np.empty(0, dtype=int)
    for states, transitions in reversed(graph.endgame(state)):
        legal = transitions.after < graph.states.count
        entries = np.flatnonzero(legal.any(axis=1))
        row, gain = (
            following.searchsorted(transitions.after[entries]),
            (transitions.gain * legal)[entries],
        )
        following, most = states, (gain + np.append(most, 0)[row]).max(axis=0, initial=0)
        turns.insert(0, _Turn(entries, transitions.boxes, row, gain, most))
    return turns
