"""Faults, against real server processes on loopback."""

import os
import resource
import selectors
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from fivedice.machine import raise_open_files
from tests.servers import (
    chunked,
    listening,
    load,
    more,
    peak_bytes,
    post,
    read_reply,
    serving,
    wait_for,
)
from tests.support import BIN, problem
from tests.worst_bodies import WORST_BODIES

pytestmark = pytest.mark.slow


def pids(server):
    return {worker.pid for worker in server.workers()}


def counted_hands(server):
    """The count of scored hands, by the counter and by the histogram."""
    with server.client() as client:
        families = text_string_to_metric_families(client.get("/metrics").text)
    values = {(s.name, *sorted(s.labels.values())): s.value for f in families for s in f.samples}
    return (
        values["fivedice_requests_total", "/v1/hands", "200", "POST"],
        values["fivedice_request_duration_seconds_count", "/v1/hands"],
    )


def few_open_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def test_1000_stalled_connections_block_nobody_and_are_closed():
    assert raise_open_files(2048) == 2048
    stalls = [b"", post()[:10], post()[:30], post()[:-3], chunked("/v1/hands", b"{}")[:-7]]
    with (
        serving(preexec_fn=few_open_files) as server,
        selectors.DefaultSelector() as stalled,
        ExitStack() as stack,
    ):
        opened = time.monotonic()
        for number in range(1000):
            connection = stack.enter_context(server.connect())
            connection.sendall(stalls[number % len(stalls)])
            stalled.register(connection, selectors.EVENT_READ)
        dripping, idle = (stack.enter_context(server.connect()) for _ in range(2))
        dripping.sendall(post(body=b" " * 9999).rstrip(b" "))
        stalled.register(dripping, selectors.EVENT_READ)
        idle.sendall(post())
        assert read_reply(idle).status_code == 200
        assert not stalled.select(0), "closed before anyone else was answered"

        while stalled.get_map():
            assert time.monotonic() - opened < 15
            assert server.send(post()).status_code == 200
            with suppress(ConnectionError):
                dripping.sendall(b" ")
            for key, _ in stalled.select(0.2):
                with suppress(ConnectionResetError):
                    assert key.fileobj.recv(1) == b""
                stalled.unregister(key.fileobj)

        idle.sendall(post())  # waiting between requests is no stall
        assert read_reply(idle).status_code == 200
        # Lines are logged after the replies are sent.
        wait_for(lambda: sum(line["status"] == 408 for line in server.access_log()) == 401)
        assert "Traceback" not in server.stderr()


def test_a_client_that_never_reads_is_dropped():
    with serving() as server, server.connect() as connection:
        (worker,) = server.workers()
        connection.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n" * 50)
        wait_for(server.access_log)
        assert server.send(post()).status_code == 200
        wait_for(lambda: len(worker.net_connections("tcp")) == 1, 15)  # the listener alone


def test_sighup_under_load_fails_no_request_and_loses_no_count():
    with serving(workers=2) as server:
        with load(server) as outcomes:
            for _ in range(3):
                old = pids(server)
                server.process.send_signal(signal.SIGHUP)
                wait_for(lambda old=old: len(pids(server) - old) == len(pids(server)) == 2)
                more(outcomes)
        assert set(outcomes) == {"ok"}
        wait_for(lambda: counted_hands(server) == (len(outcomes),) * 2)  # after the reply is sent
        ids = [line["request_id"] for line in server.access_log() if line["route"] == "/v1/hands"]
        assert len(set(ids)) == len(ids) == len(outcomes)


def test_sigterm_answers_requests_in_flight_and_cleans_up():
    with serving(workers=2) as server, server.connect() as head, server.connect() as body:
        head.sendall(post()[:10])
        body.sendall(post()[:-3])
        with server.connect() as idle:
            idle.sendall(post())
            assert read_reply(idle).status_code == 200
            server.process.terminate()
            assert idle.recv(1) == b""
        wait_for(lambda: not listening(server.port))
        for connection, remainder in (head, post()[10:]), (body, post()[-3:]):
            connection.sendall(remainder)
            reply = read_reply(connection)
            assert (reply.json()["points"], reply.headers["Connection"]) == (25, "close")
        assert server.process.wait(20) == 0
        assert {file.name for file in server.folder.iterdir()} == {"stdout", "stderr"}


def test_sighup_spares_a_client_that_pauses_between_requests():
    with serving() as server, server.connect() as connection:
        connection.sendall(post())
        assert read_reply(connection).headers["Connection"] == "keep-alive"
        server.process.send_signal(signal.SIGHUP)
        time.sleep(2.5)
        connection.sendall(post())
        reply = read_reply(connection)
        assert (reply.status_code, reply.headers["Connection"]) == (200, "close")


def test_sigterm_answers_requests_that_are_still_in_the_listen_queue():
    with serving() as server, ExitStack() as stack:
        (worker,) = server.workers()
        assert server.send(post()).status_code == 200
        worker.suspend()
        queued = [stack.enter_context(server.connect()) for _ in range(500)]
        for connection in queued:
            connection.sendall(post())
        server.process.terminate()
        time.sleep(1)  # for the master to pass the signal on, and the worker's tick to fall due
        worker.resume()
        assert {read_reply(connection).status_code for connection in queued} == {200}
        assert server.process.wait(20) == 0


