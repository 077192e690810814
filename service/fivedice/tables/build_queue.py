"""The queue of builds, which every process that uses a cache folder shares.

It is one JSON file, read and written under a lock. Each pending build has a *ticket* in it, and
two lock files: one held by the process that asked for the build, and one by its builder. The
system releases a lock however its holder ends, so a ticket with neither lock held is abandoned.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from fivedice.tables.cache import QUEUE
from fivedice.tables.errors import QueueFullError, backoff_seconds
from fivedice.tables.table import Table

MAX_REQUEST_BUILDS = 8
# A waiting builder takes some memory, so even the catalogue's are limited.
MAX_CATALOGUE_BUILDS = 16

_MAX_FAILURES = 100
_ROLES = ("asker", "builder")


@dataclass
class Ticket:
    """One pending build."""

    id: str
    name: str  # the table's
    kind: str
    for_request: bool
    background: bool  # nobody was waiting for it when it joined
    started_at: float | None = None


@dataclass
class Failure:
    """The latest failure of one table's build."""

    reason: str
    count: int
    happened_at: float
    retry_at: float
    reported: bool = False


@dataclass
class _State:
    tickets: list[Ticket] = field(default_factory=list)  # oldest first
    failures: dict[str, Failure] = field(default_factory=dict)  # by table name, oldest first
    last_was_for_request: dict[str, bool] = field(default_factory=dict)  # by kind

    def find(self, ticket_id: str) -> Ticket | None:
        return next((ticket for ticket in self.tickets if ticket.id == ticket_id), None)

    def next_to_start(self, kind: str) -> Ticket:
        """Requests' builds alternate with the catalogue's, of which the awaited ones go first."""
        last = self.last_was_for_request.get(kind)
        waiting = [each for each in self.tickets if each.kind == kind and not each.started_at]
        return min(waiting, key=lambda ticket: (ticket.for_request == last, ticket.background))

    def add_failure(self, name: str, reason: str, happened_at: float) -> None:
        earlier = self.failures.pop(name, None)
        count = earlier.count + 1 if earlier else 1
        retry_at = time.time() + backoff_seconds(count)
        self.failures[name] = Failure(reason, count, happened_at, retry_at)
        self.failures = dict(list(self.failures.items())[-_MAX_FAILURES:])


class BuildQueue(ExitStack):
    """One thread's handle on a cache folder's queue. Closing it releases the locks that it holds.

    Any method may wait briefly for another process, and may raise OSError.
    """

    def __init__(self, cache_folder: Path) -> None:
        super().__init__()
        self._folder = cache_folder / QUEUE
        self._file = self._folder / "queue.json"

    def join(self, table: Table, background: bool, since: float) -> tuple[Ticket, bool] | Failure:
        """Returns the table's ticket, and whether it is new and so needs a builder.

        If a build failed after the time `since` and is backing off, returns that failure instead.
        """
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._state() as state:
            self._drop_abandoned(state, state.tickets)
            for ticket in state.tickets:
                if ticket.name == table.name:
                    return ticket, False
            failure = state.failures.get(table.name)
            if failure and failure.happened_at >= since and time.time() < failure.retry_at:
                state.failures[table.name] = replace(failure, reported=True)
                return failure
            for_request = table.origin == "request"
            limit = MAX_REQUEST_BUILDS if for_request else MAX_CATALOGUE_BUILDS
            if sum(ticket.for_request == for_request for ticket in state.tickets) >= limit:
                raise QueueFullError(limit)
            self._remove_leftover_files(state)
            ticket = Ticket(os.urandom(8).hex(), table.name, table.kind, for_request, background)
            self.enter_context(self._lock(ticket.id, "asker"))
            state.tickets.append(ticket)
            return ticket, True

    def attach_builder(self, ticket_id: str) -> None:
        """Keeps the ticket alive from now on, even if the process that asked for it ends."""
        with self.exclusive():
            self.enter_context(self._lock(ticket_id, "builder"))

    def is_pending(self, ticket_id: str) -> bool:
        with self._state() as state:
            self._drop_abandoned(state, [each for each in state.tickets if each.id == ticket_id])
            return state.find(ticket_id) is not None

    def try_to_start(self, ticket_id: str, at_once: int) -> bool | None:
        """Starts the build if it is next, and fewer than `at_once` of its kind are running.

        Returns None if the ticket is gone, as when the cache has been deleted.
        """
        with self._state() as state:
            if not (ticket := state.find(ticket_id)):
                return None
            running = [t for t in state.tickets if t.kind == ticket.kind and t.started_at]
            first = state.next_to_start(ticket.kind)
            in_the_way = running if len(running) >= at_once else [first]
            if in_the_way != [ticket]:
                self._drop_abandoned(state, in_the_way)
                return False
            ticket.started_at = time.time()
            state.last_was_for_request[ticket.kind] = ticket.for_request
            return True

    def leave(self, ticket_id: str, failure: str | None = None) -> None:
        """Removes a ticket if it is still there. `failure` says why its build failed, if it did."""
        if not self._file.exists():  # do not bring back a cache that was deleted
            return
        with self._state() as state:
            if ticket := state.find(ticket_id):
                state.tickets.remove(ticket)
                if failure:
                    state.add_failure(ticket.name, failure, time.time())
                else:
                    state.failures.pop(ticket.name, None)

    def write_progress(self, ticket_id: str, share: float) -> None:
        with suppress(OSError):
            (self._folder / f"{ticket_id}.progress").write_text(f"{share:.3f}")

    def read_progress(self, ticket_id: str) -> float:
        """The share of a build that is done, or 0 if that is not known at this instant."""
        with suppress(OSError, ValueError):
            return float((self._folder / f"{ticket_id}.progress").read_text())
        return 0

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keeps every other user of the queue waiting."""
        with FileLock(self._folder / "queue.lock").acquire(poll_interval=0.005):
            yield

    @contextmanager
    def _state(self) -> Iterator[_State]:
        """Yields the queue's state, and saves any change to it."""
        with self.exclusive():
            state = self._read()
            before = asdict(state)
            yield state
            if (after := asdict(state)) != before:
                partial = self._file.with_suffix(".partial")
                partial.write_text(json.dumps(after))
                partial.replace(self._file)

    def _read(self) -> _State:
        try:
            saved = json.loads(self._file.read_bytes())
            return _State(
                [Ticket(**ticket) for ticket in saved["tickets"]],
                {name: Failure(**failure) for name, failure in saved["failures"].items()},
                saved["last_was_for_request"],
            )
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return _State()  # whoever had a ticket will join again

    def _drop_abandoned(self, state: _State, tickets: list[Ticket]) -> None:
        for ticket in [each for each in tickets if not self._is_held(each.id)]:
            state.tickets.remove(ticket)
            if ticket.started_at:
                # It is dated from its start, so that a service started since then tries at once.
                state.add_failure(ticket.name, "its process was killed", ticket.started_at)

    def _is_held(self, ticket_id: str) -> bool:
        try:
            for role in _ROLES:
                with self._lock(ticket_id, role):
                    pass
        except Timeout:
            return True
        return False

    def _lock(self, ticket_id: str, role: str) -> FileLock:
        return FileLock(self._folder / f"{ticket_id}.{role}", timeout=0)

    def _remove_leftover_files(self, state: _State) -> None:
        in_use = {self._file.stem, *(ticket.id for ticket in state.tickets)}
        for path in self._folder.iterdir():
            if path.stem not in in_use:
                with suppress(OSError):
                    path.unlink()
