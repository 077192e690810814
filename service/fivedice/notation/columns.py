"""Settles which columns of a header hold the dice and the rerolls, and doubts the others."""

import re
import shlex
from collections.abc import Callable
from itertools import compress, pairwise
from string import digits

from fivedice.notation.header import Header
from fivedice.notation.names import (
    BOTH_REROLLS,
    ONE_REROLL,
    ColumnNames,
    meaning,
    suggests_ids,
    suggests_rerolls,
    usual_dice,
)
from fivedice.notation.records import DoubtError
from fivedice.notation.rolls import DICE_COUNTS, FLOAT_SUFFIX
from fivedice.wording import counted, quote, shorten

_DIE = r"[1-6\uff11-\uff16]"  # also at full width
_ZERO_DECIMALS = rf"(?:,0++)?{FLOAT_SUFFIX}"
# Up to five digits with any punctuation, such as 125 or 1-2, or any number of die values.
_is_like_positions = re.compile(
    rf"[\W_]*+(?:(?:{_DIE}{_ZERO_DECIMALS}[\W_]*+){{1,5}}+"
    rf"|(?:(?:(?:{_DIE}{{5}})++|{_DIE}){_ZERO_DECIMALS}(?!\d)[\W_]*+)++)"
).fullmatch
# Under a name such as "swap" or "keep 1": any digit, or a word that picks dice without one.
_may_pick_dice = re.compile(r"\D*+\d|\s*+(?:all|true|false|yes|x)\s*+$", re.IGNORECASE).match
_LONGEST_NAME_OFFERED = 200


class Columns:
    """The meaning of a header. Creating it refuses a header that contradicts itself.

    `dice` is one column that holds all the dice, or a column for each. `rerolls` has the column of
    each reroll, or None. If `nested`, it has just one, which holds a list of the rerolls.
    """

    def __init__(self, header: Header, given: ColumnNames) -> None:
        self._header = header
        taken = [self._only(header.columns_called(name)) for name in given.normalised]
        dice = taken[: len(given.dice or ())]
        if len(set(taken)) < len(taken):
            raise self._error("has one column that fits two of the names. Save the file as UTF-8")
        names = ["" if column in taken else name for column, name in enumerate(header.names)]
        self.dice = dice or self._usual_dice(names)
        self.rerolls: list[int | None] = list(taken[len(dice) :])
        self.nested = False
        if given.rerolls is None:
            self._find_usual_rerolls(names)
        self.known_rerolls = [column for column in self.rerolls if column is not None]
        self.used = self.dice + self.known_rerolls
        self.others = sorted(set(range(len(names))).difference(self.used))
        # Each test of whether a cell may be a reroll, with a mask of the columns that it is for.
        self._tests: list[tuple[Callable[[str], object], list[bool]]] = []
        if self.others and None in self.rerolls:
            by_name, by_contents = [False] * len(names), [False] * len(names)
            for column in self.others:
                by_name[column] = suggests_rerolls(header.cells[column])
                by_contents[column] = not self._labels_the_rows(column)
            tests = (_may_pick_dice, by_name), (_is_like_positions, by_contents)
            self._tests = [(test, mask) for test, mask in tests if any(mask)]

    def refuse_unused_reroll(self, cells: list[str], line: int) -> None:
        """Refuses the file if an unused cell in the row of a turn may be a reroll."""
        for may_be_reroll, mask in self._tests:
            for cell in filter(may_be_reroll, dict.fromkeys(compress(cells, mask))):
                column = next(c for c, each in enumerate(cells) if mask[c] and each == cell)
                raise DoubtError(
                    f"The column {quote(self._header.label(column))} may hold rerolls, or "
                    f"something to ignore: line {line} has {quote(cell.strip())} in it. "
                    + self._fix_for(column)
                )

    def _labels_the_rows(self, column: int) -> bool:
        """Whether small numbers in a column are ids, which stand to the left of the dice."""
        header = self._header
        return column < min(self.dice) and bool(
            self.known_rerolls or not header.names[column] or suggests_ids(header.cells[column])
        )

    def _fix_for(self, column: int) -> str:
        names = self._header.names
        ignore = f"To ignore it, use {self._option(self.known_rerolls)}."
        if not names[column] or names.count(names[column]) > 1:
            return f"If it has the positions to throw again, call it reroll1 or reroll2. {ignore}"
        # Offering "Swap 1" without "Swap 2" would lead to wrong verdicts.
        kind = self._kind(column)
        alike = [other for other in self.others if names[other] and self._kind(other) == kind]
        unused = alike if len(alike) <= self.rerolls.count(None) else [column]
        use = self._option(sorted(self.known_rerolls + unused))
        return (
            "If it has the positions to throw again, name every column of rerolls in order, as in "
            f"{use}. {ignore} In a request, the option is ?rerolls= with the same names."
        )

    def _kind(self, column: int) -> str:
        """What the names of a pair of columns have in common."""
        if suggests_rerolls(self._header.cells[column]):
            return BOTH_REROLLS
        return self._header.names[column].strip(digits)

    def _option(self, columns: list[int]) -> str:
        """The option that names these columns, less any punctuation that would need quoting."""
        names = (re.sub(r"[^\w\ufffd]+", " ", self._header.cells[c]).strip() for c in columns)
        return f"--rerolls {shlex.quote(shorten(','.join(names), _LONGEST_NAME_OFFERED))}"

    def _usual_dice(self, names: list[str]) -> list[int]:
        dice = usual_dice(names)
        if len(dice) == 1:
            return [self._only([c for c, name in enumerate(names) if name == names[dice[0]]])]
        for before, after in pairwise(dice):
            if meaning(names[before]) == meaning(names[after]):
                raise self._twice([before, after])
        if len(dice) not in DICE_COUNTS:
            raise self._error(
                f"has {counted(len(dice), 'column')} of one die each, but a hand needs 5 and a "
                "turn 15. Name the columns with --dice (?dice= in a request). If it is a title, "
                "remove it"
            )
        return dice

    def _find_usual_rerolls(self, names: list[str]) -> None:
        both = [c for c, name in enumerate(names) if name == BOTH_REROLLS]
        each = [[c for c, name in enumerate(names) if name in usual] for usual in ONE_REROLL]
        self.rerolls = [self._only(columns + both) if columns else None for columns in each]
        if both:
            self.rerolls = [self._only(both)]
            self.nested = True

    def _only(self, columns: list[int]) -> int:
        """The one column that holds something, for which these are all the candidates."""
        if len(columns) > 1:
            raise self._twice(columns)
        return columns[0]

    def _twice(self, columns: list[int]) -> DoubtError:
        first, second = (quote(self._header.label(column)) for column in columns[:2])
        return self._error(f"has two columns for the same thing, {first} and {second}. Rename one")

    def _error(self, predicate: str) -> DoubtError:
        return DoubtError(f"The header on line {self._header.record.line} {predicate}.")
