"""A service's store, which builds on background threads and leaves the waiting to its caller."""

import logging
import math
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn

from fivedice.errors import TablesUnavailableError
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.tables import reporting
from fivedice.tables.folder import CacheFolder
from fivedice.tables.store import Compute, TableStore
from fivedice.tables.table import Kind, Table

if sys.platform != "win32":
    import fcntl

# The builds that may be waiting or running in one process. Each origin is counted apart, so that
# requests' rules leave room for the catalogue's. The spare ones are for callers that have no other.
MAX_BUILDS = 8
SPARE_BUILDS = 8
RETRY_SECONDS = 15
_POLL_SECONDS = 0.05


class TableMissingError(TablesUnavailableError):
    """A table has to be built. Nothing happens until `order` is called with a caller's key.

    That starts the build or joins it, and returns a future. Ask for the table again when the future
    is done, or cancel it to stop waiting. `order` may raise either of the next two errors.
    """

    def __init__(self, table: Table, order: Callable[[bytes], Future[None]]) -> None:
        super().__init__(f"The {table} is being built. Ask again in a few seconds.")
        self.table = table
        self.order = order


class BuildFailedError(TablesUnavailableError):
    """A build failed, and is not tried again for `retry_after` seconds."""

    def __init__(self, detail: str, retry_after: float) -> None:
        super().__init__(detail)
        self.retry_after = math.ceil(retry_after)


class TooManyBuildsError(TablesUnavailableError):
    """A build was not started, because too many are waiting or running."""


class WorkersLock:
    """A lock among the processes that are forked after it is made. It ends with its holder.

    It has no name, so no other program can hold it or leave it behind. Where the system has no
    such locks it is always free, since building two tables at once is better than building none.
    """

    def __init__(self) -> None:
        self._file = None
        if sys.platform != "win32":
            with suppress(OSError):
                self._file = tempfile.TemporaryFile()  # noqa: SIM115 - the next line closes it
                weakref.finalize(self, self._file.close)

    def try_acquire(self) -> bool:
        try:
            if self._file:
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError | PermissionError)  # these mean "held"
        return True

    def release(self) -> None:
        if self._file:
            with suppress(OSError):
                fcntl.lockf(self._file, fcntl.LOCK_UN)


@dataclass
class _Build:
    table: Table
    compute: Compute
    caller: bytes  # the first to ask for it
    ahead: int  # how many builds that caller had then
    is_running: bool = False
    waiters: list[Future[None]] = field(default_factory=list)


class BackgroundStore(TableStore):
    """All the workers that are forked from it together build one table of each kind at a time."""

    def __init__(self, catalogue: Catalogue, folder: CacheFolder, solve_requests: bool) -> None:
        super().__init__(catalogue, folder, solve_requests, reporting.log)
        self._workers_locks: dict[Kind, WorkersLock] = {
            "score": WorkersLock(),
            "forecast": WorkersLock(),
        }
        self._lock = threading.Lock()  # for the next two, which are by table name
        self._builds: dict[str, _Build] = {}  # oldest first
        self._failures: dict[str, tuple[str, float]] = {}  # why, and when to try again
        for tables in self.by_id.values():
            if tables.scores.origin == "built-in":
                self.load(tables.scores)  # the workers then share its memory

    def obtain(self, table: Table, compute: Compute) -> NoReturn:
        raise TableMissingError(table, partial(self._order, table, compute))

    def _order(self, table: Table, compute: Compute, caller: bytes) -> Future[None]:
        with self._lock:
            now = time.monotonic()
            self._failures = {name: f for name, f in self._failures.items() if f[1] > now}
            if table.name in self._failures:
                detail, retry_at = self._failures[table.name]
                raise BuildFailedError(detail, retry_at - now)
            build = self._builds.get(table.name) or self._start(table, compute, caller)
            ended: Future[None] = Future()
            build.waiters = [*(each for each in build.waiters if not each.cancelled()), ended]
        return ended

    def _start(self, table: Table, compute: Compute, caller: bytes) -> _Build:
        callers = [b.caller for b in self._builds.values() if b.table.origin == table.origin]
        if len(callers) >= MAX_BUILDS + (0 if caller in callers else SPARE_BUILDS):
            raise TooManyBuildsError(
                f"{len(callers)} tables are already waiting to be built. Ask again later."
            )
        build = _Build(table, compute, caller, ahead=callers.count(caller))
        threading.Thread(target=self._run, args=[build], daemon=True).start()
        self._builds[table.name] = build
        return build

    def _run(self, build: _Build) -> None:
        """Wakes the build's waiters when it ends. They ask again, and so learn how it went."""
        table = build.table
        try:
            self._build_in_turn(build)
        except TablesUnavailableError as error:
            self._fail(table, str(error))
        except Exception as error:
            self._fail(table, f"The build of the {table} failed: {error!r}.")
        finally:
            with self._lock:
                del self._builds[table.name]
            for waiter in build.waiters:
                if waiter.set_running_or_notify_cancel():
                    waiter.set_result(None)

    def _build_in_turn(self, build: _Build) -> None:
        """Gives up if, before its turn comes, its waiters leave or another process saves it."""
        table = build.table
        while not self._try_to_take_turn(build):
            time.sleep(_POLL_SECONDS)
            if all(waiter.cancelled() for waiter in build.waiters) or self.load(table):
                return
        try:
            if not self.load(table):
                self.build(table, build.compute)
                self._report(logging.INFO, f"The {table} is ready.")
        finally:
            self._workers_locks[table.kind].release()

    def _try_to_take_turn(self, build: _Build) -> bool:
        """Each caller's first build goes before anyone's second, and otherwise the oldest does."""
        kind = build.table.kind
        with self._lock:
            alike = [each for each in self._builds.values() if each.table.kind == kind]
            if min(alike, key=lambda each: (not each.is_running, each.ahead)) is build:
                build.is_running = self._workers_locks[kind].try_acquire()
        return build.is_running

    def _fail(self, table: Table, detail: str) -> None:
        with self._lock:
            self._failures[table.name] = detail, time.monotonic() + RETRY_SECONDS
        self._report(logging.ERROR, detail)
