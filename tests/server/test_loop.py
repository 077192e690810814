"""The loop, a round at a time in this process, so that order and clocks are ours to set."""

import json
import socket
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from flask import request

from fivedice.app import create_app
from fivedice.server import loop as loop_module
from fivedice.server import slow_lane
from fivedice.server.spool import Budget, Budgets
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.telemetry.shared_metrics import SharedMetrics
from tests.servers import chunked, post, read_reply
from tests.support import game, problem

REVIEW = post("/v1/scorecards/reviews", json.dumps(game("yacht", [])).encode())
BATCH = json.dumps({"hands": [[1, 2, 3, 4, 6]] * 2000}).encode()


class Table(ExitStack):
    """A loop, its clients, and a gate at which each review waits."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.app, self.answered, self.gate = create_app(), [], threading.Event()
        self.app.before_request(self._note)
        self.budgets, self.skew = Budgets(), 0
        clock = SimpleNamespace(monotonic=lambda: time.monotonic() + self.skew)
        monkeypatch.setattr(loop_module, "time", clock)
        monkeypatch.setattr(slow_lane, "time", clock)
        monkeypatch.setattr(loop_module, "Budgets", lambda: self.budgets)
        monkeypatch.setattr(loop_module, "TICK_SECONDS", 0.01)
        self.listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        routes = self.app.extensions["fivedice.routes"]
        recorder = BatchedRecorder(SharedMetrics(routes.labels, 1))
        self.loop = loop_module.Loop(self.listener, self.app, routes, recorder, capacity=100)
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

    def play(self, rounds=10):
        for _ in range(rounds):
            self.loop.play_round()
            self.loop.sweep(75)

    def reply(self, client):
        client.setblocking(False)
        for _ in range(2000):
            self.play(1)
            with suppress(BlockingIOError):
                client.recv(1, socket.MSG_PEEK)
                break
        self.play(3)
        client.settimeout(5)
        return read_reply(client)


@pytest.fixture
def table(monkeypatch):
    with Table(monkeypatch) as table:
        yield table


def test_a_busy_connection_cannot_starve_another(table):
    busy = table.connect(post(headers="Who: busy\r\n") * 100)
    table.play(3)
    other = table.connect(post(headers="Who: other\r\n"))
    assert table.reply(other).status_code == table.reply(busy).status_code == 200
    assert table.answered.index("other") < 8


def test_a_short_request_passes_long_ones(table):
    first, second = table.connect(REVIEW), table.connect(post("/v1/hands/batch", BATCH))
    table.play()
    assert table.reply(table.connect(post())).status_code == 200
    assert len(table.answered) == 1
    table.gate.set()
    assert table.reply(first).status_code == table.reply(second).status_code == 200


def test_a_long_request_waits_ten_seconds_for_its_turn(table):
    running = table.connect(REVIEW)
    table.play()
    waiting = table.connect(REVIEW)
    table.play()
    table.skew = 8
    table.play()
    assert table.answered == []
    table.skew = 10
    refusal = table.reply(waiting)
    problem(refusal, 503, "busy")
    assert refusal.headers["Retry-After"] == "5"
    table.gate.set()
    assert table.reply(running).status_code == 200
    waiting.sendall(REVIEW)
    assert table.reply(waiting).status_code == 200


def test_waiting_for_us_is_not_held_against_a_client(table):
    batch = chunked("/v1/hands/batch", b'{"hands":', b"[]}")
    client = table.connect(REVIEW + batch[:-9])
    table.play()
    table.loop.now += 60
    table.play()
    table.gate.set()
    assert table.reply(client).status_code == 200
    client.sendall(batch[-9:])
    assert table.reply(client).json() == {"results": []}


def test_nor_is_a_stall_of_the_whole_worker(table):
    client = table.connect(post()[:-3])
    table.play()
    table.skew = 60
    table.play()
    client.sendall(post()[-3:])
    assert table.reply(client).status_code == 200


def test_nor_the_time_that_we_take_to_read_what_it_has_sent(table):
    client = table.connect(chunked("/v1/hands/batch", BATCH, *[b" "] * 10_000))
    for _ in range(10):
        table.play(1)
        table.loop.now += 2
    table.gate.set()
    assert len(table.reply(client).json()["results"]) == 2000


def test_a_clients_own_delay_is(table, capsys):
    client = table.connect(post()[:-3])
    table.play()
    table.loop.now += 10
    table.play()
    assert client.recv(1) == b""
    assert json.loads(capsys.readouterr().out)["status"] == 408


def test_beyond_its_memory_it_uses_the_disk_and_gives_both_back(table):
    table.budgets.memory = Budget(20_000)
    assert len(table.reply(table.connect(post("/v1/hands/batch", BATCH))).json()["results"]) == 2000
    table.connect(post("/v1/hands/batch", BATCH, f"X-A: {'x' * 8000}\r\n" * 2)[:-1])
    table.play(20)
    assert table.budgets.disk.left < Budgets().disk.left
    assert table.budgets.headers.left < Budgets().headers.left
    table.loop.now += 11
    table.play()
    assert table.budgets == Budgets(memory=Budget(20_000))


@pytest.mark.parametrize("lack", ["folder", "disk", "headers"])
def test_without_room_only_large_requests_are_refused(table, monkeypatch, lack):
    table.budgets.memory = Budget(0)
    if lack == "folder":
        monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    else:
        setattr(table.budgets, lack, Budget(0))
    large = post("/v1/hands/batch", BATCH, f"X-A: {'x' * 8000}\r\n")
    problem(table.reply(table.connect(large)), 503, "busy")
    assert table.reply(table.connect(post())).status_code == 200


def test_an_exception_does_not_end_the_rounds(table, caplog):
    failures = iter([True, False])
    table.app.teardown_request(lambda _: next(failures) and 1 / 0)
    client = table.connect(post())
    problem(table.reply(client), 500, "internal-error")
    client.sendall(post())
    assert table.reply(client).status_code == 200
    assert "ZeroDivisionError" in caplog.text
