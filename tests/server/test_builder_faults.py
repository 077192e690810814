"""What becomes of a build when the service, a worker, the builder or the log fails or stops."""

import json
import os
import signal
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.house_rules import save
from tests.server.builds import YACHT, ask, built, solving
from tests.servers import free_port, post, read_reply, running, serving, wait_for
from tests.support import BIN, problem
from tests.tables.helpers import occupied, small_file, tickets

pytestmark = pytest.mark.slow

PARKED = post("/v1/scorecards/advice", json.dumps(YACHT).encode())


def waiting_builder(server):
    """The only builder, once it has taken over its ticket."""
    (builder,) = wait_for(server.builders)
    wait_for(lambda: any(file.path.endswith(".builder") for file in builder.open_files()))
    return builder


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_builder_has_low_priority_and_ends_with_the_service(cache, ending):
    with occupied(cache), serving("--cache-dir", cache) as server, server.connect() as parked:
        parked.sendall(PARKED)
        builder = waiting_builder(server)
        assert builder.nice() > psutil.Process().nice()
        assert not builder.net_connections()
        server.process.send_signal(ending)
        if ending != signal.SIGINT:
            problem(read_reply(parked), 503, "tables-unavailable")
        assert server.process.wait(10) == (-9 if ending == signal.SIGKILL else 0)
        wait_for(lambda: has_ended(builder), 10)
        assert "Traceback" not in server.stderr()
        assert "ERROR" not in server.stderr()


def test_a_reload_fails_no_parked_request(cache):
    with occupied(cache) as release, serving("--cache-dir", cache) as server:
        with server.connect() as parked:
            parked.sendall(PARKED)
            waiting_builder(server)
            server.process.send_signal(signal.SIGHUP)
            time.sleep(2)
            assert server.send(post()).status_code == 200
            release()
            reply = read_reply(parked)
        assert (reply.json()["expected_total"], reply.headers["Connection"]) == (166.9551, "close")


def test_a_build_outlives_its_worker_and_its_death_is_still_logged(cache):
    with occupied(cache, "forecast") as release, serving("--cache-dir", cache) as server:
        with occupied(cache):
            waiting_builder(server)
            server.workers()[0].kill()
        assert ask(server, "advice", YACHT).status_code == 200
        assert solving(server).count(("score", "yacht")) == 1

        builder = waiting_builder(server)
        server.workers()[0].kill()
        time.sleep(0.5)
        release()
        wait_for(lambda: [ticket for ticket in tickets(cache) if ticket["started_at"]])
        builder.kill()
        wait_for(lambda: "for yacht failed: its process was killed" in server.stderr())


def test_a_killed_builder_is_logged_and_backs_off_while_the_others_go_on(cache, folder):
    flags = "--cache-dir", cache, "--rulesets", save(folder, ours=small_file())
    with occupied(cache) as release, serving(*flags, workers=2) as server:
        waiting_builder(server).kill()
        wait_for(lambda: "ERROR" in server.stderr())
        refusal = ask(server, "advice", YACHT)
        detail = problem(refusal, 503, "tables-unavailable")["detail"]
        assert "score table for yacht failed: its process was killed by signal 9" in detail
        assert 5 < int(refusal.headers["Retry-After"]) <= 15
        release()
        wait_for(lambda: len(built(cache)) == 4, 120)
        assert [name for _, name in solving(server)] == ["yacht", "ours", "ours", "yacht", "yacht"]
        assert server.stderr().count("ERROR") == 1
        assert ask(server, "advice", YACHT).status_code == 200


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
