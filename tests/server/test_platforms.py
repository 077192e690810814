"""`fivedice serve` under Kubernetes, systemd, IPv6, a terminal and a burst of clients."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from fivedice.cli.serve import serve
from tests.servers import post, read_reply, running, serving, wait_for
from tests.support import BIN


def test_the_port_that_kubernetes_injects_is_ignored(monkeypatch, caplog):
    monkeypatch.setenv("FIVEDICE_PORT", "tcp://10.96.0.7:80")
    assert serve.make_context("serve", []).params["port"] == 8000
    assert caplog.text.count("Ignoring FIVEDICE_PORT=tcp://10.96.0.7:80") == 1


@pytest.mark.slow
def test_a_burst_of_connections_is_shared_between_idle_workers():
    def held(worker):
        return sum(bool(connection.raddr) for connection in worker.net_connections("tcp"))

    def both_have_answered():
        with ExitStack() as stack:
            for _ in range(8):
                stack.enter_context(server.connect())
            return all(map(held, workers))

    with serving(workers=2) as server:
        workers = server.workers()
        wait_for(both_have_answered)
        for _ in range(10):
            wait_for(lambda: not any(map(held, workers)))
            with ExitStack() as stack:
                connections = [stack.enter_context(server.connect()) for _ in range(32)]
                for connection in connections:
                    connection.sendall(post())
                assert {read_reply(connection).status_code for connection in connections} == {200}
                assert min(map(held, workers)) >= 8


@pytest.mark.slow
def test_the_ipv6_wildcard_also_takes_ipv4():
    with serving(host="::") as server:
        for server.host in "127.0.0.1", "::1":
            assert server.send(post()).json()["points"] == 25


def activated(passed, count=1):
    """The command and options that start the service as systemd does, with this socket."""
    script = f'exec 3<&0 </dev/null; LISTEN_PID=$$ LISTEN_FDS={count} exec "$@"'
    return ["sh", "-c", script, "-", BIN / "fivedice", "serve", "--workers", "1"], {"stdin": passed}


@pytest.mark.slow
def test_a_socket_from_systemd_is_served():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command, options = activated(listener)
        with running(command, **options) as server:
            assert server.port == listener.getsockname()[1]
            assert server.send(post()).json()["points"] == 25


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "listens", "count"),
    [(socket.AF_INET, True, 2), (socket.AF_INET, False, 1), (socket.AF_UNIX, True, 1)],
)
def test_any_other_socket_from_systemd_is_a_refusal_to_start(family, listens, count):
    with socket.socket(family) as passed:
        passed.bind(("127.0.0.1", 0) if family == socket.AF_INET else "")
        if listens:
            passed.listen()
        command, options = activated(passed, count)
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: With LISTEN_FDS, fivedice takes exactly one")


ENDLESS_BATCHES = """
import sys, time
from fivedice.api import one_turn
from fivedice.cli import main
one_turn.read_plain_batch = lambda *_: print("Started", file=sys.stderr) or time.sleep(600)
main()
"""


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_a_long_request():
    program = sys.executable, "-c", ENDLESS_BATCHES
    with serving(program=program) as server, server.connect() as connection:
        connection.sendall(post("/v1/hands/batch", b" " * 5000))
        wait_for(lambda: "Started" in server.stderr())
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(15) == 0  # gunicorn would kill the worker after 25 s
