"""A state's *curve* is, for each t, the chance of at least t more points.

Play is for the best expected score. A curve is the average of the curves that follow the
state, each shifted by the points gained on the way.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fivedice.strategy import turn
from fivedice.strategy.graph import Transitions
from fivedice.strategy.policy import entry_chances
from fivedice.strategy.solver import Solution
from fivedice.strategy.turn import Values

SURE = 65_535  # a chance of 1, in the 16 bits that whole layers are held in
# States at once, so that what is being worked on stays in the CPU's cache.
_BATCH = 128
_MIXED_AT_ONCE = 16


class Layer(NamedTuple):
    """Curves with a margin on each side, sure on the left and 0 on the right, for shifting."""

    states: Values  # ascending
    padded: Values
    lengths: Values  # from here on, a curve is 0
    margin: int

    @property
    def curves(self) -> Values:
        return self.padded[:, self.margin :]


def exact_survival(solution: Solution, state: int) -> Values:
    """Quick only for a few open boxes."""
    *turns, (ends, _) = solution.graph.endgame(state)
    layer = _finished(ends, np.float64(1), solution.graph.most_gain)
    for states, _ in reversed(turns):
        layer = _layer_before(layer, states, solution)
    return layer.curves[0, : layer.lengths[0]]


def exact_survival_functions(solution: Solution, states: Values) -> Values:
    """The curves of some ascending states of one layer. Quick only for a few open boxes."""
    *turns, (ends, _) = solution.graph.endgame(states)
    layer = _finished(ends, np.float64(1), solution.graph.most_gain)
    for earlier, _ in reversed(turns):
        layer = _layer_before(layer, earlier, solution)
    return layer.curves[:, : layer.lengths.max()]


def all_layers(solution: Solution) -> Iterator[Layer]:
    """With one box open, then two, and so on. Only two are held at a time."""
    graph = solution.graph
    layer = _finished(graph.states.layer(0), np.uint16(SURE), graph.most_gain)
    for open_boxes in range(1, len(graph.ruleset.boxes)):
        layer = _layer_before(layer, graph.states.layer(open_boxes), solution)
        yield layer
    # Every game is rated by the empty card's curve, so that one is not rounded.
    layer = layer._replace(padded=layer.padded.astype(float))
    yield _layer_before(layer, graph.states.layer(len(graph.ruleset.boxes)), solution)


def _finished(states: Values, sure: np.generic, most_gain: int) -> Layer:
    margin = max(most_gain, 8)  # so that every curve ends in enough zeros to be packed
    padded = np.zeros((len(states), 2 * margin + 1), sure.dtype)
    padded[:, : margin + 1] = sure
    return Layer(states, padded, np.ones(len(states), int), margin)


def _layer_before(later: Layer, states: Values, solution: Solution) -> Layer:
    margin, width = later.margin, int(later.lengths.max()) + later.margin
    padded = np.zeros((len(states), margin + width + margin), later.padded.dtype)
    padded[:, :margin] = later.padded[0, 0]
    layer = Layer(states, padded, np.zeros(len(states), int), margin)
    shifted = sliding_window_view(later.padded, width, axis=1)  # by state, shift and t
    is_whole = padded.dtype.kind == "u"
    for batch in turn.batches(len(states), _BATCH):
        transitions = solution.graph.transitions(states[batch])
        chance, after, gain, counts = _edges(entry_chances(solution, transitions), transitions)
        chance = chance.astype(np.float32 if is_whole else float)[:, np.newaxis]
        row, curves = later.states.searchsorted(after), layer.curves[batch]
        reach = (later.lengths[row] + gain).max(axis=1)
        for few in turn.batches(len(chance), _MIXED_AT_ONCE):
            edges, end = slice(counts[few].max()), reach[few].max()
            following = shifted[row[few, edges], margin - gain[few, edges], :end]
            mixed = (chance[few, :, edges] @ following.astype(chance.dtype, copy=False))[:, 0]
            curves[few, :end] = mixed + 0.5 if is_whole else mixed
        layer.lengths[batch] = (curves[:, : reach.max() + 1] == 0).argmax(axis=1)
    return layer


def _edges(chances: Values, transitions: Transitions) -> tuple[Values, Values, Values, Values]:
    """By state, the entries that can happen: chance, next state and gain; and how many there are.

    Shorter lists are filled up with entries of no chance.
    """
    happens = chances.T > 0
    counts = happens.sum(axis=1)
    is_edge = np.arange(counts.max()) < counts[:, np.newaxis]
    chance, gain = np.zeros(is_edge.shape), np.zeros(is_edge.shape, int)
    after = np.zeros_like(gain)
    for edges, values in (chance, chances), (after, transitions.after), (gain, transitions.gain):
        edges[is_edge] = values.T[happens]
    return chance, after, gain, counts
