"""The service under test, and the connections to it."""

import base64
import socket
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from fivedice import __version__
from fivedice.contract.case import Case, Reply
from fivedice.contract.headers import Headers

_CONNECTIONS = 4
_MOST_WAITS = 600  # of a second each, for one reply
# `fivedice serve` may hold a request for two minutes while it builds a table.
_TIMEOUT_SECONDS = 150


class NoAnswerError(Exception):
    """The service cannot be reached, or has stopped answering. The run cannot go on."""

    def __init__(self, case: Case, cause: Exception) -> None:
        super().__init__(str(cause))
        self.case = case


class Deployment:
    """A running service, which is reached at its base URL. `close` ends the connections."""

    def __init__(self, url: str, headers: Headers | None = None) -> None:
        self.url = url.rstrip("/")
        self.headers = headers or {}
        self._connections = [_Connection(self.url, self.headers) for _ in range(_CONNECTIONS)]
        self._most_waits = _MOST_WAITS

    def close(self) -> None:
        for connection in self._connections:
            connection.http.close()

    def reply(self, case: Case) -> Reply:
        ((_, reply),) = self.replies([case])
        return reply

    def replies(self, cases: Iterable[Case]) -> Iterator[tuple[Case, Reply]]:
        """Each case with its reply, in order. Every connection has a request under way."""
        idle = self._connections[::-1]
        busy: deque[tuple[_Connection, Case]] = deque()
        for case in cases:
            if not idle:
                idle.append(busy[0][0])
                yield self._finish(*busy.popleft())
            connection = idle.pop()
            connection.send(case)
            busy.append((connection, case))
        while busy:
            yield self._finish(*busy.popleft())

    def _finish(self, connection: "_Connection", case: Case) -> tuple[Case, Reply]:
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


class _Connection:
    """One connection, which opens again whenever the service has closed it.

    It follows no redirect, which could take a gateway's key to another host.
    """

    def __init__(self, url: str, headers: Headers) -> None:
        target = urlsplit(url)
        kind = HTTPSConnection if target.scheme == "https" else HTTPConnection
        self.headers = {"User-Agent": f"fivedice/{__version__}", **headers}
        self.prefix = target.path
        self.error: Exception | None = None
        address = target.netloc
        if proxy := None if proxy_bypass(address) else getproxies().get(target.scheme):
            user, _, address = urlsplit(proxy if "//" in proxy else f"//{proxy}").netloc.rpartition(
                "@"
            )
            login = base64.b64encode(unquote(user).encode()).decode()
            for_proxy = {"Proxy-Authorization": f"Basic {login}"} if user else {}
        self.http = kind(address, timeout=_TIMEOUT_SECONDS)
        if proxy and kind is HTTPSConnection:
            self.http.set_tunnel(target.netloc, headers=for_proxy)
        elif proxy:
            self.headers |= for_proxy
            self.prefix = url

    def send(self, case: Case) -> None:
        """Starts a request. `receive` reports any error."""
        self.error = None
        try:
            path = self.prefix + case.path
            self.http.request(case.method, path, case.data or None, self.headers | case.headers)
            # Many small servers send the body only once the headers are acknowledged, and Linux
            # would put that off for 40 ms.
            with suppress(AttributeError):
                self.http.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)
        except (OSError, HTTPException) as error:
            self.error = error

    def receive(self, case: Case, may_resend: bool = True) -> tuple[Reply, bool]:
        """The reply, and whether it says to try again later."""
        try:
            if self.error:
                raise self.error
            with self.http.getresponse() as response:
                media_type = response.headers.get_content_type()
                reply = Reply(response.status, media_type, response.read())
            return reply, reply.status >= 400 and "Retry-After" in response.headers
        except (OSError, HTTPException) as error:
            was_connected = self.http.sock is not None or not self.error
            self.http.close()
            if isinstance(error, TimeoutError) or not was_connected:
                raise NoAnswerError(case, error) from None
            if not may_resend:
                return Reply(0, "no answer", str(error).encode()), False
        self.send(case)  # a service may close an idle connection at any time
        return self.receive(case, may_resend=False)
