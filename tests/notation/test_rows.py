"""How the rows of a file of turns are read."""

import csv
import json
import random

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from fivedice.dice import spaced
from fivedice.errors import UnreadableRollsError
from fivedice.games.one_turn import judge
from tests.notation.files import CELLS, FIFTEEN, FIVE, judged, results, saved
from tests.support import LUCKY, random_turn


def each_way_to_save(turns):
    dice = [f"Die {number}" for number in range(1, 16)]
    wide = [[n % 6 + 1, *t["rolls"], *map(spaced, t["rerolls"])] for n, t in enumerate(turns)]
    header = ["ID", *dice, "Reroll 1", "Reroll-2"]
    yield saved([header, *wide], "utf-8-sig")
    yield saved([header, *wide, [""] * 18], "cp1252", "sep=;\nW\xfcrfel;;;\n", delimiter=";")
    yield saved([header, *wide], "utf-16", delimiter="\t")
    yield saved([row[::-1] for row in [header, *wide]], quoting=csv.QUOTE_ALL, lineterminator="\r")
    yield saved([row[1:] for row in wide], above="# no header\n")
    lists = [[n, t["rolls"], *t["rerolls"], 'a "b",\nc'] for n, t in enumerate(turns)]
    yield saved([["", "rolls", "reroll_1", "reroll_2", "note"], *lists], lineterminator="\n")
    floats = [
        [*map(float, t["rolls"]), *(spaced(map(float, r)) for r in t["rerolls"])] for t in turns
    ]
    yield saved([[*dice, "reroll1", "reroll2"], *floats])
    typed = [f"{spaced(t['rolls'])} ; {'; '.join(map(json.dumps, t['rerolls']))}" for t in turns]
    yield "\n\n".join(["Friday night", "rolls ; reroll1 ; reroll2", *typed]).encode()


