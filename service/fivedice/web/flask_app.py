"""A Flask subclass that caches its URL adapters, and checks the Host header."""

import re

from flask import Flask, Request
from werkzeug.exceptions import BadRequest
from werkzeug.routing import MapAdapter

# A server that refuses a request itself puts the ProblemError under this key of the environ. The
# refusal then gets a request id, CORS headers and a log line, like every other reply.
SERVER_PROBLEM = "fivedice.server_problem"

# All that Werkzeug binds a URL adapter to, given a Host and no query or upgrade.
_BOUND_TO = ("HTTP_HOST", "PATH_INFO", "REQUEST_METHOD", "SCRIPT_NAME", "wsgi.url_scheme")
_MOST_ADAPTERS = 128
# A host and an optional port, as RFC 3986 writes them. The host may be empty.
_HOST = re.compile(r"(\[[\w:.%-]+\]|[\w.~%!$&'()*+,;=-]*)(:\d*)?", re.ASCII)


class FlaskApp(Flask):
    """The class of the app that `create_app` returns. Hooks and extensions see plain Flask."""

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self._adapters: dict[tuple[str | None, ...], MapAdapter | None] = {}

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return super().create_url_adapter(None)
        environ = request.environ
        if SERVER_PROBLEM in environ:
            raise BadRequest  # Flask keeps it until dispatch, where the error handler answers
        if (
            request.query_string
            or "HTTP_UPGRADE" in environ
            or "HTTP_HOST" not in environ
            or self.config["TRUSTED_HOSTS"] is not None
            or self.config["SERVER_NAME"] is not None
        ):
            return self._new_adapter(request)
        key = tuple(map(environ.get, _BOUND_TO))
        if (adapter := self._adapters.get(key)) is None:
            if len(self._adapters) >= _MOST_ADAPTERS:
                self._adapters.clear()
            adapter = self._adapters[key] = self._new_adapter(request)
        return adapter

    def _new_adapter(self, request: Request) -> MapAdapter | None:
        host = request.environ.get("HTTP_HOST")
        is_required = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.1"
        if (host is None and is_required) or not _HOST.fullmatch(host or ""):
            raise BadRequest
        return super().create_url_adapter(request)
