"""Reads the dice and the rerolls of one row, under a header or without one."""

import re
from bisect import bisect_left
from functools import lru_cache, partial

from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS
from fivedice.notation.header import Header
from fivedice.notation.records import DELIMITERS, Record, has_open_quote, split_cells
from fivedice.notation.rolls import (
    DICE_COUNTS,
    DIE_OF_DIGIT,
    dice_in,
    fold_decimal_commas,
    fold_fullwidth,
    read_positions,
    tokens_in,
)
from fivedice.wording import counted, quote

# A row's 5 or 15 die values, and the positions of each of its rerolls.
RowValues = tuple[list[int], list[list[int]]]

# What R, pandas, databases and people write in a cell that has no value.
_NO_VALUE = {"", "na", "n/a", "<na>", "nan", "null", "none", "\\n", "-", "\u2013", "pass"}
# Up to five small digits, joined or apart, with no letters: 3, 125, "[1, 2]", 1-2 or 0 1 1 0 0.
_LIKE_POSITIONS = re.compile(r"(?=.*[1-6])\W*+(?:[0-6]{2,5}|(?:[0-6](?:\.0+)?+\b\W*+){1,5})\W*+")
_CACHED_CELLS = 1024
# If a row spreads 15 dice over more cells than this, we assume that its author meant one die to a
# cell. If it uses fewer, we assume that the dice are grouped on purpose, such as by throw.
_MOST_CELLS_OF_GROUPED_DICE = 10


class LayoutError(UnreadableRollsError):
    """A row casts doubt on the layout, and so on every other row: the whole file is refused."""


