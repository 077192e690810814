"""The page for people at /play. Its links are relative, so it works under any prefix."""

from pathlib import Path

from flask import Flask, Response, redirect
from werkzeug.wrappers import Response as BaseResponse

from fivedice.web.static_files import send_file

ROUTES = ("/play", "/play/{file}")

FOLDER = Path(__file__).parents[1] / "page"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def register(app: Flask) -> None:
    """Adds the page and its files."""
    app.add_url_rule("/play", view_func=show_play_page)
    app.add_url_rule("/play/", view_func=send_play_file)
    app.add_url_rule("/play/<path:name>", view_func=send_play_file)


def show_play_page() -> Response:
    return _send("index.html")


def send_play_file(name: str = "index.html") -> BaseResponse:
    """A script, style or image. The page itself has one address, which its links start from."""
    return redirect("../play") if name == "index.html" else _send(name)


def _send(name: str) -> Response:
    response = send_file(FOLDER, name)
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
