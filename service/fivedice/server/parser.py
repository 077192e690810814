"""Turns one connection's bytes into requests. The only part of the server that knows httptools.

httptools has no limits of its own, so it is fed in slices and checked between them.
"""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from time import perf_counter
from urllib.parse import quote_from_bytes
from wsgiref.types import WSGIEnvironment

from httptools import HttpParserCallbackError, HttpParserError, HttpParserUpgrade, HttpRequestParser

from fivedice.api.problems import MalformedHttpError, TooLargeError
from fivedice.errors import ProblemError
from fivedice.server.request import Headers, Request, add_headers, add_target, no_room
from fivedice.server.spool import UNMETERED_BYTES, Budgets, NoRoomError
from fivedice.telemetry.middleware import STARTED
from fivedice.wording import shorten

_LONGEST_LINE = 8190
_MOST_HEADERS = 100
# Bytes fed to httptools at once: a usual request whole, but few pipelined ones.
_SLICE = 2048
_PROTOCOLS = {"1.0": "HTTP/1.0", "1.1": "HTTP/1.1"}


class _OverLimitError(Exception):
    """The body is more than its route takes. The app will say so, and need not see it."""


class RequestParser:
    """Parses the requests of one connection: `feed` it bytes, and take each with `next_request`."""

    def __init__(
        self, shared: WSGIEnvironment, body_limits: Mapping[tuple[str, str], int], budgets: Budgets
    ) -> None:
        # Per connection.
        self._shared = shared
        self._body_limits = body_limits
        self._budgets = budgets
        self._parser: HttpRequestParser | None = HttpRequestParser(self)  # None after a refusal
        self._unparsed = b""
        self._complete: deque[Request] = deque()

        # Per request.
        self.arriving: Request | None = None
        self.awaits_continue = False  # whether the client waits for "100 Continue"
        self.body_remaining = 0  # by its Content-Length; 0 for a chunked body
        self._target = b""
        self._headers: Headers = []
        self._body_limit = 0
        self._head_size = 0
        self._bytes_since_callback = 0

    @property
    def is_drained(self) -> bool:
        """Whether every byte so far belonged to a request that has been taken."""
        return bool(self._parser) and not (self.arriving or self._complete or self._unparsed)

    def feed(self, data: bytes) -> None:
        self._unparsed += data

    def next_request(self) -> Request | None:
        """The next request, if it has arrived whole or is already refused."""
        while self._unparsed and self._parser and not self._complete:
            size = self.body_remaining + _SLICE
            piece = self._unparsed[:size]
            self._unparsed = self._unparsed[size:]
            try:
                self._parse(self._parser, piece)
            except ProblemError as problem:
                self.refuse(problem)
            except NoRoomError:
                self.refuse(no_room())
            except _OverLimitError:
                self._stop_parsing()
        return self._complete.popleft() if self._complete else None

    def refuse(self, problem: ProblemError) -> None:
        """Answers the arriving request with this problem, and parses nothing further."""
        request = self.arriving = self.arriving or Request(self._budgets)
        if not request.environ:  # what is known may still name the route, the origin or a HEAD
            method = self._parser.get_method().decode() if self._parser and self._target else ""
            request.environ = self._shared | {"REQUEST_METHOD": method}
            add_headers(request.environ, self._headers[:_MOST_HEADERS])
            with suppress(ValueError):
                add_target(request.environ, self._target[:_LONGEST_LINE].decode("latin-1"))
        request.refuse(problem)
        self._stop_parsing()

    def close(self) -> None:
        for request in self.arriving, *self._complete:
            if request:
                request.close()
        self._complete.clear()
        self._discard_input()

    def _stop_parsing(self) -> None:
        assert self.arriving
        self.arriving.keep_alive = False
        self.arriving.refused = True
        self._complete.append(self.arriving)
        self._discard_input()

    def _discard_input(self) -> None:
        self._parser = None
        self.arriving = None
        self._unparsed = b""
        self._headers = []

    def _parse(self, parser: HttpRequestParser, piece: bytes) -> None:
        if not (self.arriving or piece.isascii()):  # httptools refuses a URL as people type it
            line, end, rest = piece.partition(b"\n")
            piece = quote_from_bytes(line, safe=bytes(range(128))).encode() + end + rest
        self._bytes_since_callback += len(piece)
        try:
            parser.feed_data(piece)
        except HttpParserUpgrade as upgrade:
            self._decline_upgrade(piece[upgrade.args[0] :])
        except HttpParserCallbackError as error:
            raise error.__context__ or error from None
        except HttpParserError as error:
            raise _malformed(shorten(str(error), 120)) from None
        if (
            self._bytes_since_callback > _LONGEST_LINE + _SLICE
        ):  # one line that httptools is still collecting
            raise _long_headers()
        if self.arriving and (self._headers or not self.arriving.environ):
            self._head_size += len(piece)
            if self._head_size > UNMETERED_BYTES:
                self.arriving.reserve_header_bytes(len(piece))

    def _decline_upgrade(self, rest: bytes) -> None:
        """httptools stops at the body of such a request. A new parser is told how it is framed."""
        assert self.arriving
        chunked = "HTTP_TRANSFER_ENCODING" in self.arriving.environ
        framing = (
            "Transfer-Encoding: chunked" if chunked else f"Content-Length: {self.body_remaining}"
        )
        self._unparsed = f"POST / HTTP/1.1\r\n{framing}\r\n\r\n".encode() + rest + self._unparsed
        self._parser = HttpRequestParser(self)

    # The remaining methods are httptools' callbacks.

    def on_message_begin(self) -> None:
        self.arriving = self.arriving or Request(self._budgets)

    def on_url(self, part: bytes) -> None:
        self._target += part
        self._bytes_since_callback = 0
        if len(self._target) > _LONGEST_LINE - len("GET  HTTP/1.1"):
            detail = f"The request line is over {_LONGEST_LINE:,} bytes."
            raise TooLargeError(detail, status=414)

    def on_header(self, name: bytes, value: bytes) -> None:
        """Also called for trailers, which are held to the same limits and then dropped."""
        self._headers.append((name, value))
        self._bytes_since_callback = 0
        if len(self._headers) > _MOST_HEADERS or len(name) + len(value) + 2 > _LONGEST_LINE:
            raise _long_headers()

    def on_headers_complete(self) -> None:
        request = self.arriving
        parser = self._parser
        assert request
        assert parser
        target = self._target
        headers = self._headers
        self._target = b""
        self._headers = []
        if request.environ:  # these are our own, from _decline_upgrade
            return
        environ = request.environ = self._shared.copy()
        environ[STARTED] = perf_counter()
        method = environ["REQUEST_METHOD"] = parser.get_method().decode()
        repeated = add_headers(environ, headers)
        try:
            add_target(environ, target.decode("latin-1"))
            environ["SERVER_PROTOCOL"] = _PROTOCOLS[parser.get_http_version()]
        except (KeyError, ValueError):
            raise _malformed("The request line needs a path, and HTTP/1.1 or 1.0") from None
        if "HTTP_HOST" in repeated:
            raise _malformed("The Host header is repeated")
        if "HTTP_TRANSFER_ENCODING" in environ or "HTTP_EXPECT" in environ:
            _check_framing(environ)
            self.awaits_continue = "HTTP_EXPECT" in environ
        request.keep_alive = parser.should_keep_alive()
        self._body_limit = self._body_limits.get((method, environ["PATH_INFO"]), 0)
        self.body_remaining = int(environ.get("CONTENT_LENGTH", "").lstrip("0") or 0)
        if self.body_remaining > self._body_limit:
            raise _OverLimitError

    def on_body(self, data: bytes) -> None:
        request = self.arriving
        assert request
        self._bytes_since_callback = 0
        self.awaits_continue = False
        if self.body_remaining:
            self.body_remaining -= len(data)
        elif request.body.size + len(data) > self._body_limit:
            request.environ["CONTENT_LENGTH"] = str(request.body.size + len(data))
            raise _OverLimitError
        request.body.write(data)

    def on_message_complete(self) -> None:
        assert self.arriving
        assert self._parser
        if not self._parser.should_upgrade():
            self._complete.append(self.arriving)
            self.arriving = None
            self.awaits_continue = False
            self._headers = []
            self._head_size = 0
            self._bytes_since_callback = 0


def _check_framing(environ: WSGIEnvironment) -> None:
    coding = environ.get("HTTP_TRANSFER_ENCODING")
    if environ["SERVER_PROTOCOL"] == "HTTP/1.0":
        environ.pop("HTTP_EXPECT", None)  # such a client cannot take a 100
        if coding is not None:
            raise _malformed("HTTP/1.0 has no Transfer-Encoding")
    if coding is not None and coding.lower() != "chunked":
        raise _malformed("The only Transfer-Encoding is chunked")
    if environ.get("HTTP_EXPECT", "100-continue").lower() != "100-continue":
        raise _malformed("The only expectation that can be met is 100-continue")


def _malformed(reason: str) -> ProblemError:
    return MalformedHttpError(f"{reason}. Send well-formed HTTP/1.1.")


def _long_headers() -> ProblemError:
    detail = f"A request may have {_MOST_HEADERS} headers, of up to {_LONGEST_LINE:,} bytes each."
    return TooLargeError(detail, status=431)
