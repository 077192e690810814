"""Gives every reply its request id, and logs and counts it."""

from collections.abc import Callable, Iterable
from functools import cache
from http import HTTPMethod
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from fivedice.telemetry.client_metrics import ClientMetrics
from fivedice.telemetry.recorder import RECORDER, Recorder
from fivedice.telemetry.request_id import request_id

# A server that reads the body before it calls the app gives the time of the last header here.
STARTED = "fivedice.started"

_METHODS = frozenset(method.value for method in HTTPMethod)


class Telemetry:
    """WSGI middleware that records each request, under the route that `route_of` gives its path.

    The path itself is never recorded, since a caller could then create any number of labels.
    """

    def __init__(
        self, app: WSGIApplication, route_of: Callable[[str], str], access_log: bool = True
    ) -> None:
        self._app = app
        self._route_of = route_of
        self._access_log = access_log

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = environ.get(STARTED) or perf_counter()
        id_ = request_id(environ)
        status = "500"

        def start(line: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            nonlocal status
            status = line[:3]
            return start_response(line, [*headers, ("X-Request-Id", id_)], exc_info)

        # A request that the server defers raises no `Exception`, and is recorded on its last run.
        try:
            reply = self._app(environ, start)
        except Exception:
            self._record(environ, id_, status, started)
            raise
        self._record(environ, id_, status, started)
        return reply

    def _record(self, environ: WSGIEnvironment, id_: str, status: str, started: float) -> None:
        route = self._route_of(environ.get("PATH_INFO", ""))
        method = environ["REQUEST_METHOD"]
        method = method if method in _METHODS else "OTHER"
        entry = id_, method, route, status, perf_counter() - started
        recorder_of(environ).record(entry, self._access_log)


def recorder_of(environ: WSGIEnvironment) -> Recorder:
    """The server's recorder, or this process's own if the server offers none."""
    return environ.get(RECORDER) or _own_recorder()


@cache
def _own_recorder() -> Recorder:
    return Recorder(ClientMetrics())