class NamedColumns:
    """The layout of a file with a header: every row has its dice in the same columns.

    `dice` is one column that holds all the dice, or a column for each. `possible_rerolls` are
    unused columns whose names suggest rerolls, such as "kept". The file is refused if one of them
    holds positions or dice in a row of 15 dice.
    """

    def __init__(
        self, header: Header, dice: list[int], rerolls: list[int | None], possible_rerolls: set[int]
    ) -> None:
        self.header = header
        self.header_as_written = header
        self.dice = dice
        self.rerolls = rerolls
        self._possible_rerolls = possible_rerolls
        self._used = [column for column in (*dice, *rerolls) if column is not None]
        self._width = len(header.cells)
        self._ignored = sorted(set(range(self._width)) - set(self._used))
        self._empty_so_far = self._ignored.copy()  # ignored columns that have held nothing yet
        # A file has few different rerolls, so it pays to read each only once. Where commas
        # separate the cells, "1,0" is not read as the decimal 1.0. It is likelier to be two
        # positions that were wrongly counted from 0, and so is left to be refused.
        read_reroll = partial(_read_reroll, decimal_commas=header.delimiter != ",")
        self._read_reroll = lru_cache(_CACHED_CELLS)(read_reroll)

    def shifted_right(self) -> "NamedColumns":
        """The same layout, for rows that start with a cell that the header leaves out."""
        shifted = NamedColumns(
            Header(self.header.line, self.header.delimiter, ["", *self.header.cells]),
            [column + 1 for column in self.dice],
            [None if column is None else column + 1 for column in self.rerolls],
            {column + 1 for column in self._possible_rerolls},
        )
        shifted.header_as_written = self.header
        return shifted

    def used_columns(self) -> list[str]:
        return [self.header.label(column) for column in self._used]

    def ignored_columns(self) -> list[str]:
        """The names of the ignored columns that have held anything in the rows read so far."""
        empty = set(self._empty_so_far)
        return [self.header.label(column) for column in self._ignored if column not in empty]

    def read(self, record: Record) -> RowValues:
        line = record.line
        cells = self._cells(record)
        if self._empty_so_far:
            self._update_empty_so_far(cells)
        dice = self._dice(cells, line)
        if self._possible_rerolls and len(dice) == DICE_PER_TURN:
            self._refuse_ignored_rerolls(cells, line)
        try:
            rerolls = [
                self._read_reroll(cells[column])
                if column is not None and column < len(cells)
                else []
                for column in self.rerolls
            ]
        except UnreadablePositionsError as error:
            raise _reroll_error(error, line) from None
        return _checked(dice, rerolls, line)

    def _cells(self, record: Record) -> list[str]:
        line, text = record
        delimiter = self.header.delimiter
        if self.header.name_count == 1 and self.dice == [0]:
            return [text]  # so that 1,2,3,4,5 under a lone "dice" needs no quotes
        if has_open_quote(text, delimiter):
            raise UnreadableRollsError(f"A quotation mark on line {line} is never closed.")
        cells = split_cells(text, delimiter)
        if len(cells) < self._width and not text.isascii():  # its commas may be full-width
            cells = split_cells(fold_fullwidth(text), delimiter)
        if len(cells) > self._width and any(map(str.strip, cells[self._width :])):
            raise UnreadableRollsError(
                f"Line {line} has {len(cells)} cells, but the header has {self._width}. "
                "Put quotes around a cell that holds several values."
            )
        return cells

    def _dice(self, cells: list[str], line: int) -> list[int]:
        if len(self.dice) == 1:
            return _dice_in_cell(cells[self.dice[0]], line) if self.dice[0] < len(cells) else []
        try:
            return [DIE_OF_DIGIT[cells[column]] for column in self.dice]
        except LookupError:  # not every cell is a plain digit
            dice = [_dice_in_cell(cells[c], line) if c < len(cells) else [] for c in self.dice]
        while len(dice) > 1 and not dice[-1]:  # a hand, in a file that has room for a turn
            dice.pop()
        if any(len(values) != 1 for values in dice):
            raise UnreadableRollsError(
                f"Each column of dice needs one die, but not so on line {line}."
            )
        return [values[0] for values in dice]

    def _update_empty_so_far(self, cells: list[str]) -> None:
        # Only the columns that the row reaches, so that a very wide header costs nothing here.
        reached = bisect_left(self._empty_so_far, len(cells))
        columns = self._empty_so_far[:reached]
        self._empty_so_far[:reached] = [c for c in columns if not cells[c].strip()]

    def _refuse_ignored_rerolls(self, cells: list[str], line: int) -> None:
        for column, cell in enumerate(cells):
            if column in self._possible_rerolls and _could_be_a_reroll(cell):
                raise LayoutError(
                    f"The column {quote(self.header.label(column))} would be ignored, but it may "
                    f"hold rerolls: line {line} has {quote(cell.strip())} in it. Give the "
                    "positions to throw again in columns called reroll1 and reroll2, or name the "
                    'columns to use with the options "dice" and "rerolls".'
                )


