"""Exact best play for a goal, for a card with few open boxes.

The *utility* of a final total is the probability that it meets the goal.

Play for a goal depends on the total so far, which a state does not record. So the solver's method
is applied to *nodes*: a node is a state together with the points gained on top of the given card's
total. A node is *settled* if the rest of the game cannot change its utility, and those are skipped.

Within one turn, a state is known by its *row*: its index among the states that can occur then.
That is its row in the arrays of node values, which have the shape (states, points gained).
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fivedice.games.scorecard.card import Card
from fivedice.strategy.arrays import Indices, Points, Probabilities, chunks
from fivedice.strategy.induction.turn import turn_value
from fivedice.strategy.solver.graph import Graph

# A node counts as settled if the rest of the game can raise its utility by at most this much.
_NEGLIGIBLE = 1e-8


class _Nodes(NamedTuple):
    """Some nodes of one turn. Both arrays have the shape (nodes,)."""

    rows: Indices
    gained: Points

    def part(self, chunk: slice) -> "_Nodes":
        return _Nodes(self.rows[chunk], self.gained[chunk])


class _RemainingTurn(NamedTuple):
    """One remaining turn, with only the moves that are legal in some state of it."""

    moves: Indices  # (moves,): their numbers
    open_boxes: list[int]
    next_rows: Indices  # (moves, states): one past the next turn's last row if the move is illegal
    gain: Points  # (moves, states)
    most_to_come: Points  # (states,): the most points that the rest of the game can bring

    def next_nodes(self, nodes: _Nodes, width: int) -> Indices:
        """Where each move leads from each node. The shape is (moves, nodes).

        Each is an index into a flattened array of shape (next turn's rows + 1, width), which has
        a column for each number of points gained.
        """
        indices: Indices = (self.next_rows * width + self.gain).take(nodes.rows, axis=1)
        return indices + nodes.gained


def utility_after_each_move(
    card: Card, utility_of_totals: Callable[[Points], Probabilities], graph: Graph
) -> Probabilities:
    """The expected utility after each move of this turn, with best play for it from then on.

    The shape is (moves,), and an illegal move has minus infinity.
    """
    turns = _remaining_turns(graph, graph.states.of(card))
    width = int(turns[0].most_to_come[0]) + 1
    # Item n is the utility of finishing with n points more than the card has now.
    utility = utility_of_totals(card.total + np.arange(width))

    later_values = np.empty(0)
    for turn, nodes in zip(turns[::-1], _unsettled_nodes(turns, utility)[::-1], strict=True):
        # A settled node is worth the utility that it already has. The extra row is where illegal
        # moves lead.
        values = np.tile(utility, (len(turn.most_to_come) + 1, 1))
        values[-1] = -np.inf
        for chunk in chunks(len(nodes.rows)):
            part = nodes.part(chunk)
            move_values = np.full((graph.moves.count, len(part.rows)), -np.inf)
            move_values[turn.moves] = later_values.take(turn.next_nodes(part, width))
            written = graph.moves.written_values(move_values, turn.open_boxes)
            values[part.rows, part.gained] = turn_value(written)
        later_values = values
    # The loop ended on the current turn, whose only node is the card itself.
    return move_values[:, 0]


def _remaining_turns(graph: Graph, state: int) -> list[_RemainingTurn]:
    """The turns from this state on, and then one without moves for the finished game."""
    turns: list[_RemainingTurn] = []
    later_states = np.empty(0, dtype=int)
    most_to_come = np.empty(0, dtype=int)
    for states, transitions in reversed(graph.turns_from(np.array([state]))):
        is_legal = transitions.next_states < graph.states.count
        moves = np.flatnonzero(is_legal.any(axis=1))
        next_rows = later_states.searchsorted(transitions.next_states[moves])
        gain = (transitions.gain * is_legal)[moves]
        most_to_come = (gain + np.append(most_to_come, 0)[next_rows]).max(axis=0, initial=0)
        turns.insert(
            0, _RemainingTurn(moves, transitions.open_boxes, next_rows, gain, most_to_come)
        )
        later_states = states
    return turns


def _unsettled_nodes(turns: list[_RemainingTurn], utility: Probabilities) -> list[_Nodes]:
    """For each turn, the nodes that can occur and are not settled.

    The card's own node is included even if it is settled.
    """
    width = len(utility)
    by_turn = [_Nodes(np.array([0]), np.array([0]))]
    for turn, next_turn in pairwise(turns):
        nodes = by_turn[-1]
        occurs = np.zeros((len(next_turn.most_to_come) + 1) * width, dtype=bool)
        for chunk in chunks(len(nodes.rows)):
            occurs[turn.next_nodes(nodes.part(chunk), width)] = True
        rows, gained = np.nonzero(occurs.reshape(-1, width)[:-1])
        can_rise = utility[gained + next_turn.most_to_come[rows]] - utility[gained] > _NEGLIGIBLE
        by_turn.append(_Nodes(rows[can_rise], gained[can_rise]))
    return by_turn
