"""Reads the dice and the rerolls of one row, under a header or without one."""

import re
from bisect import bisect_left
from functools import lru_cache

from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS
from fivedice.notation.columns import Columns
from fivedice.notation.header import Header
from fivedice.notation.names import ColumnNames
from fivedice.notation.records import Record, has_digit, split_cells
from fivedice.notation.rolls import (
    DICE_COUNTS,
    DIE_OF_DIGIT,
    FLOAT_SUFFIX,
    dice_in,
    fold_numbers,
    read_positions,
)
from fivedice.wording import counted, quote

# A row's 5 or 15 die values, and the positions of each of its rerolls.
RowValues = tuple[list[int], list[list[int]]]

# What R, pandas, databases and people write in a cell that has no value.
_NO_VALUE = {"", "na", "n/a", "<na>", "nan", "null", "none", "\\n", "-", "\u2013", "pass"}
_LIST = re.compile(r"[\[(][^\[\]()]*+[\])]")  # [1, 2] or (1, 2)
_LIST_OF_REROLLS = re.compile(
    rf"\s*+[\[(]((?:\s*+{_LIST.pattern}\s*+,?){{0,{REROLLS}}})\s*+[\])]\s*"
)
_MORE_THAN_A_TURN = re.compile(rf"(?:\W*+[1-6]{FLOAT_SUFFIX}){{{DICE_PER_TURN}}}\W++\w")
_CACHED_CELLS = 1024


def read_bare_row(record: Record) -> RowValues:
    """Reads a record that holds dice and nothing else, as each must in a file with no header."""
    line = record.line
    try:
        return _checked(dice_in(record.text, line), [], line)
    except UnreadableRollsError:
        if not _MORE_THAN_A_TURN.match(record.text):
            raise
    raise UnreadableRollsError(
        f"Line {line} may be an id and 15 dice, or 15 dice and rerolls. Put a header above the "
        "rows that names every column, such as id, d1 to d15 and reroll1."
    )


class Table:
    """Reads the rows under a header, in which every row has its dice in the same columns."""

    def __init__(self, header: Header, given: ColumnNames) -> None:
        self._header = header
        self._columns = Columns(header, given)
        self._is_one_column = self._columns.dice == [0] and len(header.named) == 1
        # Whether several spaces in a row are one separator, and not empty cells.
        self._is_aligned = header.is_aligned or (
            header.separator == " " and len(self._columns.dice) == len(header.cells)
        )
        self._has_one_named_reroll = len(given.rerolls or ()) == 1
        self._never_filled = list(self._columns.others)  # the unused columns that are still empty
        # A file has few different rerolls, so it pays to read each only once.
        self._rerolls_in = lru_cache(_CACHED_CELLS)(self._read_rerolls)

    def used_columns(self) -> list[str]:
        return [self._header.label(column) for column in self._columns.used]

    def ignored_columns(self) -> list[str]:
        """The names of the unused columns that have held anything in the rows read so far."""
        ignored = set(self._columns.others).difference(self._never_filled)
        return [self._header.label(column) for column in sorted(ignored)]

    def read(self, record: Record) -> RowValues:
        if self._is_one_column:  # so that 1,2,3,4,5 under a lone "dice" needs no quotes
            return read_bare_row(record)
        line, columns = record.line, self._columns
        cells = self._cells(record)
        dice = self._dice(cells, line)
        if self._never_filled:
            self._note_filled(cells)
        is_turn = len(dice) == DICE_PER_TURN
        if is_turn:
            columns.refuse_unused_reroll(cells, line)
        rerolls = []
        # Beside a hand, a column called "rerolls" says how it was reached, and changes nothing.
        if is_turn or not columns.nested:
            try:
                for column in columns.known_rerolls:
                    if column < len(cells):
                        rerolls += self._rerolls_in(cells[column])
            except UnreadablePositionsError as error:
                detail = f"Cannot read a reroll on line {line}. {error.detail}"
                raise UnreadableRollsError(detail) from None
        return _checked(dice, rerolls, line)

    def _note_filled(self, cells: list[str]) -> None:
        # The header may be far wider than the row, so only the columns that the row has are tried.
        end = bisect_left(self._never_filled, len(cells))
        self._never_filled[:end] = [c for c in self._never_filled[:end] if not cells[c].strip()]

    def _cells(self, record: Record) -> list[str]:
        separator, width = self._header.separator, len(self._header.cells)
        cells = split_cells(record.text, separator)
        if self._is_aligned:
            cells = list(filter(None, cells))
        # Where spaces line the columns up, a missing cell could be any of them.
        if len(cells) == width or (len(cells) < width and not self._is_aligned):
            return cells
        # Had the row been pushed to the right, its last die would be in the surplus.
        if (
            width - 1 in self._columns.dice
            and len(cells) > width
            and not "".join(cells[width:]).strip()
        ):
            return cells
        raise UnreadableRollsError(
            f"Line {record.line} has {len(cells):,} cells, but the header on line "
            f"{self._header.record.line} has {width:,}. Either a cell with several values needs "
            "quotes around it, or the header needs another name, such as id for row names or note "
            "for a last column. If that header is only a title, remove it."
        )

    def _dice(self, cells: list[str], line: int) -> list[int]:
        columns = self._columns.dice
        if len(columns) == 1:
            text = cells[columns[0]] if columns[0] < len(cells) else ""
            return [] if _is_blank(text) else dice_in(text, line)
        try:
            return [DIE_OF_DIGIT[cells[column]] for column in columns]
        except LookupError:  # not every cell is a plain digit
            count = len(cells)
            texts = [cells[column] if column < count else "" for column in columns]
        # A hand leaves the last columns empty, in a file that has room for a turn.
        while texts and _is_blank(texts[-1]):
            texts.pop()
        dice = dice_in(" ".join(texts), line)
        if len(dice) == len(texts) and all(map(has_digit, texts)):
            return dice
        raise UnreadableRollsError(
            f"Each column of dice needs one die, but not so on line {line}. If the rows are "
            f"not meant to follow the header on line {self._header.record.line}, remove it."
        )

    def _read_rerolls(self, cell: str) -> list[list[int]]:
        """The one reroll in a cell, or the two in a cell such as [[1, 2], [3]]."""
        if _is_blank(cell):
            return []
        nested = self._columns.nested
        if (nested or self._has_one_named_reroll) and (match := _LIST_OF_REROLLS.fullmatch(cell)):
            return [read_positions(positions) for positions in _LIST.findall(match[1])]
        if nested:
            raise UnreadablePositionsError(
                f"Under rerolls, {quote(cell.strip())} may be one reroll, two, or a count. Write "
                "a list of lists, such as [[1, 2], [3]], or call the column reroll1 if it has one."
            )
        # Where commas separate the cells, "1,0" is not the decimal 1.0. It may as well be two
        # positions that were wrongly counted from 0, and so is left to be refused.
        return [read_positions(cell if self._header.separator == "," else fold_numbers(cell))]


def _is_blank(cell: str) -> bool:
    return cell.strip().lower() in _NO_VALUE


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