class UnnamedColumns:
    """The layout of a file with no header, whose rows need not be spelled alike.

    Every value in a row is a die, except that one or two cells after 15 cells of dice are the
    rerolls. If that rule is unsafe for this file, `why_ambiguous` gives the reason. A row
    with cells after its 15 dice then raises `LayoutError`, with that reason in its message.
    """

    def __init__(self, why_ambiguous: str = "") -> None:
        self._why_ambiguous = why_ambiguous
        self._read_reroll = lru_cache(_CACHED_CELLS)(_read_reroll)

    def used_columns(self) -> list[str]:
        return []

    def ignored_columns(self) -> list[str]:
        return []

    def read(self, record: Record) -> RowValues:
        line = record.line
        text = fold_fullwidth(record.text)
        if ";" in text or "\t" in text:
            text = fold_decimal_commas(text)
        splits = [split_cells(text, delimiter) for delimiter in DELIMITERS if delimiter in text]
        if not splits:
            return _checked(dice_in(text, line), [], line)
        # The delimiter that gives the most cells wins. Only 15 are counted, so that the commas
        # inside a reroll cannot outvote tabs or semicolons.
        cells = max(splits, key=lambda cells: min(len(cells), DICE_PER_TURN))
        sizes = [1 if cell in DIE_OF_DIGIT else len(tokens_in(cell)) for cell in cells]
        if (
            sizes[:DICE_PER_TURN] == [1] * DICE_PER_TURN
            and any(sizes[DICE_PER_TURN:])
            and not any(sizes[DICE_PER_TURN + REROLLS :])
        ):
            return self._read_with_rerolls(cells, line)
        dice = dice_in(text, line)
        # A row that mixes delimiters is typed text, in which the cells mean nothing.
        if len(splits) == 1 and _may_include_a_non_die(len(dice), sizes):
            raise UnreadableRollsError(
                f"The cells on line {line} leave in doubt which values are dice. "
                "Give each die a cell of its own, or name the columns in a header."
            )
        return _checked(dice, [], line)

    def _read_with_rerolls(self, cells: list[str], line: int) -> RowValues:
        if self._why_ambiguous:
            raise LayoutError(
                f"Line {line} could be an id and 15 dice, or 15 dice and a reroll, and "
                f"{self._why_ambiguous}. Give the file a header, such as id, d1 to d15 and "
                'reroll1, or name its columns with the options "dice" and "rerolls".'
            )
        dice = dice_in(" ".join(cells[:DICE_PER_TURN]), line)
        try:
            rerolls = [
                self._read_reroll(cell) for cell in cells[DICE_PER_TURN : DICE_PER_TURN + REROLLS]
            ]
        except UnreadablePositionsError as error:
            raise _reroll_error(error, line) from None
        return _checked(dice, rerolls, line)


Layout = NamedColumns | UnnamedColumns


def _is_empty(cell: str) -> bool:
    return cell.strip().lower() in _NO_VALUE


def _dice_in_cell(cell: str, line: int) -> list[int]:
    return [] if _is_empty(cell) else dice_in(fold_decimal_commas(fold_fullwidth(cell)), line)


def _read_reroll(cell: str, decimal_commas: bool = False) -> list[int]:
    if _is_empty(cell):
        return []
    return read_positions(fold_decimal_commas(cell) if decimal_commas else cell)


def _reroll_error(error: UnreadablePositionsError, line: int) -> UnreadableRollsError:
    return UnreadableRollsError(f"Cannot read a reroll on line {line}. {error.detail}")


def _could_be_a_reroll(cell: str) -> bool:
    text = fold_fullwidth(cell).strip().lower()
    # This drops the exponent of NumPy's 1.0e+00, and the word in "1 and 2".
    digits = re.sub(r"e[+-]?0+\b|\band\b", "", text)
    return text == "all" or bool(_LIKE_POSITIONS.fullmatch(digits))


def _may_include_a_non_die(count: int, sizes: list[int]) -> bool:
    """Whether a row may have 5 or 15 values only because an id or a reroll stands in for a die.

    `count` is the number of values in the row, and `sizes` has the number in each of its cells.
    """
    filled = [column for column, size in enumerate(sizes) if size]
    if len(filled) == 2 and count in DICE_COUNTS:  # such as "1,3 3 3 5": an id and four dice
        return sorted(sizes[column] for column in filled) == [1, count - 1]
    one_to_a_cell = len(filled) == DICE_PER_TURN and filled[-1] - filled[0] == DICE_PER_TURN - 1
    # Most dice have a cell of their own, but there is a gap, or a cell with several values.
    return (
        count == DICE_PER_TURN and len(filled) > _MOST_CELLS_OF_GROUPED_DICE and not one_to_a_cell
    )


def _checked(dice: list[int], rerolls: list[list[int]], line: int) -> RowValues:
    if len(dice) not in DICE_COUNTS:
        raise UnreadableRollsError(
            f"Found {counted(len(dice), 'die value')} on line {line}, but a hand needs 5 and a "
            "turn 15. To have other columns, name the dice in a header, such as d1 to d5."
        )
    if len(dice) < DICE_PER_TURN and any(rerolls):
        raise UnreadableRollsError(
            f"Line {line} has 5 die values, but a turn with a reroll needs 15."
        )
    return dice, rerolls
