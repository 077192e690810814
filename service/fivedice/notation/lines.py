"""A file of any size as numbered lines, and a line as cells."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Self

from fivedice.errors import UnreadableRollsError
from fivedice.notation.rolls import UTF16_MARKS, decode, fold_fullwidth

DELIMITERS = "\t;,"
LONGEST_LINE = 65_536
_MOST_LINES_IN_A_CELL = 50


class Lines:
    """Yields each line that is not empty, with its number. One that is too long is cut."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._lines = _read(file)
        self._unread: list[tuple[int, str]] = []

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[int, str]:
        return self._unread.pop() if self._unread else next(self._lines)

    def unread(self, *lines: tuple[int, str]) -> None:
        self._unread += reversed(lines)

    def record(self, number: int, line: str, delimiter: str) -> list[str]:
        """The cells of a row, which takes in further lines if a quoted cell runs on."""
        cells = cells_of(line + "\n", delimiter)
        if '"' not in line or not cells[-1].endswith("\n"):
            return cells
        further = list(islice(self, _MOST_LINES_IN_A_CELL))
        texts = [f"{text}\n" for text in (line, *(text for _, text in further))]
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells = next(reader)
            self.unread(*further[reader.line_num - 1 :])
            return cells
        self.unread(*further)
        raise UnreadableRollsError(f"A quotation mark on line {number} is never closed.")


def cells_of(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _read(file: io.BufferedIOBase) -> Iterator[tuple[int, str]]:
    peekable = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)
    utf16 = peekable.peek(2).startswith(UTF16_MARKS)
    # Latin-1 keeps the bytes, for `decode` to tell UTF-8 from Windows-1252.
    with io.TextIOWrapper(peekable, "utf-16" if utf16 else "latin-1", "replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if line == "\n":
                continue
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE)
            line = line.removesuffix("\n")
            if not line.isascii() and len(line) <= LONGEST_LINE:
                line = fold_fullwidth(line if utf16 else decode(line.encode("latin-1")))
            yield number, line
