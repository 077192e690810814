"""Prometheus metrics. With PROMETHEUS_MULTIPROC_DIR set before import, all workers share them."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REGISTRY = CollectorRegistry()
_REQUESTS = Counter(
    "fivedice_requests", "Requests answered.", ["route", "method", "status"], registry=_REGISTRY
)
_DURATION = Histogram(
    "fivedice_request_duration_seconds",
    "Time from a request's last header to its reply being ready.",
    ["route"],
    buckets=(0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 10),
    registry=_REGISTRY,
)


def count(route: str, method: str, status: str, seconds: float) -> None:
    try:
        requests, duration = _series(route, method, status)
    except OSError:  # losing the shared folder must not fail requests
        return
    requests.inc()
    duration.observe(seconds)


def exposition() -> str:
    registry = _REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry).decode()


@cache
def _series(route: str, method: str, status: str) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(route, method, status), _DURATION.labels(route)
