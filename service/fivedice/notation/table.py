"""A file with a hand or a turn on each line in, and a CSV file of verdicts out."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from fivedice.dice import POSITIONS, spaced
from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import REROLLS, ROLLS, Verdict, judge, replay
from fivedice.notation.header import Columns, Header, heads_unknown_columns, read_header
from fivedice.notation.lines import DELIMITERS, LONGEST_LINE, Lines, cells_of
from fivedice.notation.rolls import dice_in, is_dice, is_title, tokens_in
from fivedice.wording import counted, quote

NO_ROWS = "Found no hand or turn. Give one on each line, as 5 or 15 die values."

_MOST_TITLES = 1000
_COMMENT = re.compile(r'\s*"?#(?!N/A|[A-Z/0]+[!?])')  # but not a spreadsheet's #REF! and the like
_EMPTY = re.compile(r'[\s,;"]*')
_UNNAMED_COLUMNS = re.compile(r'"?"?([,;\t])"?0"?\1"?1"?\1"?2"?\1')  # as pandas heads them

# The die values of a line, and the cells that hold its rerolls.
Play = tuple[list[int], list[str]]


class Row(NamedTuple):
    line: int
    verdict: Verdict | None
    error: str = ""


def judge_table(file: io.BufferedIOBase) -> Iterator[Row]:
    """A row for each line of data, as it is read. Only a misleading header refuses the file."""
    lines = Lines(file)
    columns, may_have_ids = _read_to_the_data(lines)
    for number, line in lines:
        if _COMMENT.match(line) or _EMPTY.fullmatch(line):
            continue
        try:
            if len(line) > LONGEST_LINE:
                raise UnreadableRollsError(
                    f"Line {number} is over {LONGEST_LINE:,} characters long."
                )
            if not columns:
                play = _read_bare(number, line, may_have_ids)
            elif columns.delimiter:
                play = _read_cells(number, lines.record(number, line, columns.delimiter), columns)
            else:
                play = dice_in(line, number), []
            yield Row(number, _judge(number, *play))
        except UnreadableRollsError as refusal:
            yield Row(number, None, refusal.detail)


def csv_writer(output: TextIO) -> Callable[[Row], None]:
    """Writes the header now. No cell starts with the input, so none can be a formula."""
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["line", "dice", "hand", "name", "points", "error"])

    def write(row: Row) -> None:
        if verdict := row.verdict:
            hand = verdict.category
            writer.writerow(
                [row.line, spaced(verdict.dice), hand.id, hand.name, verdict.points, ""]
            )
        else:
            writer.writerow([row.line, "", "", "", "", row.error])

    return write


def _read_to_the_data(lines: Lines) -> tuple[Columns | None, bool]:
    """The header's columns, and whether something else above the data may head an id column."""
    header: Header | None = None
    may_have_ids, titles = False, 0
    for number, line in lines:
        if _EMPTY.fullmatch(line):
            continue
        if _COMMENT.match(line):
            may_have_ids |= len(line) > 2 * ROLLS and heads_unknown_columns(line)
            continue
        named, is_row = read_header(number, line), header and header.has_row(line)
        if named and not (is_row and named.could_be_an_id):
            header = named
        elif not is_row and (is_title(line) or _UNNAMED_COLUMNS.match(line)):
            header = header if header and header.is_unmistakable else None
            may_have_ids |= heads_unknown_columns(line)
        else:
            lines.unread((number, line))
            break
        if (titles := titles + 1) > _MOST_TITLES:
            raise UnreadableRollsError(f"The first {_MOST_TITLES:,} lines hold words, and no dice.")
    return header.columns() if header else None, may_have_ids


def _read_cells(number: int, cells: list[str], columns: Columns) -> Play:
    if any(map(str.strip, cells[columns.count :])):
        raise UnreadableRollsError(
            f"Line {number} has {len(cells)} cells, but the header has {columns.count}. "
            "Put quotes around a cell that holds several values."
        )

    def cell(column: int | None) -> str:
        return cells[column] if column is not None and column < len(cells) else ""

    dice = [dice_in(cell(column), number) for column in columns.dice]
    while len(dice) > 1 and not dice[-1]:  # a hand, in a table that has room for a turn
        dice.pop()
    if len(columns.dice) > 1 and any(len(values) != 1 for values in dice):
        raise UnreadableRollsError(
            f"Each column of dice needs one die, but not so on line {number}."
        )
    return [die for values in dice for die in values], list(map(cell, columns.rerolls))


def _read_bare(number: int, line: str, may_have_ids: bool) -> Play:
    splits = [cells_of(line, delimiter) for delimiter in DELIMITERS if delimiter in line]
    cells = max(splits, key=lambda cells: min(len(cells), ROLLS), default=[line])
    sizes = [len(tokens_in(cell)) for cell in cells]
    if sizes[:ROLLS] == [1] * ROLLS and any(sizes[ROLLS:]) and not any(sizes[ROLLS + REROLLS :]):
        if may_have_ids:
            raise UnreadableRollsError(
                f"Line {number} could be an id and 15 dice, or 15 dice and a reroll. "
                "Name the columns in a header, such as id, d1 to d15 and reroll1."
            )
        return dice_in(" ".join(cells[:ROLLS]), number), cells[ROLLS : ROLLS + REROLLS]
    dice = dice_in(line, number)
    if len(splits) == 1 and _could_be_otherwise(dice, sizes):  # with mixed separators, it is text
        raise UnreadableRollsError(
            f"The cells on line {number} leave in doubt which values are dice. "
            "Give each die a cell of its own, or name the columns in a header."
        )
    return dice, []


def _could_be_otherwise(dice: list[int], sizes: list[int]) -> bool:
    """Whether the count is right only by chance: an id or a reroll makes up for a missing die."""
    filled = [place for place, size in enumerate(sizes) if size]
    if len(filled) == 2 and len(dice) in (5, ROLLS):
        return sorted(sizes[place] for place in filled) == [1, len(dice) - 1]
    in_a_row = len(filled) == ROLLS and filled[-1] - filled[0] == ROLLS - 1
    return len(dice) == ROLLS and len(filled) > 10 and not in_a_row


def _judge(number: int, dice: list[int], rerolls: list[str]) -> Verdict:
    positions = [_positions(cell, number) for cell in rerolls]
    if len(dice) not in (5, ROLLS):
        raise UnreadableRollsError(
            f"Found {counted(len(dice), 'die value')} on line {number}, but a hand needs 5 and a "
            "turn 15. To have other columns, name the dice in a header, such as d1 to d5."
        )
    if len(dice) < ROLLS and any(positions):
        raise UnreadableRollsError(
            f"Line {number} has 5 die values, but a turn with a reroll needs 15."
        )
    return judge(replay(dice, positions).hand)


def _positions(cell: str, number: int) -> list[int]:
    if cell.count("[") != cell.count("]"):
        raise UnreadableRollsError(
            f"A reroll on line {number} is split over cells. Put it in quotes."
        )
    for token in tokens_in(cell):
        if not (is_dice(token) and max(dice_in(token, number)) in POSITIONS):
            raise UnreadableRollsError(
                f"Cannot read {quote(token)} on line {number} as a position. A position is 1 to 5."
            )
    positions = dice_in(cell, number)
    if len(set(positions)) < len(positions):
        raise UnreadableRollsError(f"A reroll on line {number} names a position twice.")
    return positions
