"""The contents of a score table: each state's expected points to come, as little-endian doubles."""

import numpy as np

from fivedice.strategy.graph import Graph
from fivedice.strategy.solver import Solution

_DOUBLE = np.dtype("<f8")


def pack(solution: Solution) -> bytes:
    return solution.to_come.astype(_DOUBLE, copy=False).tobytes()


def unpack(graph: Graph, contents: bytes) -> Solution:
    return Solution(graph, np.frombuffer(contents, _DOUBLE))
