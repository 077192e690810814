"""Requests that are set aside while they wait for something, so that they hold up no other."""

import time
from collections.abc import Callable

from fivedice.api.deferral import Wait
from fivedice.server.connection import Connection
from fivedice.server.request import Request


class Parking:
    """The parked requests of one loop. Only the loop's thread may call its methods.

    Every request leaves through `enqueue`, to be run again or to be answered with its refusal.
    """

    def __init__(
        self, enqueue: Callable[[Connection, Request], None], wake_loop: Callable[[], None]
    ) -> None:
        self._enqueue = enqueue
        self._wake_loop = wake_loop
        self._parked: dict[Connection, tuple[Request, Wait]] = {}
        self._any_ended = False

    def park(self, connection: Connection, request: Request, wait: Wait) -> None:
        request.first_parked = request.first_parked or time.monotonic()
        self._parked[connection] = request, wait
        wait.ended.add_done_callback(self._on_ended)

    def resume_ready(self) -> None:
        if self._any_ended:
            self._any_ended = False
            for connection, (request, wait) in list(self._parked.items()):
                if wait.ended.done():
                    del self._parked[connection]
                    self._enqueue(connection, request)

    def refuse_overdue(self) -> None:
        """Refuses the requests that have waited their time, and those whose client has aborted."""
        now = time.monotonic()
        for connection, (request, wait) in list(self._parked.items()):
            if now - request.first_parked >= wait.seconds or connection.was_reset():
                self._refuse(connection)

    def refuse_all(self) -> None:
        for connection in list(self._parked):
            self._refuse(connection)

    def _refuse(self, connection: Connection) -> None:
        request, wait = self._parked.pop(connection)
        wait.ended.cancel()
        request.refuse(wait.refusal)
        self._enqueue(connection, request)

    def _on_ended(self, _future: object) -> None:
        """Any thread may call this."""
        self._any_ended = True
        self._wake_loop()
