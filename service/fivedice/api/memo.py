"""Remembers a route's replies to small bodies, and repeats them without Flask's dispatch."""

from collections.abc import Collection, Iterable
from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.test import run_wsgi_app

from fivedice.web.body import read_bytes
from fivedice.web.problems import Problem

# Room for all 7,776 throws, in two spellings.
CAPACITY = 16_384
_LONGEST_BODY = 64
_LONGEST_LABEL = 64
_LENGTHS = frozenset(map(str, range(1, _LONGEST_BODY + 1)))

Reply = tuple[str, tuple[tuple[str, str], ...], bytes]


class Memo:
    """WSGI middleware. A request with anything beyond the key that could matter goes past it."""

    def __init__(self, app: WSGIApplication, paths: Collection[str]) -> None:
        self._app, self._paths = app, paths
        self._replies: dict[tuple[str, str, bytes], Reply] = {}
        self._shared: dict[Reply, Reply] = {}  # 7,776 throws have 252 replies between them

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, label = environ.get("PATH_INFO", ""), environ.get("CONTENT_TYPE", "")
        if not (
            path in self._paths
            and environ["REQUEST_METHOD"] == "POST"
            and environ.get("CONTENT_LENGTH") in _LENGTHS
            and len(label) <= _LONGEST_LABEL
            and not environ.get("QUERY_STRING")
            and "HTTP_CONTENT_ENCODING" not in environ
        ):
            return self._app(environ, start_response)
        try:
            key = path, label, read_bytes(environ, _LONGEST_BODY)
        except Problem as problem:
            return problem.response()(environ, start_response)
        status, headers, body = self._replies.get(key) or self._ask(key, environ)
        start_response(status, list(headers))
        return [body]

    def _ask(self, key: tuple[str, str, bytes], environ: dict[str, Any]) -> Reply:
        environ["wsgi.input"] = BytesIO(key[2])
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        reply = status, tuple(headers), b"".join(chunks)
        if status.startswith("200"):
            if len(self._replies) >= CAPACITY:
                self._replies.clear()
                self._shared.clear()
            self._replies[key] = self._shared.setdefault(reply, reply)
        return reply
