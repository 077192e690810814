"""Prepares a request's environ, so that the app sees the same one from every WSGI server."""

import io
from collections.abc import Iterable
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from fivedice.api.operation import CURL_DEFAULT

# The key of the environ that holds the bytes read so far from a body with a form's media type.
FORM_BYTES = "fivedice.form_bytes"


def media_type(environ: WSGIEnvironment) -> str:
    """The request's Content-Type, in lower case and without parameters."""
    return str(environ.get("CONTENT_TYPE", "")).partition(";")[0].strip().lower()


def prepare_environ(app: WSGIApplication) -> WSGIApplication:
    """WSGI middleware. It goes outside the others, which read the path."""

    def prepared(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("PATH_INFO", "").startswith("//"):  # Flask routes it as one slash
            environ["PATH_INFO"] = "/" + environ["PATH_INFO"].lstrip("/")
        # curl calls every body a form, and Flask discards a form's bytes when a hook parses them.
        if media_type(environ) == CURL_DEFAULT:
            copy = environ[FORM_BYTES] = bytearray()
            environ["wsgi.input"] = _CopyingStream(environ["wsgi.input"], copy)
        return app(environ, start_response)

    return prepared


class _CopyingStream(io.RawIOBase):
    """Reads from a stream, and appends whatever it reads to `copy`."""

    def __init__(self, stream: InputStream, copy: bytearray) -> None:
        self._stream = stream
        self._copy = copy

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._copy += data
        return len(data)
