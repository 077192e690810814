"""Turns whatever a request raised into a problem reply."""

import errno
import logging
from difflib import get_close_matches

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
)

from fivedice.api.problems import (
    BusyError,
    InternalError,
    MalformedHttpError,
    MethodNotAllowedError,
    NotFoundError,
    TooLargeError,
)
from fivedice.errors import ProblemError
from fivedice.telemetry.request_id import request_id
from fivedice.web.cors import NO_ROUTE, Cors
from fivedice.web.flask_app import SERVER_PROBLEM
from fivedice.web.reply import problem_response
from fivedice.wording import listed, quote, shorten

_log = logging.getLogger(__name__)


def register(app: Flask) -> None:
    """There is no handler for `Exception`: it would hide bugs from Sentry and teardown hooks."""
    app.register_error_handler(ProblemError, problem_response)
    app.register_error_handler(OSError, _answer_os_error)
    app.register_error_handler(HTTPException, _answer_http_error)


def _answer_os_error(error: OSError) -> Response:
    if error.errno in (errno.EMFILE, errno.ENFILE):
        return problem_response(BusyError("The worker has run out of open files."))
    raise error


def _answer_http_error(error: HTTPException) -> Response | HTTPException:
    if problem := request.environ.get(SERVER_PROBLEM):
        return problem_response(problem)
    match error:
        case NotFound():
            return _not_found()
        case MethodNotAllowed(valid_methods=[*methods]):
            return _wrong_method(sorted(methods))
        case BadRequest() if error is request.routing_exception:
            detail = "Send a Host header with a host name. No route upgrades to a WebSocket."
            return problem_response(MalformedHttpError(detail))
        case RequestEntityTooLarge():
            detail = "The body is over a limit that this deployment has set. Send less."
            return problem_response(TooLargeError(detail))
        case InternalServerError(original_exception=Exception() as cause):
            # Flask has logged the traceback. This line lets the reply's id find it.
            _log.error("Request %s failed: %s", request_id(request.environ), type(cause).__name__)
            return problem_response(InternalError(InternalError.fix))
    return error  # a hook raised it, and it is answered as the hook meant


def _preflight(methods: list[str]) -> Response | None:
    cors: Cors = current_app.extensions["fivedice.cors"]
    return cors.preflight(request.environ, methods)


def _wrong_method(allowed: list[str]) -> Response:
    if preflight := _preflight(allowed):
        return preflight
    detail = f"This route takes {listed(allowed, 'or')}, not {shorten(request.method)}."
    response = problem_response(MethodNotAllowedError(detail))
    response.headers["Allow"] = ", ".join(allowed)
    return response


def _not_found() -> Response:
    if request.url_rule is None:
        # A page that mistypes a path must get past the preflight to read the 404.
        request.environ[NO_ROUTE] = True
        if preflight := _preflight(["GET", "HEAD", "POST"]):
            return preflight
    routes = [rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments]
    close = get_close_matches(request.path[:100], routes, n=1)
    fix = f"Did you mean {close[0]}?" if close else "/docs lists the routes."
    detail = f"There is no route {quote(request.path)}. {fix}"
    return problem_response(NotFoundError(detail))
