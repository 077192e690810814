"""When `fivedice serve` builds a table, and what becomes of a build when something stops."""

import json
import os
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.house_rules import save
from tests.server.builds import YACHT, ask, solving
from tests.servers import free_port, post, read_reply, running, serving, wait_for
from tests.support import BIN, problem
from tests.tables.helpers import ADVICE, cached, own_rules, small_file

pytestmark = pytest.mark.slow

ADVISE_YACHT = post("/v1/scorecards/advice", json.dumps(YACHT).encode())
# The service, with a solver that says when it starts and ends, and waits while a file exists.
HELD = """
import os, time
from fivedice.cli import main
from fivedice.strategy.solver import solver

def held(*arguments, solve=solver.solve):
    os.write(2, b"<start>")
    while os.path.exists(os.environ["HOLD"]):
        time.sleep(0.01)
    solution = solve(*arguments)
    os.write(2, b"<end>")
    return solution

solver.solve = held
main()
"""


@contextmanager
def holding(cache, folder, workers=1):
    """A server that is building a table for a waiting client, and a way to let the build end."""
    hold = folder / "hold"
    hold.touch()
    options = {"program": (sys.executable, "-c", HELD), "env": {"HOLD": str(hold)}}
    with (
        serving("--cache-dir", cache, workers=workers, **options) as server,
        server.connect() as waiting,
    ):
        waiting.sendall(ADVISE_YACHT)
        wait_for(lambda: "<start>" in server.stderr())
        yield server, waiting, hold.unlink


def builder_and_other(server):
    """The two workers. The log names the one that is building."""
    pid = int(re.search(r"\[(\d+)\] \[INFO\] Solving", server.stderr())[1])
    return sorted(server.workers(), key=lambda worker: worker.pid != pid)


def send_to(worker, server, stack, data):
    """Connects until this worker takes the connection, and sends on that one."""
    while True:
        connection = stack.enter_context(server.connect())
        connection.sendall(post())
        read_reply(connection)
        if connection.getsockname() in [link.raddr for link in worker.net_connections("tcp")]:
            connection.sendall(data)
            return connection


def test_only_what_is_asked_for_is_built_and_a_restart_finds_it(folder):
    cache = folder / "cache"
    flags = "--cache-dir", cache, "--rulesets", save(folder, ours=small_file())
    for builds in [("score", "ours")], []:
        with serving(*flags, workers=2) as server, ThreadPoolExecutor(8) as pool:
            replies = pool.map(lambda _: ask(server, "advice", ADVICE), range(8))
            assert {reply.status_code for reply in replies} == {200}
            # With no thread but its loop, a worker has nothing that could build.
            wait_for(lambda: {worker.num_threads() for worker in server.workers()} == {1})
            assert solving(server) == builds
    assert len(cached(cache)) == 1


@pytest.mark.parametrize("writable", [True, False])
def test_workers_build_one_at_a_time_and_share_what_they_can_save(folder, writable):
    cache = folder / "cache" if writable else f"{os.devnull}/cache"
    with holding(cache, folder, workers=2) as (server, first, release), ExitStack() as stack:
        other = builder_and_other(server)[1]
        own = post("/v1/scorecards/advice", json.dumps(own_rules()).encode())
        later = [send_to(other, server, stack, data) for data in (own, ADVISE_YACHT)]
        wait_for(lambda: other.num_threads() == 3)
        release()
        assert {read_reply(each).status_code for each in (first, *later)} == {200}
        builds = 2 if writable else 3
        assert re.findall("<start>|<end>", server.stderr()) == ["<start>", "<end>"] * builds


def test_a_worker_killed_during_a_build_holds_up_no_other(cache, folder):
    with holding(cache, folder, workers=2) as (server, _, release), ExitStack() as stack:
        builder, other = builder_and_other(server)
        waiting = send_to(other, server, stack, ADVISE_YACHT)
        builder.kill()
        release()
        assert read_reply(waiting).json()["expected_total"] == 166.9551
        assert ask(server, "advice", YACHT).status_code == 200


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_build_does_not_hold_up_the_end_of_the_service(cache, folder, ending):
    with holding(cache, folder) as (server, waiting, _):
        (worker,) = server.workers()
        server.process.send_signal(ending)
        if ending != signal.SIGINT:
            problem(read_reply(waiting), 503, "tables-unavailable")
        assert server.process.wait(10) == (-9 if ending == signal.SIGKILL else 0)
        wait_for(lambda: has_ended(worker), 10)
        assert "Traceback" not in server.stderr()
        assert "ERROR" not in server.stderr()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_reload_fails_no_waiting_request(cache, folder):
    with holding(cache, folder) as (server, waiting, release):
        (old,) = server.workers()
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "LISTEN" not in [link.status for link in old.net_connections("tcp")])
        assert server.send(post()).status_code == 200
        release()
        reply = read_reply(waiting)
        assert (reply.json()["expected_total"], reply.headers["Connection"]) == (166.9551, "close")


def test_the_access_log_and_solving_can_be_turned_off():
    with serving("--no-access-log", env={"FIVEDICE_SOLVE_REQUESTS": "0"}) as server:
        problem(ask(server, "advice", own_rules()), 422, "rules-not-solved")
        with server.client() as client:
            wait_for(lambda: 'status="422"} 1.0' in client.get("/metrics").text)
        assert server.access_log() == []


@contextmanager
def full_pipe():
    read_end, write_end = os.pipe()
    with os.fdopen(read_end), os.fdopen(write_end, "w"):

        def fill():
            with open(f"/proc/self/fd/{write_end}", "wb", buffering=0) as own:  # noqa: PTH123
                os.set_blocking(own.fileno(), False)
                while own.write(b"."):
                    pass

        yield write_end, fill


@pytest.mark.parametrize("stderr", ["2>&-", "2>/dev/full", "2>&{pipe}"])
def test_tables_are_built_while_stderr_is_closed_or_full(cache, stderr):
    port = free_port()
    with full_pipe() as (pipe, fill):
        shell = "bash", "-c", f'exec "$@" {stderr.format(pipe=pipe)}', "-"
        command = [*shell, BIN / "fivedice", "serve", "--port", str(port), "--cache-dir", cache]
        with running(command, port, pass_fds=[pipe]) as server:
            assert server.send(post()).status_code == 200
            fill()
            assert ask(server, "forecasts", {"ruleset": "yacht", "cards": [{}]}).status_code == 200
            assert server.send(post()).status_code == 200
