"""Lets pages on other origins call the service, and read its refusals."""

import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response

from fivedice.wording import quote

# The origins that may call: None for all, and an empty set to turn CORS off.
Origins = frozenset[str] | None

# The empty path is that of a request too broken to have one.
_SHARED_PATH = re.compile(r"/(v1|problems)(/|$)|/openapi\.|/healthz$|$")
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d+)?")
_DEFAULT_PORT = re.compile(r"http://.*:80|https://.*:443")
_EXPOSE = "Access-Control-Expose-Headers", "X-Request-Id, Retry-After"
_TO_ALL = [("Access-Control-Allow-Origin", "*"), _EXPOSE]
_VARY = "Vary", "Origin"


def read_origins(settings: Iterable[str]) -> Origins:
    """From flags or a variable, each of which may list several. Raises ValueError."""
    origins = {part.strip().lower() for text in settings for part in text.split(",")} - {""}
    if origins <= {"*"}:
        return None
    if origins == {"none"}:
        return frozenset()
    for origin in sorted(origins):
        if not _ORIGIN.fullmatch(origin) or _DEFAULT_PORT.fullmatch(origin):
            raise ValueError(
                f"No browser sends the origin {quote(origin, 100)}. Write it as "
                "https://game.example or http://localhost:3000, with no path, last slash or "
                'default port. "none" and "*" stand alone.'
            )
    return frozenset(origins)


class Cors:
    """WSGI middleware, so that its headers reach every reply, whoever made it."""

    def __init__(self, app: WSGIApplication, origins: Origins) -> None:
        self._app, self._origins = app, origins

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._covers(environ):
            return self._app(environ, start_response)
        if self._origins is None:
            ours = _TO_ALL
        elif (origin := environ.get("HTTP_ORIGIN")) in self._origins:
            ours = [("Access-Control-Allow-Origin", origin), _EXPOSE, _VARY]
        else:
            ours = [_VARY]

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            for name, _ in headers:
                if name.lower() == "access-control-allow-origin":  # a hook's; browsers refuse two
                    return start_response(status, headers, exc_info)
            return start_response(status, headers + ours, exc_info)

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
        response = Response(status=204)
        del response.headers["Content-Type"]
        response.headers["Access-Control-Allow-Methods"] = ", ".join(methods)
        response.headers["Access-Control-Allow-Headers"] = "Content-Type, X-Request-Id"
        response.headers["Access-Control-Max-Age"] = "86400"
        return response

    def _covers(self, environ: WSGIEnvironment) -> bool:
        return self._origins != frozenset() and bool(
            _SHARED_PATH.match(environ.get("PATH_INFO", ""))
        )
