"""Solves a ruleset: finds the expected points still to come from every state, with best play.

It works backward from the full card, from which nothing is to come, to the empty one.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fivedice.strategy.arrays import Expectations, chunks
from fivedice.strategy.induction.turn import turn_value
from fivedice.strategy.solver.graph import Graph, Transitions

# Raise this whenever a table's numbers, order or format change. Every table is then rebuilt.
VERSION = 4

Progress = Callable[[float], None]  # called with the fraction of the work that is done


class Solution(NamedTuple):
    """A ruleset's graph, with the value of each of its states.

    `to_come` is its score table: the expected points still to come from each state, bonuses
    included. An extra last item, minus infinity, stands for where an illegal move leads.
    """

    graph: Graph
    to_come: Expectations

    def move_values(self, transitions: Transitions) -> Expectations:
        """What each move gains, plus the points to come after it. The shape is (moves, states)."""
        values: Expectations = self.to_come.take(transitions.next_states)
        values += transitions.gain
        return values


def solve(graph: Graph, progress: Progress = lambda _: None) -> Solution:
    """Computes a ruleset's score table, and calls `progress` after each chunk of states."""
    solution = Solution(graph, np.append(np.zeros(graph.states.count), -np.inf))
    for open_boxes in range(1, len(graph.ruleset.boxes) + 1):
        # Every move leads to the layer that was solved last, so a layer's states are independent.
        layer = graph.states.layer(open_boxes)
        for chunk in chunks(len(layer)):
            states = layer[chunk]
            transitions = graph.transitions(states)
            values = solution.move_values(transitions)
            written = graph.moves.written_values(values, transitions.open_boxes)
            solution.to_come[states] = turn_value(written)
            progress((states[-1] + 1) / graph.states.count)
    return solution
