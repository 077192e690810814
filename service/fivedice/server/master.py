"""Runs gunicorn's master process until it is told to stop."""

import gc
import os
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from fivedice import __version__
from fivedice.machine import raise_open_files
from fivedice.server.balance import ConnectionCounts
from fivedice.server.listener import BACKLOG, StartupError, open_listener, url_of
from fivedice.server.mender import Mender
from fivedice.server.worker import Worker
from fivedice.telemetry.recorder import BatchedRecorder
from fivedice.telemetry.shared_metrics import SharedMetrics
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


def serve(host: str, port: int, workers: int, load: Callable[[Path], Flask]) -> None:
    """Serves the app that `load` returns. `load` is given a temp folder that lasts until exit."""
    connections = _connections()
    listener = open_listener(host, port)
    _prepare_signals()
    with _temp_folder() as folder:
        _run(listener, workers, connections, load(folder))


@contextmanager
def _temp_folder() -> Iterator[Path]:
    master = os.getpid()
    try:
        folder = tempfile.mkdtemp(prefix="fivedice-")
    except OSError:
        raise StartupError("Cannot write to a temp folder. Set TMPDIR to a writable one.") from None
    try:
        yield Path(folder)
    finally:
        if os.getpid() == master:  # workers leave through here too
            shutil.rmtree(folder, ignore_errors=True)


def _run(listener: socket.socket, workers: int, connections: int, app: Flask) -> None:
    url = url_of(listener)
    routes: Routes = app.extensions["fivedice.routes"]
    # Old and new workers overlap during a reload, and an operator may add more with SIGTTIN.
    slots = 2 * workers + 256
    metrics = SharedMetrics(routes.labels, slots)
    connection_counts = ConnectionCounts(slots)

    def pre_fork(arbiter: Arbiter, worker: Worker) -> None:
        taken = {other.slot for other in arbiter.WORKERS.values() if isinstance(other, Worker)}
        worker.slot = next(slot for slot in count() if slot not in taken)
        metrics.use_slot(worker.slot)
        connection_counts.use_slot(worker.slot)
        worker.routes = routes
        worker.recorder = BatchedRecorder(metrics)
        worker.connection_counts = connection_counts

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
    mender, master = Mender(app.extensions["fivedice.tables"]), os.getpid()
    try:
        _Master(_Gunicorn(settings, app), mender).run()
    finally:
        if os.getpid() == master:
            mender.stop()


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
    # Until gunicorn sets its own handlers, these would kill us and leave the temp folder behind.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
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
    def __init__(self, application: BaseApplication, mender: Mender) -> None:
        super().__init__(application)
        self._mender = mender

    def manage_workers(self) -> None:
        """gunicorn calls this once the port is open, and then every second."""
        super().manage_workers()
        self._mender.tend(after_fork=self._close_listeners)

    def _close_listeners(self) -> None:
        for listener in self.LISTENERS:
            listener.close()
