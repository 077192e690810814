"""The curves of all states with five or more boxes open, packed so that each can be read alone.

The bytes are blocks, then an index, then the index's length. A block is a few neighbouring curves,
compressed with zlib. Each is its *knots*, every sixth point in 8 bits, as drops from one to the
next; then, for each point, how many steps it lies from the line between its knots. Most lie none.
The empty card has every point as a knot, in 32 bits.
"""

import zlib
from collections.abc import Callable

import numpy as np

from fivedice.errors import BaseError
from fivedice.strategy.solved import EXACT_BOXES
from fivedice.strategy.solver import Solution
from fivedice.strategy.survival import SURE, all_layers
from fivedice.strategy.turn import Values

_BLOCK = 32
_INDEX = np.dtype([(name, "<u4") for name in ("state", "count", "gap", "start", "size", "crc")])
_STEP = 0.009  # so no point is off by more than 0.45 percentage points
_GAP, _NO_GAP = 6, 1
_KNOT: dict[int, np.dtype[np.unsignedinteger]] = {_GAP: np.dtype("u1"), _NO_GAP: np.dtype("<u4")}


class DamagedBlockError(BaseError):
    """A block no longer matches its checksum."""


def pack(solution: Solution) -> bytes:
    blocks, index = bytearray(), []
    for open_boxes, layer in enumerate(all_layers(solution), 1):
        if open_boxes < EXACT_BOXES:
            continue
        gap = _NO_GAP if open_boxes == len(solution.graph.ruleset.boxes) else _GAP
        for first in range(0, len(layer.states), _BLOCK):
            some = slice(first, first + _BLOCK)
            block = _compress(layer.curves[some], gap)
            states = layer.states[some]
            index.append((states[0], len(states), gap, len(blocks), len(block), zlib.crc32(block)))
            blocks += block
    return bytes(blocks) + np.array(index, _INDEX).tobytes() + len(index).to_bytes(4, "little")


def _compress(curves: Values, gap: int) -> bytes:
    sure = np.iinfo(_KNOT[gap]).max
    # Rounding the knots, and not their drops, keeps the errors from adding up.
    knots = np.rint(curves[:, ::gap].clip(max=SURE) * np.float32(sure / SURE)).astype(_KNOT[gap])
    knots = knots[:, : np.count_nonzero(knots.any(axis=0)) + 1]
    drops, lines = knots[:, :-1] - knots[:, 1:], _lines(knots, gap, np.float32)
    steps = np.rint(
        (curves[:, : lines.shape[1]] * np.float32(1 / SURE) - lines) / np.float32(_STEP)
    )
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    # The two parts hold unlike numbers, so each gets a code of its own.
    first = packer.compress(drops.tobytes()) + packer.flush(zlib.Z_BLOCK)
    return first + packer.compress(steps.astype(np.int8).tobytes()) + packer.flush()


def _lines(knots: Values, gap: int, precision: type[np.floating] = np.float64) -> Values:
    """Every point before the last knot, by straight lines."""
    chances = knots / precision(np.iinfo(_KNOT[gap]).max)
    ends = np.stack([chances[:, :-1], chances[:, 1:]], axis=2)
    weights = np.array([range(gap, 0, -1), range(gap)], precision) / precision(gap)
    lines: Values = (ends.reshape(-1, 2) @ weights).reshape(len(knots), -1)
    return lines


class ForecastTable:
    def __init__(self, read: Callable[[int, int], bytes], size: int) -> None:
        """`read` takes a start and a size."""
        self._read = read
        index_size = int.from_bytes(read(size - 4, 4), "little") * _INDEX.itemsize
        self._index = np.frombuffer(read(size - 4 - index_size, index_size), _INDEX)
        self._first_states = self._index["state"].astype(int)

    def survival_functions(self, states: Values) -> Values:
        """A row for each state. Raises Damaged if the bytes have changed."""
        blocks = self._first_states.searchsorted(states, side="right") - 1
        parts = {
            block: self._unpack(block, states[blocks == block]) for block in set(blocks.tolist())
        }
        curves = np.zeros((len(states), max(part.shape[1] for part in parts.values())))
        for block, part in parts.items():
            curves[blocks == block, : part.shape[1]] = part
        # A step may overshoot, but a true curve starts at 1 and never rises.
        return np.minimum.accumulate(curves.clip(0, 1), axis=1)

    def _unpack(self, block: int, states: Values) -> Values:
        first, count, gap, start, size, crc = self._index[block].tolist()
        if zlib.crc32(packed := self._read(start, size)) != crc:
            raise DamagedBlockError
        data, knot = zlib.decompress(packed), _KNOT[gap]
        spans = len(data) // count // (knot.itemsize + gap)
        drops = np.frombuffer(data, knot, count * spans).reshape(count, -1)
        steps = np.frombuffer(data, np.int8, offset=drops.nbytes).reshape(count, -1)
        knots = np.zeros((len(states), spans + 1))
        knots[:, -2::-1] = drops[states - first, ::-1].cumsum(axis=1, dtype=knot)
        curves: Values = _lines(knots, gap) + steps[states - first] * _STEP
        return curves
