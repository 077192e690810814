"""Metrics on other WSGI servers. Their workers share them through PROMETHEUS_MULTIPROC_DIR."""

import os
from collections.abc import Iterable
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from fivedice.telemetry.access_log import Entry
from fivedice.telemetry.recorder import BUCKETS, DURATION, REQUESTS


class ClientMetrics:
    """Metrics kept by the Prometheus client library."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._requests = Counter(*REQUESTS, ["route", "method", "status"], registry=self._registry)
        self._duration = Histogram(*DURATION, ["route"], buckets=BUCKETS, registry=self._registry)

    def count(self, entries: Iterable[Entry]) -> None:
        with suppress(OSError):  # losing the shared folder must not fail requests
            for _, method, route, status, seconds in entries:
                self._requests.labels(route, method, status).inc()
                self._duration.labels(route).observe(seconds)

    def exposition(self) -> str:
        registry = self._registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry).decode()
