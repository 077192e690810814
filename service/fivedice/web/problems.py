"""Errors as RFC 9457 problem details, and the types of them that any route can meet."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, NotRequired
from urllib.parse import quote as percent_encode

from flask import Response
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from fivedice.errors import BaseError, Location
from fivedice.schema.models import MOST_ERRORS

MEDIA_TYPE = "application/problem+json"
_LONGEST_POINTER = 100


class ProblemType(NamedTuple):
    name: str
    statuses: tuple[int, ...]
    title: str
    cause: str
    fix: str
    retry_after: int | None = None  # seconds


MALFORMED_JSON = ProblemType(
    "malformed-json",
    (400,),
    "Malformed JSON",
    "The body is empty, cut short, nested too deeply, or not JSON at all.",
    "Send one JSON object, in UTF-8 or in UTF-16 with a byte order mark.",
)
INVALID_REQUEST = ProblemType(
    "invalid-request",
    (400,),
    "Invalid request",
    "A field or query parameter is missing, unknown, repeated, null or out of range.",
    "Mend each place that `errors` names; `/openapi.yaml` has the schema.",
)
MALFORMED_HTTP = ProblemType(
    "malformed-http",
    (400,),
    "Malformed HTTP",
    "The request line, a header or the framing of the body breaks HTTP/1.1.",
    "Check the client's Content-Length or chunk sizes, and percent-encode the URL.",
)
NOT_FOUND = ProblemType(
    "not-found",
    (404,),
    "Not found",
    "No route has this path.",
    "Check the spelling against `/docs`. API paths have no trailing slash.",
)
METHOD_NOT_ALLOWED = ProblemType(
    "method-not-allowed",
    (405,),
    "Method not allowed",
    "The route exists, but does not take this method.",
    "Use a method from the reply's Allow header.",
)
TOO_LARGE = ProblemType(
    "too-large",
    (413, 414, 431),
    "Too large",
    "The body (413), the URL (414) or the headers (431) are over their limit.",
    "Send less at once: split a batch, or drop indentation.",
)
UNSUPPORTED_MEDIA_TYPE = ProblemType(
    "unsupported-media-type",
    (415,),
    "Unsupported media type",
    "The body is compressed, or labelled as something that the route does not read.",
    "Send it uncompressed as `application/json`, or to `/v1/verdict` as `text/plain`.",
)
RATE_LIMITED = ProblemType(
    "rate-limited",
    (429,),
    "Rate limited",
    "This address sent more requests than the proxy allows.",
    "Wait for the seconds in Retry-After, or send hands in batches.",
    retry_after=1,
)
INTERNAL_ERROR = ProblemType(
    "internal-error",
    (500,),
    "Internal error",
    "A fault in the service, not in the request.",
    "Report it with the reply's X-Request-Id, which finds it in the log.",
)
UNAVAILABLE = ProblemType(
    "unavailable",
    (502, 504),
    "Unavailable",
    "The proxy got no answer from any replica.",
    "Send the request again: every route is safe to repeat.",
)
BUSY = ProblemType(
    "busy",
    (503,),
    "Busy",
    "A long request waited 10 s for its turn, or the worker has no room for one this large.",
    "Wait for the seconds in Retry-After, and send it again. Short requests are still answered.",
    retry_after=5,
)
HTTP_PROBLEMS = (
    BUSY,
    MALFORMED_JSON,
    INVALID_REQUEST,
    MALFORMED_HTTP,
    NOT_FOUND,
    METHOD_NOT_ALLOWED,
    TOO_LARGE,
    UNSUPPORTED_MEDIA_TYPE,
    RATE_LIMITED,
    INTERNAL_ERROR,
    UNAVAILABLE,
)


class Fault(TypedDict):
    """One thing to mend, and where it is."""

    pointer: NotRequired[Annotated[str, Field(description="A JSON Pointer into the body.")]]
    parameter: NotRequired[Annotated[str, Field(description="The name of a query parameter.")]]
    detail: str


class ProblemError(BaseError):
    def __init__(
        self,
        kind: ProblemType,
        detail: str,
        errors: Sequence[Fault] = (),
        status: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.headers = {"Retry-After": str(kind.retry_after)} if kind.retry_after else {}
        self.details: dict[str, Any] = {
            "type": f"/problems/{kind.name}",
            "title": kind.title,
            "status": status or kind.statuses[0],
            "detail": detail,
            "errors": list(errors[:MOST_ERRORS]),
        }

    def response(self) -> Response:
        body = to_json(self.details) + b"\n"
        return Response(body, self.details["status"], self.headers, content_type=MEDIA_TYPE)


def invalid(faults: Sequence[Fault]) -> ProblemError:
    return ProblemError(INVALID_REQUEST, faults[0]["detail"], faults)


def internal_error() -> ProblemError:
    return ProblemError(INTERNAL_ERROR, INTERNAL_ERROR.fix)


def at(location: Location, detail: str) -> Fault:
    """A fault in the body. Where a key is too long to quote, the pointer stops at its parent."""
    pointer = "#"
    for step in location:
        escaped = percent_encode(str(step).replace("~", "~0").replace("/", "~1"))
        if len(pointer + escaped) > _LONGEST_POINTER:
            break
        pointer += f"/{escaped}"
    return Fault(pointer=pointer, detail=detail)
