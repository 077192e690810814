"""Reads the dice and the rerolls of one row, under a header or without one."""

import re
from functools import lru_cache

from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS
from fivedice.notation import rolls
from fivedice.notation.columns import find_columns
from fivedice.notation.header import Header
from fivedice.notation.names import ColumnNames
from fivedice.notation.records import Record, has_value
from fivedice.notation.unused import UnusedColumns
from fivedice.wording import counted, quote

# A row's 5 or 15 die values, and the positions of each of its rerolls.
RowValues = tuple[list[int], list[list[int]]]

_LIST = re.compile(r"[\[({][^\[\](){}]*+[\])}]")  # [1, 2], (1, 2) or {1, 2}
_LISTS = re.compile(rf"\s*+[\[({{]((?:\s*+{_LIST.pattern}\s*+,?){{0,{REROLLS}}})\s*+[\])}}]\s*")
_MORE_THAN_A_TURN = re.compile(rf"(?:\W*+[1-6]{rolls.FLOAT_SUFFIX}){{{DICE_PER_TURN}}}\W++\w")
_LINE_WITHOUT_DIGIT = re.compile(r"\n[^\d\n]*+\n")  # one search is faster than one for each cell
_CACHED_CELLS = 1024


def read_bare_row(record: Record, given: ColumnNames, advice: str) -> RowValues:
    """Reads a record that holds nothing but dice. `advice` says how it could hold more."""
    line, text = record.line, record.text.replace("|", " ")
    try:
        return _checked((rolls.dice_in(text, line), []), text, line, given, advice)
    except UnreadableRollsError:
        if not _MORE_THAN_A_TURN.match(text):
            raise
    doubt = f"Line {line} may be an id and 15 dice, or 15 dice and rerolls."
    raise UnreadableRollsError(f"{doubt} {advice}")


class RowReader:
    """Reads the rows under a header, in which every row has its dice in the same columns."""

    def __init__(self, header: Header, given: ColumnNames) -> None:
        self._header, self._given = header, given
        self._columns = columns = find_columns(header, given)
        self.used_labels = [header.label(column) for column in columns.dice + columns.rerolls]
        self.unused = UnusedColumns(header, columns)
        self._may_be_nested = columns.is_nested or len(given.rerolls or ()) == 1
        # A file has few different rerolls, so it pays to read each only once.
        self._rerolls_in = lru_cache(_CACHED_CELLS)(self._read_rerolls)

    def read(self, record: Record) -> RowValues:
        line, columns = record.line, self._columns
        if len(self._header.unpadded) == 1:  # 1,2,3,4,5 under a lone "dice" needs no quotes
            return read_bare_row(record, self._given, "The header must name every column.")
        cells = self._cells(record)
        dice, text = self._dice(cells, line)
        is_turn = len(dice) == DICE_PER_TURN
        rerolls = []
        # Beside a hand, a column called "rerolls" says how it was reached, and changes nothing.
        for column in columns.rerolls if is_turn or not columns.is_nested else ():
            try:
                rerolls += self._rerolls_in(cells[column]) if column < len(cells) else []
            except UnreadablePositionsError as error:
                detail = f"Cannot read a reroll on line {line}. {error.detail}"
                raise UnreadableRollsError(detail) from None
        values = _checked((dice, rerolls), text, line, self._given)
        self.unused.account_for(cells, line, is_turn)
        return values

    def _cells(self, record: Record) -> list[str]:
        header, dice = self._header, self._columns.dice
        cells, width = header.split(record.text), len(header.cells)
        # Where spaces line the columns up, a missing cell could be any of them.
        if len(cells) == width or (len(cells) < width and not header.is_aligned):
            return cells
        # Had the row been pushed to the right, its last die would be in the surplus.
        if width - 1 in dice and len(cells) > width and not "".join(cells[width:]).strip():
            return cells
        raise UnreadableRollsError(
            f"Line {record.line} has {len(cells):,} cells, but the header on line "
            f"{header.record.line} has {width:,}. Either a cell with several values needs "
            "quotes around it, or the header needs another name, such as id for row names or note "
            "for a last column. If that header is only a title, remove it."
        )

    def _dice(self, cells: list[str], line: int) -> tuple[list[int], str]:
        """The die values, and their text unless each cell is a plain digit."""
        width = len(cells)
        texts = [cells[column] if column < width else "" for column in self._columns.dice]
        if len(texts) == 1:
            return rolls.dice_in(texts[0], line) if has_value(texts[0]) else [], texts[0]
        if rolls.DIGITS.issuperset(texts):
            return rolls.digits_in("".join(texts)), ""
        # A hand leaves the last columns empty, in a file that has room for a turn.
        while texts and not has_value(texts[-1]):
            texts.pop()
        dice = rolls.dice_in(text := "\n".join(texts), line)
        if len(dice) == len(texts) and not (dice and _LINE_WITHOUT_DIGIT.search(f"\n{text}\n")):
            return dice, text
        raise UnreadableRollsError(
            f"Each column of dice needs one die, but not so on line {line}. If the rows are "
            f"not meant to follow the header on line {self._header.record.line}, remove it."
        )

    def _read_rerolls(self, cell: str) -> list[list[int]]:
        """The one reroll in a cell, or the two in a cell such as [[1, 2], [3]]."""
        if not has_value(cell):
            return []
        if self._may_be_nested and (match := _LISTS.fullmatch(rolls.unwrap(cell))):
            return [rolls.read_positions(positions) for positions in _LIST.findall(match[1])]
        if self._columns.is_nested:
            raise UnreadablePositionsError(
                f"Under rerolls, {quote(cell.strip())} may be one reroll, two, or a count. Write "
                "a list of lists, such as [[1, 2], [3]], or call the column reroll1 if it has one."
            )
        # Where commas separate the cells, "1,0" is not the decimal 1.0. It may as well be two
        # positions that were wrongly counted from 0, and so is left to be refused.
        has_decimal_commas = self._header.separator != ","
        return [rolls.read_positions(rolls.fold_numbers(cell) if has_decimal_commas else cell)]


def _checked(row: RowValues, text: str, line: int, given: ColumnNames, fix: str = "") -> RowValues:
    dice, rerolls = row
    if len(dice) not in rolls.DICE_COUNTS:
        found = f"Found {counted(len(dice), 'die value')} on line {line}"
        raise UnreadableRollsError(f"{found}, but a hand needs 5 and a turn 15. {fix}".strip())
    if len(dice) < DICE_PER_TURN:
        if any(rerolls):
            detail = f"Line {line} has 5 die values, but a turn with a reroll needs 15."
            raise UnreadableRollsError(detail)
    elif not any(rerolls) and given.rerolls is None and len(_LIST.findall(rolls.unwrap(text))) == 3:
        raise UnreadableRollsError(
            f"Line {line} has three groups of dice and no reroll. If they are three real throws, "
            "give only the last. If they are a roll sequence, name every column of rerolls with "
            "--rerolls (?rerolls= in a request), or use --rerolls '' if there is none."
        )
    return row
