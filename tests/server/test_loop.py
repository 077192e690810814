"""The loop, an iteration at a time in this process, so that order and clocks are ours to set."""

import json
import socket
import struct
import tempfile
from ipaddress import ip_network

import pytest

from fivedice.server.spool import Budget, Budgets
from fivedice.web.callers import TRUSTED_PROXIES, caller_of
from tests.server.harness import PROXY, Harness
from tests.servers import chunked, post
from tests.support import game, problem


def review(headers=""):
    return post("/v1/scorecards/reviews", json.dumps(game("yacht", [])).encode(), headers)


REVIEW = review()
PLAY = {"ruleset": "yacht", "seed": "lucky", "players": [{"name": "bot"}, {"name": "win"}]}
ADVICE = {"ruleset": "yacht", "card": {}}
BATCH = json.dumps({"hands": [[1, 2, 3, 4, 6]] * 2000}).encode()


@pytest.fixture
def harness(monkeypatch):
    with Harness(monkeypatch) as harness:
        yield harness


def test_a_busy_connection_cannot_starve_another(harness):
    busy = harness.connect(post(headers="Who: busy\r\n") * 100)
    harness.run(3)
    other = harness.connect(post(headers="Who: other\r\n"))
    assert harness.reply(other).status_code == harness.reply(busy).status_code == 200
    assert harness.answered.index("other") < 8


def test_a_short_request_passes_long_ones(harness):
    first, second = harness.connect(REVIEW), harness.connect(post("/v1/hands/batch", BATCH))
    harness.run()
    assert harness.reply(harness.connect(post())).status_code == 200
    assert len(harness.answered) == 1
    harness.gate.set()
    assert harness.reply(first).status_code == harness.reply(second).status_code == 200


@pytest.mark.parametrize(
    ("route", "body", "is_long"),
    [
        ("play", PLAY | {"include": ["advice"], "goal": "points"}, False),
        ("play", PLAY | {"include": ["win"]}, True),
        ("play", PLAY | {"goal": "win"}, True),
        ("play", PLAY | {"players": [{"name": "North", "bot": "easy"}]}, True),
        ("advice", ADVICE, False),
        ("advice", ADVICE | {"target": 0}, True),
        ("advice", ADVICE | {"opponents": [{}]}, True),
        ("forecasts", {"ruleset": "yacht", "cards": [{}]}, True),
    ],
)
def test_only_costly_requests_leave_the_loop(harness, capsys, route, body, is_long):
    request = post(f"/v1/scorecards/{route}", json.dumps(body).encode("utf-16"))
    assert harness.reply(harness.connect(request)).status_code == 200
    assert harness.threads[-1] == ("background" if is_long else "loop")
    assert len(capsys.readouterr().out.splitlines()) == 1


@pytest.mark.parametrize(
    ("heavy", "light", "place"),
    [("127.0.0.1", "127.0.0.2", 1), (PROXY, PROXY, 1), ("127.0.0.1", "127.0.0.1", 16)],
    ids=["directly", "through a trusted proxy", "through another proxy"],
)
def test_callers_take_turns_at_long_requests(harness, heavy, light, place):
    for _ in range(16):
        harness.connect(review("X-Forwarded-For: 192.0.2.1\r\n"), heavy).close()
    while harness.threads.count("loop") < 16:
        harness.run(1)
    client = harness.connect(review("X-Forwarded-For: 192.0.2.2\r\nWho: light\r\n"), light)
    harness.run()
    harness.gate.set()
    assert harness.reply(client).status_code == 200
    assert harness.answered.index("light") == place


@pytest.mark.parametrize(
    ("peer", "forwarded", "same_as"),
    [
        ("10.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        ("::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "unknown", "10.0.0.1"),
        ("2001:db8::1", "192.0.2.1", "2001:db8::2"),
    ],
)
def test_who_a_caller_is(peer, forwarded, same_as):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}
    environ[TRUSTED_PROXIES] = [ip_network("10.0.0.0/8")]
    assert caller_of(environ) == caller_of({"REMOTE_ADDR": same_as})


def test_a_long_request_waits_ten_seconds_for_its_turn(harness):
    running = harness.connect(REVIEW)
    harness.run()
    waiting = harness.connect(REVIEW)
    harness.run()
    harness.skew = 8
    harness.run()
    assert harness.answered == []
    harness.skew = 10
    refusal = harness.reply(waiting)
    problem(refusal, 503, "busy")
    assert refusal.headers["Retry-After"] == "5"
    harness.gate.set()
    assert harness.reply(running).status_code == 200
    waiting.sendall(REVIEW)
    assert harness.reply(waiting).status_code == 200


