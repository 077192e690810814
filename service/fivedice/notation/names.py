"""What the names of columns mean: those that the user gives, and the *usual* ones, such as d1."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import REROLLS
from fivedice.notation.records import split_cells
from fivedice.notation.rolls import DICE_COUNTS, fold_fullwidth
from fivedice.wording import counted, listed, quote

# The usual names, as `normalise` spells them.
BOTH_REROLLS = "rerolls"
ONE_REROLL = [
    {name for word in words for name in (f"reroll{word}", f"{word}reroll")}
    for words in [("1", "1st", "first", "one"), ("2", "2nd", "second", "two")]
]
_ONE_DIE = re.compile(r"(d|r|die|dice|roll)([0-9]{1,9})")
_ALL_DICE = ("rolls", "dice", "hand")
_DEFAULT_NAMES = [("v", 1), ("x", 1), ("", 0)]  # the prefix and first number, in R and pandas

_MARK = r"[^\w\n\ufffd]"  # punctuation, a space or a combining accent
_NOT_IN_A_NAME = re.compile(f"{_MARK}+")
_SURPLUS_MARKS = re.compile(f"(?<={_MARK}{{3}}){_MARK}+")
# Finds "dice" and "Kept" in diceKept, and likewise in dice_kept and DICE KEPT.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# Matches "re roll", "replaced", "tokeep" and "diceheld", but not "keeper" or "household".
_REROLL_WORD = re.compile(r"reroll|\bre roll|\b(dice|to)?(replac|swap|keep|kept|hold|held)(?!er\b)")
# Matches "game", "gameid", "student no" and "turn number". pandas calls an old index "Unnamed".
_ID_WORD = re.compile(r"\b(id|no|game|turn|round|player|unnamed)( ?(id|no|nr|number))?$")
_MOST_NAMES_LISTED = 30


@dataclass(frozen=True)
class ColumnNames:
    """The columns that the user has named. Where a field is None, the usual names apply.

    Names that no file could satisfy raise an error, whose location is the field at fault.
    """

    dice: Sequence[str] | None = None
    rerolls: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.dice is not None and len(self.dice) not in (1, *DICE_COUNTS):
            detail = f"Name 1, 5 or 15 columns of dice, not {len(self.dice):,}."
            raise UnreadableRollsError(detail, "dice")
        if self.rerolls and len(self.rerolls) > REROLLS:
            detail = f"Name at most {REROLLS} columns of rerolls, not {len(self.rerolls):,}."
            raise UnreadableRollsError(detail, "rerolls")
        seen = set()
        for field, names in ("dice", self.dice or ()), ("rerolls", self.rerolls or ()):
            for name, normalised in zip(names, normalise(names), strict=True):
                if not normalised:
                    detail = "The name of a column needs a letter or a digit."
                    raise UnreadableRollsError(detail, field)
                if normalised in seen:
                    raise UnreadableRollsError(f"The column {quote(name)} is named twice.", field)
                seen.add(normalised)

    @classmethod
    def parse(cls, dice: str | None, rerolls: str | None) -> "ColumnNames":
        """Reads two lists of names with commas between. A name that holds a comma is quoted."""
        return cls(_split_names(dice), _split_names(rerolls))

    @property
    def all(self) -> list[str]:
        return [*(self.dice or ()), *(self.rerolls or ())]

    @cached_property
    def normalised(self) -> list[str]:
        return normalise(self.all)


def normalise(names: Sequence[str]) -> list[str]:
    """Each name's letters and digits, in lower case, with any unknown characters."""
    text = "\n".join(names)  # one pass over them all, since a header may have thousands
    if not text.isascii():
        # NFC joins a letter and its accents, in a time that is quadratic in their number.
        text = unicodedata.normalize("NFC", _SURPLUS_MARKS.sub("", fold_fullwidth(text)))
    return _NOT_IN_A_NAME.sub("", text.lower().replace("_", "")).split("\n") if names else []


def usual_dice(names: list[str]) -> list[int]:
    """The columns that have the usual names for dice, in the order of the dice.

    There may be a wrong number of them, or two for the same die.
    """
    present = set(names)
    numbered = {name: match for name in present if (match := _ONE_DIE.fullmatch(name))}
    # One "R1" and one "D2" are a round and a table, and not the start of a series.
    if len({match[1] for match in numbered.values()}) < len(numbered):
        columns = [column for column, name in enumerate(names) if name in numbered]
        return sorted(columns, key=lambda column: int(numbered[names[column]][2]))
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


def meaning(name: str) -> str:
    """What a normalised name stands for, which is the same for d1 and r1."""
    match = _ONE_DIE.fullmatch(name)
    return f"d{int(match[2])}" if match else name


def suggests_rerolls(cell: str) -> bool:
    """Whether a name has a word such as "reroll", "swap" or "held" in it."""
    return bool(_REROLL_WORD.search(_words(cell)))


def suggests_ids(cell: str) -> bool:
    """Whether a name is that of an id, such as "Game" or "student_id"."""
    return bool(_ID_WORD.search(_words(cell)))


def list_names(names: Sequence[str]) -> str:
    """Names of columns, quoted for a message, which stays short however many there are."""
    shown = [quote(name) for name in names[:_MOST_NAMES_LISTED]]
    if len(names) > len(shown):
        shown.append(counted(len(names) - len(shown), "other"))
    return listed(shown)


def _words(cell: str) -> str:
    return " ".join(_WORD.findall(fold_fullwidth(cell))).lower()


def _split_names(text: str | None) -> list[str] | None:
    if text is None:
        return None
    one_line = " ".join(text.split())
    return split_cells(one_line, ",") if one_line else []
