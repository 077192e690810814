"""Runs long requests one at a time on a second thread, so that short ones can pass them."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple
from wsgiref.types import WSGIApplication

from fivedice.api.problem_types import BUSY
from fivedice.api.problems import ProblemError
from fivedice.server.connection import Connection
from fivedice.server.request import Request
from fivedice.server.wsgi import WsgiReply, call_app

LONGEST_WAIT_SECONDS = 10

# A request with its reply. The reply is None if the client has reset the connection.
Outcome = tuple[Connection, Request, WsgiReply | None]


class _Job(NamedTuple):
    connection: Connection
    request: Request
    submitted: float


class BackgroundQueue:
    """The queue of long requests. Only the loop's thread may call its methods."""

    def __init__(self, app: WSGIApplication, wake_loop: Callable[[], None]) -> None:
        self._app = app
        self._wake_loop = wake_loop
        self._executor = ThreadPoolExecutor(1)
        self._waiting: deque[_Job] = deque()
        self._running: tuple[_Job, Future[WsgiReply]] | None = None

    def submit(self, connection: Connection, request: Request) -> None:
        self._waiting.append(_Job(connection, request, time.monotonic()))
        self._wake_loop()

    def poll(self) -> Iterator[Outcome]:
        """Yields the requests that have finished or waited too long, and starts the next one."""
        if self._running and self._running[1].done():
            job, future = self._running
            self._running = None
            yield job.connection, job.request, future.result()
        while self._waiting and _is_overdue(self._waiting[0]):
            job = self._waiting.popleft()
            detail = f"This request waited {LONGEST_WAIT_SECONDS} s behind other long ones."
            job.request.refuse(ProblemError(BUSY, f"{detail} Send it again later."))
            yield job.connection, job.request, call_app(self._app, job.request)
        while self._waiting and not self._running:
            job = self._waiting.popleft()
            if job.connection.was_reset():
                yield job.connection, job.request, None
            else:
                future = self._executor.submit(call_app, self._app, job.request)
                future.add_done_callback(lambda _: self._wake_loop())
                self._running = job, future


def _is_overdue(job: _Job) -> bool:
    return time.monotonic() - job.submitted >= LONGEST_WAIT_SECONDS
