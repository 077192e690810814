"""Backward induction, from the full card to the empty one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fivedice.strategy import turn
from fivedice.strategy.graph import Graph, Transitions
from fivedice.strategy.turn import Values

# Raise this whenever a table's numbers, order or format change. Every table is then rebuilt.
VERSION = 3

Progress = Callable[[float], None]  # is told the share of the work done so far


class Solution(NamedTuple):
    graph: Graph
    to_come: Values  # by state: the expected points still to come, bonuses included

    def worth(self, transitions: Transitions) -> Values:
        """By entry and state: the expected points to come, this entry's included."""
        worth: Values = self.to_come.take(transitions.after)
        worth += transitions.gain
        return worth


def solve(graph: Graph, progress: Progress = lambda _: None) -> Solution:
    solution = Solution(graph, np.append(np.zeros(graph.states.count), -np.inf))
    for open_boxes in range(1, len(graph.ruleset.boxes) + 1):
        # The states of a layer lead only to the layer before, so they are solved side by side.
        layer = graph.states.layer(open_boxes)
        for batch in turn.batches(len(layer)):
            states = layer[batch]
            transitions = graph.transitions(states)
            solution.to_come[states] = turn.play(
                graph.score(solution.worth(transitions), transitions.boxes)
            )
            progress((states[-1] + 1) / graph.states.count)
    return solution
