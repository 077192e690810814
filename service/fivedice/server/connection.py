"""One client's connection: requests in turn, each within a deadline.

gunicorn's parser reads the requests. Its WSGI layer is left out: it takes longer than scoring
does, sends a reply in two writes, and words its errors in HTML.
"""

import logging
import socket
import sys
import time
from contextlib import closing, suppress
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent
from gunicorn.http import errors
from gunicorn.http.parser import RequestParser

from fivedice.telemetry.middleware import Telemetry
from fivedice.web.problems import MALFORMED_HTTP, TOO_LARGE, Problem, internal_error
from fivedice.wording import shorten

# For a request to arrive whole, and again for its reply to be taken.
DEADLINE_SECONDS = 10

_READABLE = 1
_log = logging.getLogger(__name__)


class Stalled(BaseException):
    """Thrown into an overdue connection. Not an Exception, so that it passes through the app."""


class Connection:
    def __init__(self, client: socket.socket, address: tuple[str, int], worker: Any) -> None:
        self._client, self._worker = client, worker
        source: Any = self  # all that the parser asks of a socket is `recv`
        self._parser: Any = RequestParser(worker.parser_settings, source, address)
        self._hub: Any = gevent.get_hub()
        self._readable = self._hub.loop.io(client.fileno(), _READABLE)
        self._since, self._idle, self._owes_continue = time.monotonic(), False, False
        host, port = client.getsockname()[:2]
        self._environ: WSGIEnvironment = {
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
            "wsgi.multithread": True,
            "wsgi.multiprocess": True,
            "wsgi.run_once": False,
            "wsgi.input_terminated": True,
            "SCRIPT_NAME": "",
            "SERVER_NAME": host,
            "SERVER_PORT": str(port),
            "REMOTE_ADDR": address[0],
        }

    def overdue(self, now: float, idle_seconds: float) -> bool:
        return now - self._since > (idle_seconds if self._idle else DEADLINE_SECONDS)

    def converse(self) -> None:
        with closing(self._readable), suppress(Stalled, OSError, StopIteration):
            while self._exchange():
                self._since = time.monotonic()
                if self._parser.unreader.buf.getbuffer().nbytes:
                    gevent.sleep(0.001)  # the next request is here already; let others go first
                else:
                    self._idle = True

    def recv(self, size: int) -> bytes:
        if self._owes_continue:  # only once the app asks, so that a refused body is never sent
            self._owes_continue = False
            self._client.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        # Always wait, even if data is ready: a busy client must not starve the others.
        self._hub.wait(self._readable)
        if self._idle:
            self._since, self._idle = time.monotonic(), False
        return self._client.recv(size)

    def _exchange(self) -> bool:
        """Answers one request, and says whether another may follow."""
        try:
            request = next(self._parser)
        except errors.ParseException as error:
            return self._refuse(_protocol_problem(error), self._environ | {"REQUEST_METHOD": ""})
        self._owes_continue = request._expected_100_continue
        environ = self._environ_of(request)
        try:
            head, body = _call(self._worker.wsgi, environ)
        except Exception:
            _log.exception("The app failed without a reply")
            return self._refuse(internal_error(), environ)
        self._owes_continue = False
        all_read = _read_to_the_end(request.body)
        keep_alive = all_read and self._worker.alive and not request.should_close()
        self._send(head, body, keep_alive)
        if not all_read:
            self._linger()
        return bool(keep_alive)

    def _environ_of(self, request: Any) -> WSGIEnvironment:
        environ = self._environ.copy()
        environ["wsgi.input"] = request.body
        environ["REQUEST_METHOD"] = request.method
        environ["PATH_INFO"] = unquote(request.path, "latin-1")
        environ["QUERY_STRING"] = request.query
        environ["SERVER_PROTOCOL"] = "HTTP/1.1" if request.version >= (1, 1) else "HTTP/1.0"
        for name, value in request.headers:
            key = _environ_key(name)
            environ[key] = f"{environ[key]},{value}" if key in environ else value
        return environ

    def _refuse(self, problem: Problem, environ: WSGIEnvironment) -> bool:
        self._send(*_call(Telemetry(problem.response(), routes=()), environ), keep_alive=False)
        self._linger()
        return False

    def _send(self, head: str, body: bytes, keep_alive: bool) -> None:
        self._since = time.monotonic()
        connection = "keep-alive" if keep_alive else "close"
        head = f"{head}Date: {_date(int(time.time()))}\r\nConnection: {connection}\r\n\r\n"
        # Nearly always one system call, and no copy of a large body.
        parts = head.encode("latin-1"), body
        sent = self._client.sendmsg(parts)
        if sent < len(head) + len(body):
            self._client.sendall(b"".join(parts)[sent:])

    def _linger(self) -> None:
        """Closing with input unread resets the connection, and the client may lose its reply."""
        self._client.shutdown(socket.SHUT_WR)
        while self.recv(65_536):
            pass


def _call(app: WSGIApplication, environ: WSGIEnvironment) -> tuple[str, bytes]:
    """The head and body of an app's reply. Ours all state their length, and none streams."""
    head = ""
    chunks: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        nonlocal head
        lines = [f"{name}: {value}\r\n" for name, value in headers if name != "Date"]
        head = f"HTTP/1.1 {status}\r\n{''.join(lines)}"
        return chunks.append

    reply = app(environ, start_response)
    try:
        chunks += reply
    finally:
        if hasattr(reply, "close"):
            reply.close()
    return head, b"".join(chunks)


def _read_to_the_end(body: Any) -> bool:
    """Whether the next byte on the wire starts a new request."""
    reader = body.reader
    return not body.failed and not (reader.length if hasattr(reader, "length") else reader.parser)


def _protocol_problem(error: Exception) -> Problem:
    if isinstance(error, errors.LimitRequestLine):
        return Problem(TOO_LARGE, "The request line is over 8,190 bytes.", status=414)
    if isinstance(error, errors.LimitRequestHeaders):
        detail = "A request may have 100 headers, of up to 8,190 bytes each."
        return Problem(TOO_LARGE, detail, status=431)
    return Problem(MALFORMED_HTTP, f"{shorten(str(error), 120)}. Send well-formed HTTP/1.1.")


@lru_cache(maxsize=128)
def _environ_key(header: str) -> str:
    key = header.replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)
