"""Seeded files of turns, checked against the right hands."""

import csv
import random
from dataclasses import dataclass

import pytest

from fivedice.dice import spaced
from fivedice.errors import UnreadableRollsError
from tests.notation.files import results, saved
from tests.reference.one_turn import history

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16"]
EXTRA_NAMES = ["id", "Game", "round", "Seat\nno", "Held at", "score", "a, b; c", "Gr\xf6\xdfe", ""]
NOTES = ["", "ok", "J\xf6rg", "so\nlate", "a\n\n6,6,6,6,6\nb", 'a "b",', ";", "x\n# y", "Dice"]
IDS = [range(1, 7), ["#1", "#2", "#30"], ["R1", "D2"], [2026, 907]]
TITLES = [
    "Friday night",
    "Rolls for test 1",
    "Dice, Monday",
    "W\xfcrfel;;;",
    '"Two\nlines"',
    "# 1 2 3",
    "# dice from the club",
    ",,,",
    "",
]
USUAL_REROLLS = [("reroll1", "reroll2"), ("Reroll #1", "Reroll 2"), ("1st reroll", "2nd re-roll")]
UNKNOWN_REROLLS = [("swap", "swap again"), ("Tausch 1", "Tausch 2"), ("a", "b"), ("\xc4ndern", "x")]
TYPOS = ["S", "l", "7", "0", "?"]


@dataclass
class File:
    data: bytes
    rows: list  # each row's line and its final hand, which is None if its dice are mistyped
    rerolls: str | None = None  # the option that names its rerolls, if a column may be in doubt
    is_ragged: bool = False  # its rows have a cell more than its header, and so may be errors


def random_turns(rng, size, rerolls):
    """Each turn's dice, its rerolls and its final hand."""
    for _ in range(rng.choice([1, 2, 3, 5, 12])):
        dice = rng.choices(range(1, 7), k=size)
        choices = [rng.sample(range(1, 6), rng.choice([0, 1, 1, 2, 5])) for _ in range(rerolls)]
        hand = history(dice, choices)[-1]
        if rng.random() < 0.1:
            dice[rng.randrange(size)], hand = rng.choice(TYPOS), None
        yield dice, choices, hand


def joined(dice):
    return "".join(map(str, dice))


def table(rng):
    size = rng.choice([5, 15])
    rerolls = rng.randint(0, 2) if size == 15 else 0
    turns = list(random_turns(rng, size, rerolls))
    if rng.random() < 0.6:
        name = rng.choice(["d{}", "Die {}", "roll_{}", "die.{}"])
        spell = rng.choice(["{}", "{}", "{}.0", "{},0"]).format
        columns = [[name.format(n + 1), *(spell(t[0][n]) for t in turns)] for n in range(size)]
    else:
        spell = rng.choice([spaced, str, joined, lambda dice: f"c{tuple(dice)}"])
        columns = [[rng.choice(["rolls", "Dice"]), *(spell(dice) for dice, _, _ in turns)]]
    names = rng.choice(USUAL_REROLLS + UNKNOWN_REROLLS)
    spell = rng.choice([spaced, str, lambda positions: spaced(positions) or "NA"])
    columns += [[names[n], *(spell(t[1][n]) for t in turns)] for n in range(rerolls)]
    rng.shuffle(columns if rng.random() < 0.3 else [])
    may_be_in_doubt = rerolls and names in UNKNOWN_REROLLS
    for name in rng.sample(EXTRA_NAMES, rng.randint(0, 3)):
        values = rng.choice([NOTES, rng.choice(IDS), [""]])
        # Beside a turn, only a first column may be filled and have no name.
        values = [""] if size == 15 and not name else values
        columns.insert(rng.randint(0, len(columns)), [name, *rng.choices(values, k=len(turns))])
        may_be_in_doubt |= size == 15 and rerolls < 2 and values != [""]
    if len(columns) == 2:  # a lone name may head dice that are spread over the columns
        columns = [column for column in columns if column[0]]
    rows = [list(row) for row in zip(*columns, strict=True)]
    oddity = rng.choice(["row names", "last separator", *[""] * 8]) if len(columns) > 2 else ""
    for number, row in enumerate(rows[1:], rng.randint(0, 1)):
        row[:] = {"row names": [number, *row], "last separator": [*row, ""], "": row}[oddity]
    # Words between spaces that do not match the rows are a title.
    separator = rng.choice(",;\t" if oddity else ",;\t| ")
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    dialect = {"delimiter": separator, "quoting": quoting}
    titles = "".join(f"{title}\n" for title in rng.sample(TITLES, rng.randint(0, 2)))
    lines = [saved(rows[:n], above=titles).count(b"\n") + 1 for n in range(1, len(rows))]
    return File(
        saved(
            rows,
            rng.choice(ENCODINGS),
            titles,
            lineterminator=rng.choice(["\n", "\r\n"]),
            **dialect,
        ),
        [[line, hand] for line, (_, _, hand) in zip(lines, turns, strict=True)],
        ",".join(names[:rerolls]) if may_be_in_doubt else None,
        bool(oddity),
    )


def typed_list(rng):
    """A file with no header, in which each line is spelled in its own way."""
    lines = rng.sample(
        ["Friday night", "Rolls for test 1", "W\xfcrfel;;;", "# 1 2 3"], rng.randint(0, 2)
    )
    rows = []
    for _ in range(rng.randint(1, 3)):
        for dice, _, hand in random_turns(rng, rng.choice([5, 15]), 0):
            spellings = [
                gap.join(map(str, dice)) for gap in ("", " ", "\xa0", ", ", ",", ";", "\t")
            ]
            spellings += [str(dice), f"\u201c{spaced(dice)}\u201d"]
            rows.append([len(lines) + 1, hand])
            lines += [rng.choice(spellings), *rng.choice([[], [], [""], ["# J\xf6rg's dice"]])]
    return File(rng.choice(["\n", "\r\n", "\r"]).join(lines).encode(rng.choice(ENCODINGS)), rows)


def generated_files(count):
    return [(table if seed % 4 else typed_list)(random.Random(seed)) for seed in range(count)]


def read(data, **options):
    """Each row's line, and its hand or None. For a file that is refused, just None."""
    try:
        return [[row.line, row.hand and list(row.hand)] for row in results(data, **options)]
    except UnreadableRollsError:
        return None


def check(file):
    rows = read(file.data)
    assert read(file.data, block_size=5) == rows
    if file.rerolls is not None and rows != file.rows:
        # Whatever was judged without the option is right.
        assert all(row in file.rows for row in rows or () if row[1])
        rows = read(file.data, rerolls=file.rerolls)
    if file.is_ragged:
        assert rows in (file.rows, [[line, None] for line, _ in file.rows])
    else:
        assert rows == file.rows


@pytest.mark.parametrize("count", [400, pytest.param(10_000, marks=pytest.mark.slow)])
def test_each_row_gets_its_verdict_or_an_error_and_none_is_missing(count):
    for file in generated_files(count):
        check(file)
