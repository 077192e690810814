"""How the rows of a file of turns are read."""

import csv

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from fivedice.errors import UnreadableRollsError
from tests.notation.files import CELLS, FIFTEEN, FIVE, ROLLS, judged, points, results

GROUPS = "[[4, 3, 2, 5, 5], [1, 1, 3, 2, 4], [5, 6, 1, 6, 3]]"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("33355\n\n[1, 2, 3, 4, 5]\n# done\n,,;\n\uff16\uff16666", [(1, 25), (3, 40), (6, 50)]),
        ("43255,11324,56163\n3,3 3;5\t5", [(1, 30), (2, 25)]),
        ("Dice\n3,3,3,5,5", [(2, 25)]),
        ("```csv\nid,dice\n1,33355\n```", [(3, 25)]),
        ("Dice,,,,\n3,3,3,5,5", [(2, 25)]),
        (f"Keep this\nid,{FIVE}\n# a comment\n6,3,3,3,5,5", [(4, 25)]),
        (f"hand,{FIVE}\n66666,3,3,3,5,5", [(2, 25)]),
        (f"{FIFTEEN},reroll2\n3,3,3,5,5\n{CELLS},5", [(2, 25), (3, 40)]),
        ('dice,note\n33355,"two\n\nlines"\n12345,5" tall', [(2, 25), (5, 40)]),
        ("id,dice\n#DIV/0!,33355\n#N/A,12345\n#3,66666\n#end", [(2, 25), (3, 40), (4, 50)]),
        (f"# {FIFTEEN},reroll1\n{CELLS},5", [(2, 40)]),
        (f"{FIFTEEN},reroll1,reroll2\n{CELLS},NA,5\n3,3,3,5,5{',NA' * 12}", [(2, 40), (3, 25)]),
        ("3,0;3,0;3,0;5,0;5,0", [(1, 25)]),
        (f"rolls;reroll1\n{ROLLS};5,0", [(2, 40)]),
        (f'{FIVE}\n"3,0","3,0","3,0","5,0","5,0"', [(2, 25)]),
        ('"4 3 2 5 5\n1 1 3 2 4\n5 6 1 6 3"\n66666', [(1, 30), (4, 50)]),
        (f"note,{FIVE},x\na\uff0c1,3,3,3,5,5,\nb" + "\uff0c6" * 5, [(2, 25), (3, 50)]),
        ("id,dice\n1,33355\n\ufeffid,dice\n2,66666", [(2, 25), (4, 50)]),
        ("33355.0\n(6, 6, 6, 6, 6)\n---", [(1, 25), (2, 50)]),
        (f"id,{FIVE}\n1,3,3,3,5,5,,", [(2, 25)]),
        (f'rolls,rerolls\n{ROLLS},"[[], [5]]"\n{ROLLS},[]', [(2, 40), (3, 30)]),
        ("\u0418\u0433\u0440\u0430 1\n33355".encode("cp1251"), [(2, 25)]),
        (
            "dice,name\n66666,\xf6\n".encode("cp1252") + "dice,name\n33355,x".encode("utf-8-sig"),
            [(2, 50), (4, 25)],
        ),
        ("3|3|3|5|5\n| 6 | 6 | 6 | 6 | 6 |", [(1, 25), (2, 50)]),
        ("5-3-5-3-3\n{6,6,6,6,6}\nc(1, 2, 3, 4, 5)", [(1, 25), (2, 50), (3, 40)]),
        (f"{FIVE}\n{'np.int64(6),' * 5}", [(2, 50)]),
        (f"rolls;reroll1;reroll2\n{ROLLS};{{1,2,3}};c(3)\n{ROLLS};set();{{5}}", [(2, 14), (3, 40)]),
        (
            f"rolls;rerolls\n{ROLLS};{{{{1,2,3}},{{3}}}}\n{ROLLS};list(c(), c(5))",
            [(2, 14), (3, 40)],
        ),
        (f"rolls;reroll1;reroll2\n{ROLLS};integer(0);numeric(0)", [(2, 30)]),
        (f"rolls;reroll1\n{GROUPS};5", [(2, 40)]),
        (f"[{ROLLS}]\n43255 11324 56163", [(1, 30), (2, 30)]),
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
        (f"id,{FIVE}\ng1,,,,,", "Found 0 die values"),
        ("id,dice\ng1,", "Found 0 die values on line 2"),
        ("id,dice\nr1,1 2 3 4 7", '"7" on line 2'),
        (f'rolls,reroll1\n{ROLLS},"1,0"', 'not "0"'),
        (f"{CELLS},5", "may be an id and 15 dice, or 15 dice and rerolls"),
        (f"{CELLS},NA,5", "may be an id and 15 dice, or 15 dice and rerolls"),
        (f"rolls,reroll1\n{ROLLS},6", 'reroll on line 2. A position is 1 to 5, not "6"'),
        (f"rolls,reroll1\n{ROLLS},1\u20133".encode("cp1252"), "A position is 1 to 5"),
        (f"rolls,reroll1,reroll2\n{ROLLS},(1, 2)", "put the whole list in quotes"),
        (f"rolls,reroll1\n{ROLLS},[[1] [2]]", "one reroll or two"),
        (f"rolls,rerolls\n{ROLLS},[1 2]", "one reroll, two, or a count"),
        (f"rolls,rerolls\n{ROLLS},[[1] [2] [3]]", "list of lists"),
        (f"rolls,reroll1,reroll2\n{ROLLS},1,2,", "has 4 cells"),
        (f"{FIVE},note\n1,3,3,3,5,5,", "needs another name"),
        ('"id" "dice"\n"1" 7 33355', "needs another name"),
        ("note,dice\nDice,33S55", '"33S55" on line 2'),
        (f"id,{FIVE}\nAnn,0,1,2,3,4", '"0" on line 2'),
        (f"id,{FIVE}\n1,2,3,4,5,", "Found 4 die values"),
        (f"{FIVE}\n1,2,,3 4,5", "needs one die"),
        ("id,dice\nNorth,77777", '"77777" on line 2'),
        ("id,dice\n1,1,2,3,4,5", "has 6 cells, but the header on line 1 has 2"),
        ("id,rolls\n1,4.32551E+14", "A spreadsheet may have rounded"),
        ("dice,reroll1\n33355,1", "a turn with a reroll needs 15"),
        (f"rolls,reroll1\n{ROLLS},1-3", 'not "1-3"'),
        (f"rolls,reroll1\n{ROLLS},1 - 3", 'not "-"'),
        (f"rolls,reroll1\n{ROLLS},1 2|3", 'not "2|3"'),
        (f"rolls,reroll1,reroll2\n{ROLLS},{{1,2}}", "put the whole list in quotes"),
        (f"rolls,reroll1\n{ROLLS},np.arange(3)", 'not "np.arange"'),
        (f"rolls,reroll1\n{ROLLS},{{1}} {{2}}", "one reroll or two"),
        ("id,rolls\n1,43255|11324|56163", 'Cannot read "43255|11324|56163"'),
        (f"{FIVE}\n1-2,3,4,5,", "needs one die"),
        (f"{FIVE}\n1 2,3,4,5,()", "needs one die"),
        (GROUPS, "three real throws"),
        ("(43255) (11324) (56163)", "three real throws"),
        (f"rolls;reroll1\n{GROUPS};[]", "three real throws"),
        (f"{FIFTEEN}\n{GROUPS}", "three real throws"),
        ("id;rolls\n1;" + GROUPS.replace("[", "c(").replace("]", ")"), "three real throws"),
        ("id;rolls\n1;" + GROUPS.replace("4", "np.int64(4)"), "three real throws"),
        ("1 " * 40_000, "over 65,536 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_line_is_an_error(text, words):
    ((_, error),) = judged(text)
    assert words in error


def test_three_groups_are_a_roll_sequence_once_the_user_has_named_the_rerolls():
    assert points(GROUPS, rerolls="") == [30]
    assert points(f"rolls;reroll1\n{GROUPS};\n{GROUPS};5", rerolls="reroll1") == [30, 40]
    # The doubt about the city also offers --rerolls '', so this one must come first.
    assert "three real throws" in points(f"rolls;city\n{GROUPS};Oslo")[0]


def test_numpy_numbers_in_a_list_are_one_reroll():
    cell = "[np.int64(1), np.int64(2)]"
    assert points(f"rolls;swap\n{ROLLS};{cell}", rerolls="swap") == [16]


def test_among_spaces_that_line_up_a_missing_cell_could_be_any():
    assert "has 2 cells" in judged("id   dice   seed\n 1  33355  12345\n 2         12345")[1][1]


@pytest.mark.parametrize("top", ["", "dice\n", "Friday\n"])
@pytest.mark.parametrize(
    "typo",
    ["3335S", "l2345", "33S55", "S 3 S 5 S", "#1,33355", "Ann 3335", "Ann: 3-3-3-5-5"],
)
def test_a_mistyped_first_row_is_no_title(top, typo):
    (line, error), second = judged(f"{top}{typo}\n66666")
    assert f"on line {line}" in error
    assert second == (line + 1, 50) == (top.count("\n") + 2, 50)


@pytest.mark.parametrize("bad", ["33355,a,b", "7" * 200_000, "," * 70_000 + "33355"], ids=len)
def test_the_rest_go_on(bad):
    (_, error), *rest = judged(f'dice,note\n12345,"a"\n{bad}\n66666,b')[1:]
    assert "Line 3" in error
    assert rest == [(4, 50)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("block_size", [1, 2, 3])
def test_it_does_not_matter_how_the_bytes_arrive(encoding, block_size):
    text = 'id;dice;note\r\n1;33355;"a\r\nb"\r\n\r\n2;6\xa06 6 6 6;J\xf6rg\r\n3;12345;\r'
    assert judged(text.encode(encoding), block_size=block_size) == [(2, 25), (5, 50), (6, 40)]


@given(
    header=st.sampled_from(["12345", "dice,reroll1", "id;dice", FIVE, "dice,a;=b"]),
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
