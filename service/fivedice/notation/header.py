"""The header of a table: which columns hold the dice and the rerolls."""

import re
from collections import Counter
from dataclasses import dataclass

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import ROLLS
from fivedice.notation.lines import DELIMITERS, cells_of
from fivedice.notation.rolls import is_dice
from fivedice.wording import counted, quote

_ONE_DIE = re.compile(r"(?:d|r|die|dice|roll)([0-9]{1,9})")
_ALL_DICE = ("rolls", "dice", "hand")
_REROLLS = ("reroll1", "reroll2")
_LIKE_A_REROLL = ("reroll", "keep", "hold")


@dataclass(frozen=True)
class Columns:
    delimiter: str
    count: int
    dice: list[int]  # one column with all the dice, or a column for each
    rerolls: list[int | None]


@dataclass(frozen=True)
class Header:
    """A line that names a column of dice or of rerolls. Only the last above the data counts."""

    line_number: int
    delimiter: str
    cells: list[str]
    names: list[str]

    @property
    def is_unmistakable(self) -> bool:
        """Whether it could not be a title, such as "Dice, Monday"."""
        return sum(map(_is_known, self.names)) > 1

    @property
    def could_be_an_id(self) -> bool:
        """Whether all that makes it a header is one cell such as "r1"."""
        return not (self.is_unmistakable or set(self.names) & set(_ALL_DICE))

    def has_row(self, line: str) -> bool:
        """Whether a line with words in it is shaped like a row of this table."""
        is_table = sum(map(bool, self.names)) > 1
        return is_table and len(cells_of(line, self.delimiter)) == len(self.cells)

    def columns(self) -> Columns:
        """Refuses a header that could mislead."""
        counts = Counter(self.names)
        for cell, name in zip(self.cells, self.names, strict=True):
            if name and counts[name] > 1:
                raise self._fault(f"names {quote(cell)} twice. Rename one of those columns")
            if name.startswith(_LIKE_A_REROLL) and name not in _REROLLS:
                raise self._fault(
                    f"has a column {quote(cell)}, which would be passed over. Give the positions "
                    "to throw again in reroll1 and reroll2, or rename it"
                )
        dice = self._numbered() or [self.names.index(n) for n in _ALL_DICE if n in counts][:1]
        if not dice:
            raise self._fault("has rerolls but no dice. Name their columns d1 to d15, or rolls")
        rerolls = [self.names.index(name) if name in counts else None for name in _REROLLS]
        alone = not any(self.names[1:])  # so "1,2,3,4,5" under "dice" needs no quotes
        return Columns("" if alone else self.delimiter, len(self.cells), dice, rerolls)

    def _numbered(self) -> list[int]:
        columns: dict[int, int] = {}
        for column, name in enumerate(self.names):
            if die := _ONE_DIE.fullmatch(name):
                first = columns.setdefault(int(die[1]), column)
                if first != column:
                    both = f"{quote(self.cells[first])} and {quote(self.cells[column])}"
                    raise self._fault(f"has two columns for the same die, {both}. Rename one")
        if len(columns) not in (0, 5, ROLLS):
            raise self._fault(
                f"has {counted(len(columns), 'column')} of one die each, but a hand needs 5 and "
                "a turn 15. If it is a title, put # before it"
            )
        return [columns[number] for number in sorted(columns)]

    def _fault(self, words: str) -> UnreadableRollsError:
        return UnreadableRollsError(f"The header on line {self.line_number} {words}.")


def read_header(line_number: int, line: str) -> Header | None:
    splits = [(delimiter, cells_of(line, delimiter)) for delimiter in DELIMITERS]
    headers = [Header(line_number, d, cells, list(map(_name, cells))) for d, cells in splits]
    best = max(headers, key=lambda header: (sum(map(_is_known, header.names)), len(header.names)))
    return best if any(map(_is_known, best.names)) and not any(map(is_dice, best.cells)) else None


def heads_unknown_columns(line: str) -> bool:
    """Whether a title or comment names over 15 columns, of which the dice may not be the first."""
    return any(
        len(cells) > ROLLS
        and sum(map(bool, cells)) >= ROLLS
        and not _ONE_DIE.fullmatch(_name(cells[0]).lstrip("#"))
        for cells in (cells_of(line, delimiter) for delimiter in DELIMITERS)
    )


def _name(cell: str) -> str:
    return re.sub(r"[\s_'\"\u2018\u2019\u201c\u201d-]", "", cell).casefold()


def _is_known(name: str) -> bool:
    return name in _ALL_DICE or name in _REROLLS or bool(_ONE_DIE.fullmatch(name))
