"""Computes how the points still to come from a state are distributed, under play for points.

A state's *survival function* gives, for each t, the probability of t or more further points. It is
the weighted average of the functions of the states that can follow, each shifted to the right by
the points gained on the way there.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fivedice.strategy.arrays import Indices, Points, Probabilities, SurvivalFunctions, chunks
from fivedice.strategy.coaching.policy import move_probabilities
from fivedice.strategy.solver.graph import Transitions
from fivedice.strategy.solver.solver import Solution

# To save memory, `all_layers` holds probabilities as 16-bit integers, in which this stands for 1.
SURE = 65_535

# The smallest `Layer.margin`. `tables/forecast_format.py` stores every sixth item of a function, so
# at least six zeros must follow the function for the last stored item to be 0.
_SMALLEST_MARGIN = 8
# How many states are worked on at once, so that their arrays stay in the CPU's cache.
_POLICY_CHUNK_SIZE = 128
_AVERAGING_CHUNK_SIZE = 16


class Layer(NamedTuple):
    """The survival functions of states that have the same number of open boxes.

    Each row of `padded` is a function with `margin` ones before it (or SUREs, in integers) and at
    least as many zeros after it. A function that is shifted by up to `margin` points is then a
    slice of its row.
    """

    states: Indices  # (states,), ascending
    padded: SurvivalFunctions  # (states, margin + points)
    lengths: Indices  # (states,): the first t at which each function is 0
    margin: int

    @property
    def functions(self) -> SurvivalFunctions:
        """A view without the left margin. The shape is (states, points)."""
        return self.padded[:, self.margin :]


def exact_survival(solution: Solution, states: Indices) -> SurvivalFunctions:
    """The survival functions of some states of one layer, which are given in ascending order.

    They are floats, with the shape (states, points). This is quick only when few boxes are open.
    """
    *turns, (final_states, _) = solution.graph.turns_from(states)
    layer = _final_layer(final_states, np.float64(1), solution.graph.max_gain)
    for earlier_states, _ in reversed(turns):
        layer = _layer_before(layer, earlier_states, solution)
    return layer.functions[:, : layer.lengths.max()]


def all_layers(solution: Solution) -> Iterator[Layer]:
    """Yields the layer with one open box, then two, and so on, with probabilities times SURE.

    Only two layers are in memory at a time.
    """
    graph = solution.graph
    layer = _final_layer(graph.states.layer(0), np.uint16(SURE), graph.max_gain)
    for open_boxes in range(1, len(graph.ruleset.boxes)):
        layer = _layer_before(layer, graph.states.layer(open_boxes), solution)
        yield layer
    # The empty card's function tells how rare a final score is. The rarest scores are far less
    # likely than 1 / SURE, so this last layer is computed in floats.
    layer = layer._replace(padded=layer.padded.astype(float))
    yield _layer_before(layer, graph.states.layer(len(graph.ruleset.boxes)), solution)


def _final_layer(states: Indices, certainty: np.generic, max_gain: int) -> Layer:
    """The layer of full cards. `certainty` stands for 1, and sets the type of every layer."""
    margin = max(max_gain, _SMALLEST_MARGIN)
    padded = np.zeros((len(states), 2 * margin + 1), certainty.dtype)
    padded[:, : margin + 1] = certainty
    return Layer(states, padded, np.ones(len(states), int), margin)


class _Outcomes(NamedTuple):
    """The moves that can end a turn from each of some states.

    The first three arrays have the shape (states, outcomes). A state with fewer outcomes than
    the others is padded with outcomes of probability 0.
    """

    probabilities: Probabilities
    next_states: Indices
    gain: Points
    counts: Indices  # (states,): the number of outcomes, without the padding


def _layer_before(later: Layer, states: Indices, solution: Solution) -> Layer:
    """The layer of these states, given a layer with every state that can follow them."""
    margin = later.margin
    longest = int(later.lengths.max()) + margin
    padded = np.zeros((len(states), margin + longest + margin), later.padded.dtype)
    padded[:, :margin] = later.padded[0, 0]  # 1, or SURE
    layer = Layer(states, padded, np.zeros(len(states), int), margin)
    # `shifted[row, margin - gain]` is the function in that row, shifted right by `gain`.
    shifted = sliding_window_view(later.padded, longest, axis=1)
    is_integer = padded.dtype.kind == "u"
    precision = np.float32 if is_integer else np.float64

    for chunk in chunks(len(states), _POLICY_CHUNK_SIZE):
        outcomes = _outcomes(solution, solution.graph.transitions(states[chunk]))
        weights = outcomes.probabilities.astype(precision)[:, np.newaxis]
        rows = later.states.searchsorted(outcomes.next_states)
        length_bounds = (later.lengths[rows] + outcomes.gain).max(axis=1)
        functions = layer.functions[chunk]
        for part in chunks(len(functions), _AVERAGING_CHUNK_SIZE):
            used = slice(outcomes.counts[part].max())
            length = length_bounds[part].max()
            following = shifted[rows[part, used], margin - outcomes.gain[part, used], :length]
            # For each state: (1, outcomes) @ (outcomes, points).
            average = (weights[part, :, used] @ following.astype(precision, copy=False))[:, 0]
            functions[part, :length] = average + 0.5 if is_integer else average  # rounds to nearest
        layer.lengths[chunk] = (functions[:, : length_bounds.max() + 1] == 0).argmax(axis=1)
    return layer


def _outcomes(solution: Solution, transitions: Transitions) -> _Outcomes:
    """Drops the moves that play for points never makes, which are most of them."""
    probabilities = move_probabilities(solution, transitions)
    is_made = probabilities.T > 0
    counts = is_made.sum(axis=1)
    is_outcome = np.arange(counts.max()) < counts[:, np.newaxis]
    shape = is_outcome.shape
    outcomes = _Outcomes(np.zeros(shape), np.zeros(shape, int), np.zeros(shape, int), counts)
    outcomes.probabilities[is_outcome] = probabilities.T[is_made]
    outcomes.next_states[is_outcome] = transitions.next_states.T[is_made]
    outcomes.gain[is_outcome] = transitions.gain.T[is_made]
    return outcomes
