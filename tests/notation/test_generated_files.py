"""Seeded files of turns, checked against the right hands and against release 1.1.0."""

import csv
import json
import random
import subprocess
import sys

import pytest

from fivedice.dice import spaced
from fivedice.errors import UnreadableRollsError
from tests.notation.files import results, saved
from tests.released.source import released_command

EXTRA_NAMES = [
    "id",
    "Game",
    "round",
    "Seat\nno",
    "Held at",
    "scorekeeper",
    "a, b; c",
    "Gr\xf6\xdfe",
    "",
]
NOTES = [
    "",
    "ok",
    "J\xf6rg",
    "so\nlate",
    "a\n\n6,6,6,6,6\nb",
    'a "b",',
    ";",
    "x\n# y",
    "r1",
    "Dice",
]
TITLES = ["Friday night", "# 1 2 3", "", "Dice, Monday", "W\xfcrfel;;;", '"Two\nlines"', ",,,"]
REROLL_NAMES = [
    ("reroll1", "reroll2"),
    ("Reroll 1", "Reroll\n2"),
    ("First reroll", "2nd re-roll"),
    ("Replace 1", "Replace 2"),
]
# Reads a JSON list of files, as Latin-1 text, and prints the rows of each, or null for a refusal.
RELEASED_READER = """
import io, json, sys
from fivedice.notation.table import judge_table
def rows(text):
    try:
        rows = judge_table(io.BytesIO(text.encode("latin-1")))
        return [[row.line, row.verdict and row.verdict.dice] for row in rows]
    except Exception:
        return None
json.dump([rows(text) for text in json.load(sys.stdin)], sys.stdout)
"""


def random_turns(rng, size, rerolls):
    """Each turn's dice, its rerolls and its final hand."""
    for _ in range(rng.choice([1, 2, 3, 5, 12])):
        dice = rng.choices(range(1, 7), k=size)
        choices = [rng.sample(range(1, 6), rng.choice([0, 1, 1, 2, 5])) for _ in range(rerolls)]
        hand = sorted(dice[:5])
        unused = iter(dice[5:])
        for positions in choices:
            kept = [die for position, die in enumerate(hand, 1) if position not in positions]
            hand = sorted(kept + [next(unused) for _ in positions])
        yield dice, choices, hand


def file_with_a_header(rng):
    """The file, the line and the final hand of each row, and whether it may be refused."""
    size = rng.choice([5, 15])
    rerolls = rng.randint(0, 2) if size == 15 else 0
    turns = list(random_turns(rng, size, rerolls))
    if rng.random() < 0.6:
        name = rng.choice(["d{}", "Die {}", "roll_{}"])
        spell = rng.choice([str, str, float, "{},0".format])
        columns = [[name.format(n + 1), *(spell(t[0][n]) for t in turns)] for n in range(size)]
    else:
        spell = rng.choice([spaced, str, lambda dice: "".join(map(str, dice))])
        columns = [[rng.choice(["rolls", "Dice"]), *(spell(dice) for dice, _, _ in turns)]]
    names = rng.choice(REROLL_NAMES)
    spell = rng.choice([spaced, str, lambda positions: spaced(positions) or "NA"])
    columns += [[names[n], *(spell(t[1][n]) for t in turns)] for n in range(rerolls)]
    for name in rng.sample(EXTRA_NAMES, rng.randint(0, 3)):
        values = NOTES if name == "Held at" else rng.choice([NOTES, range(1, 7), [""]])
        columns.insert(rng.randint(0, len(columns)), [name, *rng.choices(values, k=len(turns))])
    if len(columns) == 2:  # a lone name may head dice that are spread over the columns
        columns = [column for column in columns if column[0]]
    rows = [list(row) for row in zip(*columns, strict=True)]
    oddity = rng.choice(["row names", "last delimiter", *[""] * 6]) if len(columns) > 2 else ""
    for number, row in enumerate(rows[1:], rng.randint(0, 1)):
        row[:] = {"row names": [number, *row], "last delimiter": [*row, ""], "": row}[oddity]
    titles = "".join(f"{title}\n" for title in rng.sample(TITLES, rng.randint(0, 2)))
    lines = [saved(rows[:n], above=titles).count(b"\n") + 1 for n in range(1, len(rows))]
    expected = [[line, hand] for line, (_, _, hand) in zip(lines, turns, strict=True)]
    data = saved(
        rows,
        rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
        titles,
        delimiter=rng.choice(",;\t"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    )
    return data, expected, bool(oddity) or names[0] == "Replace 1"


def file_of_mixed_lines(rng):
    """The same for a file with no header, in which each line is spelled in its own way."""
    lines = rng.sample(
        ["Friday night", "# 1 2 3", "W\xfcrfel;;;", "# d1,d2,d3,d4,d5"], rng.randint(0, 2)
    )
    expected = []
    for _ in range(rng.randint(1, 3)):
        size = rng.choice([5, 15])
        for dice, rerolls, hand in random_turns(rng, size, rng.randint(0, 2) if size == 15 else 0):
            cells = [*map(rng.choice([str, float]), dice), *map(spaced, rerolls)]
            spellings = [saved([cells], delimiter=d).decode().rstrip("\r\n") for d in ",;\t"]
            if not any(rerolls):
                spellings += [
                    separator.join(map(str, dice)) for separator in ("", " ", "\xa0", ", ")
                ]
                spellings += [str(dice), f"\u201c{spaced(dice)}\u201d"]
            expected.append([len(lines) + 1, hand])
            lines += [rng.choice(spellings), *rng.choice([[], [], [""], ["# J\xf6rg"]])]
    text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"])), expected, False


def generated_files(count):
    for seed in range(count):
        yield (file_with_a_header if seed % 3 else file_of_mixed_lines)(random.Random(seed))


def read(data, block_size=None):
    """Each row's line and its hand or error, or None if the file is refused."""
    try:
        return [[r.line, r.error or list(r.hand)] for r in results(data, block_size=block_size)]
    except UnreadableRollsError:
        return None


@pytest.mark.parametrize("count", [300, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_file_gives_exactly_the_right_hands_or_is_refused_whole(count):
    for data, expected, may_be_refused in generated_files(count):
        rows = read(data)
        assert may_be_refused if rows is None else rows == expected, data
        assert read(data, block_size=5) == rows, data


@pytest.mark.slow
def test_what_the_last_release_read_rightly_keeps_its_results(tmp_path):
    files = list(generated_files(10_000))
    command = released_command("1.1.0", tmp_path)
    python = command[: command.index(sys.executable) + 1]
    texts = json.dumps([data.decode("latin-1") for data, _, _ in files])
    output = subprocess.check_output([*python, "-c", RELEASED_READER], input=texts, text=True)
    pairs = zip(files, json.loads(output), strict=True)
    right_then = [file for file, then in pairs if then == file[1]]
    changed = [file for file in right_then if read(file[0]) != file[1]]
    assert len(right_then) > len(files) / 2
    # It was right by luck about a few files that can be read in two ways, which are now refused.
    assert all(may_be_refused and read(data) is None for data, _, may_be_refused in changed)
    assert len(changed) < len(right_then) / 200
