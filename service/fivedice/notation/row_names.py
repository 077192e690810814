"""Detects a first column that names or numbers the rows, but has no cell in a header.

R's `write.table` writes such a column, and so does pandas with `index_label=False`. If it went
unnoticed, every die would be taken from the column before its own. A file with no header at all
may number its rows too, and `refuse_row_numbers` detects that.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS
from fivedice.notation.header import is_usual_name, read_header
from fivedice.notation.records import Record, RecordReader, split_cells
from fivedice.notation.rolls import DIE_OF_DIGIT
from fivedice.notation.rows import Layout, LayoutError, NamedColumns

_SAMPLE_SIZE = 20
_QUOTED_NUMBER = re.compile(r'"[0-9]+"')
# A file in which every row's first cell counts upward is refused at its end, if it has at least
# this many rows. Real dice would show 1, 2, 3 only once in 216 files.
_FEWEST_ROW_NUMBERS = 3
# With this many such rows, the file is refused without reading on: a die has only six faces.
_CERTAIN_ROW_NUMBERS = 7
# A number, and then at least 15 more cells.
_NUMBERED_TURN = re.compile(rf'\s*"?([0-9])"? *([\t;,])(?:[^\t;,]+\2){{{DICE_PER_TURN - 1}}}\W*\w')


def allow_for_row_names(
    records: RecordReader, columns: NamedColumns, otherwise: Layout | None = None
) -> Layout:
    """Returns the columns moved one to the right if the rows start with a name.

    If they do not, returns `otherwise`, which defaults to the columns as they are. If the first
    rows could be read either way, raises `LayoutError`.
    """
    unshifted = otherwise or columns
    header = columns.header

    def has_extra_cell(row: Record) -> bool:
        return len(split_cells(row.text, header.delimiter)) == len(header.cells) + 1

    def is_not_the_header(row: Record) -> bool:
        return read_header(row, is_usual_name).names != header.names

    # An ordinary file that comes down a pipe is not kept waiting for a whole sample.
    if not any(map(has_extra_cell, records.peek_buffered(_SAMPLE_SIZE))):
        return unshifted
    # Where two files were joined, the sample ends at the second file's header.
    sample = list(takewhile(is_not_the_header, records.peek(_SAMPLE_SIZE)))
    long_rows = list(filter(has_extra_cell, sample))
    shifted = columns.shifted_right()
    readable_shifted = _count_readable(long_rows, shifted)
    if not readable_shifted:
        return unshifted
    first_cells = [split_cells(row.text, header.delimiter)[0].strip() for row in sample]
    has_row_names = all(_is_quoted_as_by_r(row, header.delimiter) for row in sample) or (
        0 in columns.dice and _counts_upward(first_cells) and not _could_be_dice(first_cells)
    )
    if has_row_names and long_rows == sample:
        return shifted
    # Not every row need be long, since people who edit a file may drop an empty last cell.
    may_have_row_names = len(long_rows) > len(sample) / 2 or _counts_upward(first_cells)
    readable_unshifted = _count_readable(long_rows, unshifted)
    first_cells_are_unique = len(set(first_cells)) == len(first_cells)
    shifting_makes_sense = readable_shifted > readable_unshifted or (
        readable_shifted == readable_unshifted and first_cells_are_unique
    )
    if has_row_names or (may_have_row_names and shifting_makes_sense):
        raise LayoutError(
            f"The header on line {header.line} has one cell fewer than line {long_rows[0].line}, "
            "so either the first cell of a row or its last has no name. Add that name to the "
            "header, such as id for a first column of row names."
        )
    return unshifted


def refuse_row_numbers(rows: Iterable[Record]) -> Iterator[Record]:
    """Passes on the rows of a file with no header, unless their first cells count 1, 2, 3...

    Such a number and 15 dice would be read as 15 dice and a reroll.
    """
    rows = iter(rows)
    numbers: list[int] = []
    for row in rows:
        match = _NUMBERED_TURN.match(row.text)
        if not match or int(match[1]) not in ([numbers[-1] + 1] if numbers else [0, 1]):
            yield row
            yield from rows
            return
        numbers.append(int(match[1]))
        if len(numbers) == _CERTAIN_ROW_NUMBERS:
            break
        yield row
    if len(numbers) >= _FEWEST_ROW_NUMBERS:
        raise LayoutError(
            "The first cells of the rows count upward, so they may be ids and not dice. "
            "Give the file a header, such as id, d1 to d15 and reroll1."
        )


def _count_readable(rows: list[Record], layout: Layout) -> int:
    count = 0
    for row in rows:
        try:
            layout.read(row)
        except LayoutError:
            pass  # the row itself is readable, and the error will be raised again in its turn
        except UnreadableRollsError:
            continue
        count += 1
    return count


def _is_quoted_as_by_r(row: Record, delimiter: str) -> bool:
    """Whether a row starts with a number that is quoted as R quotes the names of rows.

    R does not quote dice, though it may quote the two rerolls as text. It leaves no cell empty.
    """
    first, *others = row.text.split(delimiter)
    quoted_numbers = sum(bool(_QUOTED_NUMBER.fullmatch(cell)) for cell in others)
    has_last_cell = bool(others and others[-1].strip(' "'))
    return bool(_QUOTED_NUMBER.fullmatch(first)) and quoted_numbers <= REROLLS and has_last_cell


def _counts_upward(cells: list[str]) -> bool:
    """Whether there are several cells, and they hold 0, 1, 2... or 1, 2, 3..."""
    counts = [[str(n) for n in range(start, start + len(cells))] for start in (0, 1)]
    return len(cells) > 1 and cells in counts


def _could_be_dice(cells: list[str]) -> bool:
    return all(cell in DIE_OF_DIGIT for cell in cells)
