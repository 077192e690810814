"""From the bytes on the wire to a JSON value, refusing whatever leaves room for doubt."""

import codecs
import re
import secrets
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

import jiter
from flask import request

from fivedice.api.operation import CURL_DEFAULT, JSON, TEXT, TextBody
from fivedice.api.problem_types import (
    MALFORMED_HTTP,
    MALFORMED_JSON,
    TOO_LARGE,
    UNSUPPORTED_MEDIA_TYPE,
)
from fivedice.api.problems import ProblemError, at, invalid
from fivedice.wording import quote, visible

# The last is what a browser on Windows calls a CSV file.
_FILE_TYPES = ("", CURL_DEFAULT, "application/octet-stream", "application/vnd.ms-excel")

# Lists and objects cost up to 50 times their bytes. No valid request comes near this many.
_MOST_CONTAINERS = 100_000
_REPEAT = re.compile(r"Detected duplicate key .* at line (\d+) column (\d+)", re.DOTALL)


def _media_type(environ: WSGIEnvironment) -> str:
    return str(environ.get("CONTENT_TYPE", "")).partition(";")[0].strip().lower()


def read_text(environ: WSGIEnvironment, limit: int, fix: str) -> TextBody:
    found = _media_type(environ)
    if found not in _FILE_TYPES and found[:5] != "text/":
        raise _wrong_media_type(found, TEXT)
    return TextBody(_read_bytes(environ, limit, fix), found)


def read_json(environ: WSGIEnvironment, limit: int, fix: str) -> bytes:
    """The body in UTF-8, for `parse_json`."""
    if (found := _media_type(environ)) not in (JSON, CURL_DEFAULT, ""):
        raise _wrong_media_type(found, JSON)
    return _as_utf8(_read_bytes(environ, limit, fix))


def _read_bytes(environ: WSGIEnvironment, limit: int, fix: str) -> bytes:
    """The whole body, whether it comes with a length or in chunks."""
    if (coding := environ.get("HTTP_CONTENT_ENCODING", "")).lower() not in ("", "identity"):
        raise ProblemError(
            UNSUPPORTED_MEDIA_TYPE, f"Send the body as it is, not as {quote(coding)}."
        )
    try:
        length = int(environ.get("CONTENT_LENGTH") or 0)
    except ValueError:
        length = -1
    if length < 0:
        raise ProblemError(MALFORMED_HTTP, "Content-Length must be a number of bytes.")
    if length > limit:
        raise _too_large(limit, fix)
    # One byte over tells a chunked body that was cut at the limit from one that fits.
    wanted = length or (limit + 1 if environ.get("wsgi.input_terminated") else 0)
    try:
        if "stream" in vars(request):  # a hook has been at the body, and Flask has kept it
            data = request.get_data()
        else:  # much quicker, and later hooks still find the body
            data = environ["wsgi.input"].read(wanted)
            environ["wsgi.input"] = BytesIO(data)
    except Exception:  # each WSGI server has errors of its own for broken framing
        raise ProblemError(
            MALFORMED_HTTP, "The body broke off, or a chunk's size does not match its data."
        ) from None
    if len(data) > limit:
        raise _too_large(limit, fix)
    if len(data) < length:
        raise ProblemError(MALFORMED_HTTP, f"The body ended after {len(data)} of {length} bytes.")
    return data


def _wrong_media_type(found: str, wanted: str) -> ProblemError:
    detail = f"This route does not read {quote(found)}. Send the body as Content-Type: {wanted}."
    return ProblemError(UNSUPPORTED_MEDIA_TYPE, detail)


def _too_large(limit: int, fix: str) -> ProblemError:
    return ProblemError(TOO_LARGE, f"This route takes a body of at most {limit:,} bytes. {fix}")


def _as_utf8(data: bytes) -> bytes:
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-16").encode()
    except UnicodeDecodeError:
        raise _malformed("it has a UTF-16 byte order mark, but is not UTF-16") from None


def parse_json(data: bytes) -> Any:
    if len(data) > _MOST_CONTAINERS and data.count(b"[") + data.count(b"{") > _MOST_CONTAINERS:
        _load(data[:10_000], partial=True)  # so that mere depth is named as such, as ever
        detail = f"The body opens over {_MOST_CONTAINERS:,} lists and objects. Send less at once."
        raise invalid([at((), detail)])
    return _load(data)


def _load(data: bytes, partial: bool = False) -> Any:
    try:
        return jiter.from_json(
            data,
            allow_inf_nan=False,
            cache_mode="none",
            catch_duplicate_keys=not partial,
            partial_mode=partial,
        )
    except ValueError as error:
        reason = str(error)
    if not data.strip():
        raise _malformed("it is empty")
    if repeat := _REPEAT.fullmatch(reason):
        raise _repeated_field(data, int(repeat[1]), int(repeat[2]))
    raise _malformed(visible(reason))


def _malformed(reason: str) -> ProblemError:
    reason = reason.replace("recursion limit exceeded", "it is nested too deeply")
    reason = reason.replace("EOF while parsing", "it ends in the middle of")
    detail = f"The body is not JSON: {reason}. Send one JSON object, with names in double quotes."
    return ProblemError(MALFORMED_JSON, detail, [at((), detail)])


def _repeated_field(data: bytes, line: int, column: int) -> ProblemError:
    """jiter names a line and column just past the repeated key. A caller wants a pointer.

    So parse the text as far as that key, renamed to be unique. The last item of the last item,
    and so on, then leads to it.
    """
    offset = len(data) - len(data.split(b"\n", line - 1)[-1]) + column
    closing_quote = data.rindex(b'"', 0, data.rindex(b":", 0, offset))
    suffix = secrets.token_hex(16)
    beginning = data[:closing_quote] + f'{suffix}":null'.encode()
    value = jiter.from_json(beginning, cache_mode="none", partial_mode=True)
    steps: list[Any] = []
    while value is not None:
        steps.append(next(reversed(value)) if isinstance(value, dict) else len(value) - 1)
        value = value[steps[-1]]
    key = steps.pop().removesuffix(suffix)
    return invalid([at((*steps, key), f"The field {quote(key)} is repeated. Give it once.")])
