"""The routes that serve pages to people, and are not part of the contract."""

from flask import Flask, redirect, request
from werkzeug.wrappers import Response

from fivedice.web import docs_page, play_page

ROUTES = ("/", *docs_page.ROUTES, *play_page.ROUTES)


def register(app: Flask) -> None:
    """Adds /, /docs and /play to an app."""
    app.add_url_rule("/", view_func=home)
    docs_page.register(app)
    play_page.register(app)


def home() -> Response:
    """Sends a browser, which asks for HTML by name, to the page, and any program to the docs."""
    wants_html = any(
        media_type.partition(";")[0].lower() == "text/html" and quality > 0
        for media_type, quality in request.accept_mimetypes
    )
    response = redirect("play" if wants_html else "docs")
    response.vary.add("Accept")
    return response
