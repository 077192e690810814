"""Runs long requests one at a time on a second thread, so that short ones can pass them."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple
from wsgiref.types import WSGIApplication

from fivedice.api.deferral import Deferred
from fivedice.api.problems import BusyError
from fivedice.server.connection import Connection
from fivedice.server.request import Request
from fivedice.server.wsgi import WsgiReply, call_app
from fivedice.web.callers import caller_of

LONGEST_WAIT_SECONDS = 10

# A request with what came of it, which is None if the client has reset the connection.
Outcome = tuple[Connection, Request, WsgiReply | Deferred | None]


class _Job(NamedTuple):
    connection: Connection
    request: Request
    caller: bytes
    submitted: float


class BackgroundQueue:
    """Long requests, whose callers take turns. Only the loop's thread may call its methods."""

    def __init__(self, app: WSGIApplication, wake_loop: Callable[[], None]) -> None:
        self._app = app
        self._wake_loop = wake_loop
        self._executor = ThreadPoolExecutor(1)
        # Each caller's waiting requests, oldest first. The first caller has the next turn.
        self._waiting: dict[bytes, deque[_Job]] = {}
        self._running: tuple[_Job, Future[WsgiReply | Deferred]] | None = None

    def submit(self, connection: Connection, request: Request) -> None:
        caller = caller_of(request.environ)
        job = _Job(connection, request, caller, time.monotonic())
        self._waiting.setdefault(caller, deque()).append(job)
        self._wake_loop()

    def poll(self) -> Iterator[Outcome]:
        """Yields the request that has finished, if any, and starts the next one."""
        if self._running and self._running[1].done():
            job, future = self._running
            self._running = None
            if job.caller in self._waiting:  # it goes behind those who came during its turn
                self._waiting[job.caller] = self._waiting.pop(job.caller)
            yield job.connection, job.request, future.result()
        while self._waiting and not self._running:
            job = self._take(next(iter(self._waiting)))
            if job.connection.was_reset():
                yield job.connection, job.request, None
            else:
                future = self._executor.submit(call_app, self._app, job.request, "background")
                future.add_done_callback(lambda _: self._wake_loop())
                self._running = job, future

    def refuse_overdue(self) -> Iterator[tuple[Connection, Request]]:
        """Yields the requests that have waited too long, each refused."""
        latest = time.monotonic() - LONGEST_WAIT_SECONDS
        detail = f"This request waited {LONGEST_WAIT_SECONDS} s behind other long ones."
        for caller, jobs in list(self._waiting.items()):
            while jobs and jobs[0].submitted <= latest:
                job = self._take(caller)
                job.request.refuse(BusyError(f"{detail} Send it again later."))
                yield job.connection, job.request

    def _take(self, caller: bytes) -> _Job:
        job = self._waiting[caller].popleft()
        if not self._waiting[caller]:
            del self._waiting[caller]
        return job
