"""Runs gunicorn's master process until it is told to stop."""

import gc
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from fivedice import __version__
from fivedice.machine import raise_open_files
from fivedice.server.balance import ConnectionCounts
from fivedice.server.lifeline import Lifeline
from fivedice.server.listener import BACKLOG, StartupError, open_listener, url_of
from fivedice.server.worker import Worker
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.telemetry.shared_metrics import SharedMetrics
from fivedice.web.callers import Networks
from fivedice.web.routing import Routes
from fivedice.wording import counted

CONNECTIONS = 10_000
_OTHER_FILES = 64

SETTINGS = {
    "worker_class": Worker,
    "preload_app": True,  # workers start at once, and share the master's memory
    "graceful_timeout": 25,  # a request may take 10 s to arrive, and its reply 10 s to leave
    "control_socket_disable": True,  # it would be written to the home folder
    "on_reload": lambda arbiter: arbiter.kill_workers(signal.SIGHUP),  # "you are being replaced"
    "loglevel": "warning",
    "proc_name": "fivedice",
}


def serve(
    host: str, port: int, workers: int, load: Callable[[], Flask], trusted_proxies: Networks = ()
) -> None:
    """Serves the app that `load` returns, which is called once the port is open."""
    connections = _connections()
    listener = open_listener(host, port)
    _prepare_signals()
    _require_temp_folder()
    _run(listener, workers, connections, load(), trusted_proxies)


def _require_temp_folder() -> None:
    """gunicorn gives each worker a temp file, by which it shows that it is alive."""
    try:
        tempfile.TemporaryFile().close()
    except OSError:
        raise StartupError("Cannot write to a temp folder. Set TMPDIR to a writable one.") from None


def _run(
    listener: socket.socket, workers: int, connections: int, app: Flask, trusted_proxies: Networks
) -> None:
    url = url_of(listener)
    routes: Routes = app.extensions["fivedice.routes"]
    # Old and new workers overlap during a reload, and an operator may add more with SIGTTIN.
    slots = 2 * workers + 256
    metrics = SharedMetrics(routes.labels, slots)
    connection_counts = ConnectionCounts(slots)
    lifeline = Lifeline()

    def pre_fork(arbiter: Arbiter, worker: Worker) -> None:
        taken = {other.slot for other in arbiter.WORKERS.values() if isinstance(other, Worker)}
        worker.slot = next(slot for slot in count() if slot not in taken)
        metrics.use_slot(worker.slot)
        connection_counts.use_slot(worker.slot)
        worker.routes = routes
        worker.recorder = BatchedRecorder(metrics)
        worker.connection_counts = connection_counts
        worker.lifeline = lifeline
        worker.trusted_proxies = trusted_proxies

    def when_ready(_arbiter: Arbiter) -> None:
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)  # gunicorn would start a second master
        gc.freeze()  # or each worker's collector would walk, and so copy, all that is loaded
        with suppress(OSError):  # a full standard error is no reason not to serve
            print(
                f"fivedice {__version__} is serving on {url} with {counted(workers, 'worker')}\n"
                f"Play: {url}/play\n"
                f"Docs: {url}/docs",
                file=sys.stderr,
            )

    settings = SETTINGS | {
        "bind": f"fd://{listener.detach()}",
        "backlog": BACKLOG,
        "workers": workers,
        "worker_connections": connections,
        # gunicorn sets this while it makes a temp file, and does not restore ours if that fails.
        "umask": _umask(),
        "pre_fork": pre_fork,
        "when_ready": when_ready,
    }
    _Master(_Gunicorn(settings, app), lifeline).run()


def _umask() -> int:
    current = os.umask(0)
    os.umask(current)
    return current


def _connections() -> int:
    """How many connections a worker can hold, after raising the limit on open files."""
    # A connection may need a second file, for a large body or a docs file.
    files = raise_open_files(2 * CONNECTIONS + _OTHER_FILES)
    if files <= _OTHER_FILES:
        raise StartupError(
            f"The limit of {files} open files leaves none for connections. "
            "Raise the hard limit to 1,024 or more, as with ulimit -n."
        )
    return min(files - _OTHER_FILES, CONNECTIONS)


def _prepare_signals() -> None:
    # Until gunicorn sets its own handlers, these would kill us, where a stop must exit 0.
    # SystemExit would be lost if the signal came during a finalizer, as can happen in any import.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    # A new worker has the master's handlers for a moment, and would lose a signal to them.
    held = {signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM}
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, held),
        after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, held),
    )


class _Gunicorn(BaseApplication):
    def __init__(self, settings: dict[str, Any], app: Flask) -> None:
        self._settings = settings
        self._app = app
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._app


class _Master(Arbiter):
    def __init__(self, application: BaseApplication, lifeline: Lifeline) -> None:
        super().__init__(application)
        self._lifeline = lifeline

    def stop(self, graceful: bool = True) -> None:
        self._lifeline.let_go()
        super().stop(graceful)
