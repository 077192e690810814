"""Judges each row of a file of turns, and writes the verdicts as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import dropwhile, islice, tee
from typing import NamedTuple

from fivedice.dice import Hand, spaced
from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import judge, replay
from fivedice.notation.header import Header, find_header, read_top
from fivedice.notation.names import ColumnNames, usual_dice
from fivedice.notation.records import (
    LONGEST_RECORD,
    SEPARATORS,
    DoubtError,
    Record,
    gives_nothing,
    is_comment,
    is_title,
    read_records,
    separators_in,
)
from fivedice.notation.rolls import DICE_COUNTS, holds_dice
from fivedice.notation.rows import Table, read_bare_row

CSV_HEADER = "line,dice,hand,name,points,error\n"


class RowResult(NamedTuple):
    """What became of one row: its final hand, or else why it could not be read."""

    line: int
    hand: Hand | None
    error: str = ""

    def as_csv(self) -> str:
        """A line of the output. No cell starts with the user's text, so none can be a formula."""
        if self.hand:
            return f"{self.line},{_verdict_as_csv(self.hand)}"
        return _as_csv(self.line, "", "", "", "", self.error)


class TurnFile:
    """The lines of a file with a hand or a turn in each row, to be read once.

    A row that cannot be read is a result like any other. If the whole file is refused, creating
    this or reading its results raises `UnreadableRollsError`.
    """

    def __init__(self, lines: Iterable[str], given: ColumnNames) -> None:
        # The top is read twice, since only the header says what separates the cells.
        lines, again = tee(lines)
        self._given = given
        self._header = header = find_header(read_top(lines), given)
        # A header may hold dice, as "0,1,2,3,4" does. But "1,2,3,4,5" is a hand if it comes again.
        is_more_than_dice = header and "".join(header.names).strip("123456")
        self._header_text = _unquoted(header.record.text) if header and is_more_than_dice else None
        self.table = Table(header, given) if header else None
        if header:
            above = header.record.last_line
            self._records = read_records(islice(again, above, None), header.separator, above + 1)
        else:
            self._records = dropwhile(_is_above_the_rows, read_records(again, SEPARATORS))

    def results(self) -> Iterator[RowResult]:
        """Yields a result for each row, as soon as the row has arrived."""
        read = self.table.read if self.table else read_bare_row
        # NumPy writes its header as a comment, and so a second header may be one too.
        checks_comments = self._header and is_comment(self._header.record.text)
        result = None
        for record in self._records:
            if gives_nothing(record.text):
                if checks_comments and is_comment(record.text):
                    self._is_header_again(record)
                continue
            if self._is_header_again(record):
                continue
            try:
                if len(record.text) > LONGEST_RECORD:
                    raise UnreadableRollsError(
                        f"Line {record.line} is over {LONGEST_RECORD:,} characters long."
                    )
                result = RowResult(record.line, replay(*read(record)).hand)
            except DoubtError:
                raise
            except UnreadableRollsError as error:
                result = RowResult(record.line, None, error.detail)
            yield result
        if not result:
            raise UnreadableRollsError(
                "Found no hand or turn. Give one on each line, as 5 or 15 die values."
            )

    def _is_header_again(self, record: Record) -> bool:
        """Whether a record is the header again, as where two files were joined.

        A different header refuses the file, because the rows under it would be misread.
        """
        first, text = self._header, record.text
        if holds_dice(text) and _unquoted(text) != self._header_text:
            return False
        second = Header(record, first.separator if first else separators_in(text)[0], self._given)
        if first and second.named == first.named:
            return True
        columns = second.key_columns or (self._given.normalised and usual_dice(second.names))
        if not columns or (first and second.is_a_row_under(first)):
            return False
        if is_comment(text) and len(columns) not in DICE_COUNTS:
            return False  # a sentence with a name in it
        raise DoubtError(
            f"Line {record.line} is a header, but the lines above it have another header or none. "
            "Put the rows under each header in a file of their own. If those lines are titles, "
            "put # and a space before each."
        )


def _unquoted(text: str) -> str:
    return text.lower().replace('"', "")


def _is_above_the_rows(record: Record) -> bool:
    return bool(gives_nothing(record.text)) or is_title(record.text)


@cache
def _verdict_as_csv(hand: Hand) -> str:
    verdict = judge(hand)
    return _as_csv(spaced(hand), verdict.category.id, verdict.category.name, verdict.points, "")


def _as_csv(*cells: object) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerow(cells)
    return output.getvalue()
