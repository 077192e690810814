"""Lets pages on other origins call the service, and read its errors."""

import re
from collections.abc import Collection, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response

# The error handler sets this key of the environ when no route has the request's path.
NO_ROUTE = "fivedice.no_route"

# Routes that an operator adds to the app must not be opened to other origins, so ours are listed.
# The empty path is that of a request too broken to have one.
_SHARED_PATH = re.compile(r"/(v1|problems)(/|$)|/openapi\.|/healthz$|$")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_USUAL_HEADERS = "Content-Type, X-Request-Id"
_EXPOSE = "Access-Control-Expose-Headers", "X-Request-Id, Retry-After, X-Ignored-Columns"
_TO_ALL = [("Access-Control-Allow-Origin", "*"), _EXPOSE]
_VARY = "Vary", "Origin"


class Cors:
    """WSGI middleware that adds the CORS headers, so that they reach every reply."""

    def __init__(self, app: WSGIApplication, origins: Collection[str] | None) -> None:
        self._app = app
        self._origins = origins
        self._is_on = origins is None or bool(origins)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if not self._covers(environ):
                return start_response(status, headers, exc_info)
            for name, _ in headers:
                if name.lower() == "access-control-allow-origin":  # a hook's; browsers refuse two
                    return start_response(status, headers, exc_info)
            return start_response(status, headers + self._headers(environ), exc_info)

        return self._app(environ, start)

    def preflight(self, environ: WSGIEnvironment, methods: list[str]) -> Response | None:
        """The answer to a browser that asks what it may send, if that is what this request is."""
        if not (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ORIGIN" in environ
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
            and self._covers(environ)
        ):
            return None
        # Any header is allowed, by name, because a wildcard would not cover Authorization.
        asked = _HEADER_NAME.findall(environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", ""))
        response = Response(status=204)
        del response.headers["Content-Type"]
        response.headers["Access-Control-Allow-Methods"] = ", ".join(methods)
        response.headers["Access-Control-Allow-Headers"] = ", ".join(asked) or _USUAL_HEADERS
        response.headers["Access-Control-Max-Age"] = "86400"
        return response

    def _covers(self, environ: WSGIEnvironment) -> bool:
        is_shared = _SHARED_PATH.match(environ.get("PATH_INFO", "")) or NO_ROUTE in environ
        return self._is_on and bool(is_shared)

    def _headers(self, environ: WSGIEnvironment) -> list[tuple[str, str]]:
        if self._origins is None:
            return _TO_ALL
        if (origin := environ.get("HTTP_ORIGIN", "")).lower() in self._origins:
            return [("Access-Control-Allow-Origin", origin), _EXPOSE, _VARY]
        return [_VARY]
