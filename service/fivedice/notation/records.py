"""Splits a file of any size into lines and CSV records, and tells the kinds of record apart."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fivedice.errors import UnreadableRollsError
from fivedice.notation.rolls import decode, fold_fullwidth, holds_dice

SEPARATORS = ",;\t|"  # a space separates cells too, but only where the header shows that it does
LONGEST_RECORD = 65_536
LEAST_SIZE = 100
# What R, pandas, databases and people write in a cell that has no value.
_NO_VALUE = {"", "na", "n/a", "<na>", "nan", "null", "none", "\\n", "-", "\u2013", "pass"}

_HASH = r'\s*+"?[#\uff03]'
# A # with a space next, or with no digit after it. A spreadsheet's error values, such as #REF! and
# #N/A, are no comments: they stand where dice or an id should be.
_COMMENT = rf"{_HASH}(?:[^\S\t]|(?!N/A|[A-Z]++[!?])\D*+$)"
# Only white space, ASCII punctuation, and the full-width comma and semicolon.
_EMPTY = rf"[\s!-/:-@\[-`{{-~\uff0c\uff1b]{{0,{LONGEST_RECORD}}}+$"
is_comment = re.compile(_COMMENT).match
is_empty = re.compile(_EMPTY).match
gives_nothing = re.compile(f"{_COMMENT}|{_EMPTY}").match

_LETTER = r"(?:[^\W\d_]|\ufffd)"
has_letter = re.compile(_LETTER).search
has_digit = re.compile(r"\d").search
_has_word = re.compile(rf"(?<![^\W_]){_LETTER}(?:{_LETTER}|1\W++{_LETTER}2)").search  # or w1,w2


class Record(NamedTuple):
    """A line of a file, or several lines if a quoted cell wraps. Lines are counted from 1."""

    line: int
    last_line: int
    text: str  # with a space in place of each line break

    @property
    def size(self) -> int:
        """Its characters, for the limits on work. A short record counts as `LEAST_SIZE` of them."""
        return max(len(self.text), LEAST_SIZE)


def read_lines(blocks: Iterable[bytes]) -> Iterator[str]:
    """Yields each line as soon as it has arrived.

    A line that is too long is cut just past the limit, so that it cannot fill the memory.
    """
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = ""
    for text in decode(blocks):
        *lines, unfinished = (unfinished + line_ends.decode(text)).split("\n")
        unfinished = unfinished[: LONGEST_RECORD + 1]
        for line in lines:
            # Files that were joined end to end may each start with a byte order mark.
            yield line[: LONGEST_RECORD + 1].removeprefix("\ufeff")
    if unfinished:
        yield unfinished.removeprefix("\ufeff")


def read_records(lines: Iterable[str], separators: str, start: int = 1) -> Iterator[Record]:
    """Joins the lines over which a quoted cell wraps. `start` is the first line's number."""
    quoted = r'(?:[^"]++|"")*+"'  # the rest of a quoted cell, with its closing mark
    cell = rf' *+(?:"{quoted}|(?!"))[^{separators}]*+'
    is_complete = re.compile(rf"\s*+# .*|{cell}(?:[{separators}]{cell})*+").fullmatch
    # A quotation mark in the middle of a later cell must not close a stray one, or the rows
    # between the two would vanish.
    closes_mid_cell = re.compile(rf"{quoted}(?! *(?:[{separators}]|$))").match

    numbered = enumerate(lines, start)
    for first, text in numbered:
        if '"' not in text or is_complete(text):
            yield Record(first, first, text)
            continue
        parts, length = [text], len(text)
        while True:
            last, line = next(numbered, (0, ""))
            parts.append(line)
            length += len(line) + 1
            if not last or length > LONGEST_RECORD or closes_mid_cell(line):
                raise UnreadableRollsError(
                    f"A quotation mark on line {first} is never closed, so the lines below it "
                    "may be rows or part of its cell. Close it or remove it.",
                    first,
                )
            if is_complete(f'"{line}'):  # the line starts inside the quotes
                break
        yield Record(first, last, " ".join(parts))


def split_cells(text: str, separator: str) -> list[str]:
    """The cells of a record, without their quotes. They may have spaces around them."""
    if separator not in text:  # it may be full-width
        text = fold_fullwidth(text)
    if '"' not in text:
        return text.split(separator)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=separator != " "))


def separators_in(text: str) -> list[str]:
    """The separators that a record may have, in the order to try. A lone cell gets the comma."""
    text = fold_fullwidth(text)
    found = [separator for separator in SEPARATORS if separator in text] or [","]
    return [*found, " "] if " " in text else found


def has_value(cell: str) -> bool:
    return cell.strip().lower() not in _NO_VALUE


def is_title(record: Record) -> bool:
    """Whether it gives nothing, or has words and is no mistyped dice such as "3335S" or "l2345"."""
    if gives_nothing(text := record.text):
        return True
    has_words = _has_word(text) or (has_letter(text) and not has_digit(text))
    return bool(has_words) and len(text) <= LONGEST_RECORD and not holds_dice(text)
