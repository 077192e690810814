"""Playing for a goal: a target to reach, or opponents to beat.

A goal gives each final total a *utility*, which is the probability that this total meets it. The
utility never falls as the total rises. Best play for the goal has the highest expected utility.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fivedice.games.scorecard.card import Card
from fivedice.strategy.arrays import Points, Probabilities
from fivedice.strategy.coaching import endgame
from fivedice.strategy.coaching.advice import TurnEvaluator
from fivedice.strategy.coaching.forecast import forecast, is_estimated, win_shares
from fivedice.strategy.induction.turn import in_units
from fivedice.strategy.solver.table_source import TableSource


class Goal(NamedTuple):
    """Item t of `utilities` is the utility of a final total of t. Higher totals use the last."""

    utilities: Probabilities

    def utility(self, totals: Points | int) -> Probabilities:
        return self.utilities.take(totals, mode="clip")


def reaching(target: int) -> Goal:
    """The goal of a final total of `target` or more."""
    return Goal(np.append(np.zeros(target), 1))


def beating(opponents: Sequence[Card], tables: TableSource) -> Goal:
    """The goal of finishing ahead of opponents who are between turns, and who play for points."""
    return Goal(win_shares([forecast(opponent, tables) for opponent in opponents]))


def evaluator(card: Card, goal: Goal, tables: TableSource) -> TurnEvaluator:
    """An evaluator of an unfinished card's turn that ranks the choices for this goal."""
    solution = tables.solution()
    if is_estimated(card):
        probabilities = _estimate_after_each_move(card, goal, tables)
    else:
        probabilities = endgame.utility_after_each_move(card, goal.utility, solution.graph)
    return TurnEvaluator(card, solution, probabilities)


def probability(card: Card, goal: Goal, tables: TableSource) -> int:
    """The probability that a card between turns meets the goal, in units."""
    if card.finished:
        return int(in_units(goal.utility(card.total)))
    return evaluator(card, goal, tables).before_the_throw().probability


def _estimate_after_each_move(card: Card, goal: Goal, tables: TableSource) -> Probabilities:
    """The probability of meeting the goal after each move, if later turns are played for points.

    The shape is (moves,), and an illegal move has minus infinity.
    """
    graph = tables.solution().graph
    transitions = graph.transitions_of(card)
    is_legal = transitions.next_states[:, 0] < graph.states.count
    states, rows = np.unique(transitions.next_states[is_legal, 0], return_inverse=True)
    gain = transitions.gain[is_legal, 0]
    functions = tables.survival_functions(states)
    length = functions.shape[1]
    # Item n is the utility of finishing with n points more than the card has now.
    utility = goal.utility(card.total + np.arange(gain.max() + length))
    # For a move that gains g, the expected utility is utility[g] plus the sum over t >= 1 of
    # P(t or more further points) * (utility[g + t] - utility[g + t - 1]).
    rises = sliding_window_view(np.diff(utility), length - 1)[gain]
    probabilities = np.full(len(is_legal), -np.inf)
    probabilities[is_legal] = utility[gain] + np.einsum("mt,mt->m", functions[rows, 1:], rises)
    return probabilities
