"""Recognises the header of a file of turns, and says which columns its names point to.

The *usual names* are those that are understood without being told, such as d1, dice and reroll1.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import REROLLS
from fivedice.notation.records import DELIMITERS, Record, split_cells
from fivedice.notation.rolls import DICE_COUNTS, fold_fullwidth, is_dice
from fivedice.wording import counted, quote

# The usual names, as `normalise` spells them.
_ONE_DIE = re.compile(r"(?:d|r|die|dice|roll)([0-9]{1,9})")
_ALL_DICE = ("rolls", "dice", "hand")
_REROLL_INDEX_OF_NAME = {
    name: number
    for number, words in enumerate([("1", "1st", "first", "one"), ("2", "2nd", "second", "two")])
    for word in words
    for name in (f"reroll{word}", f"{word}reroll", f"reroll#{word}", f"reroll.{word}")
}
# A # before a name, and any spaces, underscores, quotes and hyphens.
_IGNORED_IN_NAMES = re.compile(r"^\s*+#++(?=.*\w)|[\s_'\"\u2018\u2019\u201c\u201d-]")
# Finds "dice" and "Kept" in diceKept, and likewise in dice_kept and DICE KEPT.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# Matches "re roll", "replaced", "tokeep" and "diceheld", but not "keeper" or "household".
_REROLL_WORD = re.compile(r"reroll|\bre roll|\b(dice|to)?(replac|keep|kept|hold|held)(?!er\b)")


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
        for field, names in ("dice", self.dice), ("rerolls", self.rerolls):
            for name in names or ():
                if not normalise(name):
                    raise UnreadableRollsError("The name of a column cannot be empty.", field)
                if normalise(name) in seen:
                    raise UnreadableRollsError(f"The column {quote(name)} is named twice.", field)
                seen.add(normalise(name))

    @classmethod
    def parse(cls, dice: str | None, rerolls: str | None) -> "ColumnNames":
        """Reads two lists of names with commas between. A name that holds a comma is quoted."""
        return cls(_split_names(dice), _split_names(rerolls))

    @property
    def all(self) -> list[str]:
        return [*(self.dice or ()), *(self.rerolls or ())]


@dataclass(frozen=True)
class Header:
    """A record above the data, split into cells that may be the names of the columns.

    Columns are counted from 0.
    """

    line: int
    delimiter: str
    cells: list[str]

    @cached_property
    def names(self) -> list[str]:
        """The cells, normalised for comparison."""
        return [normalise(cell) if cell else "" for cell in self.cells]

    @cached_property
    def name_count(self) -> int:
        """How many cells are not empty."""
        return sum(map(bool, self.names))

    @cached_property
    def usual_name_count(self) -> int:
        return sum(map(is_usual_name, filter(None, self.names)))

    @property
    def could_be_the_header(self) -> bool:
        """Whether it has a usual name, and is not a row of dice with an id such as "r1"."""
        if self.usual_name_count >= min(DICE_COUNTS):
            return True
        return self.usual_name_count > 0 and not any(map(is_dice, filter(None, self.cells)))

    @property
    def has_several_usual_names(self) -> bool:
        """A title, such as "Dice, Monday", may have one usual name, but not more."""
        return self.usual_name_count > 1

    @property
    def could_be_a_row(self) -> bool:
        """Whether it has no usual name, or just one that could be a row's id, such as "r1"."""
        return not self.has_several_usual_names and not any(
            name in _ALL_DICE for name in self.names
        )

    def could_pass_for_dice(self, columns: list[int]) -> bool:
        """Whether these columns have dice for names, and only a word shows that this is a header.

        "id,1,2,3,4,5" is such a header. A copy of one that has no word is rightly read as a hand.
        """
        has_a_word = any(map(str.isalpha, "".join(self.names)))
        return has_a_word and is_dice(self.cells[columns[0]])

    def label(self, column: int) -> str:
        """What to call a column in a message."""
        return self.cells[column].strip() or f"column {column + 1}"

    def find_columns(self, given: ColumnNames) -> tuple[list[int], list[int | None]]:
        """The columns of the dice, in order, and the column of each reroll that has one."""
        dice = [self._column_named(normalise(name)) for name in given.dice or ()]
        rerolls: list[int | None] = [self._column_named(normalise(n)) for n in given.rerolls or ()]
        taken = {*dice, *rerolls}
        others = {column: name for column, name in enumerate(self.names) if column not in taken}
        if given.dice is None:
            dice = self._usual_dice(others)
        if given.rerolls is None:
            rerolls = self._usual_rerolls(others)
        return dice, rerolls

    def mentions_rerolls(self, column: int) -> bool:
        """Whether a column's name has a word such as "reroll", "keep" or "held" in it."""
        words = _WORD.findall(fold_fullwidth(self.cells[column]))
        return bool(_REROLL_WORD.search(" ".join(words).lower()))

    def _column_named(self, name: str) -> int:
        column = self.names.index(name)
        if name in self.names[column + 1 :]:
            raise self._error(f"names {quote(self.label(column))} twice. Rename one of the two")
        return column

    def _usual_dice(self, names: dict[int, str]) -> list[int]:
        dice = self._by_number(names, _die_number, "die")
        if len(dice) in DICE_COUNTS:
            return [dice[number] for number in sorted(dice)]
        if dice:
            raise self._error(
                f"has {counted(len(dice), 'column')} of one die each, but a hand needs 5 and a "
                "turn 15. If it is a title, put # before it. Otherwise name the columns with the "
                'option "dice"'
            )
        for name in _ALL_DICE:
            if name in names.values():
                return [self._column_named(name)]
        raise self._error(
            "has rerolls but no dice. Call their columns d1 to d15, or rolls, or name them with "
            'the option "dice"'
        )

    def _usual_rerolls(self, names: dict[int, str]) -> list[int | None]:
        rerolls = self._by_number(names, _REROLL_INDEX_OF_NAME.get, "reroll")
        return [rerolls.get(number) for number in range(REROLLS)]

    def _by_number(
        self, names: dict[int, str], number_of: Callable[[str], int | None], noun: str
    ) -> dict[int, int]:
        """Maps the number of each die, or of each reroll, to its column."""
        columns: dict[int, int] = {}
        for column, name in names.items():
            number = number_of(name)
            if number in columns:
                both = f"{quote(self.label(columns[number]))} and {quote(self.label(column))}"
                raise self._error(f"has two columns for the same {noun}, {both}. Rename one")
            if number is not None:
                columns[number] = column
        return columns

    def _error(self, predicate: str) -> UnreadableRollsError:
        return UnreadableRollsError(f"The header on line {self.line} {predicate}.")


