"""Turns whatever a request raised into a problem reply."""

import logging
from difflib import get_close_matches

from flask import Response, current_app, request
from werkzeug.exceptions import BadRequest, MethodNotAllowed, NotFound

from fivedice.schema.faults import Invalid
from fivedice.telemetry.request_id import request_id
from fivedice.web.problems import (
    MALFORMED_HTTP,
    METHOD_NOT_ALLOWED,
    NOT_FOUND,
    Problem,
    at,
    internal_error,
    invalid,
)
from fivedice.wording import listed, quote, shorten

_log = logging.getLogger(__name__)


def answer(error: Exception) -> Response:
    match error:
        case Problem():
            return error.response()
        case Invalid():
            return invalid([at(*fault) for fault in error.faults]).response()
        case NotFound():
            return Problem(NOT_FOUND, _not_found(request.path)).response()
        case MethodNotAllowed():
            allowed = sorted(error.valid_methods or ())
            detail = f"This route takes {listed(allowed, 'or')}, not {shorten(request.method)}."
            response = Problem(METHOD_NOT_ALLOWED, detail).response()
            response.headers["Allow"] = ", ".join(allowed)
            return response
        case BadRequest():  # all that Flask itself refuses while routing
            detail = "The Host header must be a host name, and no route upgrades to a WebSocket."
            return Problem(MALFORMED_HTTP, detail).response()
    _log.error("Request %s failed", request_id(request.environ), exc_info=error)
    return internal_error().response()


def _not_found(path: str) -> str:
    routes = [rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments]
    close = get_close_matches(path[:100], routes, n=1)
    cure = f"Did you mean {close[0]}?" if close else "/docs lists the routes."
    return f"There is no route {quote(path)}. {cure}"
