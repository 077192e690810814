"""Finds the header of a file of turns: the last record above the dice that names their columns."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from fivedice.errors import UnreadableRollsError
from fivedice.notation.names import ColumnNames, list_names, normalise, usual_dice
from fivedice.notation.records import (
    SEPARATORS,
    Record,
    gives_nothing,
    has_letter,
    is_comment,
    is_empty,
    read_records,
    separators_in,
    split_cells,
)
from fivedice.notation.rolls import DICE_COUNTS, UNKNOWN_CHARACTER, holds_dice, require_text

# The records above the first dice are held in memory, and those nearest to the dice are searched.
# Both limits count characters, and a short record as `_LEAST_SIZE` of them.
_MOST_HELD = 5_000_000
_MOST_SEARCHED = 100_000
_LEAST_SIZE = 100
_TOO_MANY_TITLES = (
    f"Found no dice near the top of the file. At most {_MOST_SEARCHED // _LEAST_SIZE:,} lines or "
    f"{_MOST_SEARCHED:,} characters of titles may come before the first hand or turn."
)
_MOSTLY_DIGITS = re.compile(r"\d+|(?:\D*+\d){3}.*")
_COMMENT_MARK = re.compile(r"^\s*+# ")


class Header:
    """A record, read as the names of columns, which are counted from 0."""

    def __init__(self, record: Record, separator: str, given: ColumnNames) -> None:
        self.record = record
        self.separator = separator
        text = _COMMENT_MARK.sub("", record.text)
        self.cells = split_cells(text, separator)
        # One column may lack a name, as pandas' index does. More spaces only line the columns up.
        self.is_aligned = separator == " " and self.cells.count("") > 1
        if self.is_aligned:
            self.cells = list(filter(None, self.cells))
        self.names = normalise(self.cells)
        self._damaged_names = {}
        if UNKNOWN_CHARACTER in text:  # it may be a no-break space, which is no part of a name
            self._damaged_names = {c: n for c, n in enumerate(self.names) if UNKNOWN_CHARACTER in n}
            self.names = [name.replace(UNKNOWN_CHARACTER, "") for name in self.names]
        # The names, less the empty cells with which a spreadsheet pads a line.
        self.named = "\n".join(self.names).rstrip("\n").split("\n")
        self._given = given

    @cached_property
    def key_columns(self) -> list[int]:
        """The columns that make it a header, or none if it is not one.

        They are those that the user named, or else those with the usual names for dice.
        """
        columns = []
        for name in self._given.normalised:
            if not (found := self.columns_called(name)):
                return []
            columns.append(found[0])
        return columns or usual_dice(self.names)

    def label(self, column: int) -> str:
        """What to call a column in a message."""
        return self.cells[column].strip() or f"column {column + 1}"

    def columns_called(self, wanted: str) -> list[int]:
        """Finds a normalised name. Failing that, an unknown character matches any one letter."""
        if wanted in self.names:
            return [column for column, name in enumerate(self.names) if name == wanted]
        return [
            column
            for column, name in self._damaged_names.items()
            if len(name) == len(wanted)
            and all(a in (b, UNKNOWN_CHARACTER) for a, b in zip(name, wanted, strict=True))
        ]

    def is_a_row_under(self, header: "Header") -> bool:
        """Whether it has digits where `header` has dice, and a name only by chance.

        Such a row has mistyped dice and a note such as "Dice", or has the dice 0 1 2 3 4.
        """
        cells = [self.names[c] for c in header.key_columns if c < len(self.names)]
        return self.separator == header.separator and any(map(_MOSTLY_DIGITS.fullmatch, cells))


def read_top(lines: Iterable[str]) -> list[Record]:
    """The records down to the first that holds dice, or to the end, less the empty ones."""
    top = []
    size = 0
    # The separator is not known yet, so a quoted cell may follow any.
    for record in read_records(lines, SEPARATORS + " "):
        size += max(len(record.text), _LEAST_SIZE)
        if size > _MOST_HELD:
            raise UnreadableRollsError(_TOO_MANY_TITLES)
        require_text(record.text)
        if not is_empty(record.text):
            top.append(record)
        if not gives_nothing(record.text) and holds_dice(record.text):
            break
    return top


def find_header(top: list[Record], given: ColumnNames) -> Header | None:
    """The header among the records at the top. Refuses a file that seems to have an unknown one."""
    header = None
    for candidate in _readings_upward(top, given):
        is_split_again = header and header.record is candidate.record
        if is_split_again or not _could_be_the_header(candidate, top[-1], given):
            continue
        if header and not header.is_a_row_under(candidate):
            break
        header = candidate
    if not header and given.all:
        raise _missing_names_error(top, given)
    if not header:
        _refuse_unknown_header(top)
    return header


def _readings_upward(top: list[Record], given: ColumnNames) -> Iterator[Header]:
    """Each record, from the last to the first, split at each separator that it may have."""
    size = 0
    for record in reversed(top):
        if size <= _MOST_SEARCHED:
            size += max(len(record.text), _LEAST_SIZE)
            for separator in separators_in(record.text):
                yield Header(record, separator, given)
        elif not is_comment(record.text):
            raise UnreadableRollsError(_TOO_MANY_TITLES)


def _could_be_the_header(header: Header, first_row: Record, given: ColumnNames) -> bool:
    columns = header.key_columns
    if not columns or given.all:
        return bool(columns)
    text = header.record.text
    if header.record is first_row and holds_dice(text):  # as pandas' 0,1,2,3,4 does
        return len(columns) in DICE_COUNTS
    if not is_comment(text) and (header.separator != " " or text.startswith('"')):
        return True
    # A sentence such as "Rolls for test 1" has a usual name too, but the rows do not follow it.
    cells = split_cells(first_row.text, header.separator)
    if len(columns) in DICE_COUNTS:
        return len(cells) > 1
    if header.is_aligned:
        cells = list(filter(None, cells))
    return len(cells) == len(header.cells) and (len(columns) > 1 or holds_dice(cells[columns[0]]))


def _missing_names_error(top: list[Record], given: ColumnNames) -> UnreadableRollsError:
    def likeness(header: Header) -> tuple[int, bool, int]:
        shared = len(set(given.normalised).intersection(header.names))
        return shared, header.separator != " ", sum(map(bool, map(has_letter, header.names)))

    with_words = [record for record in top if has_letter(record.text)]
    if not with_words:
        return UnreadableRollsError("Columns were named, but there is no header above the dice.")
    nearest = max(_readings_upward(with_words, given), key=likeness)
    missing = [name for name in given.all if not nearest.columns_called(*normalise([name]))]
    found = [cell.strip() for cell in nearest.cells if cell.strip()]
    return UnreadableRollsError(
        "No header above the first dice has all the columns that were named. "
        f"Line {nearest.record.line} lacks {list_names(missing)}. It has {list_names(found)}."
    )


def _refuse_unknown_header(top: list[Record]) -> None:
    """Refuses a last title that has a cell for each column, unless all of them must be dice."""
    titles = [r for r in top[:-1] if not is_comment(r.text) and has_letter(r.text)]
    if not titles or not holds_dice(top[-1].text):
        return
    for separator in separators_in(titles[-1].text):
        header = Header(titles[-1], separator, ColumnNames())
        width = len(split_cells(top[-1].text, separator))
        named = len(header.named)
        if width == len(header.cells) and named not in (1, *DICE_COUNTS):
            raise UnreadableRollsError(
                f"Line {header.record.line} may be a title, or a header that does not say which "
                "columns hold the dice. If it is a header, name them with --dice (?dice= in a "
                f"request). It has {list_names([header.label(c) for c in range(named)])}. If it is "
                "a title, put # and a space before it."
            )
