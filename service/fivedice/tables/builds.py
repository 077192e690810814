"""Gets a missing table built: by a builder that this process starts, or one already at work.

Each build is followed by a thread, so that nobody who asks for a table has to wait for a lock.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import fivedice
from fivedice.errors import TablesUnavailableError
from fivedice.tables import builder
from fivedice.tables.build_queue import (
    MAX_REQUEST_BUILDS,
    BuildQueue,
    Failure,
)
from fivedice.tables.errors import (
    FIRST_BACKOFF_SECONDS,
    BuildFailedError,
    BuildStoppedError,
    QueueFullError,
)
from fivedice.tables.estimate import build_bytes, in_megabytes
from fivedice.tables.files import Stamp
from fivedice.tables.limits import MAX_BUILD_BYTES
from fivedice.tables.reporting import Report
from fivedice.tables.table import Table
from fivedice.wording import shorten

_POLL_SECONDS = 0.05
# How many builders may finish without leaving a table, as when the cache keeps being deleted.
_ATTEMPTS = 3
# A service's builds yield to its requests. At 19, a build would all but stop on a busy machine.
_SERVICE_NICENESS = 10


class Build(Future[None]):
    """The outcome of one table's build. Its exception is a TablesUnavailableError."""

    def __init__(self, table: Table, background: bool, at_once: int) -> None:
        super().__init__()
        self.table = table
        self.background = background
        self.at_once = at_once
        self.progress: Callable[[], float] = lambda: 0  # returns the share that is done
        self.invalid_files: list[Stamp] | None = None  # the table's, when they last failed to load


