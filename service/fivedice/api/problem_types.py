"""Every type of problem that the service reports, with its cause and its fix."""

from typing import NamedTuple

from fivedice import errors


class ProblemType(NamedTuple):
    """A kind of error. Its `name` is the last part of a problem's `type`."""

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
_HTTP_PROBLEMS = (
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

# The problem type that answers each error of the games.
GAME_PROBLEMS: dict[type[Exception], ProblemType] = {
    errors.UnreadableRollsError: ProblemType(
        "unreadable-rolls",
        (422,),
        "Unreadable rolls",
        "The roll text holds something other than dice, or the wrong number of them.",
        "Send 5 values, or 15 for a turn with rerolls. Send a file with `curl --data-binary`.",
    ),
    errors.UnreadablePositionsError: ProblemType(
        "unreadable-positions",
        (422,),
        "Unreadable positions",
        "A reroll position is out of range, repeated or not a number.",
        "Name distinct positions from 1 to 5, separated by commas or spaces.",
    ),
    errors.GameOverError: ProblemType(
        "game-over",
        (422,),
        "Game over",
        "Dice were played after the game had ended.",
        "Leave out the throw or turn that `errors` points at, or start a new game.",
    ),
    errors.UnknownRulesetError: ProblemType(
        "unknown-ruleset",
        (422,),
        "Unknown ruleset",
        "No ruleset has this id.",
        "Use an id from `GET /v1/rulesets`.",
    ),
    errors.InvalidRulesError: ProblemType(
        "invalid-rules",
        (422,),
        "Invalid rules",
        "The `rules` fit the schema, but make no game.",
        "Mend the place that `errors` points at; `detail` says how.",
    ),
    errors.UnknownBoxError: ProblemType(
        "unknown-box",
        (422,),
        "Unknown box",
        "The ruleset has no box with this id.",
        "Use one of the boxes that `detail` names.",
    ),
    errors.BoxFilledError: ProblemType(
        "box-filled",
        (422,),
        "Box already filled",
        "The box already holds a score, if only a zero.",
        "Choose one of `legal_boxes`.",
    ),
    errors.BoxOrderError: ProblemType(
        "box-order",
        (422,),
        "Out of order",
        "These rules force the order of the boxes, and another comes first.",
        "Choose the box in `legal_boxes`.",
    ),
    errors.JokerRuleError: ProblemType(
        "joker-rule",
        (422,),
        "Forbidden by the joker rule",
        "The forced joker sends this extra Yahtzee to another box.",
        "Choose one of `legal_boxes`, or play `yahtzee_free_joker`.",
    ),
    errors.ImpossibleCardError: ProblemType(
        "impossible-card",
        (422,),
        "Impossible card",
        "No hand gives one of the scores, a forced order has a gap, or a bonus was not earned.",
        "Send back the card that the last move returned; `detail` says what is possible.",
    ),
    errors.IllegalKeepError: ProblemType(
        "illegal-keep",
        (422,),
        "Illegal keep",
        "A keep is missing, follows the last throw, or is not in both its throw and the next.",
        "Give every throw but the last a `keep`, and list all five dice in each throw.",
    ),
    errors.IllegalActionError: ProblemType(
        "illegal-action",
        (422,),
        "Illegal action",
        "An action cannot come next in the game, or the players did not take their turns in order.",
        "Change the action that `errors` points at. `detail` says what may come next.",
    ),
    errors.RulesNotSolvedError: ProblemType(
        "rules-not-solved",
        (422,),
        "Rules not solved",
        "No ruleset of the service plays by these `rules`, or its scores are too high for chances.",
        "Have the operator add the rules as a file, with `fivedice serve --rulesets DIR`.",
    ),
    errors.TablesUnavailableError: ProblemType(
        "tables-unavailable",
        (503,),
        "Tables unavailable",
        "A table for this ruleset is missing, damaged or out of date. Scoring still works.",
        "Wait while `fivedice serve` solves it, or have the operator run `fivedice solve --write`.",
        retry_after=5,
    ),
}
PROBLEM_TYPES = {
    kind.name: kind
    for kind in sorted(
        [*_HTTP_PROBLEMS, *GAME_PROBLEMS.values()], key=lambda kind: kind.statuses[0]
    )
}
