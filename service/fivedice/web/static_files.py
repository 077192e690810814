"""Sends the files of the pages: scripts, styles and images."""

from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from flask import Response, abort, request
from werkzeug.http import generate_etag

# The system's own table is not used, because Windows may call a script text/plain.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".map": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class StaticFile(NamedTuple):
    """What a reply needs of a file. The ETag follows the contents, as packaging may fix times."""

    content: bytes
    media_type: str
    etag: str

    @classmethod
    def named(cls, name: str, content: bytes) -> "StaticFile":
        media_type = _MEDIA_TYPES.get(PurePosixPath(name).suffix, "text/plain")
        return cls(content, media_type, generate_etag(content))

    def send(self) -> Response:
        """The whole file, or 304 if the browser's copy is current."""
        is_current = request.if_none_match.contains_weak(self.etag)
        response = Response(self.content, 304 if is_current else 200, mimetype=self.media_type)
        response.set_etag(self.etag)
        response.cache_control.no_cache = True
        return response


@cache
def files_in(folder: Path) -> dict[str, Path]:
    """Every file below a folder, by its path in a URL. No other name reaches the file system."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def send_file(folder: Path, name: str) -> Response:
    """A file of the folder, or 404."""
    return _read(files_in(folder).get(name) or abort(404)).send()


@cache
def _read(path: Path) -> StaticFile:
    return StaticFile.named(path.name, path.read_bytes())
