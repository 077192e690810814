"""Binds the port, and runs gunicorn's master process until it is told to stop."""

import errno
import gc
import logging
import os
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from fivedice import __version__
from fivedice.server.resources import raise_open_files
from fivedice.wording import counted, quote

BACKLOG = 4096
CONNECTIONS = 10_000
_OTHER_FILES = 64

SETTINGS = {
    "worker_class": "fivedice.server.worker.Worker",
    "preload_app": True,  # workers start at once, and share the master's memory
    "graceful_timeout": 25,  # a request may take 10 s to arrive, and its reply 10 s to leave
    "limit_request_line": 8190,
    "http_parser": "python",  # the same refusals whether or not the optional C parser is there
    # No header changes how a request is read, so the parser need not check who sent it.
    "secure_scheme_headers": {},
    "forwarder_headers": "",
    "forwarded_allow_ips": "*",
    "control_socket_disable": True,  # it would be written to the home folder
    "on_reload": lambda arbiter: arbiter.kill_workers(signal.SIGHUP),  # "you are being replaced"
    "loglevel": "warning",
    "proc_name": "fivedice",
}


class CannotServe(Exception):
    """A fault in the settings or the surroundings, worded for whoever starts the service."""


def _load_app() -> WSGIApplication:
    # Only now: NumPy and the metrics read their environment when they are imported.
    from fivedice.app import create_app

    return create_app()


def serve(
    host: str, port: int, workers: int, load: Callable[[], WSGIApplication] = _load_app
) -> None:
    listener = _listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    _prepare_signals()
    try:
        folder = tempfile.mkdtemp(prefix="fivedice-")
    except OSError:
        raise CannotServe("Cannot write to a temp folder. Set TMPDIR to a writable one.") from None
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only ever idle
    logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")

    def when_ready(_arbiter: Any) -> None:
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)  # gunicorn would start a second master
        gc.freeze()  # or each worker's collector would walk, and so copy, all that is loaded
        print(
            f"fivedice {__version__} is serving on {url} with {counted(workers, 'worker')}\n"
            f"Docs: {url}/docs",
            file=sys.stderr,
        )

    settings = SETTINGS | {
        "bind": f"fd://{listener.detach()}",
        "backlog": BACKLOG,
        "workers": workers,
        "worker_connections": raise_open_files(CONNECTIONS + _OTHER_FILES) - _OTHER_FILES,
        "when_ready": when_ready,
    }
    master = os.getpid()
    try:
        _Gunicorn(settings, load).run()
    finally:
        if os.getpid() == master:  # workers leave through here too
            shutil.rmtree(folder, ignore_errors=True)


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


def _listen(host: str, port: int) -> socket.socket:
    """Binds before gunicorn can, which would retry for five seconds and not say what to do."""
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(addresses, key=lambda found: found[0] != socket.AF_INET)
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        cures: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use. Stop what is using it, or choose "
            "another with --port or FIVEDICE_PORT.",
            errno.EACCES: f"This user may not listen on port {port}. Choose one above 1023 "
            "with --port or FIVEDICE_PORT.",
        }
        otherwise = (
            f"Cannot listen on {quote(host)}. Set --host or FIVEDICE_HOST to an address of this "
            "machine, such as 127.0.0.1, or 0.0.0.0 for all."
        )
        raise CannotServe(cures.get(getattr(error, "errno", None), otherwise)) from None


class _Gunicorn(BaseApplication):
    def __init__(self, settings: dict[str, Any], load: Callable[[], WSGIApplication]) -> None:
        self._settings, self._load = settings, load
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._load()
