"""What this package needs from a solved ruleset, wherever its tables are kept."""

from typing import Protocol

from fivedice.strategy.arrays import Indices, SurvivalFunctions
from fivedice.strategy.solver.solver import Solution

# With this many boxes open or fewer, probabilities are computed exactly, with no forecast table.
EXACT_BOXES = 5


class TableSource(Protocol):
    """The two tables of one ruleset. Either method may raise TablesUnavailableError."""

    def solution(self) -> Solution:
        """The score table: the expected points still to come from each state."""

    def survival_functions(self, states: Indices) -> SurvivalFunctions:
        """Rows of the forecast table, for states with at least EXACT_BOXES boxes open.

        During a turn, a card with one box more than that looks up the states that its moves reach.
        The shape is (states, points). Column t is the probability of t or more further points.
        """
