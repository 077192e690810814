"""Requests that are set aside until a table is built, so that they hold up no other."""

import time
from collections.abc import Callable
from concurrent.futures import Future

from fivedice.server.connection import Connection
from fivedice.server.request import Request
from fivedice.telemetry.middleware import PARKED
from fivedice.web.waiting import Wait, table_problem


class Parking:
    """The parked requests of one loop. Only the loop's thread may call its methods.

    Every request leaves through `enqueue`, to be run again or to be answered with a 503. A refusal
    does not stop the build.
    """

    def __init__(
        self, enqueue: Callable[[Connection, Request], None], wake_loop: Callable[[], None]
    ) -> None:
        self._enqueue = enqueue
        self._wake_loop = wake_loop
        self._by_build: dict[Future[None], dict[Connection, tuple[Request, Wait]]] = {}

    def park(self, connection: Connection, request: Request) -> None:
        """Takes a request whose environ the app has marked as PARKED."""
        wait: Wait = request.environ.pop(PARKED)
        if wait.build not in self._by_build:
            self._by_build[wait.build] = {}
            wait.build.add_done_callback(lambda _: self._wake_loop())
        self._by_build[wait.build][connection] = request, wait

    def resume_ready(self) -> None:
        """Releases the requests whose build has ended, well or badly."""
        if not self._by_build:
            return
        for build in [build for build in self._by_build if build.done()]:
            for connection, (request, _) in self._by_build.pop(build).items():
                if error := build.exception():
                    request.refuse(table_problem(error))
                self._enqueue(connection, request)

    def refuse_overdue(self) -> None:
        """Refuses the requests that have waited their time, and those whose client has aborted."""
        now = time.monotonic()
        self._refuse(lambda connection, wait: now >= wait.deadline or connection.was_reset())

    def refuse_all(self) -> None:
        self._refuse(lambda _connection, _wait: True)

    def _refuse(self, applies: Callable[[Connection, Wait], bool]) -> None:
        for parked in self._by_build.values():
            for connection, (request, wait) in list(parked.items()):
                if applies(connection, wait):
                    del parked[connection]
                    request.refuse(wait.timeout)
                    self._enqueue(connection, request)
