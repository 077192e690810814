"""wrk on one core, and one server on another."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from tests.benchmarks.report import ROUNDS, interleaved, row
from tests.servers import free_port, running, serving
from tests.support import BIN, ROOT

# Many short rounds follow the machine's changes of speed better than a few long ones.
SECONDS = 1
WARM_UP_SECONDS = 1
SERIALS = count(0, 1_000_000)
SERVER_CPU, WRK_CPU = sorted(os.sched_getaffinity(0))[:2]
PINNED = {"preexec_fn": partial(os.sched_setaffinity, 0, {SERVER_CPU}), "cwd": ROOT}


class Bench(ExitStack):
    """Our service as `ours`, with one worker, and any peers, all on the same core."""

    def __enter__(self):
        super().__enter__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.ours = self.enter_context(serving(**PINNED))
        return self

    def peer(self, *arguments):
        port = free_port()
        command = [BIN / arguments[0], *(part.format(port=port) for part in arguments[1:])]
        return self.enter_context(running(command, port, **PINNED))

    def fastapi(self):
        app = "tests.benchmarks.peers:fastapi_app"
        return self.peer("uvicorn", "--factory", app, "--port", "{port}", "--no-access-log")

    def flask(self):
        app = "tests.benchmarks.peers:flask_app()"
        return self.peer("gunicorn", app, "--bind", "127.0.0.1:{port}", "--no-control-socket")

    def falcon(self):
        app = "--interface=wsgi", "--factory", "tests.benchmarks.peers:falcon_app"
        # On one core, more threads only slow it down.
        return self.peer("granian", *app, "--port={port}", "--blocking-threads=1", "--no-ws")

    def empty_route(self):
        script = "from tests.benchmarks.peers import serve_empty_routes as serve; serve()"
        return self.enter_context(running([sys.executable, "-c", script], **PINNED))

    def measure(self, server, path, bodies, connections=32):
        """A function that runs wrk once, after a warm-up."""
        file = self.folder / str(next(SERIALS))
        file.write_text("".join(json.dumps(b, separators=(",", ":")) + "\n" for b in bodies))
        measure = partial(wrk, server.url + path, file, connections)
        measure(seconds=WARM_UP_SECONDS)
        return measure

    def compare(self, connections=32, rounds=ROUNDS, **work):
        """Rounds of wrk results, for each (server, path, bodies)."""
        measures = {name: self.measure(*job, connections) for name, job in work.items()}
        return interleaved(rounds, **measures)


def check_same_answer(path, body, *servers):
    answers = []
    for server in servers:
        with server.client() as client:
            answers.append(client.post(path, json=body).raise_for_status().json())
    assert all(answer == answers[0] for answer in answers)


def wrk(url, file, connections, seconds=SECONDS):
    """Posts the lines of a file in turn, and returns the rate and the p50 and p99 latencies."""
    options = "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=9s"
    script = Path(__file__).with_name("cycle.lua")
    output = subprocess.check_output(
        ["wrk", *options, "-s", script, url, "--", file, str(next(SERIALS))],
        preexec_fn=partial(os.sched_setaffinity, 0, {WRK_CPU}),
    )
    result = json.loads(output.splitlines()[-1])
    assert not result["failed"], output
    return result


def cpu_seconds(process):
    """The CPU time of a process's threads, to the nanosecond. psutil counts in steps of 10 ms."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def rates(work, rounds):
    for name in rounds[0]:
        row(f"{work}: {name}", [r[name]["rate"] for r in rounds], "/s")


def ratio(work, rounds, name, other, **target):
    row(work, [r[name]["rate"] / r[other]["rate"] for r in rounds], **target)


class Caller(http.client.HTTPConnection):
    """One request at a time, for the time that each takes."""

    def __init__(self, server):
        super().__init__(server.host, server.port, timeout=30)

    def seconds(self, path, body, headers=None):
        data = json.dumps(body).encode()
        started = time.perf_counter()
        self.request("POST", path, data, headers or {})
        reply = self.getresponse()
        text = reply.read()
        assert reply.status == 200, text
        return time.perf_counter() - started
