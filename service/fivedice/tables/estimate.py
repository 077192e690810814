"""Estimates the memory that a table's build will need, from its ruleset's graph."""

from functools import lru_cache
from itertools import pairwise
from math import comb

from fivedice.games.scorecard.rules import HIGHEST_UPPER_TOTAL, Ruleset
from fivedice.strategy.coaching.survival import SURE
from fivedice.strategy.solver.graph import Graph
from fivedice.tables.table import Kind

# The interpreter and NumPy, whose size varies by some megabytes from one install to the next.
PROCESS_BYTES = 62_000_000
# The arrays for one batch of states.
_BYTES_PER_MOVE = 10_000
# For what the memory allocator holds on to between layers.
_SLACK = 1.05
# The solution and its copy for the file.
_SCORE_BYTES_PER_STATE = 16
# The solution, and the packed survival functions.
_FORECAST_BYTES_PER_STATE = 48
# The probability of five alike in a turn that is played for nothing else.
_FIVE_ALIKE = 0.046


@lru_cache(4)
def graph_of(ruleset: Ruleset) -> Graph:
    """A ruleset's graph, which its checks, its estimate and its loading all want in turn."""
    return Graph(ruleset)


def build_bytes(ruleset: Ruleset, kind: Kind) -> int:
    """The peak memory of a process that does nothing but this build. It errs on the high side."""
    graph = graph_of(ruleset)
    base = PROCESS_BYTES + _BYTES_PER_MOVE * graph.moves.count
    if kind == "score":
        return base + _SCORE_BYTES_PER_STATE * graph.states.count
    # Two layers of survival functions are held at a time, at two bytes a point. A function is as
    # long as the longest in the layer that follows it, plus three margins.
    margins = 3 * graph.max_gain
    layers = [
        2 * len(graph.states.layer(open_boxes)) * (_reach(graph.ruleset, open_boxes - 1) + margins)
        for open_boxes in range(len(ruleset.boxes) + 1)
    ]
    peak = max(map(sum, pairwise(layers)))
    return base + _FORECAST_BYTES_PER_STATE * graph.states.count + round(_SLACK * peak)


def in_megabytes(size: int) -> str:
    """A number of bytes for a message, rounded up to 10 MB."""
    return f"{-(-size // 10_000_000) * 10:,} MB"


def _reach(ruleset: Ruleset, turns: int) -> int:
    """The most points that this many turns can gain with a probability that is not stored as 0."""
    if turns <= 0:
        return 0
    best = sorted((max(box.possible_scores) for box in ruleset.boxes), reverse=True)
    extra_yahtzees = max(
        count for count in range(turns + 1) if comb(turns, count) * _FIVE_ALIKE**count >= 0.5 / SURE
    )
    bonuses = min(extra_yahtzees, ruleset.extra_yahtzee.most_bonuses or turns)
    upper_bonus = ruleset.upper_bonus.at(HIGHEST_UPPER_TOTAL)
    return sum(best[:turns]) + upper_bonus + bonuses * ruleset.extra_yahtzee.bonus
