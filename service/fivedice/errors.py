"""The errors that are reported to callers. The library raises them, and the service sends them.

Each class is one type of *problem*, which is RFC 9457's word for an error in a reply. Its docstring
is the cause that the contract publishes. The problems of HTTP itself are in `api/problems.py`.
"""

from collections.abc import Sequence
from typing import ClassVar
from urllib.parse import quote as percent_encode

# The keys and indices that lead to a value in a caller's input, such as ("card", "boxes", "ones").
Location = tuple[str | int, ...]

MOST_ERRORS = 20  # in one problem
_LONGEST_POINTER = 100


class ProblemError(Exception):
    """The base of them all. `detail` says what is wrong, for people."""

    name: ClassVar[str]
    statuses: ClassVar[tuple[int, ...]]  # the first is the usual one
    title: ClassVar[str]
    fix: ClassVar[str]
    retry_after: int | None = None  # seconds

    def __init__(self, detail: str, *, status: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.status = status or self.statuses[0]

    def __str__(self) -> str:
        return self.detail

    @property
    def type(self) -> str:
        return f"/problems/{self.name}"


class FivediceError(ProblemError, ValueError):
    """Bad input. The attributes are those of the service's reply.

    `type` names the kind of error, such as "/problems/box-filled". Each item of `errors` has a
    `pointer` into the arguments and a `detail`. `legal_boxes` is empty unless a box was refused.
    """

    statuses = (422,)

    def __init__(self, detail: str, *location: str | int, legal_boxes: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.location: Location = location
        self.parameter: str | None = None  # a query parameter, if the error is not in the body
        self.legal_boxes = list(legal_boxes)
        self.further: Sequence[FivediceError] = ()  # other errors in the same input

    @property
    def errors(self) -> list[dict[str, str]]:
        return [error._fault() for error in (self, *self.further)]

    def _fault(self) -> dict[str, str]:
        if self.parameter is not None:
            return {"parameter": self.parameter, "detail": self.detail}
        return {"pointer": pointer_to(self.location), "detail": self.detail}


def together(errors: Sequence[FivediceError]) -> FivediceError:
    """The first of several errors in one input, which then lists the others too."""
    errors[0].further = errors[1:MOST_ERRORS]
    return errors[0]


def pointer_to(location: Location) -> str:
    """A location as a JSON Pointer. Where a key is too long to quote, it stops at the parent."""
    pointer = "#"
    for step in location:
        escaped = percent_encode(str(step).replace("~", "~0").replace("/", "~1"))
        if len(pointer + escaped) > _LONGEST_POINTER:
            break
        pointer += f"/{escaped}"
    return pointer


class inside:
    """A context manager that prefixes the location of a `FivediceError` raised within it.

    It is a class because it wraps hot code, and `contextlib.contextmanager` is slower.
    """

    def __init__(self, *location: str | int) -> None:
        self._location = location

    def __enter__(self) -> None: ...

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, FivediceError):
            error.location = self._location + error.location


class InvalidRequestError(FivediceError):
    """A field or a query parameter is missing, unknown, repeated, null or out of range."""

    name = "invalid-request"
    statuses = (400,)
    title = "Invalid request"
    fix = "Correct each location that `errors` names. The schema is at `/openapi.yaml`."


class UnreadableRollsError(FivediceError):
    """The text or file holds something other than dice, has the wrong number of them, or has a
    layout that is in doubt.
    """

    name = "unreadable-rolls"
    title = "Unreadable rolls"
    fix = "Send 5 values, or 15 for a turn with rerolls. Send a file with `curl --data-binary`."


class UnreadablePositionsError(FivediceError):
    """The position of a die to reroll is out of range, is repeated or is not a number."""

    name = "unreadable-positions"
    title = "Unreadable positions"
    fix = "Name distinct positions from 1 to 5, separated by commas or spaces."


class GameOverError(FivediceError):
    """Dice were played after the game had ended."""

    name = "game-over"
    title = "Game over"
    fix = "Leave out the throw, turn or action that `errors` points at, or start a new game."


class UnknownRulesetError(FivediceError):
    """No ruleset has this id."""

    name = "unknown-ruleset"
    title = "Unknown ruleset"
    fix = "Use one of the ids that `GET /v1/rulesets` lists."


class InvalidRulesError(FivediceError):
    """The `rules` fit the schema, but they do not describe a game that can be played."""

    name = "invalid-rules"
    title = "Invalid rules"
    fix = "Correct the location that `errors` points at. The `detail` says how."


class UnknownBoxError(FivediceError):
    """The ruleset has no box with this id."""

    name = "unknown-box"
    title = "Unknown box"
    fix = "Use one of the boxes that the `detail` names."


class BoxFilledError(FivediceError):
    """The box already holds a score. A zero fills a box too."""

    name = "box-filled"
    title = "Box already filled"
    fix = "Choose one of the `legal_boxes`."


class BoxOrderError(FivediceError):
    """The order of the boxes puts another one first, or an announcement rules this one out."""

    name = "box-order"
    title = "Out of order"
    fix = "Choose one of the `legal_boxes`."


class JokerRuleError(FivediceError):
    """The forced joker sends this extra Yahtzee to another box."""

    name = "joker-rule"
    title = "Forbidden by the joker rule"
    fix = "Choose one of `legal_boxes`, or play `yahtzee_free_joker`."


class ImpossibleCardError(FivediceError):
    """No game leads to this card. For example, no hand gives one of its scores, a forced order has
    a gap, or a bonus was not earned.
    """

    name = "impossible-card"
    title = "Impossible card"
    fix = "Send back the card that the last move returned. The `detail` says what is possible."


class IllegalKeepError(FivediceError):
    """The kept dice are not in both their throw and the next one, or a log has a keep missing or
    one too many.
    """

    name = "illegal-keep"
    title = "Illegal keep"
    fix = (
        "Keep only dice that were thrown, and list all five dice in each throw. In a log, give "
        "every throw but the last a `keep`."
    )


class IllegalActionError(FivediceError):
    """An action cannot come next in the game, or the players did not take their turns in order."""

    name = "illegal-action"
    title = "Illegal action"
    fix = "Change what `errors` points at. The `detail` says what may come next."


class RulesNotSolvedError(FivediceError):
    """These rules have columns or a difference, and cannot be solved. Or they have no solved table
    and may not be solved, or their scores are too high for probabilities.
    """

    name = "rules-not-solved"
    title = "Rules not solved"
    fix = (
        'Without columns and a difference, send `"solve": true`. If the `detail` names a limit, '
        "use smaller rules, or have the operator add them as a file."
    )


class TablesUnavailableError(ProblemError):
    """A solved table that this request needs is still being built, or its build failed or would not
    fit in memory. Scoring still works.
    """

    name = "tables-unavailable"
    statuses = (503,)
    title = "Tables unavailable"
    fix = (
        "Send it again after the seconds in Retry-After. An operator can build the tables ahead "
        "of time with `fivedice solve --all`."
    )
    retry_after = 5
    building: str | None = None  # the kind of table, if its build is under way
