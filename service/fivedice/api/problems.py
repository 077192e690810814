"""The problems of HTTP itself, and any problem as the JSON of RFC 9457."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.errors import MOST_ERRORS, FivediceError, ProblemError, TablesUnavailableError
from fivedice.schema.json_schema import unwrap

MEDIA_TYPE = "application/problem+json"


class BusyError(ProblemError):
    """A long request waited too long for its turn, the worker has no room for a body this large, or
    too many tables are waiting to be built.
    """

    name = "busy"
    statuses = (503,)
    title = "Busy"
    fix = (
        "Wait for the seconds in Retry-After, and send it again. Short requests are still answered."
    )
    retry_after = 5


class MalformedJsonError(FivediceError):
    """The body is empty, is cut short, is nested too deeply, or is not JSON at all."""

    name = "malformed-json"
    statuses = (400,)
    title = "Malformed JSON"
    fix = "Send one JSON object, in UTF-8 or in UTF-16 with a byte order mark."


class MalformedHttpError(ProblemError):
    """The request line, a header or the framing of the body is not valid HTTP/1.1."""

    name = "malformed-http"
    statuses = (400,)
    title = "Malformed HTTP"
    fix = "Check the client's Content-Length or chunk sizes, and percent-encode the URL."


class NotFoundError(ProblemError):
    """No route has this path."""

    name = "not-found"
    statuses = (404,)
    title = "Not found"
    fix = "Check the spelling against `/docs`. The paths of the API have no trailing slash."


class MethodNotAllowedError(ProblemError):
    """The route exists, but it does not take this method."""

    name = "method-not-allowed"
    statuses = (405,)
    title = "Method not allowed"
    fix = "Use one of the methods in the reply's Allow header."


class TooLargeError(ProblemError):
    """The body (413), the URL (414) or the headers (431) are over their size limit."""

    name = "too-large"
    statuses = (413, 414, 431)
    title = "Too large"
    fix = "Send less at once. You can split a batch, or leave out the indentation."


class UnsupportedMediaTypeError(ProblemError):
    """The body is compressed, or it has a media type that the route does not read."""

    name = "unsupported-media-type"
    statuses = (415,)
    title = "Unsupported media type"
    fix = (
        "Send it uncompressed, with `Content-Type: application/json`, or with `text/plain` to a "
        "route that reads text."
    )


class RateLimitedError(ProblemError):
    """This address has sent more requests than the proxy allows."""

    name = "rate-limited"
    statuses = (429,)
    title = "Rate limited"
    fix = "Wait for the seconds in Retry-After, or send hands in batches."
    retry_after = 1


class InternalError(ProblemError):
    """The service has a bug. Nothing is wrong with the request."""

    name = "internal-error"
    statuses = (500,)
    title = "Internal error"
    fix = "Report it with the reply's X-Request-Id, which identifies the request in the log."


class UnavailableError(ProblemError):
    """The proxy got no answer from any replica of the service."""

    name = "unavailable"
    statuses = (502, 504)
    title = "Unavailable"
    fix = "Send the request again. Every route is safe to repeat."


_KINDS = *FivediceError.__subclasses__(), *ProblemError.__subclasses__()
# Every type of problem by its name, in the order of their statuses.
PROBLEM_TYPES = {
    kind.name: kind
    for kind in sorted(_KINDS, key=lambda kind: kind.statuses[0])
    if kind is not FivediceError
}


def cause_of(kind: type[ProblemError]) -> str:
    return unwrap(PROBLEM_TYPES[kind.name].__doc__ or "")


class Fault(TypedDict):
    """One thing that is wrong with the request, and where it is."""

    pointer: NotRequired[Annotated[str, Field(description="A JSON Pointer into the body.")]]
    parameter: NotRequired[Annotated[str, Field(description="The name of a query parameter.")]]
    detail: str


class ProblemDetails(TypedDict):
    """An error, as RFC 9457 defines it."""

    type: Annotated[str, Field(description="Names the problem. A GET of it explains it.")]
    title: str
    status: int
    detail: Annotated[str, Field(description="For people; the wording may change.")]
    errors: Annotated[list[Fault], Field(max_length=MOST_ERRORS)]
    legal_boxes: NotRequired[
        Annotated[list[str], Field(description="With `box-filled`, `box-order` and `joker-rule`.")]
    ]
    building: NotRequired[
        Annotated[
            Literal["score", "forecast"],
            Field(description="With `tables-unavailable`: the table that is still being built."),
        ]
    ]


def shown_problem(error: ProblemError) -> dict[str, Any]:
    """An error in the form of `ProblemDetails`."""
    shown: dict[str, Any] = {
        "type": error.type,
        "title": error.title,
        "status": error.status,
        "detail": error.detail,
        "errors": error.errors if isinstance(error, FivediceError) else [],
    }
    if isinstance(error, FivediceError) and error.legal_boxes:
        shown["legal_boxes"] = error.legal_boxes
    if isinstance(error, TablesUnavailableError) and error.building:
        shown["building"] = error.building
    return shown
