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
    "The body is empty, is cut short, is nested too deeply, or is not JSON at all.",
    "Send one JSON object, in UTF-8 or in UTF-16 with a byte order mark.",
)
INVALID_REQUEST = ProblemType(
    "invalid-request",
    (400,),
    "Invalid request",
    "A field or a query parameter is missing, unknown, repeated, null or out of range.",
    "Correct each location that `errors` names. The schema is at `/openapi.yaml`.",
)
MALFORMED_HTTP = ProblemType(
    "malformed-http",
    (400,),
    "Malformed HTTP",
    "The request line, a header or the framing of the body is not valid HTTP/1.1.",
    "Check the client's Content-Length or chunk sizes, and percent-encode the URL.",
)
NOT_FOUND = ProblemType(
    "not-found",
    (404,),
    "Not found",
    "No route has this path.",
    "Check the spelling against `/docs`. The paths of the API have no trailing slash.",
)
METHOD_NOT_ALLOWED = ProblemType(
    "method-not-allowed",
    (405,),
    "Method not allowed",
    "The route exists, but it does not take this method.",
    "Use one of the methods in the reply's Allow header.",
)
TOO_LARGE = ProblemType(
    "too-large",
    (413, 414, 431),
    "Too large",
    "The body (413), the URL (414) or the headers (431) are over their size limit.",
    "Send less at once. You can split a batch, or leave out the indentation.",
)
UNSUPPORTED_MEDIA_TYPE = ProblemType(
    "unsupported-media-type",
    (415,),
    "Unsupported media type",
    "The body is compressed, or it has a media type that the route does not read.",
    "Send it uncompressed, with `Content-Type: application/json`, or with `text/plain` to a route "
    "that reads text.",
)
RATE_LIMITED = ProblemType(
    "rate-limited",
    (429,),
    "Rate limited",
    "This address has sent more requests than the proxy allows.",
    "Wait for the seconds in Retry-After, or send hands in batches.",
    retry_after=1,
)
INTERNAL_ERROR = ProblemType(
    "internal-error",
    (500,),
    "Internal error",
    "The service has a bug. Nothing is wrong with the request.",
    "Report it with the reply's X-Request-Id, which identifies the request in the log.",
)
UNAVAILABLE = ProblemType(
    "unavailable",
    (502, 504),
    "Unavailable",
    "The proxy got no answer from any replica of the service.",
    "Send the request again. Every route is safe to repeat.",
)
BUSY = ProblemType(
    "busy",
    (503,),
    "Busy",
    "A long request waited too long for its turn, the worker has no room for a body this large, "
    "or too many tables are waiting to be built.",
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
        "The text or file holds something other than dice, has the wrong number of them, or has a "
        "layout that is in doubt.",
        "Send 5 values, or 15 for a turn with rerolls. Send a file with `curl --data-binary`.",
    ),
    errors.UnreadablePositionsError: ProblemType(
        "unreadable-positions",
        (422,),
        "Unreadable positions",
        "The position of a die to reroll is out of range, is repeated or is not a number.",
        "Name distinct positions from 1 to 5, separated by commas or spaces.",
    ),
    errors.GameOverError: ProblemType(
        "game-over",
        (422,),
        "Game over",
        "Dice were played after the game had ended.",
        "Leave out the throw, turn or action that `errors` points at, or start a new game.",
    ),
    errors.UnknownRulesetError: ProblemType(
        "unknown-ruleset",
        (422,),
        "Unknown ruleset",
        "No ruleset has this id.",
        "Use one of the ids that `GET /v1/rulesets` lists.",
    ),
    errors.InvalidRulesError: ProblemType(
        "invalid-rules",
        (422,),
        "Invalid rules",
        "The `rules` fit the schema, but they do not describe a game that can be played.",
        "Correct the location that `errors` points at. The `detail` says how.",
    ),
    errors.UnknownBoxError: ProblemType(
        "unknown-box",
        (422,),
        "Unknown box",
        "The ruleset has no box with this id.",
        "Use one of the boxes that the `detail` names.",
    ),
    errors.BoxFilledError: ProblemType(
        "box-filled",
        (422,),
        "Box already filled",
        "The box already holds a score. A zero fills a box too.",
        "Choose one of the `legal_boxes`.",
    ),
    errors.BoxOrderError: ProblemType(
        "box-order",
        (422,),
        "Out of order",
        "These rules force the order of the boxes, and another box comes first.",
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
        "No game leads to this card. For example, no hand gives one of its scores, a forced order "
        "has a gap, or a bonus was not earned.",
        "Send back the card that the last move returned. The `detail` says what is possible.",
    ),
    errors.IllegalKeepError: ProblemType(
        "illegal-keep",
        (422,),
        "Illegal keep",
        "The kept dice are not in both their throw and the next one, or a log has a keep missing "
        "or one too many.",
        "Keep only dice that were thrown, and list all five dice in each throw. In a log, give "
        "every throw but the last a `keep`.",
    ),
    errors.IllegalActionError: ProblemType(
        "illegal-action",
        (422,),
        "Illegal action",
        "An action cannot come next in the game, or the players did not take their turns in order.",
        "Change what `errors` points at. The `detail` says what may come next.",
    ),
    errors.RulesNotSolvedError: ProblemType(
        "rules-not-solved",
        (422,),
        "Rules not solved",
        "These `rules` have no solved table and may not be solved, or the scores are too high for "
        "probabilities.",
        'Send `"solve": true`. If the `detail` names a limit, use smaller rules, or have the '
        "operator add them as a file.",
    ),
    errors.TablesUnavailableError: ProblemType(
        "tables-unavailable",
        (503,),
        "Tables unavailable",
        "A solved table that this request needs is still being built, or its build failed or "
        "would not fit in memory. Scoring still works.",
        "Send it again after the seconds in Retry-After. An operator can build the tables ahead "
        "of time with `fivedice solve --all`.",
        retry_after=5,
    ),
}
PROBLEM_TYPES = {
    kind.name: kind
    for kind in sorted(
        [*_HTTP_PROBLEMS, *GAME_PROBLEMS.values()], key=lambda kind: kind.statuses[0]
    )
}
