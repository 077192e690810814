"""Flask, less work that it would repeat for each request. Hooks see no difference."""

from flask import Flask, Request
from flask.sessions import NullSession, SecureCookieSession, SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest
from werkzeug.routing import MapAdapter

# A server that could not read a request puts the Problem under this key of the environ, so that
# its refusal takes the same path as every other reply.
REFUSAL = "fivedice.refusal"

# All that Werkzeug binds a URL adapter to, given a Host and no query or upgrade.
_BOUND_TO = ("HTTP_HOST", "PATH_INFO", "REQUEST_METHOD", "SCRIPT_NAME", "wsgi.url_scheme")
_MOST_ADAPTERS = 128


class _Sessions(SecureCookieSessionInterface):
    _none = NullSession()  # it cannot be changed, so all requests may share it

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        return super().open_session(app, request) if app.config["SECRET_KEY"] else self._none


class _Request(Request):
    @property
    def blueprints(self) -> list[str]:
        """Flask asks twice a request. Only an endpoint with a dot in it has any."""
        return super().blueprints if self.url_rule and "." in self.url_rule.endpoint else []

    def close(self) -> None:
        if "files" in vars(self):  # uploads, which only a hook can have opened
            super().close()


class LightFlask(Flask):
    request_class = _Request
    session_interface = _Sessions()

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self._adapters: dict[tuple[str | None, ...], MapAdapter | None] = {}

    def preprocess_request(self) -> ResponseReturnValue | None:
        has_hooks = self.before_request_funcs or self.url_value_preprocessors
        return super().preprocess_request() if has_hooks else None

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return super().create_url_adapter(None)
        environ = request.environ
        if REFUSAL in environ:
            raise BadRequest  # Flask keeps it until dispatch, where the error handler answers
        if (
            request.query_string
            or "HTTP_UPGRADE" in environ
            or "HTTP_HOST" not in environ
            or self.config["TRUSTED_HOSTS"] is not None
            or self.config["SERVER_NAME"] is not None
        ):
            return super().create_url_adapter(request)
        key = tuple(map(environ.get, _BOUND_TO))
        if (adapter := self._adapters.get(key)) is None:
            if len(self._adapters) >= _MOST_ADAPTERS:
                self._adapters.clear()
            adapter = self._adapters[key] = super().create_url_adapter(request)
        return adapter
