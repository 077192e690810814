"""Runs the loop an iteration at a time in this process, so that a test sets order and clocks."""

import socket
import threading
import time
from contextlib import ExitStack, suppress
from types import SimpleNamespace

from flask import request

from fivedice.app import create_app
from fivedice.server import background
from fivedice.server import loop as loop_module
from fivedice.server.balance import ConnectionCounts
from fivedice.server.spool import Budgets
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.telemetry.shared_metrics import SharedMetrics
from tests.servers import read_reply


class Harness(ExitStack):
    """A loop, its clients, and a gate at which each review waits."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.app, self.answered, self.gate = create_app(), [], threading.Event()
        self.app.before_request(self._note)
        self.budgets, self.skew = Budgets(), 0
        clock = SimpleNamespace(monotonic=lambda: time.monotonic() + self.skew)
        monkeypatch.setattr(loop_module, "time", clock)
        monkeypatch.setattr(background, "time", clock)
        monkeypatch.setattr(loop_module, "Budgets", lambda: self.budgets)
        monkeypatch.setattr(loop_module, "TICK_SECONDS", 0.01)
        self.listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        routes = self.app.extensions["fivedice.routes"]
        recorder = BatchedRecorder(SharedMetrics(routes.labels, 1))
        self.loop = loop_module.Loop(
            self.listener, self.app, routes, recorder, ConnectionCounts(1), 100
        )
        self.callback(self.loop.close)
        self.callback(self.gate.set)

    def _note(self):
        if request.path.endswith("reviews") and "fivedice.server_problem" not in request.environ:
            assert self.gate.wait(20)
        self.answered.append(request.headers.get("Who"))

    def connect(self, data):
        client = self.enter_context(socket.create_connection(self.listener.getsockname(), 20))
        client.sendall(data)
        return client

    def run(self, iterations=10):
        for _ in range(iterations):
            self.loop.run_once()
            self.loop.check_deadlines(75)

    def reply(self, client):
        client.setblocking(False)
        for _ in range(2000):
            self.run(1)
            with suppress(BlockingIOError):
                client.recv(1, socket.MSG_PEEK)
                break
        self.run(3)
        client.settimeout(5)
        return read_reply(client)
