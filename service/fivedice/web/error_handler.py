"""Turns whatever a request raised into a problem reply."""

import errno
import logging
from difflib import get_close_matches

from flask import Response, current_app, request
from werkzeug.exceptions import BadRequest, HTTPException, MethodNotAllowed, NotFound

from fivedice.api.problem_types import BUSY, MALFORMED_HTTP, METHOD_NOT_ALLOWED, NOT_FOUND
from fivedice.api.problems import ProblemError, as_problem, internal_error
from fivedice.telemetry.request_id import request_id
from fivedice.web.cors import Cors
from fivedice.web.flask_app import SERVER_PROBLEM
from fivedice.web.reply import problem_response
from fivedice.wording import listed, quote, shorten

_log = logging.getLogger(__name__)


def answer(error: Exception) -> Response | HTTPException:
    error = request.environ.get(SERVER_PROBLEM, error)
    if problem := as_problem(error):
        return problem_response(problem)
    match error:
        case NotFound():
            return problem_response(ProblemError(NOT_FOUND, _not_found(request.path)))
        case MethodNotAllowed(valid_methods=[*methods]):
            return _wrong_method(sorted(methods))
        case BadRequest() if error is request.routing_exception:
            detail = "The Host header must be a host name, and no route upgrades to a WebSocket."
            return problem_response(ProblemError(MALFORMED_HTTP, detail))
        case HTTPException() as from_a_hook:
            return from_a_hook
        case OSError(errno=errno.EMFILE | errno.ENFILE):
            return problem_response(ProblemError(BUSY, "The worker has run out of open files."))
    _log.error("Request %s failed", request_id(request.environ), exc_info=error)
    return problem_response(internal_error())


def _wrong_method(allowed: list[str]) -> Response:
    cors: Cors = current_app.extensions["fivedice.cors"]
    if preflight := cors.preflight(request.environ, allowed):
        return preflight
    detail = f"This route takes {listed(allowed, 'or')}, not {shorten(request.method)}."
    problem = ProblemError(METHOD_NOT_ALLOWED, detail)
    problem.headers["Allow"] = ", ".join(allowed)
    return problem_response(problem)


def _not_found(path: str) -> str:
    routes = [rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments]
    close = get_close_matches(path[:100], routes, n=1)
    fix = f"Did you mean {close[0]}?" if close else "/docs lists the routes."
    return f"There is no route {quote(path)}. {fix}"
