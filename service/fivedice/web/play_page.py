"""The page for people at /play. Its links are relative, so it works under any prefix.

The page asks for its files under play/RELEASE/, where RELEASE is a digest of them all. So a browser
may keep each for good, and can never be given one of another release.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from fivedice.web.static_files import StaticFile, files_in

ROUTES = ("/play", "/play/{file}")

FOLDER = Path(__file__).parents[1] / "page"

# These two keep their addresses from one release to the next, and name the other files.
_ENTRY_POINTS = ("index.html", "worker.js")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Vary": "Accept-Encoding",
}


def register(app: Flask) -> None:
    """Adds the page and its files."""
    app.add_url_rule("/play", view_func=show_play_page)
    app.add_url_rule("/play/", view_func=send_play_file)
    app.add_url_rule("/play/<path:name>", view_func=send_play_file)


def show_play_page() -> Response:
    return _send("index.html")


def send_play_file(name: str = "index.html") -> BaseResponse:
    """A script, style or image. The page itself has one address, which its links start from."""
    if name == "index.html":
        return redirect("../play")
    plain_name = name.removeprefix(f"{_release()}/")
    response = _send(plain_name)
    if name != plain_name:
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    if name == "worker.js":
        response.headers["Service-Worker-Allowed"] = "../play"  # the page is outside play/
    return response


def _send(name: str) -> Response:
    if name not in files_in(FOLDER):
        abort(404)
    is_compressed = bool(request.accept_encodings["gzip"])
    response = _file(name, is_compressed).send()
    response.headers.update(_HEADERS)
    if is_compressed:
        response.content_encoding = "gzip"
    return response


@cache
def _contents() -> dict[str, bytes]:
    """Read all at once, so that an upgrade on disk cannot change part of a running release."""
    return {name: path.read_bytes() for name, path in files_in(FOLDER).items()}


@cache
def _release() -> str:
    return hashlib.sha256(repr(_contents()).encode()).hexdigest()[:12]


@cache
def _file(name: str, is_compressed: bool) -> StaticFile:
    content = _contents()[name]
    if name in _ENTRY_POINTS:
        others = " ".join(other for other in _contents() if other not in _ENTRY_POINTS)
        content = content.replace(b"{release}", _release().encode())
        content = content.replace(b"{files}", others.encode())
    return StaticFile.named(name, gzip.compress(content, mtime=0) if is_compressed else content)
