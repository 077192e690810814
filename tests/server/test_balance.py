"""Two loops on one listener, run by hand so that one of them always wakes first."""

import copy
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from fivedice.server import balance
from fivedice.server import loop as loop_module
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.telemetry.shared_metrics import SharedMetrics


@pytest.fixture
def burst(client, monkeypatch):
    """Two loops with 32 clients in their listen queue, and the clock that they share."""
    clock = SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr(balance, "time", clock)
    monkeypatch.setattr(loop_module, "TICK_SECONDS", 0.001)
    app, counts, loops = client.application, balance.ConnectionCounts(2), []
    routes = app.extensions["fivedice.routes"]
    recorder = BatchedRecorder(SharedMetrics(routes.labels, 1))
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        for slot in range(2):
            counts.use_slot(slot)
            own = stack.enter_context(listener.dup())
            loops.append(loop_module.Loop(own, app, routes, recorder, copy.copy(counts), 100))
            stack.callback(loops[-1].close)
        for _ in range(32):
            stack.enter_context(socket.create_connection(listener.getsockname()))
        yield *loops, clock


def test_the_first_to_wake_leaves_the_other_its_share(burst):
    first, second, _ = burst
    for loop in [first, first, first, second, second] * 10:
        loop.run_once()
    assert len(first.connections) + len(second.connections) == 32
    assert min(len(first.connections), len(second.connections)) >= 14


def test_nothing_is_left_to_a_worker_that_has_gone_silent(burst):
    first, _, clock = burst
    clock.monotonic = lambda: 101
    first.run_once()
    assert len(first.connections) == 32
