"""The exceptions that the package shares. Each one raised on purpose is a `BaseError`."""

from collections.abc import Mapping, Sequence
from typing import Any

# The keys and indices that lead to a value in a caller's input, such as ("card", "boxes", "ones").
Location = tuple[str | int, ...]


class BaseError(Exception):
    """The base of every exception that fivedice raises on purpose."""


class TablesUnavailableError(BaseError):
    """A solved table is needed, and cannot be had now. The input is not at fault."""


class FivediceError(BaseError, ValueError):
    """The library was given bad input. The attributes are those of the service's problem reply.

    `type` names the kind of error, such as "/problems/box-filled". Each item of `errors` has a
    `pointer` into the arguments and a `detail`. `legal_boxes` is empty unless a box was refused.
    """

    def __init__(
        self,
        type: str,
        title: str,
        status: int,
        detail: str,
        errors: Sequence[Mapping[str, Any]],
        legal_boxes: Sequence[str] = (),
    ) -> None:
        super().__init__(detail)
        self.type = type
        self.title = title
        self.status = status
        self.detail = detail
        self.errors = list(errors)
        self.legal_boxes = list(legal_boxes)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets the error be pickled, as a process pool does to pass it back."""
        fields = self.type, self.title, self.status, self.detail, self.errors, self.legal_boxes
        return FivediceError, fields


class InputError(BaseError):
    """Input that is well formed, but that the game cannot accept.

    `detail` says what is wrong and what would be legal, and `location` leads to it in the input.
    """

    def __init__(self, detail: str, *location: str | int, legal_boxes: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.location: Location = location
        self.legal_boxes = legal_boxes


class UnreadableRollsError(InputError):
    """A text holds something other than dice, or the wrong number of them."""


class UnreadablePositionsError(InputError):
    """The position of a die to reroll is out of range, repeated or not a number."""


class GameOverError(InputError):
    """Dice were played after the game had ended."""


class UnknownRulesetError(InputError):
    """No ruleset has the given id."""


class InvalidRulesError(InputError):
    """House rules fit their schema, but make no game."""


class RulesNotSolvedError(InputError):
    """A solved table is needed for rules that may not be solved."""


class UnknownBoxError(InputError):
    """The ruleset has no box with the given id."""


class BoxFilledError(InputError):
    """The box already holds a score."""


class BoxOrderError(InputError):
    """The rules force the order of the boxes, and another box comes first."""


class JokerRuleError(InputError):
    """The forced joker sends an extra Yahtzee to another box."""


class ImpossibleCardError(InputError):
    """No game under these rules leads to the card."""


class IllegalKeepError(InputError):
    """The dice kept are not in the throw before the reroll, or not in the throw after it."""


class IllegalActionError(InputError):
    """An action cannot come next in the game, such as a keep with no reroll left."""


class inside:
    """A context manager that prefixes the location of any `InputError` raised within it.

    It is a class because it wraps hot code, and `contextlib.contextmanager` is slower.
    """

    def __init__(self, *location: str | int) -> None:
        self._location = location

    def __enter__(self) -> None: ...

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            error.location = self._location + error.location
