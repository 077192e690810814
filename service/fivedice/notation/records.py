"""Splits a text of any size into CSV records, and a record into cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

DELIMITERS = "\t;,"
LONGEST_RECORD = 65_536
_MOST_WRAPPED_LINES = 50
# Text is split into lines this much at a time, so that a file which is refused early costs little.
_PIECE_LENGTH = 32_768

# A spreadsheet's error values, such as #REF! and #N/A, do not start a comment.
_COMMENT = r'\s*"?[#\uff03](?!N/A|[A-Z/0]+[!?])'
# Backticks are what is left of a code fence, when a file is pasted from Markdown.
_BLANK = r'[\s,;"`\uff0c\uff1b]*$'
is_comment = re.compile(_COMMENT).match
is_blank = re.compile(_BLANK).match
is_comment_or_blank = re.compile(f"{_COMMENT}|{_BLANK}").match
# A comment in which quotation marks are ordinary text. This leaves out a header whose first cell is
# "#", and a comment that a spreadsheet has quoted, since in those a cell may wrap.
_is_plain_comment = re.compile(r"(?!\s*#[\t;,])(?!\s*\")" + _COMMENT).match


class Record(NamedTuple):
    """A line of a file, or several lines if a quoted cell wraps over them."""

    line: int  # the number of its first line, counted from 1
    text: str  # with a space in place of each line break


class RecordReader:
    """Iterates over the records of a text, which it takes in only as they are needed."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._batches = _batches_of_lines(texts)
        self._buffered: deque[Record] = deque()

    def __iter__(self) -> Iterator[Record]:
        for line in self._lines():
            yield self._with_wrapped_lines(line) if '"' in line.text else line

    def put_back(self, records: list[Record]) -> None:
        """Makes these records the next ones to be read."""
        self._buffered.extendleft(reversed(records))

    def peek(self, count: int) -> list[Record]:
        """The next rows, which will be read again. Comments and blanks among them are dropped."""
        records = list(islice((r for r in self if not is_comment_or_blank(r.text)), count))
        self.put_back(records)
        return records

    def peek_buffered(self, count: int) -> list[Record]:
        """Like `peek`, but gives fewer records rather than ask for more of the text."""
        arrived = (line for line in self._buffered if not is_comment_or_blank(line.text))
        return self.peek(len(list(islice(arrived, count))))

    def _lines(self) -> Iterator[Record]:
        while True:
            while self._buffered:
                yield self._buffered.popleft()
            batch = next(self._batches, None)
            if batch is None:
                return
            self._buffered.extend(batch)

    def _with_wrapped_lines(self, first: Record) -> Record:
        """The record that starts on this line. If a quote is never closed, it is the line alone."""
        if not has_open_quote(_with_commas(first.text), ",") or _is_plain_comment(first.text):
            return first
        lines = [first]

        def texts() -> Iterator[str]:
            yield _with_commas(first.text)
            for line in islice(self._lines(), _MOST_WRAPPED_LINES):
                lines.append(line)
                yield _with_commas(line.text)

        try:
            next(csv.reader(texts(), skipinitialspace=True, strict=True))
        except csv.Error:
            self.put_back(lines[1:])
            return first
        return Record(first.line, " ".join(line.text for line in lines)[: LONGEST_RECORD + 1])


def split_cells(text: str, delimiter: str) -> list[str]:
    """The cells of a record, without their quotes. They may have spaces around them."""
    if '"' not in text:
        return text.split(delimiter)
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


def has_open_quote(text: str, delimiter: str) -> bool:
    """Whether the text ends inside a quoted cell."""
    return '"' in text and split_cells(f"{text}\n", delimiter)[-1].endswith("\n")


def _with_commas(text: str) -> str:
    """Turns every delimiter into a comma, because the file's own delimiter is not known yet."""
    return text.replace(";", ",").replace("\t", ",")


def _batches_of_lines(texts: Iterable[str]) -> Iterator[list[Record]]:
    """Yields the lines that each piece of text completes, less the empty ones.

    A line that is too long is cut just past the limit, so that it cannot fill the memory.
    """
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    next_number = 1
    unfinished = ""
    pieces = (
        text[start : start + _PIECE_LENGTH]
        for text in texts
        for start in range(0, len(text), _PIECE_LENGTH)
    )
    for piece in pieces:
        *lines, unfinished = (unfinished + line_ends.decode(piece)).split("\n")
        unfinished = unfinished[: LONGEST_RECORD + 1]
        yield _numbered(lines, next_number)
        next_number += len(lines)
    yield _numbered([unfinished], next_number)


def _numbered(lines: list[str], first_number: int) -> list[Record]:
    # Files that were joined end to end may each start with a byte order mark. If the first of
    # them was in Windows-1252, a later mark has been read as three characters.
    return [
        Record(
            number, line[: LONGEST_RECORD + 1].removeprefix("\ufeff").removeprefix("\xef\xbb\xbf")
        )
        for number, line in enumerate(lines, first_number)
        if line
    ]
