"""Finds the header of a file of turns: the last record above the dice that names their columns."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from fivedice.errors import UnreadableRollsError
from fivedice.notation.names import ColumnNames, list_names, normalise, usual_dice
from fivedice.notation.records import (
    LEAST_SIZE,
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
# Both limits add up `Record.size`.
_MOST_HELD = 5_000_000
_MOST_SEARCHED = 100_000
_TOO_MANY_TITLES = (
    f"Found no dice near the top of the file. At most {_MOST_SEARCHED // LEAST_SIZE:,} lines or "
    f"{_MOST_SEARCHED:,} characters of titles may come before the first hand or turn."
)
_MOSTLY_DIGITS = re.compile(r"\d+|(?:\D*+\d){3}.*")
_THREE_HANDS = re.compile(r"(?: *+[1-6]{5}\b){3} *")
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
        self._damaged_names = {}  # by column, those with a byte that was not UTF-8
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
        size += record.size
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
        # Only a record's first separator that makes it a header counts.
        is_split_again = header and header.record is candidate.record
        if is_split_again or not _could_be_the_header(candidate, top[-1], given):
            continue
        # A name in a row, or the header again, must not turn the rows above it into titles.
        if header and not (header.is_a_row_under(candidate) or header.named == candidate.named):
            break
        header = candidate
    if not header and given.all:
        raise _missing_names_error(top, given)
    if not header:
        _refuse_unknown_header(top)
    elif not given.dice:
        _refuse_sentence(header, top[-1])
    return header


def repeats_header(record: Record, header: Header | None, given: ColumnNames) -> bool:
    """Whether a record below the top is the header again, as where two files were joined.

    A different header refuses the file, because the rows under it would be misread.
    """
    if not has_letter(record.text) or holds_dice(record.text):
        return False
    second = Header(record, header.separator if header else separators_in(record.text)[0], given)
    if header and second.named == header.named:
        return True
    columns = second.key_columns or (given.normalised and usual_dice(second.names))
    if not columns or (header and second.is_a_row_under(header)):
        return False
    is_like_a_header = len(columns) >= min(DICE_COUNTS) or (
        header and len(second.named) == len(header.named)
    )
    if is_comment(record.text) and not is_like_a_header:
        return False  # a sentence with a name in it
    raise UnreadableRollsError(
        f"Line {record.line} is a header, but the lines above it have another header or none. "
        "Put the rows under each header in a file of their own. If those lines are titles, "
        "put # and a space before each."
    )


def _readings_upward(top: list[Record], given: ColumnNames) -> Iterator[Header]:
    """Each record, from the last to the first, split at each separator that it may have."""
    size = 0
    for record in reversed(top):
        if size <= _MOST_SEARCHED:
            size += record.size
            for separator in separators_in(record.text):
                yield Header(record, separator, given)
        elif not is_comment(record.text):
            raise UnreadableRollsError(_TOO_MANY_TITLES)


def _could_be_the_header(header: Header, first_row: Record, given: ColumnNames) -> bool:
    """Whether it has the names, and is not a row or a title that has them by chance."""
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


def _refuse_sentence(header: Header, first_row: Record) -> None:
    """Refuses "My lucky rolls" above three groups of five dice, which fit its three words."""
    # If the name is the first word, both readings give the first five dice.
    if header.separator != " " or header.key_columns not in ([1], [2]):
        return
    if _THREE_HANDS.fullmatch(first_row.text) and len(header.named) == len(first_row.text.split()):
        raise UnreadableRollsError(
            f"Line {header.record.line} may be a title above roll sequences, or a header above "
            "three columns. If it is a header, name the column of dice with --dice (?dice= in a "
            "request). If it is a title, remove it."
        )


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
        named = len(header.named)
        width = len(split_cells(top[-1].text, separator))
        filled = len(split_cells(top[-1].text.rstrip(separator), separator))
        is_all_dice = named in (1, *DICE_COUNTS) or (width == filled and width in DICE_COUNTS)
        if not is_all_dice and (width == len(header.cells) or filled == named):
            raise UnreadableRollsError(
                f"Line {header.record.line} may be a title, or a header that does not say which "
                "columns hold the dice. If it is a header, name them with --dice (?dice= in a "
                f"request). It has {list_names([header.label(c) for c in range(named)])}. If it is "
                "a title, put # and a space before it."
            )
