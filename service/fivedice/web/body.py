"""Reads a request's body, within its route's limit and media types."""

from io import BytesIO

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge

from fivedice.api.operation import CURL_DEFAULT, JSON, TEXT, Operation, TextBody
from fivedice.api.problems import MalformedHttpError, TooLargeError, UnsupportedMediaTypeError
from fivedice.errors import ProblemError
from fivedice.web.environ import FORM_BYTES, media_type
from fivedice.web.json_parsing import as_utf8
from fivedice.wording import quote

# The last is what a browser on Windows calls a CSV file.
_FILE_TYPES = ("", CURL_DEFAULT, "application/octet-stream", "application/vnd.ms-excel")
_NOT_FOR_JSON = (
    "This route reads text, not JSON. Send JSON to /v1/hands for one hand, to /v1/turns for a turn "
    f"with rerolls, or to /v1/turns/batch for many. Send text as Content-Type: {TEXT}."
)


def read_text(request: Request, operation: Operation) -> TextBody:
    found = media_type(request.environ)
    if found == JSON:
        raise UnsupportedMediaTypeError(_NOT_FOR_JSON)
    if found not in _FILE_TYPES and not found.startswith("text/"):
        raise _wrong_media_type(found, TEXT)
    return TextBody(_read_bytes(request, operation), found)


def read_json(request: Request, operation: Operation) -> bytes:
    """The body in UTF-8, not yet parsed."""
    if (found := media_type(request.environ)) not in (JSON, CURL_DEFAULT, ""):
        raise _wrong_media_type(found, JSON)
    return as_utf8(_read_bytes(request, operation))


def _read_bytes(request: Request, operation: Operation) -> bytes:
    """The whole body, whether it comes with a length or in chunks."""
    environ = request.environ
    if (coding := environ.get("HTTP_CONTENT_ENCODING", "")).lower() not in ("", "identity"):
        detail = f"Send the body as it is, not as {quote(coding)}."
        raise UnsupportedMediaTypeError(detail)
    try:
        length = int(environ.get("CONTENT_LENGTH") or 0)
    except ValueError:
        length = -1
    if length < 0:
        raise MalformedHttpError("Content-Length must be a number of bytes.")
    limit = operation.body_limit
    if (configured := request.max_content_length) is not None:  # Flask's MAX_CONTENT_LENGTH
        limit = min(limit, configured)
    if length > limit:
        raise _too_large(limit, operation)
    # One byte over tells a chunked body that was cut at the limit from one that fits.
    wanted = length or (limit + 1 if environ.get("wsgi.input_terminated") else 0)
    try:
        data = _read_input(request, wanted)
    except RequestEntityTooLarge:
        raise _too_large(limit, operation) from None
    except Exception:  # each WSGI server has errors of its own for broken framing
        detail = "The body broke off, or a chunk's size does not match its data."
        raise MalformedHttpError(detail) from None
    if len(data) > limit:
        raise _too_large(limit, operation)
    if len(data) < length:
        raise MalformedHttpError(f"The body ended after {len(data)} of {length} bytes.")
    return data


def _read_input(request: Request, size: int) -> bytes:
    environ = request.environ
    if "stream" in vars(request):  # a hook has read the body already
        return request.get_data() or bytes(environ.get(FORM_BYTES, b""))
    # This is much quicker than `get_data`. The body is put back for later hooks.
    data: bytes = environ["wsgi.input"].read(size)
    environ["wsgi.input"] = BytesIO(data)
    return data


def _wrong_media_type(found: str, wanted: str) -> ProblemError:
    detail = f"This route does not read {quote(found)}. Send the body as Content-Type: {wanted}."
    return UnsupportedMediaTypeError(detail)


def _too_large(limit: int, operation: Operation) -> ProblemError:
    detail = f"This route takes a body of at most {limit:,} bytes. {operation.if_too_large}"
    return TooLargeError(detail)
