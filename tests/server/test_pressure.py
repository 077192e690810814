"""Many slow or heavy clients at once, against a real worker."""

import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event

import pytest

from tests.servers import chunked, peak_bytes, post, read_reply, serving, wait_for
from tests.support import game, random_turns

pytestmark = pytest.mark.slow

BATCH = json.dumps({"hands": [[1, 2, 3, 4, 6]] * 10_000}).encode()
HEADERS = "".join(f"X-{number}: {'x' * 8100}\r\n" for number in range(97))
SCRIPT = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n"
HOGS = {
    "almost whole bodies": (300, post("/v1/hands/batch", b" " * 2**20)[:-1]),
    "almost whole headers": (300, post(headers=HEADERS)[:-30]),
    "long headers, then idle": (300, post(headers=HEADERS)),
    "unread files": (150, SCRIPT * 4),
    "unread batches": (300, post("/v1/hands/batch", BATCH)),
    "unread pipelines": (300, b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" * 500),
}


def narrow_connection(server):
    """One on which the kernel takes little of a reply off the worker's hands."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    connection.connect((server.host, server.port))
    return connection


@pytest.mark.parametrize("kind", HOGS)
def test_what_clients_hold_is_bounded_and_others_are_served(kind):
    clients, data = HOGS[kind]
    with serving() as server:
        (worker,), peaks = server.workers(), []
        for _ in range(3):
            with ExitStack() as stack:
                for _ in range(clients):
                    with suppress(ConnectionError):
                        stack.enter_context(narrow_connection(server)).sendall(data)
                assert server.send(post()).status_code == 200
                assert server.send(post("/v1/hands/batch", BATCH)).status_code == 200
            wait_for(lambda: worker.num_fds() < 40)
            peaks.append(peak_bytes(worker))
        assert peaks[-1] < 150e6
        assert peaks[-1] - peaks[0] < 15e6
        assert "Traceback" not in server.stderr()


def test_a_chunked_batch_is_answered_beside_16_clients_that_send_reviews():
    logs = [random_turns(random.Random(number), "yahtzee")[0] for number in range(16)]
    review = post("/v1/scorecards/reviews", json.dumps(game("yahtzee", *logs)).encode())
    padded, done = BATCH.ljust(2**20), Event()
    pieces = [padded[start : start + 1000] for start in range(0, len(padded), 1000)]

    def send_reviews(server):
        with server.connect() as connection:
            for _ in range(50):
                connection.sendall(review)
                assert read_reply(connection).status_code == 200
                if done.is_set():
                    break

    with serving() as server, ThreadPoolExecutor(16) as clients:
        reviewers = [clients.submit(send_reviews, server) for _ in range(16)]
        wait_for(server.access_log)
        reply = server.send(chunked("/v1/hands/batch", *pieces))
        done.set()
        assert len(reply.json()["results"]) == 10_000
        assert [reviewer.exception() for reviewer in reviewers] == [None] * 16
