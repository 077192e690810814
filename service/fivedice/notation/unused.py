"""Accounts for the cells of a row that hold neither its dice nor its rerolls.

There is no end to the ways of writing a reroll, and one that is overlooked gives a wrong verdict.
So beside 15 dice, a filled cell that is not used is an error, unless it is known to be harmless.
"""

import re
import shlex
from functools import cache
from itertools import compress, count

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import REROLLS
from fivedice.notation.columns import Columns
from fivedice.notation.header import Header
from fivedice.notation.names import is_series, reroll_number
from fivedice.notation.records import has_digit, has_value
from fivedice.wording import quote, shorten

_is_made_of_labels = re.compile(
    "(?:id|no|nr|number|game|turn|round|player|student|name|team|case|test|date|time|timestamp"
    "|note|notes|comment|expected|hand|points|score|verdict|result)+"
).fullmatch
_START_OF_WORD = r"(?<![A-Za-z])|(?<=[a-z])(?=[A-Z])"  # also in dice_kept and diceKept
# Finds "Held", "replaced", "tokeep" and "keepers", but not a "keeper" or a "household".
_has_word_for_reroll = re.compile(
    rf"(?:{_START_OF_WORD})(?i:(?:dice|to)?(?:keepers|hold|held|keep|kept|swap|replac)(?!er))"
).search
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_NAMES_OFFERED = 200


class UnusedColumns:
    """The other columns of a header. One that is not known to be harmless is *doubted*."""

    def __init__(self, header: Header, columns: Columns) -> None:
        self._header, self._columns = header, columns
        self._first_die = min(columns.dice)
        self._has_both_rerolls = columns.is_nested or len(columns.rerolls) == REROLLS
        every = range(len(header.names))
        self._unused = set(every).difference(columns.dice, columns.rerolls)
        self._never_filled = set(self._unused)
        self._doubted = {column for column in self._unused if not self._is_harmless(column)}
        strict = {column for column in self._doubted if not self._words_are_harmless(column)}
        # Each test that a cell must not meet, with a mask of the columns that it is for.
        self._tests = [
            (test, [column in group for column in every])
            for test, group in ((has_digit, self._doubted - strict), (has_value, strict))
            if group
        ]
        self._advice = cache(self._advice_for)

    def filled_labels(self) -> list[str]:
        """The names of those that have held anything in the rows so far."""
        return [self._header.label(column) for column in sorted(self._unused - self._never_filled)]

    def account_for(self, cells: list[str], line: int, is_turn: bool) -> None:
        """Raises if one of them may hold a reroll, and otherwise notes which are filled."""
        for may_be_reroll, mask in self._tests if is_turn else ():
            for cell in filter(may_be_reroll, dict.fromkeys(compress(cells, mask))):
                column = next(c for c in compress(count(), mask) if cells[c] == cell)
                found = f"Line {line} has {quote(cell.strip())}"
                raise UnreadableRollsError(f"{found} in {self._advice(column)}")
        if self._never_filled:
            self._never_filled.difference_update(compress(count(), map(str.strip, cells)))

    def _is_harmless(self, column: int) -> bool:
        """Whether it is pandas' index, a label such as "Game no", or "city" after both rerolls."""
        names, rerolls = self._header.names, self._columns.rerolls
        if column == 0 and not self._header.saved_names[0]:
            return True
        if not self._has_name(column):
            return column < self._first_die and names[column].startswith("unnamed0")
        if not self._columns.are_rerolls_given:
            is_settled = self._has_both_rerolls and "reroll" not in names[column]
            return is_settled or bool(_is_made_of_labels(names[column]))
        # A further reroll is "reroll2" or "swap2", where the only one that was named is "swap1".
        is_next = rerolls and is_series([names[c] for c in (*rerolls, column)])
        return not is_next and (reroll_number(names[column]) or 0) <= (len(rerolls) or REROLLS)

    def _words_are_harmless(self, column: int) -> bool:
        """Before the dice, "North" is harmless, but not "x" under "s1", "reroll" or "held"."""
        if column >= self._first_die:
            return False
        name, as_written = self._header.names[column], self._header.cells[column]
        may_be_reroll = has_digit(name) or "reroll" in name or _has_word_for_reroll(as_written)
        return not (may_be_reroll and self._has_name(column))

    def _has_name(self, column: int) -> bool:
        """Where there was none, pandas writes "Unnamed: 3"."""
        is_unnamed = self._header.names[column].startswith("unnamed")
        return bool(self._header.cells[column].strip()) and not is_unnamed

    def _advice_for(self, column: int) -> str:
        known = self._columns.rerolls
        if not self._has_name(column):
            return (
                f"column {column + 1}, which has no name. Put all the positions of a reroll in one "
                "cell, under reroll1 or reroll2. To ignore the column, call it note."
            )
        which = f"the column {quote(self._header.label(column))}"
        if self._columns.are_rerolls_given:
            return f"{which}, a further reroll than --rerolls names. To ignore it, call it note."
        ignore = (
            f"To ignore it, use {self._option(known)}. In a request, the option is ?rerolls= with "
            "the same names."
        )
        if self._has_both_rerolls:
            return f"{which}, but a turn has only two rerolls. {ignore}"
        return (
            f"{which}, which may hold rerolls. If it does, name every column of rerolls in order, "
            f"as in {self._option(self._rerolls_with(column))}. {ignore}"
        )

    def _rerolls_with(self, column: int) -> list[int]:
        """The columns of rerolls, if this is one. With "Swap 1", a nearby "Swap 2" is the other."""
        cells, known = self._header.cells, self._columns.rerolls
        if known:
            is_second = reroll_number(self._header.names[known[0]]) == REROLLS
            return [column, *known] if is_second else [*known, column]
        words = set(_WORD.findall(cells[column].lower()))
        nearby = sorted(self._doubted.intersection(range(column - 2, column + 3)))
        alike = [c for c in nearby if words.intersection(_WORD.findall(cells[c].lower()))]
        return alike if len(alike) == REROLLS else [column]

    def _option(self, columns: list[int]) -> str:
        """The option that names these columns, less any punctuation that would need quoting."""
        names = (re.sub(r"[^\w\ufffd]+", " ", self._header.cells[c]).strip() for c in columns)
        return f"--rerolls {shlex.quote(shorten(','.join(names), _LONGEST_NAMES_OFFERED))}"