def read_header(record: Record, is_wanted: Callable[[str], bool]) -> Header:
    """Splits a record into cells, at the delimiter that gives the most names that are wanted.

    In a tie, it takes the delimiter that gives the most cells.
    """
    return max(
        _splits(record),
        key=lambda header: (sum(map(is_wanted, filter(None, header.names))), len(header.cells)),
    )


def normalise(name: str) -> str:
    """A column's name without its letter case, spaces, underscores, hyphens, quotes or first #."""
    return _IGNORED_IN_NAMES.sub("", fold_fullwidth(name)).casefold()


def is_usual_name(name: str) -> bool:
    """Whether a normalised name stands for dice or for a reroll without the user saying so."""
    return name in _ALL_DICE or name in _REROLL_INDEX_OF_NAME or _die_number(name) is not None


def _die_number(name: str) -> int | None:
    match = _ONE_DIE.fullmatch(name)
    return int(match[1]) if match else None


def _splits(record: Record) -> Iterator[Header]:
    text = record.text
    for delimiter in DELIMITERS:
        # Full-width commas separate the cells only of a record that has no ordinary ones.
        spelled = text if delimiter in text else fold_fullwidth(text)
        yield Header(record.line, delimiter, split_cells(spelled, delimiter))


def _split_names(text: str | None) -> list[str] | None:
    if text is None:
        return None
    one_line = " ".join(text.split())
    return split_cells(one_line, ",") if one_line else []
