"""Gives every reply its request id, and logs and counts it."""

from collections.abc import Iterable
from http import HTTPMethod
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from fivedice.telemetry import access_log, metrics
from fivedice.telemetry.request_id import request_id

_METHODS = frozenset(method.value for method in HTTPMethod)


class Telemetry:
    """WSGI middleware. Labels come from `routes`, never from the caller, so they stay few."""

    def __init__(self, app: WSGIApplication, routes: Iterable[str]) -> None:
        self._app = app
        # "/problems/{name}" is found by its first step, "/problems/".
        self._routes = {route.partition("{")[0]: route for route in routes}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, id_ = perf_counter(), request_id(environ)
        status = "500"

        def start(line: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            nonlocal status
            status = line[:3]
            return start_response(line, [*headers, ("X-Request-Id", id_)], exc_info)

        try:
            return self._app(environ, start)
        except Exception:
            raise
        except BaseException:  # the server gave up waiting for the body
            status = "408"
            raise
        finally:
            seconds = perf_counter() - started
            route, method = self._route(environ.get("PATH_INFO", "")), environ["REQUEST_METHOD"]
            method = method if method in _METHODS else "OTHER"
            access_log.write(id_, method, route, status, seconds)
            metrics.count(route, method, status, seconds)

    def _route(self, path: str) -> str:
        return self._routes.get(path) or self._routes.get(
            path[: path.find("/", 1) + 1] or "?", "unmatched"
        )
