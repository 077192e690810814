"""The ways in which well-formed input can break the rules of a game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

Place = tuple[str | int, ...]

LONGEST_QUOTE = 40


class Refusal(Exception):
    """Says what is wrong and what would be legal. `place` leads to it in the caller's input."""

    def __init__(self, detail: str, *place: str | int, legal_boxes: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.place: Place = place
        self.legal_boxes = legal_boxes


class UnreadableRolls(Refusal): ...


class UnreadablePositions(Refusal): ...


class GameOver(Refusal): ...


class UnknownRuleset(Refusal): ...


class UnknownBox(Refusal): ...


class BoxFilled(Refusal): ...


class JokerRule(Refusal): ...


class ImpossibleCard(Refusal): ...


class IllegalKeep(Refusal): ...


@contextmanager
def inside(*place: str | int) -> Iterator[None]:
    """Places any refusal raised within under `place`."""
    try:
        yield
    except Refusal as refusal:
        refusal.place = place + refusal.place
        raise


def visible(text: str) -> str:
    """The text on one line, with whatever a terminal would hide or obey spelled out."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def shorten(text: str, limit: int = LONGEST_QUOTE) -> str:
    shown = visible(text[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "..."


def quote(text: str, limit: int = LONGEST_QUOTE) -> str:
    """A caller's text, made safe and short enough to go in a message."""
    return f'"{shorten(text, limit)}"'


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
