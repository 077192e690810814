"""Judges each row of a file of turns, and writes the verdicts as CSV."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import dropwhile, islice, tee
from typing import NamedTuple

from fivedice.dice import Hand, spaced
from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import deal_turn, judge
from fivedice.notation import records
from fivedice.notation.header import advice_without_header, find_header, read_top, repeats_header
from fivedice.notation.names import ColumnNames
from fivedice.notation.records import LONGEST_RECORD, Record, gives_nothing, read_records
from fivedice.notation.rows import RowReader, read_bare_row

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
        # A spreadsheet that splits at semicolons would start a cell in the middle of the error.
        error = self.error.replace(";", ",").replace('"', '""')
        return f'{self.line},,,,,"{error}"\n'


class TurnFile:
    """The lines of a file with a hand or a turn in each row, to be read once.

    A row that cannot be read is a result like any other. If the whole file is refused, creating
    this or reading its results raises `UnreadableRollsError`. Once there has been a result, the
    error's location is the line at fault.

    A line that cannot be read costs several times as much as a row, since it may be another
    header. So the file is refused if the sizes of such lines add up to over `most_unreadable`.
    """

    def __init__(
        self, lines: Iterable[str], given: ColumnNames, most_unreadable: float = math.inf
    ) -> None:
        # The top is read twice, since only the header says what separates the cells.
        lines, again = tee(lines)
        top = read_top(lines)
        self._given = given
        self._unreadable_left = most_unreadable
        self._header = header = find_header(top, given)
        # A repeat of the header is skipped, but under "1,2,3,4,5" the same line again is a hand.
        is_more_than_dice = header and "".join(header.names).strip("123456")
        self._header_text = _unquoted(header.record.text) if header and is_more_than_dice else None
        self.reader = RowReader(header, given) if header else None
        bare = partial(read_bare_row, given=given, advice=advice_without_header(top))
        self._read = self.reader.read if self.reader else bare
        if header:
            above = header.record.last_line
            self._records = read_records(islice(again, above, None), header.separator, above + 1)
        else:
            self._records = dropwhile(records.is_title, read_records(again, records.SEPARATORS))

    def results(self) -> Iterator[RowResult]:
        """Yields a result for each row, as soon as the row has arrived."""
        # NumPy writes its header as a comment, and so a second header may be one too.
        checks_comments = self._header and records.is_comment(self._header.record.text)
        has_rows = False
        for record in self._records:
            if _unquoted(record.text) == self._header_text:
                continue
            if gives_nothing(record.text):
                if checks_comments and records.is_comment(record.text):
                    self._count_unreadable(record, f"Line {record.line} is a comment.")
                    repeats_header(record, self._header, self._given)  # or refuses the file
                continue
            result = self._judge(record)
            if not result.hand:
                self._count_unreadable(record, result.error)
                if repeats_header(record, self._header, self._given):
                    continue
            has_rows = True
            yield result
        if not has_rows:
            raise UnreadableRollsError(
                "Found no hand or turn. Give one on each line, as 5 or 15 die values."
            )

    def _count_unreadable(self, record: Record, cause: str) -> None:
        self._unreadable_left -= record.size
        if self._unreadable_left < 0:
            raise UnreadableRollsError(
                f"Too many lines give no verdict. {cause} To see every error, use the command: "
                "fivedice score FILE",
                record.line,
            )

    def _judge(self, record: Record) -> RowResult:
        line = record.line
        if len(record.text) > LONGEST_RECORD:
            return RowResult(line, None, f"Line {line} is over {LONGEST_RECORD:,} characters long.")
        try:
            values = self._read(record)
        except UnreadableRollsError as error:
            return RowResult(line, None, error.detail)
        return RowResult(line, deal_turn(*values).hand)


def _unquoted(text: str) -> str:
    return text.lower().replace('"', "")


@cache
def _verdict_as_csv(hand: Hand) -> str:
    verdict = judge(hand)
    return f"{spaced(hand)},{verdict.category.id},{verdict.category.name},{verdict.points},\n"
