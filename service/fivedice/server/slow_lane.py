"""Long requests, answered one at a time on a second thread so that short ones pass them."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from wsgiref.types import WSGIApplication

from fivedice.api.problem_types import BUSY
from fivedice.api.problems import ProblemError
from fivedice.server.connection import Connection
from fivedice.server.request import Request
from fivedice.server.wsgi import Answer, answer

PATIENCE_SECONDS = 10


class SlowLane:
    """Only the loop's thread calls these methods. The other one calls `wake`."""

    def __init__(self, app: WSGIApplication, wake: Callable[[], None]) -> None:
        self._app, self._wake = app, wake
        self._thread = ThreadPoolExecutor(1)
        self._line: deque[tuple[float, Connection, Request]] = deque()
        self._running: tuple[Connection, Request, Future[Answer]] | None = None

    def join(self, connection: Connection, request: Request) -> None:
        self._line.append((time.monotonic(), connection, request))

    def advance(self) -> Iterator[tuple[Connection, Request, Answer]]:
        """Yields what is answered or has waited too long, and starts the next in line."""
        if self._running and self._running[2].done():
            (connection, request, future), self._running = self._running, None
            yield connection, request, future.result()
        while self._line and time.monotonic() - self._line[0][0] >= PATIENCE_SECONDS:
            _, connection, request = self._line.popleft()
            detail = f"This request waited {PATIENCE_SECONDS} s behind other long ones."
            request.refuse(ProblemError(BUSY, f"{detail} Send it again later."))
            yield connection, request, answer(self._app, request)
        if self._line and not self._running:
            _, connection, request = self._line.popleft()
            future = self._thread.submit(answer, self._app, request)
            future.add_done_callback(lambda _: self._wake())
            self._running = connection, request, future
