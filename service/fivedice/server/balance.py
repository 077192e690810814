"""Spreads new connections over the workers, which all accept from one listening socket.

Left alone, the first worker to wake accepts a whole burst, and keep-alive then ties those clients
to it. So each worker publishes how many connections it has, and leaves new ones to a worker that
has clearly fewer.
"""

import mmap
import time

import numpy as np

# A worker may have this many more connections than another and still accept.
_SLACK = 2
# An idle worker publishes four times a second. One that has been silent for longer than this is
# stalled, full, stopping or dead, and nothing is left to it.
_STALE_SECONDS = 0.5


class ConnectionCounts:
    """Each worker's number of connections, in memory that is shared before the fork."""

    def __init__(self, slots: int) -> None:
        cells = np.frombuffer(mmap.mmap(-1, 2 * slots * np.dtype(float).itemsize))
        self._counts, self._valid_until = cells.reshape(2, slots)
        self._slot = 0

    def use_slot(self, slot: int) -> None:
        """Chooses where the process that is forked next will publish."""
        self._slot = slot % len(self._counts)

    def publish(self, count: int) -> None:
        """Says that this worker is accepting connections, and has so many."""
        self._counts[self._slot] = count
        self._valid_until[self._slot] = time.monotonic() + _STALE_SECONDS

    def withdraw(self) -> None:
        """Says that this worker accepts no more connections."""
        self._valid_until[self._slot] = 0

    def another_has_fewer(self, count: int) -> bool:
        """Whether another worker that is accepting has clearly fewer connections than `count`."""
        if count <= _SLACK:
            return False
        fewer = (self._counts < count - _SLACK) & (self._valid_until > time.monotonic())
        fewer[self._slot] = False
        return bool(fewer.any())
