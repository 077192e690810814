"""HTTP as a real server speaks it, on raw sockets."""

import json
import socket

import pytest

from tests.servers import HAND, chunked, post, read_reply
from tests.support import problem

CHUNKED = b"POST /v1/hands HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n"
BROKEN = {
    "request line": (b"HELLO\r\n\r\n", 400, "malformed-http"),
    "space in the URL": (b"GET /a b HTTP/1.1\r\n\r\n", 400, "malformed-http"),
    "version": (b"GET / HTTP/9.9\r\n\r\n", 400, "malformed-http"),
    "header": (post(headers="no colon\r\n"), 400, "malformed-http"),
    "two lengths": (post(headers="Content-Length: 1\r\n"), 400, "malformed-http"),
    "length and chunks": (post(headers="Transfer-Encoding: chunked\r\n"), 400, "malformed-http"),
    "unknown coding": (post(headers="Transfer-Encoding: zip\r\n"), 400, "malformed-http"),
    "expectation": (post(headers="Expect: sixes\r\n"), 400, "malformed-http"),
    "chunk size": (CHUNKED + b"zz\r\n{}\r\n0\r\n\r\n", 400, "malformed-http"),
    "chunk overrun": (CHUNKED + b"1\r\n{}\r\n0\r\n\r\n", 400, "malformed-http"),
    "trailer": (CHUNKED + b"2\r\n{}\r\n0\r\nno colon\r\n\r\n", 400, "malformed-http"),
    "long URL": (post("/" + "x" * 9000), 414, "too-large"),
    "long header": (post(headers=f"X-A: {'x' * 9000}\r\n"), 431, "too-large"),
    "huge header": (post(headers=f"X-A: {'x' * 2_000_000}\r\n"), 431, "too-large"),
    "many headers": (post(headers="X-A: 1\r\n" * 101), 431, "too-large"),
    "long body": (post(body=b" " * 20_000_000), 413, "too-large"),
    "promised body": (post(body=b" " * 70_000)[:200], 413, "too-large"),
    "long body in chunks": (chunked("/v1/hands", HAND, b" " * 2**16), 413, "too-large"),
}


def rest(connection):
    return b"".join(iter(lambda: connection.recv(65_536), b""))


@pytest.mark.parametrize("fault", BROKEN)
def test_broken_http_gets_a_logged_problem_and_the_connection_ends(server, fault):
    data, status, name = BROKEN[fault]
    with server.connect() as connection:
        connection.sendall(data)
        reply = read_reply(connection)
        assert rest(connection) == b""
    problem(reply, status, name)
    logged = {line["request_id"]: line["status"] for line in server.access_log()}
    assert logged[reply.headers["X-Request-Id"]] == status
    assert "Traceback" not in server.stderr()


@pytest.mark.parametrize("data", [post(body=HAND + b" ")[:-1], chunked("/v1/hands", HAND)[:-5]])
def test_a_body_that_breaks_off_is_not_scored(server, data):
    with server.connect() as connection:
        connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)
        problem(read_reply(connection), 400, "malformed-http")


def test_one_connection_serves_many_kinds_of_request(server):
    at_the_limit = chunked("/v1/hands", HAND[:7], HAND[7:], b" " * (2**16 - len(HAND)))
    upgrade = post(headers="Connection: Upgrade\r\nUpgrade: h2c\r\n")
    with server.connect() as connection:
        for data in (
            post(),
            at_the_limit,
            upgrade,
            post("/v1/%68ands"),
            post(headers="Host_: \xe9\r\n"),
        ):
            connection.sendall(data)
            assert read_reply(connection).json()["points"] == 25


def test_pipelined_requests_are_answered_in_order(server):
    head = b"HEAD /healthz HTTP/1.1\r\nHost: test\r\n\r\n"
    with server.connect() as connection:
        connection.sendall(post() + head + post("/v1/verdict", b"12345", "Connection: close\r\n"))
        _, first, second, third = rest(connection).split(b"HTTP/1.1 200 OK\r\n")
    assert b"Full house" in first
    assert second.endswith(b"\r\n\r\n")
    assert third.endswith(b"Large straight. 40 points\n")


def test_an_unread_body_is_never_taken_for_a_request(server):
    with server.connect() as connection:
        connection.sendall(post("/nowhere", body=post()))
        assert rest(connection).count(b"HTTP/1.1 ") == 1


def test_http_1_0_closes(server):
    with server.connect() as connection:
        connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        assert b'"status":"ok"' in rest(connection)


def test_continue_is_sent_only_for_a_body_that_is_wanted(server):
    expect = "Expect: 100-continue\r\n"
    with server.connect() as connection:
        connection.sendall(post(headers=expect).removesuffix(HAND))
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(HAND)
        assert read_reply(connection).status_code == 200
        connection.sendall(post(body=b" " * 70_000, headers=expect).rstrip(b" "))
        assert rest(connection).startswith(b"HTTP/1.1 413")


def test_replies_larger_than_the_socket_buffers_arrive_whole(server):
    body = json.dumps({"hands": [[1, 2, 3, 4, 6]] * 10_000}).encode()
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(post("/v1/hands/batch", body))
        assert len(read_reply(connection).json()["results"]) == 10_000
