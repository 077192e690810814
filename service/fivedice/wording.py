"""Helpers for the sentences that people read."""

from collections.abc import Iterable
from itertools import groupby

LONGEST_QUOTE = 40
_MOST_IDS_LISTED = 30


def visible(text: str) -> str:
    """The text on one line, with whatever a terminal would hide or obey spelled out."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def shorten(text: str, limit: int = LONGEST_QUOTE) -> str:
    """The text made `visible`, and cut with "..." after `limit` characters."""
    shown = visible(text[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "..."


def quote(text: str, limit: int = LONGEST_QUOTE) -> str:
    """A caller's text, made safe and short enough to go in a message."""
    return f'"{shorten(text, limit)}"'


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """One or more items as English lists them: "a, b and c"."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def listed_ids(ids: Iterable[str], joiner: str = "and") -> str:
    """The same for ids of rulesets or boxes, of which there may be too many to name."""
    shown = list(ids)
    if len(shown) > _MOST_IDS_LISTED:
        shown[_MOST_IDS_LISTED:] = [f"{len(shown) - _MOST_IDS_LISTED:,} more"]
    return listed(shown, joiner)


def spans(numbers: Iterable[int]) -> str:
    """Numbers as alternatives, with consecutive ones joined: "0 or 5 to 30"."""
    parts: list[object] = []
    for _, group in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        span = [number for _, number in group]
        parts += [f"{span[0]} to {span[-1]}"] if len(span) > 2 else span
    return listed(parts, "or")


def counted(number: int, noun: str) -> str:
    """A number with its noun, in the plural if need be: "1 line", "2,000 lines"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
