"""One child of the master, at low priority, that solves whichever tables are not sound."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from fivedice.tables.store import Stored, TableStore
from fivedice.wording import counted

_RETRY_SECONDS = 60  # for the same tables, if a child left them unsound

_log = logging.getLogger(__name__)


class Mender:
    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._child: int | None = None
        self._tried: Sequence[Stored[Any]] = ()
        self._retry_at = 0.0

    def tend(self, after_fork: Callable[[], None]) -> None:
        """Cheap unless a file has changed. `after_fork` closes what the child must not hold."""
        if self._is_running():
            return
        unsound, now = self._store.unsound(), time.monotonic()
        is_new = not set(unsound) <= set(self._tried)
        if unsound and (is_new or now >= self._retry_at):
            print(
                f"Solving {counted(len(unsound), 'table')} in the background. Only advice, reviews "
                "and forecasts that need one of them answer 503 until it is ready.",
                file=sys.stderr,
            )
            self._retry_at, master = now + _RETRY_SECONDS, os.getpid()
            try:
                self._child = os.fork()
            except OSError as error:
                _log.error("Cannot start a process to solve them. %s.", error.strerror)
            if self._child == 0:
                _be_the_child(unsound, master, after_fork)
        self._tried = unsound

    def stop(self) -> None:
        if self._child and self._is_running():
            os.kill(self._child, signal.SIGTERM)
            with suppress(ChildProcessError):
                os.waitpid(self._child, 0)

    def _is_running(self) -> bool:
        with suppress(ChildProcessError):  # gunicorn reaps any child
            if self._child and os.waitpid(self._child, os.WNOHANG)[0] == 0:
                return True
        self._child = None
        return False


def _be_the_child(
    unsound: Sequence[Stored[Any]], master: int, after_fork: Callable[[], None]
) -> NoReturn:
    try:
        os.nice(19)
        after_fork()
        for stop in signal.SIGTERM, signal.SIGINT, signal.SIGQUIT:
            signal.signal(stop, lambda *_: sys.exit())  # so that a half-written file is removed
        signal.pthread_sigmask(signal.SIG_SETMASK, ())  # the master held them back for the fork
        threading.Thread(target=_follow, args=[master], daemon=True).start()
        for stored in unsound:
            try:
                stored.mend()
            except Exception as error:
                _log.error("Could not make the %s: %s", stored.name, error)
            else:
                print(f"The {stored.name} is ready.", file=sys.stderr, flush=True)
    finally:
        os._exit(0)  # not back into the master's code


def _follow(master: int) -> None:
    while os.getppid() == master:
        time.sleep(0.25)
    os.kill(os.getpid(), signal.SIGTERM)
