"""Real server processes on loopback, and ways to talk to them."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from tests.solved import CACHE
from tests.support import BIN

HAND = b'{"dice":[5,3,5,3,3]}'


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    folder: Path
    leader: subprocess.Popen  # of the server's process group
    host: str = "127.0.0.1"

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    def stderr(self):
        return (self.folder / "stderr").read_text()

    def access_log(self):
        return [json.loads(line) for line in (self.folder / "stdout").read_text().splitlines()]

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def client(self):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=20)

    def connect(self):
        return socket.create_connection((self.host, self.port), timeout=20)

    def send(self, data):
        """The reply to raw bytes."""
        with self.connect() as connection:
            connection.sendall(data)
            return read_reply(connection)

    def kill(self):
        """Kills the process group. Its number is ours only until its leader has been reaped."""
        if self.leader.returncode is None:
            os.killpg(self.leader.pid, signal.SIGKILL)
            self.leader.wait()
        self.process.wait()


@contextmanager
def running(command, port=None, env=None, stdin=subprocess.DEVNULL, **options):
    """Starts a server and waits for its port: the one given, or else the one that it prints."""
    # Tests reap the server when they like, so another process leads its group.
    with (
        tempfile.TemporaryDirectory() as name,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, process_group=0) as leader,
    ):
        folder = Path(name)
        own = {k: v for k, v in os.environ.items() if not k.startswith("FIVEDICE_")}
        with (folder / "stdout").open("w") as out, (folder / "stderr").open("w") as err:
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=out,
                stderr=err,
                env=own | {"TMPDIR": name, "FIVEDICE_CACHE_DIR": CACHE} | (env or {}),
                process_group=leader.pid,
                **options,
            )
        server = Server(process, port, folder, leader)

        def ready():
            assert process.poll() is None, server.stderr()
            if port:
                return listening(port) and port
            printed = re.search(r"serving on http://[^ ]+:(\d+) ", server.stderr())
            return printed and int(printed[1])

        try:
            server.port = wait_for(ready, 300)
            yield server
        finally:
            server.kill()


@contextmanager
def serving(*flags, workers=1, program=(BIN / "fivedice",), host="127.0.0.1", port=0, **options):
    address = "--host", host, "--port", str(port)
    with running(
        [*program, "serve", *address, "--workers", str(workers), *flags], **options
    ) as server:
        server.host = host
        wait_for(lambda: len(server.workers()) >= workers)
        yield server


def post(path="/v1/hands", body=HAND, headers=""):
    head = f"POST {path} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def chunked(path, *chunks):
    head = f"POST {path} HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n".encode()
    return head + b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in (*chunks, b""))


def read_reply(connection):
    with closing(http.client.HTTPResponse(connection)) as reply:
        reply.begin()
        return httpx.Response(reply.status, headers=reply.getheaders(), content=reply.read())


@contextmanager
def load(server, clients=8, seconds=60):
    """Keep-alive clients that never retry. Yields the growing list of their outcomes."""
    outcomes, stop, deadline = [], threading.Event(), time.monotonic() + seconds

    def client():
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as talk:
            while not stop.is_set() and time.monotonic() < deadline:
                try:
                    talk.request("POST", "/v1/hands", HAND)
                    reply = talk.getresponse()
                    outcomes.append("ok" if b"Full house" in reply.read() else reply.status)
                except (OSError, http.client.HTTPException) as error:
                    outcomes.append(repr(error))
                    talk.close()

    threads = [threading.Thread(target=client) for _ in range(clients)]
    for thread in threads:
        thread.start()
    try:
        more(outcomes)
        yield outcomes
        more(outcomes)
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def more(outcomes):
    target = len(outcomes) + 500
    wait_for(lambda: len(outcomes) >= target)


def peak_bytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024
