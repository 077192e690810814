"""Every error that the service can answer, as RFC 9457 problem details."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, NotRequired
from urllib.parse import quote as percent_encode

from flask import Response
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from fivedice import refusals

MEDIA_TYPE = "application/problem+json"
MOST_ERRORS = 20
_LONGEST_POINTER = 100


class ProblemType(NamedTuple):
    statuses: tuple[int, ...]
    title: str
    cause: str
    cure: str
    refusal: type[refusals.Refusal] | None = None


PROBLEM_TYPES = {
    "malformed-json": ProblemType(
        (400,),
        "Malformed JSON",
        "The body is empty, cut short, nested too deeply, or not JSON at all.",
        "Send one JSON object, in UTF-8 or in UTF-16 with a byte order mark.",
    ),
    "invalid-request": ProblemType(
        (400,),
        "Invalid request",
        "A field or query parameter is missing, unknown, repeated, null or out of range.",
        "Mend each place that `errors` names; `/openapi.yaml` has the schema.",
    ),
    "malformed-http": ProblemType(
        (400,),
        "Malformed HTTP",
        "The request line, a header or the framing of the body breaks HTTP/1.1.",
        "Check the client's Content-Length or chunk sizes, and percent-encode the URL.",
    ),
    "not-found": ProblemType(
        (404,),
        "Not found",
        "No route has this path.",
        "Check the spelling against `/docs`. API paths have no trailing slash.",
    ),
    "method-not-allowed": ProblemType(
        (405,),
        "Method not allowed",
        "The route exists, but does not take this method.",
        "Use a method from the reply's Allow header.",
    ),
    "too-large": ProblemType(
        (413, 414, 431),
        "Too large",
        "The body (413), the URL (414) or the headers (431) are over their limit.",
        "Send less at once: split a batch, or drop indentation.",
    ),
    "unsupported-media-type": ProblemType(
        (415,),
        "Unsupported media type",
        "The body is compressed, or labelled as something that the route does not read.",
        "Send it uncompressed as `application/json`, or to `/v1/verdict` as `text/plain`.",
    ),
    "unreadable-rolls": ProblemType(
        (422,),
        "Unreadable rolls",
        "The roll text holds something other than dice, or the wrong number of them.",
        "Send 5 values, or 15 for a turn with rerolls. Send a file with `curl --data-binary`.",
        refusals.UnreadableRolls,
    ),
    "unreadable-positions": ProblemType(
        (422,),
        "Unreadable positions",
        "A reroll position is out of range, repeated or not a number.",
        "Name distinct positions from 1 to 5, separated by commas or spaces.",
        refusals.UnreadablePositions,
    ),
    "game-over": ProblemType(
        (422,),
        "Game over",
        "Dice were played after the game had ended.",
        "Leave out the throw or turn that `errors` points at, or start a new game.",
        refusals.GameOver,
    ),
    "unknown-ruleset": ProblemType(
        (422,),
        "Unknown ruleset",
        "No ruleset has this id.",
        "Use an id from `GET /v1/rulesets`.",
        refusals.UnknownRuleset,
    ),
    "unknown-box": ProblemType(
        (422,),
        "Unknown box",
        "The ruleset has no box with this id.",
        "Use one of the boxes that `detail` names.",
        refusals.UnknownBox,
    ),
    "box-filled": ProblemType(
        (422,),
        "Box already filled",
        "The box already holds a score, if only a zero.",
        "Choose one of `legal_boxes`.",
        refusals.BoxFilled,
    ),
    "joker-rule": ProblemType(
        (422,),
        "Forbidden by the joker rule",
        "The forced joker sends this extra Yahtzee to another box.",
        "Choose one of `legal_boxes`, or play `yahtzee_free_joker`.",
        refusals.JokerRule,
    ),
    "impossible-card": ProblemType(
        (422,),
        "Impossible card",
        "A box holds a score that no hand gives, or the card cannot have earned its bonuses.",
        "Send back the card that the last move returned; `detail` says what is possible.",
        refusals.ImpossibleCard,
    ),
    "illegal-keep": ProblemType(
        (422,),
        "Illegal keep",
        "A keep is missing, follows the last throw, or is not in both its throw and the next.",
        "Give every throw but the last a `keep`, and list all five dice in each throw.",
        refusals.IllegalKeep,
    ),
    "rate-limited": ProblemType(
        (429,),
        "Rate limited",
        "This address sent more requests than the proxy allows.",
        "Wait for the seconds in Retry-After, or send hands in batches.",
    ),
    "internal-error": ProblemType(
        (500,),
        "Internal error",
        "A fault in the service, not in the request.",
        "Report it with the reply's X-Request-Id, which finds it in the log.",
    ),
    "unavailable": ProblemType(
        (502, 504),
        "Unavailable",
        "The proxy got no answer from any replica.",
        "Send the request again: every route is safe to repeat.",
    ),
    "tables-unavailable": ProblemType(
        (503,),
        "Tables unavailable",
        "The solved table for this ruleset is missing, damaged or older than the rules.",
        "Have the operator run `fivedice solve RULESET --write`. Scoring still works.",
    ),
}
NAME_OF_REFUSAL = {kind.refusal: name for name, kind in PROBLEM_TYPES.items() if kind.refusal}


class Fault(TypedDict):
    """One thing to mend, and where it is."""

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
        Annotated[list[str], Field(description="With `box-filled` and `joker-rule`.")]
    ]


class Problem(Exception):
    def __init__(
        self, name: str, detail: str, errors: Sequence[Fault] = (), status: int | None = None
    ) -> None:
        super().__init__(detail)
        kind = PROBLEM_TYPES[name]
        self.details = ProblemDetails(
            type=f"/problems/{name}",
            title=kind.title,
            status=status or kind.statuses[0],
            detail=detail,
            errors=list(errors[:MOST_ERRORS]),
        )

    def response(self) -> Response:
        body = to_json(self.details) + b"\n"
        return Response(body, self.details["status"], content_type=MEDIA_TYPE)


def invalid(faults: Sequence[Fault]) -> Problem:
    return Problem("invalid-request", faults[0]["detail"], faults)


def refused(refusal: refusals.Refusal, parameter: str | None = None) -> Problem:
    detail = refusal.detail
    fault = Fault(parameter=parameter, detail=detail) if parameter else at(refusal.place, detail)
    problem = Problem(NAME_OF_REFUSAL[type(refusal)], detail, [fault])
    if refusal.legal_boxes:
        problem.details["legal_boxes"] = list(refusal.legal_boxes)
    return problem


def internal_error() -> Problem:
    return Problem("internal-error", PROBLEM_TYPES["internal-error"].cure)


def at(place: refusals.Place, detail: str) -> Fault:
    """A fault in the body. Where a key is too long to quote, the pointer stops at its parent."""
    pointer = "#"
    for step in place:
        escaped = percent_encode(str(step).replace("~", "~0").replace("/", "~1"))
        if len(pointer + escaped) > _LONGEST_POINTER:
            break
        pointer += f"/{escaped}"
    return Fault(pointer=pointer, detail=detail)
