"""Logs and counts the requests that have been answered."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from fivedice.telemetry import access_log

# A server may offer a recorder of its own under this key of the environ.
RECORDER = "fivedice.recorder"

REQUESTS = "fivedice_requests", "Requests answered."
DURATION = (
    "fivedice_request_duration_seconds",
    "Time from a request's last header to its reply being ready.",
)
BUCKETS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 10.0)


class Metrics(Protocol):
    """Counts requests, and reports the counts in Prometheus' text format."""

    def count(self, entries: Iterable[access_log.Entry]) -> None: ...

    def exposition(self) -> str: ...


class Recorder:
    """Logs and counts each request at once."""

    def __init__(self, metrics: Metrics) -> None:
        self.metrics = metrics

    def record(self, entry: access_log.Entry, logged: bool = True) -> None:
        """Counts a request and, if it is to be `logged`, writes its line."""
        if logged:
            access_log.write([entry])
        self.metrics.count([entry])


class BatchedRecorder(Recorder):
    """Holds entries, from any thread, until `flush`: many cost little more to write than one."""

    def __init__(self, metrics: Metrics) -> None:
        super().__init__(metrics)
        self._held: deque[tuple[access_log.Entry, bool]] = deque()

    def record(self, entry: access_log.Entry, logged: bool = True) -> None:
        self._held.append((entry, logged))

    def flush(self) -> None:
        if held := [self._held.popleft() for _ in range(len(self._held))]:
            access_log.write([entry for entry, logged in held if logged])
            self.metrics.count([entry for entry, _ in held])
