"""wrk on one core, and one server on another."""

import http.client
import json
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from tests.benchmarks.report import interleaved, row
from tests.servers import free_port, running, serving
from tests.support import BIN, ROOT

SECONDS = 2
SERIALS = count(0, 1_000_000)
SERVER_CPU, WRK_CPU = sorted(os.sched_getaffinity(0))[:2]
PINNED = {"preexec_fn": partial(os.sched_setaffinity, 0, {SERVER_CPU}), "cwd": ROOT}


class Bench(ExitStack):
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

    def measure(self, server, path, bodies, connections=32):
        """A function that runs wrk once, after a warm-up."""
        file = self.folder / str(next(SERIALS))
        file.write_text("".join(json.dumps(b, separators=(",", ":")) + "\n" for b in bodies))
        measure = partial(wrk, server.url + path, file, connections)
        measure()
        return measure

    def compare(self, connections=32, **work):
        """Rounds of wrk results, for each (server, path, bodies)."""
        return interleaved(**{name: self.measure(*job, connections) for name, job in work.items()})

    def same_job(self, path, bodies, connections=32, **servers):
        """As `compare`, once every server is seen to give the same answer."""
        answers = []
        for server in servers.values():
            with server.client() as client:
                answers.append(client.post(path, json=bodies[-1]).raise_for_status().json())
        assert all(answer == answers[0] for answer in answers)
        return self.compare(connections, **{n: (s, path, bodies) for n, s in servers.items()})


def wrk(url, file, connections):
    script = Path(__file__).with_name("cycle.lua")
    arguments = file, str(next(SERIALS))
    output = subprocess.check_output(
        [
            "wrk",
            "-t1",
            f"-c{connections}",
            f"-d{SECONDS}s",
            "--timeout",
            "9s",
            "-s",
            script,
            url,
            "--",
            *arguments,
        ],
        preexec_fn=partial(os.sched_setaffinity, 0, {WRK_CPU}),
    )
    result = json.loads(output.splitlines()[-1])
    assert not result["failed"], output
    return result


def rates(work, rounds, scale=1):
    for name in rounds[0]:
        row(f"{work}: {name}", [r[name]["rate"] * scale for r in rounds], "/s")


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
