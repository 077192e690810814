"""Judges each row of a file of turns, and writes the verdicts as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

from fivedice.dice import Hand, spaced
from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import judge, replay
from fivedice.notation.decoding import decode
from fivedice.notation.header import ColumnNames, is_usual_name, read_header
from fivedice.notation.layout import settle_layout
from fivedice.notation.records import LONGEST_RECORD, Record, RecordReader, is_comment_or_blank
from fivedice.notation.row_names import refuse_row_numbers
from fivedice.notation.rows import LayoutError, NamedColumns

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
    """A file with a hand or a turn in each row, given as blocks of bytes, to be read once.

    A row that cannot be read is a result like any other. If the whole file is refused, creating
    this or reading its results raises `UnreadableRollsError`.
    """

    def __init__(self, blocks: Iterable[bytes], names: ColumnNames | None = None) -> None:
        self._records = RecordReader(decode(blocks))
        self.layout = settle_layout(self._records, names or ColumnNames())
        if not self._records.peek(1):
            raise UnreadableRollsError(
                "Found no hand or turn. Give one on each line, as 5 or 15 die values."
            )

    def results(self) -> Iterator[RowResult]:
        """Yields a result for each row, as soon as the row has arrived."""
        rows: Iterable[Record] = (r for r in self._records if not is_comment_or_blank(r.text))
        if not isinstance(self.layout, NamedColumns):
            rows = refuse_row_numbers(rows)
        elif self.layout.header.could_pass_for_dice(self.layout.dice):
            # Other headers show themselves by being unreadable, which is cheaper to notice.
            rows = filterfalse(self._repeats_header, rows)
        for row in rows:
            try:
                if len(row.text) > LONGEST_RECORD:
                    raise UnreadableRollsError(
                        f"Line {row.line} is over {LONGEST_RECORD:,} characters long."
                    )
                yield RowResult(row.line, replay(*self.layout.read(row)).hand)
            except LayoutError:
                raise
            except UnreadableRollsError as error:
                if not self._repeats_header(row):
                    yield RowResult(row.line, None, error.detail)

    def _repeats_header(self, row: Record) -> bool:
        """Whether a row is the header again, as where two files were joined.

        A different header raises `LayoutError`, because the rows under it would be misread.
        """
        if not isinstance(self.layout, NamedColumns):
            return False
        first = self.layout.header_as_written
        second = read_header(row, is_usual_name)
        if second.names == first.names:
            return True
        if second.has_several_usual_names and second.could_be_the_header:
            raise LayoutError(
                f"Line {second.line} is a second header, and differs from the one on line "
                f"{first.line}. Put the rows under each header in a file of their own."
            )
        return False


@cache
def _verdict_as_csv(hand: Hand) -> str:
    verdict = judge(hand)
    return _as_csv(spaced(hand), verdict.category.id, verdict.category.name, verdict.points, "")


def _as_csv(*cells: object) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerow(cells)
    return output.getvalue()
