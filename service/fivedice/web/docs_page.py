"""Swagger UI at /docs, served whole from this host."""

from flask import Blueprint, Flask, Response, redirect, request
from flask_swagger_ui import get_swaggerui_blueprint

ROUTES = ("/", "/docs", "/docs/{file}")

_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data:"


def register(app: Flask) -> None:
    config = {
        "app_name": "fivedice",
        "layout": "BaseLayout",
        "defaultModelsExpandDepth": 0,
        "validatorUrl": None,
        # Unused, but left unset it is built from the Host header and written into a script.
        "oauth2RedirectUrl": "",
    }
    blueprint: Blueprint = get_swaggerui_blueprint("/docs", "/openapi.json", config)

    @blueprint.before_request
    def serve_files_whole() -> None:
        # Each could earn a refusal that is no problem reply, and the page uses none.
        for header in "HTTP_RANGE", "HTTP_IF_MATCH":
            request.environ.pop(header, None)

    @blueprint.after_request
    def keep_to_this_host(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _POLICY
        return response

    app.register_blueprint(blueprint)
    app.add_url_rule("/docs", "swagger_ui.show")  # the page itself, not a redirect to /docs/
    app.add_url_rule("/", "home", lambda: redirect("/docs"))