class Builds:
    """The builds that one process is waiting for.

    A service's builds run at low priority, and back off after a failure. Anyone else is waiting
    at a keyboard or in a script, so theirs run at normal priority and are always tried.
    """

    def __init__(
        self, report: Report, for_service: bool, started_at: float, lifeline: int | None
    ) -> None:
        """Failures from before `started_at` are ignored, so a restart tries every table again."""
        self._report = report
        self._for_service = for_service
        self._lifeline = lifeline
        self._started_at = started_at
        self._pending: dict[str, tuple[Build, threading.Thread]] = {}
        self._lock = threading.Lock()
        self._reported_once: set[str] = set()

    def pending(self, table: Table) -> Build | None:
        build, thread = self._pending.get(table.name, (None, None))
        return build if thread and thread.is_alive() else None  # a fork leaves threads behind

    def start(self, table: Table, background: bool = False, at_once: int = 1) -> Build:
        """Returns at once, with the build that is pending already if there is one."""
        with self._lock:
            if build := self.pending(table):
                return build
            origins = [build.table.origin for build, _ in self._pending.values()]
            if table.origin == "request" and origins.count("request") >= MAX_REQUEST_BUILDS:
                raise QueueFullError(MAX_REQUEST_BUILDS)
            build = Build(table, background, at_once)
            thread = threading.Thread(target=self._follow, args=[build], daemon=True)
            thread.start()
            self._pending[table.name] = build, thread
            return build

    def _follow(self, build: Build) -> None:
        error: TablesUnavailableError | None = None
        try:
            self._see_through(build)
        except TablesUnavailableError as cause:
            error = cause
        except OSError as cause:
            error = self._cannot_build(build.table, cause)
        except Exception as cause:
            error = self._unexpected(build.table, cause)
        with self._lock:
            del self._pending[build.table.name]
        if error:
            build.set_exception(error)
        else:
            build.set_result(None)

    def _see_through(self, build: Build) -> None:
        """Returns once the table is valid."""
        table = build.table
        since = self._started_at if self._for_service else time.time()
        attempts = 0
        while not table.is_valid():
            folder = self._writable_folder(table)
            with BuildQueue(folder) as queue:
                joined = queue.join(table, build.background, since)
                if isinstance(joined, Failure):
                    raise self._failed(table, joined)
                ticket, is_new = joined
                build.progress = partial(queue.read_progress, ticket.id)
                if not is_new:
                    while queue.is_pending(ticket.id):
                        time.sleep(_POLL_SECONDS)
                elif (attempts := attempts + 1) > _ATTEMPTS:
                    queue.leave(ticket.id, "its file keeps being deleted or overwritten")
                elif table.is_valid():  # another builder finished just before this one joined
                    queue.leave(ticket.id)
                else:
                    queue.leave(ticket.id, self._run_builder(build, folder, ticket.id))
        if attempts and self._for_service:
            self._report(logging.INFO, f"The {table} is ready.")

    def _run_builder(self, build: Build, folder: Path, ticket_id: str) -> str | None:
        """Runs a builder to its end. If it crashed, and so could not record that, says how."""
        table = build.table
        size = build_bytes(table.ruleset, table.kind)
        self._report(
            logging.WARNING if size > MAX_BUILD_BYTES else logging.INFO,
            f"Solving the {table}, which needs about {in_megabytes(size)} of memory...",
        )
        niceness = _SERVICE_NICENESS if self._for_service else 0
        order = builder.Order(table, folder, ticket_id, build.at_once, niceness, self._lifeline)
        try:
            ended = subprocess.run(
                [_python(), "-P", "-m", builder.__name__],  # -P: nothing from the working folder
                input=order.pickled(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": _import_path(), "OPENBLAS_NUM_THREADS": "1"},
                pass_fds=[] if self._lifeline is None else [self._lifeline],
            )
        except OSError as error:
            return f"its process could not be started ({error.strerror})"
        if ended.returncode in (builder.STOPPED, -signal.SIGINT):
            raise BuildStoppedError(f"The build of the {table} was stopped. Ask again.")
        return _crash(ended) if ended.returncode else None

    def _writable_folder(self, table: Table) -> Path:
        folder = table.cache.writable_folder()
        if folder != table.cache.folder:
            self._report_once(
                logging.WARNING,
                f"Cannot write to the cache folder {table.cache.folder}, so new tables go to "
                f"{folder}. To keep them, set FIVEDICE_CACHE_DIR to a writable folder.",
            )
        return folder

    def _failed(self, table: Table, failure: Failure) -> BuildFailedError:
        detail = f"The build of the {table} failed: {failure.reason}."
        error = BuildFailedError(detail, max(failure.retry_at - time.time(), 1))
        if self._for_service and not failure.reported:
            self._report(
                logging.ERROR, f"{detail} It is not tried again for {error.retry_after} s."
            )
        return error

    def _cannot_build(self, table: Table, cause: OSError) -> BuildFailedError:
        """The error for a build that could not even be queued."""
        reason = f"the cache cannot be written ({cause.strerror})"
        if self._for_service:
            self._report_once(logging.ERROR, f"No table can be built: {reason}.")
        detail = f"The build of the {table} failed: {reason}."
        return BuildFailedError(detail, FIRST_BACKOFF_SECONDS)

    def _unexpected(self, table: Table, cause: Exception) -> BuildFailedError:
        """The error for a bug, which is logged because nobody may be waiting for the build."""
        reason = shorten(f"{type(cause).__name__}: {cause}", 200)
        error = BuildFailedError(
            f"The build of the {table} failed: {reason}.", FIRST_BACKOFF_SECONDS
        )
        error.__cause__ = cause
        if self._for_service:
            self._report(logging.ERROR, str(error))
        return error

    def _report_once(self, level: int, message: str) -> None:
        if message not in self._reported_once:
            self._reported_once.add(message)
            self._report(level, message)


def _crash(ended: subprocess.CompletedProcess[bytes]) -> str:
    """Says how a builder ended."""
    if ended.returncode < 0:
        number = -ended.returncode
        # The kernel ends a process that takes too much memory with this signal.
        hint = ", perhaps for lack of memory" if number == getattr(signal, "SIGKILL", 0) else ""
        return f"its process was killed by signal {number}{hint}"
    last_line = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return f"its process exited with status {ended.returncode} ({shorten(last_line, 200)})"


def _python() -> str:
    """This environment's interpreter. Under uWSGI or mod_wsgi, `sys.executable` is the server."""
    if Path(sys.executable or "").name.lower().startswith(("python", "pypy")):
        return sys.executable
    return str(Path(sys.exec_prefix, "bin", f"python3.{sys.version_info.minor}"))


def _import_path() -> str:
    """A PYTHONPATH on which a builder finds the same packages as this process."""
    package_root = str(Path(fivedice.__file__).parents[1])
    # The first entry is the script's folder or the working one, whose files could shadow modules.
    first, *others = sys.path
    folders = [entry for entry in others if Path(entry).is_absolute()]
    if package_root not in folders:
        folders.insert(0, package_root)
    return os.pathsep.join([*folders, first] if Path(first).is_absolute() else folders)
