"""The contents of a forecast table, packed so that one state can be unpacked without the rest.

It holds the survival function of every state with five or more boxes open. The bytes are blocks,
then an index, then the number of blocks. A block holds the functions of a few neighbouring states,
compressed with zlib. Every sixth point of a function is a *knot*, held in 8 bits as the drop from
the knot before. For each point there follows the number of steps by which it lies off the line
between its knots, which is mostly 0. For the empty card, every point is a knot of 32 bits.
"""

import zlib

import numpy as np

from fivedice.strategy.arrays import Indices, SurvivalFunctions
from fivedice.strategy.coaching.survival import SURE, all_layers
from fivedice.strategy.solver.solver import Progress, Solution
from fivedice.strategy.solver.table_source import EXACT_BOXES

_STATES_PER_BLOCK = 32
_COUNT_BYTES = 4
_INDEX = np.dtype([(name, "<u4") for name in ("state", "count", "gap", "start", "size")])
_STEP = 0.009  # so no point is off by more than 0.45 percentage points
# The distance from one knot to the next.
_GAP = 6
_NO_GAP = 1
_KNOT: dict[int, np.dtype[np.unsignedinteger]] = {_GAP: np.dtype("u1"), _NO_GAP: np.dtype("<u4")}


def pack(solution: Solution, progress: Progress = lambda _: None) -> bytes:
    """Works out every state's survival function, and returns the table's contents."""
    blocks = bytearray()
    index = []
    for open_boxes, layer in enumerate(all_layers(solution), 1):
        progress((layer.states[-1] + 1) / solution.graph.states.count)
        if open_boxes < EXACT_BOXES:
            continue
        gap = _NO_GAP if open_boxes == len(solution.graph.ruleset.boxes) else _GAP
        for first in range(0, len(layer.states), _STATES_PER_BLOCK):
            some = slice(first, first + _STATES_PER_BLOCK)
            block = _compress(layer.functions[some], gap)
            states = layer.states[some]
            index.append((states[0], len(states), gap, len(blocks), len(block)))
            blocks += block
    count = len(index).to_bytes(_COUNT_BYTES, "little")
    return b"".join([blocks, np.array(index, _INDEX).tobytes(), count])


def _compress(functions: SurvivalFunctions, gap: int) -> bytes:
    """One block, from survival functions with the shape (states, points)."""
    sure = np.iinfo(_KNOT[gap]).max
    # Rounding the knots, and not their drops, keeps the errors from adding up.
    knots = np.rint(functions[:, ::gap].clip(max=SURE) * np.float32(sure / SURE)).astype(_KNOT[gap])
    knots = knots[:, : np.count_nonzero(knots.any(axis=0)) + 1]
    drops = knots[:, :-1] - knots[:, 1:]
    lines = _lines(knots, gap, np.float32)
    steps = np.rint(
        (functions[:, : lines.shape[1]] * np.float32(1 / SURE) - lines) / np.float32(_STEP)
    )
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    # The two parts hold unlike numbers, so each gets a code of its own.
    first = packer.compress(drops.tobytes()) + packer.flush(zlib.Z_BLOCK)
    return first + packer.compress(steps.astype(np.int8).tobytes()) + packer.flush()


def _lines(
    knots: SurvivalFunctions, gap: int, precision: type[np.floating] = np.float64
) -> SurvivalFunctions:
    """Every point before the last knot, by straight lines."""
    probabilities = knots / precision(np.iinfo(_KNOT[gap]).max)
    ends = np.stack([probabilities[:, :-1], probabilities[:, 1:]], axis=2)
    weights = np.array([range(gap, 0, -1), range(gap)], precision) / precision(gap)
    lines: SurvivalFunctions = (ends.reshape(-1, 2) @ weights).reshape(len(knots), -1)
    return lines


class ForecastTable:
    """Unpacks survival functions from a forecast table's contents, as they are asked for."""

    def __init__(self, contents: memoryview) -> None:
        self._contents = contents
        count = int.from_bytes(contents[-_COUNT_BYTES:], "little")
        index = contents[-_COUNT_BYTES - count * _INDEX.itemsize : -_COUNT_BYTES]
        self._index = np.frombuffer(index, _INDEX)
        self._first_states = self._index["state"].astype(int)

    def survival_functions(self, states: Indices) -> SurvivalFunctions:
        """The shape is (states, points)."""
        blocks = self._first_states.searchsorted(states, side="right") - 1
        parts = {
            block: self._unpack(block, states[blocks == block]) for block in set(blocks.tolist())
        }
        functions = np.zeros((len(states), max(part.shape[1] for part in parts.values())))
        for block, part in parts.items():
            functions[blocks == block, : part.shape[1]] = part
        # A step may overshoot, but a true survival function starts at 1 and never rises.
        return np.minimum.accumulate(functions.clip(0, 1), axis=1)

    def _unpack(self, block: int, states: Indices) -> SurvivalFunctions:
        first, count, gap, start, size = self._index[block].tolist()
        data = zlib.decompress(self._contents[start : start + size])
        knot = _KNOT[gap]
        spans = len(data) // count // (knot.itemsize + gap)
        drops = np.frombuffer(data, knot, count * spans).reshape(count, -1)
        steps = np.frombuffer(data, np.int8, offset=drops.nbytes).reshape(count, -1)
        knots = np.zeros((len(states), spans + 1))
        knots[:, -2::-1] = drops[states - first, ::-1].cumsum(axis=1, dtype=knot)
        functions: SurvivalFunctions = _lines(knots, gap) + steps[states - first] * _STEP
        return functions
