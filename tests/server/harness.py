"""Runs the loop an iteration at a time in this process, so that a test sets order and clocks."""

import socket
import threading
import time
from contextlib import ExitStack, suppress
from ipaddress import ip_network
from types import SimpleNamespace

from flask import request

from fivedice.api.deferral import server_thread
from fivedice.app import create_app
from fivedice.server import background
from fivedice.server import loop as loop_module
from fivedice.server.balance import ConnectionCounts
from fivedice.server.spool import Budgets
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.telemetry.shared_metrics import SharedMetrics
from tests.servers import read_reply

PROXY = "127.0.0.9"


class Harness(ExitStack):
    """A loop, its clients, and a gate at which each review waits."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.app, self.answered, self.gate = create_app(), [], threading.Event()
        self.threads = []  # the thread of each run of a request
        self.app.before_request(self._note)
        self.app.after_request(self._note_reply)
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
            self.listener, self.app, routes, recorder, ConnectionCounts(1), 100, [ip_network(PROXY)]
        )
        self.callback(self.loop.close)
        self.callback(self.gate.set)

    def _note(self):
        if request.path.endswith("reviews") and server_thread.get() == "background":
            assert self.gate.wait(20)
        self.threads.append(server_thread.get())

    def _note_reply(self, reply):
        self.answered.append(request.headers.get("Who"))
        return reply

    def connect(self, data, source="127.0.0.1"):
        address = self.listener.getsockname()
        client = self.enter_context(socket.create_connection(address, 20, (source, 0)))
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
