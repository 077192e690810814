"""One connection to the service under test.

http.client connects, with TLS or through a proxy. httptools reads the replies, since http.client
would take longer over each than the service does.
"""

import base64
import socket
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from httptools import HttpParserError, HttpParserUpgrade, HttpResponseParser

from fivedice import __version__
from fivedice.contract.case import Case, Reply
from fivedice.contract.headers import Headers

# `fivedice serve` may hold a request for two minutes while it builds a table.
_TIMEOUT_SECONDS = 150


class NoAnswerError(Exception):
    """The service cannot be reached, or has stopped answering. The run cannot go on."""

    def __init__(self, case: Case, cause: Exception) -> None:
        super().__init__(str(cause))
        self.case = case


class Connection:
    """It opens again whenever the service has closed it.

    It follows no redirect, which could take a gateway's key to another host.
    """

    def __init__(self, url: str, headers: Headers) -> None:
        target = urlsplit(url)
        self._headers = {"Host": target.netloc, "User-Agent": f"fivedice/{__version__}"}
        self._headers |= {"Accept-Encoding": "identity", **headers}
        self._prefix = target.path
        proxy, for_proxy = _proxy_for(url)
        kind = HTTPSConnection if target.scheme == "https" else HTTPConnection
        self._http = kind(proxy or target.netloc, timeout=_TIMEOUT_SECONDS)
        if proxy and target.scheme == "https":
            self._http.set_tunnel(target.netloc, headers=for_proxy)
        elif proxy:
            self._headers |= for_proxy
            self._prefix = url

    def close(self) -> None:
        self._http.close()

    def send(self, case: Case) -> None:
        """Starts a request."""
        try:
            if self._http.sock is None:
                self._http.connect()
        except (OSError, HTTPException) as error:
            raise NoAnswerError(case, error) from None
        length = {"Content-Length": str(len(case.data))} if case.method == "POST" else {}
        lines = [f"{case.method} {self._prefix}{case.path} HTTP/1.1"]
        lines += map(": ".join, (self._headers | case.headers | length).items())
        # If the service has hung up, `receive` finds that out. Only Linux has TCP_QUICKACK.
        with suppress(OSError, AttributeError):
            self._http.send("\r\n".join([*lines, "", ""]).encode() + case.data)
            # Many small servers send the body only once the headers are acknowledged, and Linux
            # would put that off for 40 ms.
            self._http.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)

    def receive(self, case: Case, may_resend: bool = True) -> tuple[Reply, bool]:
        """The reply, and whether it says to try again later."""
        try:
            response = _Response(self._http.sock)
        except TimeoutError as error:
            raise NoAnswerError(case, error) from None
        except (OSError, HttpParserError, HttpParserUpgrade) as error:
            self.close()
            if not may_resend:
                return Reply(0, "no answer", str(error).encode()), False
            self.send(case)  # a service may close an idle connection at any time
            return self.receive(case, may_resend=False)
        if not response.keeps_alive:
            self.close()
        content_type = response.headers.get(b"content-type", b"text/plain").decode("latin-1")
        media_type = content_type.partition(";")[0].strip().lower()
        reply = Reply(response.status, media_type, b"".join(response.chunks))
        return reply, reply.status >= 400 and b"retry-after" in response.headers


def _proxy_for(url: str) -> tuple[str | None, dict[str, str]]:
    """The address of any proxy that the environment names, and the header that logs in to it."""
    target = urlsplit(url)
    proxy = getproxies().get(target.scheme)
    if not proxy or proxy_bypass(target.netloc):
        return None, {}
    user, _, address = urlsplit(proxy if "//" in proxy else f"//{proxy}").netloc.rpartition("@")
    login = base64.b64encode(unquote(user).encode()).decode()
    return address, {"Proxy-Authorization": f"Basic {login}"} if user else {}


class _Response:
    """Reads one response from a socket. httptools calls the `on_` methods."""

    def __init__(self, connection: socket.socket) -> None:
        self.status = 0
        self.headers: dict[bytes, bytes] = {}
        self.chunks: list[bytes] = []
        self.keeps_alive = self._is_complete = False
        self._parser = HttpResponseParser(self)
        while not self._is_complete and (data := connection.recv(65536)):
            self._parser.feed_data(data)
        has_length = self.headers.keys() & {b"content-length", b"transfer-encoding"}
        if not self._is_complete and (has_length or self.status < 200):
            raise ConnectionError("The service closed the connection.")

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers[name.lower()] = value

    def on_headers_complete(self) -> None:
        self.status = self._parser.get_status_code()
        self.keeps_alive = self._parser.should_keep_alive()

    def on_body(self, chunk: bytes) -> None:
        self.chunks.append(chunk)

    def on_message_complete(self) -> None:
        self._is_complete = self.status >= 200  # a lower one comes before the real response
