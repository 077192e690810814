"""HTTP as a real server speaks it, on raw sockets."""

import json
import socket
import time

import pytest

from tests.servers import HAND, chunked, post, read_reply, wait_for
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
    "two hosts": (post(headers="Host: other\r\n"), 400, "malformed-http"),
    "chunks in HTTP/1.0": (
        chunked("/v1/hands", HAND).replace(b"1.1", b"1.0"),
        400,
        "malformed-http",
    ),
    "zipped chunks": (CHUNKED.replace(b"chunked", b"gzip, chunked"), 400, "malformed-http"),
    "no version": (b"GET /healthz\r\n\r\n", 400, "malformed-http"),
    "tunnel": (b"CONNECT test:80 HTTP/1.1\r\n\r\n", 400, "malformed-http"),
    "endless trailer": (CHUNKED + b"0\r\nX-A: " + b"x" * 100_000, 431, "too-large"),
    "many trailers": (CHUNKED + b"0\r\n" + b"X-A: 1\r\n" * 101 + b"\r\n", 431, "too-large"),
    "endless chunk size": (CHUNKED + b"1;" + b"x" * 100_000, 431, "too-large"),
    "long URL": (post("/" + "x" * 9000), 414, "too-large"),
    "long header": (post(headers=f"X-A: {'x' * 9000}\r\n"), 431, "too-large"),
    "huge header": (post(headers=f"X-A: {'x' * 2_000_000}\r\n"), 431, "too-large"),
    "many headers": (post(headers="X-A: 1\r\n" * 101), 431, "too-large"),
    "long body": (post(body=b" " * 20_000_000), 413, "too-large"),
    "promised body": (post(body=b" " * 70_000)[:200], 413, "too-large"),
    "long body in chunks": (chunked("/v1/hands", HAND, b" " * 2**16), 413, "too-large"),
}


NOT_THE_API = ("space in the URL", "version", "long URL")


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("HTTP/1.1", 400),
        ("HTTP/1.1\r\nHost: a b", 400),
        ("HTTP/1.1\r\nHost: a/b", 400),
        ("HTTP/1.1\r\nHost: user@a", 400),
        ("HTTP/1.0\r\nHost: a:port", 400),
        ("HTTP/1.0", 200),
        ("HTTP/1.1\r\nHost:", 200),
        ("HTTP/1.1\r\nHost: my_api.test:8000", 200),
        ("HTTP/1.1\r\nHost: [::1]:8000", 200),
    ],
)
def test_the_host_header(server, head, status):
    reply = server.send(f"GET /healthz {head}\r\n\r\n".encode())
    assert reply.status_code == status
    assert status == 200 or "Host header" in problem(reply, 400, "malformed-http")["detail"]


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
    assert reply.headers["Connection"] == "close"
    assert reply.headers.get("Access-Control-Allow-Origin") == "*" or fault in NOT_THE_API
    own_id = reply.headers["X-Request-Id"]
    logged = wait_for(
        lambda: [line for line in server.access_log() if line["request_id"] == own_id]
    )
    assert [line["status"] for line in logged] == [status]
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
            chunked("/v1/hands", HAND).replace(
                b"Host", b"Connection: Upgrade\r\nUpgrade: h2c\r\nHost"
            ),
            chunked("/v1/hands", HAND)[:-2] + b"Content-Type: text/xml\r\n\r\n",
            post(headers="Content_Type: text/xml\r\n"),
            post("http://test/v1/hands"),
            post("//v1/hands"),
            post(headers=f"X-A: {'x' * 8185}\r\n" * 98),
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


def test_a_request_may_arrive_a_byte_at_a_time(server):
    with server.connect() as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in post(headers="Connection: Upgrade\r\nUpgrade: h2c\r\n"):
            connection.send(bytes([byte]))
            time.sleep(0.001)
        assert read_reply(connection).json()["points"] == 25


def test_text_that_is_not_percent_encoded_is_read(server):
    reply = server.send(post("/v1/verdict?reroll1=\uff15", b"432551132456163"))
    assert reply.text.endswith("40 points\n")


@pytest.mark.parametrize("header", ["TE, close", "Close, TE", "keep-alive\r\nConnection: close"])
def test_close_is_heeded_among_other_options(server, header):
    with server.connect() as connection:
        connection.sendall(post(headers=f"Connection: {header}\r\n"))
        assert read_reply(connection).headers["Connection"] == "close"
        assert rest(connection) == b""


@pytest.mark.parametrize(
    "request_",
    ["/healthz HTTP/1.1\r\nno colon", f"/{'x' * 9000} HTTP/1.1", "/healthz HTTP/1.1\r\nExpect: x"],
    ids=["header", "long URL", "expectation"],
)
def test_a_refused_head_has_no_body(server, request_):
    with server.connect() as connection:
        connection.sendall(f"HEAD {request_}\r\n\r\n".encode())
        reply = rest(connection)
    assert reply.startswith(b"HTTP/1.1 4")
    assert reply.endswith(b"\r\n\r\n")


def test_every_reply_is_sent_after_a_half_close(server):
    script = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n"
    with server.connect() as connection:
        connection.sendall(script * 5 + post() * 200)
        connection.shutdown(socket.SHUT_WR)
        replies = rest(connection)
    assert replies.count(b"HTTP/1.1 200 OK\r\n") == 205
    assert replies.count(b'"name":"Full house"') == 200


def test_a_length_too_long_for_python_to_read(server):
    problem(
        server.send(post().replace(b"Length: ", b"Length: " + b"0" * 5000)), 400, "malformed-http"
    )
