"""Builds files of turns, and reads them."""

import csv
import io

from fivedice.games.one_turn import judge
from fivedice.notation.names import ColumnNames
from fivedice.notation.records import read_lines
from fivedice.notation.verdicts import TurnFile
from tests.support import LUCKY

FIVE = "d1,d2,d3,d4,d5"
FIFTEEN = ",".join(f"r{number}" for number in range(1, 16))
CELLS = ",".join(map(str, LUCKY))
ROLLS = CELLS.replace(",", " ")


def results(data, dice=None, rerolls=None, block_size=None):
    data = data if isinstance(data, bytes) else data.encode()
    size = block_size or len(data) or 1
    blocks = (data[start : start + size] for start in range(0, len(data), size))
    return list(TurnFile(read_lines(blocks), ColumnNames(dice, rerolls)).results())


def judged(data, **options):
    """Each row's line, with its points or its error."""
    return [(row.line, row.error or judge(row.hand).points) for row in results(data, **options)]


def points(data, **options):
    """Each row's points or its error."""
    return [result for _, result in judged(data, **options)]


def saved(rows, encoding="utf-8", above="", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return (above + text.getvalue()).encode(encoding)
