"""Requests that wait for a table, in a loop whose builds start when the test says so."""

import json
import socket
import struct
import time
from types import SimpleNamespace

import pytest

from fivedice.server import parking
from fivedice.strategy.solver import solver
from tests.server.harness import Harness
from tests.servers import post, read_reply, wait_for
from tests.support import problem
from tests.tables.helpers import own_rules

PATH = "/v1/scorecards/advice"
LATE = {"boxes": {"yacht": 0}}
SHORT = post(PATH, json.dumps(own_rules()).encode())
LONG = post(PATH, json.dumps(own_rules(card=LATE, target=50)).encode())
BUILT_IN = post(PATH, b'{"ruleset": "yacht", "card": {}}')
BATCH = post("/v1/hands/batch", json.dumps({"hands": [[1, 2, 3, 4, 6]] * 2000}).encode())


@pytest.fixture
def harness(monkeypatch, tmp_path, gate):
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", str(tmp_path))
    with Harness(monkeypatch) as harness:
        clock = SimpleNamespace(monotonic=lambda: time.monotonic() + harness.skew)
        monkeypatch.setattr(parking, "time", clock)
        yield harness
        harness.loop.parking.refuse_all()


def park(harness, *requests):
    """Sends each request, and runs the loop until the app has seen them all."""
    parked = harness.loop.parking._parked
    clients = [harness.connect(request) for request in requests]
    while len(parked) < len(requests):
        harness.run(1)
    return clients


def is_waiting(client):
    client.setblocking(False)
    try:
        client.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return True
    return False


def logged(capsys):
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    return [line["status"] for line in lines if line["route"] == PATH]


def test_parked_requests_hold_up_no_other_and_are_logged_and_counted_once(harness, gate, capsys):
    clients = park(harness, SHORT, LONG, LONG)
    for other in post(), BATCH:
        assert harness.reply(harness.connect(other)).status_code == 200
    assert all(map(is_waiting, clients))
    assert logged(capsys) == []
    gate.open()
    assert [harness.reply(client).status_code for client in clients] == [200] * 3
    assert logged(capsys) == [200] * 3
    metrics = harness.reply(harness.connect(b"GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n")).text
    counts = [line for line in metrics.splitlines() if "_total{" in line and PATH in line]
    assert counts == [f'fivedice_requests_total{{method="POST",route="{PATH}",status="200"}} 3.0']


def test_a_request_sent_behind_a_parked_one_is_answered_after_it(harness, gate):
    (client,) = park(harness, SHORT + post())
    assert is_waiting(client)
    gate.open()
    while len(harness.answered) < 2:
        harness.run(1)
    client.settimeout(5)
    replies = client.recv(100_000)
    assert 0 < replies.index(b"expected_total") < replies.index(b"Full house")


def test_each_waits_its_own_time(harness, gate, capsys):
    own, built_in = park(harness, LONG, BUILT_IN)
    for client, seconds in (own, 10), (built_in, 120):
        harness.skew = seconds - 3
        harness.run(3)
        assert is_waiting(client)
        harness.skew = seconds
        reply = harness.reply(client)
        assert "is being built" in problem(reply, 503, "tables-unavailable")["detail"]
        assert (reply.headers["Retry-After"], reply.headers["Connection"]) == ("5", "keep-alive")
    assert logged(capsys) == [503, 503]
    wait_for(lambda: not gate.waiting())  # nobody wants those builds now


def test_a_failed_build_ends_the_wait(harness, gate, monkeypatch):
    (client,) = park(harness, BUILT_IN)
    monkeypatch.setattr(solver, "solve", None)
    gate.open()
    assert (
        "failed: TypeError" in problem(harness.reply(client), 503, "tables-unavailable")["detail"]
    )


def test_a_client_that_aborts_is_dropped_and_one_that_half_closes_is_answered(
    harness, gate, capsys
):
    aborting, half_closing = park(harness, SHORT, SHORT)
    aborting.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    aborting.close()
    half_closing.shutdown(socket.SHUT_WR)
    harness.run()
    assert len(harness.loop.connections) == 1
    gate.open()
    assert harness.reply(half_closing).status_code == 200
    assert logged(capsys) == [503, 200]


def test_parked_requests_give_way_when_they_fill_the_worker(harness):
    clients = park(harness, *[SHORT] * 99)
    assert all(map(is_waiting, clients))
    last = harness.connect(SHORT)
    problem(harness.reply(clients[-1]), 503, "tables-unavailable")
    harness.reply(last)
    clients[0].settimeout(5)
    problem(read_reply(clients[0]), 503, "tables-unavailable")
