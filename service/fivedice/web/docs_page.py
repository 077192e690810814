"""Swagger UI at /docs, served whole from this host. Its links are relative, for any prefix."""

from pathlib import Path

import flask_swagger_ui
from flask import Flask, Response, make_response, render_template_string

from fivedice.web.static_files import send_file

ROUTES = ("/docs", "/docs/{file}")

_SWAGGER_UI = Path(flask_swagger_ui.__file__).with_name("dist")
_TEMPLATE = Path(__file__).with_name("docs_page.html")
_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data:"


def register(app: Flask) -> None:
    """Adds the page, at /docs, /docs/ and /docs/index.html, and its files."""
    app.add_url_rule("/docs", view_func=show_docs)
    app.add_url_rule("/docs/", view_func=send_docs_file)
    app.add_url_rule("/docs/<path:name>", view_func=send_docs_file)


def show_docs(root: str = ".") -> Response:
    """The page. `root` leads from its address to the root of the service."""
    page = render_template_string(_TEMPLATE.read_text(encoding="utf-8"), root=root)
    return _with_policy(make_response(page))


def send_docs_file(name: str = "index.html") -> Response:
    """A file of Swagger UI, or the page as seen from inside /docs/."""
    if name == "index.html":
        return show_docs(root="..")
    return _with_policy(send_file(_SWAGGER_UI, name))


def _with_policy(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    return response