def handles_sigterm(process):
    caught = Path(f"/proc/{process.pid}/status").read_text().split("SigCgt:")[1].split()[0]
    return int(caught, 16) >> signal.SIGTERM - 1 & 1


def test_sigterm_while_starting_cleans_up(tmp_path):
    command = [BIN / "fivedice", "serve", "--port", "0"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env) as process:
        wait_for(lambda: handles_sigterm(process))
        process.terminate()
        assert process.wait(20) == 0
    assert list(tmp_path.iterdir()) == []


SIGTERM_IN_A_FINALIZER = """
import signal
from fivedice.server import master

class Garbage:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def load():
    Garbage()
    raise SystemExit("It went on starting.")

master.serve("127.0.0.1", 0, 1, load)
"""


def test_sigterm_while_starting_is_heeded_even_where_python_ignores_exceptions():
    command = [BIN / "python", "-c", SIGTERM_IN_A_FINALIZER]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_a_worker_heeds_sigterm_from_its_first_moment():
    with serving() as server:
        children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
        seen, deadline = set(), time.monotonic() + 20
        while len(seen) < 5:  # no sleep: the moment is brief
            assert time.monotonic() < deadline
            for pid in set(children.read_text().split()) - seen:
                os.kill(int(pid), signal.SIGTERM)
                seen.add(pid)


def reload(server):
    old = pids(server)
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: (new := pids(server)) and not new & old)


def test_the_service_outlives_the_temp_folder(tmp_path):
    with serving(env={"TMPDIR": str(tmp_path)}, umask=0o027) as server:
        assert server.send(post()).status_code == 200
        shutil.rmtree(tmp_path)
        reload(server)
        assert server.send(post()).status_code == 200
        assert counted_hands(server) == (2, 2)
        assert "Umask:\t0027" in Path(f"/proc/{server.process.pid}/status").read_text()


def test_200_reloads_leave_nothing_for_a_scrape_to_read():
    with serving() as server:
        for _ in range(200):
            assert server.send(post()).status_code == 200
            reload(server)
        assert counted_hands(server) == (200, 200)
        assert list(server.folder.glob("*/*")) == []
        shared = server.workers()[0].memory_maps()
        assert sum(m.rss for m in shared if m.path.startswith("/dev/zero")) < 2e6


def test_scoring_outlives_a_full_temp_disk(tmp_path):
    """The disk is a small one, mounted where only the server can see it."""
    mount = f'mount -t tmpfs -o size=256k none {tmp_path} && exec "$@"'
    program = "unshare", "--map-root-user", "--mount", "sh", "-c", mount, "-", BIN / "fivedice"
    with serving(program=program, env={"TMPDIR": str(tmp_path)}) as server:
        with pytest.raises(OSError, match="No space left"):
            Path(f"/proc/{server.process.pid}/root{tmp_path}/junk").write_bytes(bytes(2**20))
        assert server.send(post()).status_code == 200
        reload(server)
        batch = b'{"hands":[]}'.ljust(2**20)
        assert server.send(post("/v1/hands/batch", batch)).status_code == 200
        assert server.send(post()).status_code == 200
        assert counted_hands(server) == (2, 2)


def test_ctrl_c_stops_quietly():
    with serving(workers=2) as server, server.connect() as idle:
        idle.sendall(post())
        assert read_reply(idle).status_code == 200
        for process in *server.workers(), server.process:  # a terminal signals them all
            process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
        assert "Traceback" not in server.stderr()
        assert {file.name for file in server.folder.iterdir()} == {"stdout", "stderr"}


def test_a_killed_worker_is_replaced_and_only_its_connections_fail():
    def score(connection):
        connection.sendall(post())
        return read_reply(connection).status_code

    with serving(workers=2) as server, ExitStack() as stack:
        victim, other = server.workers()
        connections = {}
        for worker, paused in (victim, other), (other, victim):
            paused.suspend()
            wait_for(lambda paused=paused: paused.status() == psutil.STATUS_STOPPED)
            connections[worker] = stack.enter_context(server.connect())
            assert score(connections[worker]) == 200
            wait_for(lambda: counted_hands(server)[0] == len(connections))
            paused.resume()

        victim.kill()
        wait_for(lambda: len(pids(server) - {victim.pid}) == 2)
        with pytest.raises(ConnectionError):
            score(connections[victim])
        assert score(connections[other]) == 200
        wait_for(lambda: counted_hands(server) == (3, 3))  # a worker counts after it replies
        other.suspend()
        assert server.send(post()).status_code == 200  # from the replacement
        assert counted_hands(server) == (4, 4)


def test_workers_leave_when_the_master_is_killed():
    with serving(workers=2) as server:
        server.process.kill()
        wait_for(lambda: not listening(server.port))


@pytest.mark.parametrize("kind", WORST_BODIES)
def test_the_worst_bodies_are_refused_in_little_memory(kind):
    path, body, status, name = WORST_BODIES[kind]
    with serving() as server:
        (worker,) = server.workers()
        assert server.send(post()).status_code == 200
        memory = worker.memory_info().rss
        problem(server.send(post(path, body)), status, name)
        assert peak_bytes(worker) - memory < 50e6
