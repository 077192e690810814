"""Swagger UI at /docs, served whole from this host. Its links are relative, for any prefix."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any

from flask import Flask, Response, make_response, redirect, request
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.http import is_resource_modified

ROUTES = ("/", "/docs", "/docs/{file}")

_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data:"
_CONFIG = {
    "app_name": "fivedice",
    "layout": "BaseLayout",
    "defaultModelsExpandDepth": 0,
    "validatorUrl": None,
    # Unused, but left unset it is built from the Host header and written into a script.
    "oauth2RedirectUrl": "",
}


def register(app: Flask) -> None:
    # The page is at both /docs and /docs/, and the same files are elsewhere as seen from each.
    inside = get_swaggerui_blueprint(".", "../openapi.json", _CONFIG)
    beside = get_swaggerui_blueprint("docs", "openapi.json", _CONFIG, blueprint_name="docs")
    app.register_blueprint(inside, url_prefix="/docs")
    app.register_blueprint(beside, url_prefix="/docs")
    app.add_url_rule("/docs", "docs.show")
    app.add_url_rule("/", "home", lambda: redirect("docs"))
    for endpoint in "swagger_ui.show", "docs.show":
        app.view_functions[endpoint] = partial(_show, app.view_functions[endpoint])


def _show(view: Callable[..., Any], path: str | None = None) -> Response:
    # Each could earn a refusal that is no problem reply, and the page uses none.
    for header in "HTTP_RANGE", "HTTP_IF_MATCH":
        request.environ.pop(header, None)
    try:
        is_resource_modified(request.environ, last_modified=datetime.now(UTC))
    except (OverflowError, ValueError):  # a date that Python cannot hold
        del request.environ["HTTP_IF_MODIFIED_SINCE"]
    response = make_response(view(path))
    response.headers["Content-Security-Policy"] = _POLICY
    return response
