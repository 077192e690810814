"""Metrics in memory that is shared before the fork, so that no disk can fail them.

Each living worker writes to a slot of its own, and so needs no lock. Its successor counts on from
where it stopped, and a scrape adds up the slots.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from http import HTTPMethod, HTTPStatus
from itertools import product

import numpy as np
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

from fivedice.telemetry.access_log import Entry
from fivedice.telemetry.recorder import BUCKETS, DURATION, REQUESTS

# A slot has a row for each route: the histogram's buckets, its sum, then a count for each outcome.
_SUM = len(BUCKETS) + 1
_OUTCOMES = list(product([*map(str, HTTPMethod), "OTHER"], [str(s.value) for s in HTTPStatus]))
_COLUMN = {outcome: column for column, outcome in enumerate(_OUTCOMES, _SUM + 1)}
_WIDTH = _SUM + 1 + len(_OUTCOMES)


class SharedMetrics:
    """The metrics of all the workers of `fivedice serve`."""

    def __init__(self, routes: Sequence[str], slots: int) -> None:
        self._routes = routes
        self._row = {route: number * _WIDTH for number, route in enumerate(routes)}
        cells = np.frombuffer(mmap.mmap(-1, 8 * (1 + slots * len(routes) * _WIDTH)))
        self._slots_used = cells[:1]  # a scrape leaves the rest untouched, and so unallocated
        self._slots = cells[1:].reshape(slots, len(routes), _WIDTH)
        self.use_slot(0)

    def use_slot(self, slot: int) -> None:
        """Chooses the slot of the process forked next. If slots run out, they are shared."""
        slot %= len(self._slots)
        self._slots_used[0] = max(self._slots_used[0], slot + 1)
        self._own = self._slots[slot].reshape(-1).data  # quicker than NumPy, one cell at a time

    def count(self, entries: Iterable[Entry]) -> None:
        own = self._own
        for _, method, route, status, seconds in entries:
            row = self._row[route]
            own[row + bisect_left(BUCKETS, seconds)] += 1
            own[row + _SUM] += seconds
            own[row + _COLUMN[method, status]] += 1

    def exposition(self) -> str:
        return generate_latest(self).decode()

    def collect(self) -> Iterator[Metric]:
        requests = CounterMetricFamily(*REQUESTS, labels=["route", "method", "status"])
        duration = HistogramMetricFamily(*DURATION, labels=["route"])
        rows = self._slots[: int(self._slots_used[0])].sum(axis=0)
        for route, row in zip(self._routes, rows, strict=True):
            counts = row[_SUM + 1 :]
            for outcome in np.flatnonzero(counts):
                requests.add_metric([route, *_OUTCOMES[outcome]], counts[outcome])
            if counts.any():
                buckets = zip([*map(str, BUCKETS), "+Inf"], row[:_SUM].cumsum(), strict=True)
                duration.add_metric([route], list(buckets), row[_SUM])
        yield from (requests, duration)
