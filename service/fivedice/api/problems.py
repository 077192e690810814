"""Errors as problem details, the JSON format of RFC 9457."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired
from urllib.parse import quote as percent_encode

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api.problem_types import GAME_PROBLEMS, INTERNAL_ERROR, INVALID_REQUEST, ProblemType
from fivedice.errors import BaseError, InputError, Location
from fivedice.schema.models import MOST_ERRORS
from fivedice.schema.validation import SchemaError

MEDIA_TYPE = "application/problem+json"
_LONGEST_POINTER = 100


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


class ProblemError(BaseError):
    """An error that is ready to be sent: the `details` of its body, and its `headers`."""

    def __init__(
        self,
        kind: ProblemType,
        detail: str,
        errors: Sequence[Fault] = (),
        status: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.headers = {"Retry-After": str(kind.retry_after)} if kind.retry_after else {}
        self.details: ProblemDetails = {
            "type": f"/problems/{kind.name}",
            "title": kind.title,
            "status": status or kind.statuses[0],
            "detail": detail,
            "errors": list(errors[:MOST_ERRORS]),
        }


def as_problem(error: Exception) -> ProblemError | None:
    """The problem that reports an error, or None if the error is a bug."""
    if isinstance(error, ProblemError):
        return error
    if isinstance(error, SchemaError):
        return invalid([at(location, detail) for location, detail in error.errors])
    if isinstance(error, InputError):
        return refused(error)
    kinds = (kind for raised, kind in GAME_PROBLEMS.items() if isinstance(error, raised))
    kind = next(kinds, None)
    return ProblemError(kind, str(error)) if kind else None


def refused(error: InputError, parameter: str | None = None) -> ProblemError:
    """The problem for an error in the body, or else in the named query parameter."""
    detail = error.detail
    fault = Fault(parameter=parameter, detail=detail) if parameter else at(error.location, detail)
    problem = ProblemError(GAME_PROBLEMS[type(error)], detail, [fault])
    if error.legal_boxes:
        problem.details["legal_boxes"] = list(error.legal_boxes)
    return problem


def invalid(errors: Sequence[Fault]) -> ProblemError:
    """The problem for a request that breaks the schema."""
    return ProblemError(INVALID_REQUEST, errors[0]["detail"], errors)


def internal_error() -> ProblemError:
    return ProblemError(INTERNAL_ERROR, INTERNAL_ERROR.fix)


def at(location: Location, detail: str) -> Fault:
    """An item of `errors`. Where a key is too long to quote, the pointer stops at its parent."""
    pointer = "#"
    for step in location:
        escaped = percent_encode(str(step).replace("~", "~0").replace("/", "~1"))
        if len(pointer + escaped) > _LONGEST_POINTER:
            break
        pointer += f"/{escaped}"
    return Fault(pointer=pointer, detail=detail)
