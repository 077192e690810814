"""What the names of columns mean: those that the user gives, and the *usual* ones, such as d1."""

import re
import unicodedata
from collections.abc import Sequence

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import REROLLS
from fivedice.notation.records import split_cells
from fivedice.notation.rolls import DICE_COUNTS, fold_fullwidth
from fivedice.wording import counted, listed, quote

# The usual names, as `normalise` spells them.
_ONE_DIE = re.compile(r"(d|r|die|dice|roll)[0-9]{1,9}")
_ALL_DICE = ("rolls", "dice", "hand")
_DEFAULT_NAMES = [("v", 1), ("x", 1), ("", 0)]  # the prefix and first number, in R and pandas
_WORDS = {"first": 1, "one": 1, "second": 2, "two": 2, "third": 3, "three": 3, "fourth": 4}
_COUNT = rf"[0-9]{{1,9}}(?:st|nd|rd|th)?|{'|'.join(_WORDS)}"
_ONE_REROLL = re.compile(f"reroll({_COUNT})|({_COUNT})reroll")

_NUMBER = re.compile(r"[0-9]{1,9}")
_MARK = r"[^\w\n\ufffd]"  # punctuation, a space or a combining accent
_NOT_IN_A_NAME = re.compile(f"{_MARK}+")
_SURPLUS_MARKS = re.compile(f"(?<={_MARK}{{3}}){_MARK}+")
_MOST_NAMES_LISTED = 30


class ColumnNames:
    """The columns that the user has named, with commas between. For None, the usual names apply.

    Names that no file could satisfy raise an error, whose location is the argument at fault.
    """

    def __init__(self, dice: str | None = None, rerolls: str | None = None) -> None:
        self.dice, self.rerolls = _split_names(dice), _split_names(rerolls)
        if self.dice is not None and len(self.dice) not in (1, *DICE_COUNTS):
            detail = f"Name 1, 5 or 15 columns of dice, not {len(self.dice):,}."
            raise UnreadableRollsError(detail, "dice")
        if self.rerolls and len(self.rerolls) > REROLLS:
            detail = f"Name at most {REROLLS} columns of rerolls, not {len(self.rerolls):,}."
            raise UnreadableRollsError(detail, "rerolls")
        self.all = [*(self.dice or ()), *(self.rerolls or ())]
        self.normalised = normalise(self.all)
        for index, name in enumerate(self.normalised):
            if not name or name in self.normalised[:index]:
                fault = "is named twice" if name else "needs a letter or a digit in its name"
                argument = "dice" if index < len(self.dice or ()) else "rerolls"
                detail = f"The column {quote(self.all[index])} {fault}."
                raise UnreadableRollsError(detail, argument)


def normalise(names: Sequence[str]) -> list[str]:
    """Each name's letters, digits and unknown characters, in lower case: "Die #1" is "die1"."""
    text = "\n".join(names)  # one pass over them all, since a header may have thousands
    if not text.isascii():
        # NFC joins a letter and its accents, in a time that is quadratic in their number.
        text = unicodedata.normalize("NFC", _SURPLUS_MARKS.sub("", fold_fullwidth(text)))
    return _NOT_IN_A_NAME.sub("", text.lower().replace("_", "")).split("\n") if names else []


def usual_dice(names: list[str]) -> list[int]:
    """The columns with the usual names for dice, in their order. There may be a wrong number."""
    present = set(names)
    prefixes = {name: match[1] for name in present if (match := _ONE_DIE.fullmatch(name))}
    # One "R1" and one "D2" are a round and a table, and not the start of a series.
    if len(set(prefixes.values())) < len(prefixes):
        columns = [column for column, name in enumerate(names) if name in prefixes]
        return sorted(columns, key=lambda column: _number_in(names[column]))
    for name in _ALL_DICE:
        if name in present:
            return [names.index(name)]
    for prefix, first in _DEFAULT_NAMES:
        if f"{prefix}{first + 4}" in present:
            columns = [c for c, name in enumerate(names) if name.removeprefix(prefix).isdigit()]
            series = [f"{prefix}{first + index}" for index in range(len(columns))]
            if len(columns) in DICE_COUNTS and [names[c] for c in columns] == series:
                return columns
    return []


def counts_up(names: list[str]) -> bool:
    """Whether the numbers in the names count up from 0 or 1 without a gap."""
    first = _number_in(names[0])
    return first in (0, 1) and all(_number_in(name) == n for n, name in enumerate(names, first))


def is_series(names: list[str]) -> bool:
    """Whether the names count up, and are otherwise the same, as "wurf1" and "wurf2" are."""
    return counts_up(names) and len({_NUMBER.sub("", name, count=1) for name in names}) == 1


def reroll_number(name: str) -> int | None:
    """Which reroll a name is for: 2 for "reroll2", "2ndreroll" or "secondreroll"."""
    match = _ONE_REROLL.fullmatch(name)
    return _WORDS.get(match[1] or match[2], _number_in(name)) if match else None


def list_names(names: Sequence[str]) -> str:
    """Names of columns, quoted for a message, which stays short however many there are."""
    shown = [quote(name) for name in names[:_MOST_NAMES_LISTED]]
    if len(names) > len(shown):
        shown.append(counted(len(names) - len(shown), "other"))
    return listed(shown)


def _number_in(name: str) -> int:
    return int(match[0]) if (match := _NUMBER.search(name)) else -1


def _split_names(text: str | None) -> list[str] | None:
    if text is None:
        return None
    return split_cells(" ".join(text.split()), ",") if text.strip() else []