def test_waiting_for_us_is_not_held_against_a_client(harness):
    batch = chunked("/v1/hands/batch", b'{"hands":', b"[]}")
    client = harness.connect(REVIEW + batch[:-9])
    harness.run()
    harness.loop.now += 60
    harness.run()
    harness.gate.set()
    assert harness.reply(client).status_code == 200
    client.sendall(batch[-9:])
    assert harness.reply(client).json() == {"results": []}


def test_nor_is_a_stall_of_the_whole_worker(harness):
    client = harness.connect(post()[:-3])
    harness.run()
    harness.skew = 60
    harness.run()
    client.sendall(post()[-3:])
    assert harness.reply(client).status_code == 200


def test_nor_the_time_that_we_take_to_read_what_it_has_sent(harness):
    client = harness.connect(chunked("/v1/hands/batch", BATCH, *[b" "] * 10_000))
    for _ in range(10):
        harness.run(1)
        harness.loop.now += 2
    harness.gate.set()
    assert len(harness.reply(client).json()["results"]) == 2000


def test_a_clients_own_delay_is(harness, capsys):
    client = harness.connect(post()[:-3])
    harness.run()
    harness.loop.now += 10
    harness.run()
    assert client.recv(1) == b""
    assert json.loads(capsys.readouterr().out)["status"] == 408


def test_beyond_its_memory_it_uses_the_disk_and_gives_both_back(harness):
    harness.budgets.memory = Budget(20_000)
    assert (
        len(harness.reply(harness.connect(post("/v1/hands/batch", BATCH))).json()["results"])
        == 2000
    )
    harness.connect(post("/v1/hands/batch", BATCH, f"X-A: {'x' * 8000}\r\n" * 2)[:-1])
    harness.run(20)
    assert harness.budgets.disk.left < Budgets().disk.left
    assert harness.budgets.headers.left < Budgets().headers.left
    harness.loop.now += 11
    harness.run()
    assert harness.budgets == Budgets(memory=Budget(20_000))


@pytest.mark.parametrize("lack", ["folder", "disk", "headers"])
def test_without_room_only_large_requests_are_refused(harness, monkeypatch, lack):
    harness.budgets.memory = Budget(0)
    if lack == "folder":
        monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    else:
        setattr(harness.budgets, lack, Budget(0))
    large = post("/v1/hands/batch", BATCH, f"X-A: {'x' * 8000}\r\n")
    problem(harness.reply(harness.connect(large)), 503, "busy")
    assert harness.reply(harness.connect(post())).status_code == 200


def test_an_exception_does_not_end_the_loop(harness, caplog):
    failures = iter([True, False])
    harness.app.teardown_request(lambda _: next(failures) and 1 / 0)
    client = harness.connect(post())
    problem(harness.reply(client), 500, "internal-error")
    client.sendall(post())
    assert harness.reply(client).status_code == 200
    assert "ZeroDivisionError" in caplog.text


def test_a_long_request_whose_client_has_reset_is_dropped(harness):
    running = harness.connect(REVIEW)
    harness.run()
    gone, half_closed = harness.connect(REVIEW), harness.connect(REVIEW)
    harness.run()
    gone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    gone.close()
    half_closed.shutdown(socket.SHUT_WR)
    harness.run()
    harness.gate.set()
    assert harness.reply(running).status_code == harness.reply(half_closed).status_code == 200
    assert len(harness.answered) == 2


@pytest.mark.parametrize("buffer_bytes", [2**14, 2**19])
def test_a_slow_reader_that_makes_progress_gets_the_whole_file(harness, buffer_bytes):
    harness.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, buffer_bytes)
    client = harness.enter_context(socket.socket())
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    client.connect(harness.listener.getsockname())
    client.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.0\r\n\r\n")
    harness.run(3)
    received = b""
    while block := client.recv(2**16):  # and then a pause of three seconds
        received += block
        harness.loop.now += 3
        harness.run(1)
    head, _, body = received.partition(b"\r\n\r\n")
    assert f"Content-Length: {len(body)}\r\n".encode() in head
    assert len(body) > 2**20
