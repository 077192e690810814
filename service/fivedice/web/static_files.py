"""Sends the files of the pages: scripts, styles and images."""

from datetime import UTC, datetime
from pathlib import Path

from flask import Response, request, send_from_directory
from werkzeug.http import is_resource_modified


def send_file(folder: Path, name: str) -> Response:
    """The whole file, or 304 if the browser's copy is current, or 404."""
    # Each could earn a refusal that is no problem reply, and the pages use none.
    for header in "HTTP_RANGE", "HTTP_IF_MATCH":
        request.environ.pop(header, None)
    try:
        is_resource_modified(request.environ, last_modified=datetime.now(UTC))
    except (OverflowError, ValueError):  # a date that Python cannot hold
        del request.environ["HTTP_IF_MODIFIED_SINCE"]
    return send_from_directory(folder, name)