def test_each_way_to_save_a_file_gives_the_verdicts_of_its_turns(ask):
    rng = random.Random(1)
    turns = [random_turn(rng) for _ in range(200)]
    expected = [(tuple(r["dice"]), r["points"]) for r in (ask("turns", turn) for turn in turns)]
    for data in each_way_to_save(turns):
        found = [row.error or (row.hand, judge(row.hand).points) for row in results(data)]
        assert found == expected, data[:200]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("33355\n\n[1, 2, 3, 4, 5]\n# done\n,,;\n\uff16\uff16666", [(1, 25), (3, 40), (6, 50)]),
        (
            f"{spaced(LUCKY)}\n{CELLS},5\n{CELLS},,5\n{CELLS},,,",
            [(1, 30), (2, 40), (3, 40), (4, 30)],
        ),
        (f"{CELLS.replace(',', ';')};1,2,3;3", [(1, 14)]),
        ("43255,11324,56163\n3,3 3;5\t5", [(1, 30), (2, 25)]),
        ("Dice\n3,3,3,5,5", [(2, 25)]),
        ("```csv\nid,dice\n1,33355\n```", [(3, 25)]),
        ("Dice,,,,\n3,3,3,5,5", [(2, 25)]),
        ("Dice, Monday\nSecond table\n3,3,3,5,5", [(3, 25)]),
        (f"Keep this\nid,{FIVE}\n# a comment\n6,3,3,3,5,5", [(4, 25)]),
        (f"id,{FIVE}\nSecond table\n6,3,3,3,5,5", [(3, 25)]),
        ("hand,dice,game 1,2 players\nChance,33355,1,2", [(2, 25)]),
        (f"hand,{FIVE}\n66666,3,3,3,5,5", [(2, 25)]),
        (f"{FIFTEEN},reroll2\n3,3,3,5,5\n{CELLS},5", [(2, 25), (3, 40)]),
        ('dice,note\n33355,"two\n\nlines"\n12345,5" tall', [(2, 25), (5, 40)]),
        ("id,dice\n#DIV/0!,33355\n#N/A,12345\n#3,66666", [(2, 25), (3, 40)]),
        ("Dice, Monday\nid,dice\n1,33355", [(3, 25)]),
        (f"# {FIFTEEN},reroll1\n{CELLS},5", [(2, 40)]),
        (f"{FIFTEEN},reroll1,reroll2\n{CELLS},NA,5\n3,3,3,5,5{',NA' * 12}", [(2, 40), (3, 25)]),
        (f"{CELLS},5,NA\n{CELLS},-,None", [(1, 40), (2, 30)]),
        ("3,0;3,0;3,0;5,0;5,0", [(1, 25)]),
        (f"rolls;reroll1\n{spaced(LUCKY)};5,0", [(2, 40)]),
        (f'{FIVE}\n"3,0","3,0","3,0","5,0","5,0"', [(2, 25)]),
        ('"4 3 2 5 5\n1 1 3 2 4\n5 6 1 6 3"\n"33355\n66666', [(1, 30), (4, 25), (5, 50)]),
        (f"note,{FIVE},x\na\uff0c1,3,3,3,5,5,\nb\uff0c6\uff0c6,6,6,6", [(2, 25), (3, 50)]),
        ("id,dice\n1,33355\n\ufeffid,dice\n2,66666", [(2, 25), (4, 50)]),
        ('# he said, "hello\n33355\n# bye"', [(2, 25)]),
    ],
)
def test_what_is_read(text, rows):
    assert judged(text) == rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 2 3 4 7", 'Cannot read "7" on line 1 as dice. A die shows 1 to 6.'),
        ("3 3 3 5 S", '"S" on line 1'),
        ("1,3,3,3,5,5", "Found 6 die values on line 1"),
        ("1,3 3 3 5", "leave in doubt"),
        ('"1 2 3 4",5', "leave in doubt"),
        (f"id,{FIVE}\ng1,,,,,", "needs one die"),
        ("id,dice\ng1,", "Found 0 die values on line 2"),
        ("id,dice\nr1,1 2 3 4 7", '"7" on line 2'),
        (CELLS.replace("2", "", 1) + ",5", "leave in doubt"),
        (CELLS[4:] + ',"1 2"', "leave in doubt"),
        (f"{CELLS},1,2,3", "Found 18 die values"),
        (f"{CELLS},6", 'reroll on line 1. A position is 1 to 5, not "6"'),
        (f'rolls,reroll1\n{spaced(LUCKY)},"1,0"', 'not "0"'),
        (f"{CELLS},12", 'not "12"'),
        (f"{CELLS},1 1.0", "Position 1 is named twice"),
        (f"{CELLS},[1, 2]", "put the whole list in quotes"),
        (f"id,{FIVE}\n1,2,3,4,5,", "Found 4 die values"),
        (f"{FIVE}\n1,2,,3 4,5", "needs one die"),
        ("id,dice\nNorth,77777", '"77777" on line 2'),
        ("id,dice\n1,1,2,3,4,5", "has 6 cells, but the header has 2"),
        ("dice,reroll1\n33355,1", "a turn with a reroll needs 15"),
        ('dice,note\n33355,"open', "never closed"),
        ("1 " * 40_000, "over 65,536 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_line_is_an_error(text, words):
    ((_, error),) = judged(text)
    assert words in error


@pytest.mark.parametrize("bad", ['33355,"open', "7" * 200_000], ids=["quote", "long"])
def test_the_rest_go_on(bad):
    assert judged(f'dice,note\n{bad}\n12345,"a"\n66666,b')[1:] == [(3, 40), (4, 50)]


@given(
    header=st.sampled_from(["12345", "dice,reroll1", "id;dice", FIVE]),
    data=st.binary() | st.text('12347 ,;\t\r\n"=+-@[]#\0').map(str.encode),
)
def test_no_input_starts_a_cell_whatever_a_spreadsheet_splits_on(header, data):
    try:
        lines = [row.as_csv() for row in results(f"{header}\n12345\n".encode() + data)]
    except UnreadableRollsError:
        reject()
    for delimiter in ",;\t":
        for cells in csv.reader(lines, delimiter=delimiter):
            assert all(cell[0].isalnum() for cell in cells if cell)
