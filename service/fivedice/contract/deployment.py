"""The service under test, which gets its cases over a few connections at once."""

import time
from collections import deque
from collections.abc import Iterable, Iterator

from fivedice.contract.case import Case, Reply
from fivedice.contract.connection import Connection
from fivedice.contract.headers import Headers

_CONNECTIONS = 4
_MOST_WAITS = 600  # of a second each, for one reply


class Deployment:
    """A running service, which is reached at its base URL. `close` ends the connections."""

    def __init__(self, url: str, headers: Headers | None = None) -> None:
        self.url = url.rstrip("/")
        self.headers = headers or {}
        self._connections = [Connection(self.url, self.headers) for _ in range(_CONNECTIONS)]
        self._most_waits = _MOST_WAITS

    def close(self) -> None:
        for connection in self._connections:
            connection.close()

    def reply(self, case: Case) -> Reply:
        ((_, reply),) = self.replies([case])
        return reply

    def replies(self, cases: Iterable[Case]) -> Iterator[tuple[Case, Reply]]:
        """Each case with its reply, in order. Every connection has a request under way."""
        idle = self._connections[::-1]
        busy: deque[tuple[Connection, Case]] = deque()
        for case in cases:
            if not idle:
                idle.append(busy[0][0])
                yield self._finish(*busy.popleft())
            connection = idle.pop()
            connection.send(case)
            busy.append((connection, case))
        while busy:
            yield self._finish(*busy.popleft())

    def _finish(self, connection: Connection, case: Case) -> tuple[Case, Reply]:
        reply, is_early = connection.receive(case)
        # A rate limit, or a table that a new deployment is still solving, is no failure.
        for waits in range(self._most_waits):
            if not is_early:
                break
            time.sleep(min(waits, 1))  # another connection's wait may have been enough
            connection.send(case)
            reply, is_early = connection.receive(case)
        if is_early:
            self._most_waits = 0  # it will never be ready
        return case, reply
