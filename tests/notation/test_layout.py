"""How a file's layout is settled. The lucky turn scores 30, or 40 after rerolling position 5."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fivedice.errors import UnreadableRollsError
from tests.notation.files import CELLS, FIFTEEN, FIVE, judged

ROLLS = CELLS.replace(",", " ")
NUMBERS = ",".join(map(str, range(15)))
R_NAMES = ",".join(f'"V{number}"' for number in range(1, 16))
UNKNOWN = FIFTEEN.replace("r", "Wurf")
SIXES = ",".join("6" * 15)


def numbered(numbers, row):
    return "".join(f"\n{number},{row}" for number in numbers)


READ = {
    "a wrapped header": (f'Game,"Seat\nno",{FIVE},Notes\n1,2,3,3,3,5,5,', [25]),
    "a wrapped header under #": (f'#,"Seat\nno",{FIVE},Notes\n1,2,3,3,3,5,5,', [25]),
    "a wrapped first row": (f'id,note,{FIVE},round\n1,"so\nlate",3,3,3,5,5,2', [25]),
    "a wrapped title": (f'"Friday\nnight"\n{FIVE}\n3,3,3,5,5', [25]),
    "ordinals": (f"rolls,2nd re-roll,First reroll\n{ROLLS},3,1 2 3", [14]),
    "other spellings": (f"rolls,Reroll #1,reroll.two\n{ROLLS},1 2 3,3", [14]),
    "a scorekeeper": (f"rolls,scorekeeper,Score keeper,household\n{ROLLS},1,2,3", [30]),
    "a venue": (f"rolls,Held at,Held on\n{ROLLS},Room 3,2026-12-25", [30]),
    "a note on a hand": ("dice,kept\n33355,3 3", [25]),
    "repeated names that are ignored": ("x,dice,x\n1,33355,2", [25]),
    "a number as a name": (f"{FIFTEEN},1\n{CELLS},5", [30]),
    "numpy's comment": (f"# {FIFTEEN},game\n{CELLS},5", [30]),
    "numpy's comment with an id": (f"# id,{FIFTEEN}\n1,{CELLS}", [30]),
    "a column called #": (f"#,{FIFTEEN}\n1,{CELLS}", [30]),
    "a comment over mixed rows": (f"# {FIFTEEN},rerolls\n{CELLS},5\n3 3 3 5 5", [40, 25]),
    "a comment that fits no row": (f"# id,{FIVE}\n3,3,3,5,5", [25]),
    "pandas' numbers": (f"{NUMBERS}\n{CELLS}", [30]),
    "pandas' numbers for a hand": ("0,1,2,3,4\n3,3,3,5,5", [25]),
    "pandas' numbers and index": (f",{NUMBERS}\n1,{CELLS}", [30]),
    "pandas without an index label": (
        f"{FIFTEEN},reroll1{numbered([0, 1], CELLS + ',')}",
        [30, 30],
    ),
    "R's write.csv": (f'"",{R_NAMES}\n"1",{CELLS}', [30]),
    "R's write.table": (f'{R_NAMES}\n"1",{CELLS}', [30]),
    "R's write.table with names": (f'{FIFTEEN},reroll1\n"4",{CELLS},5\n"2",{CELLS},NA', [40, 30]),
    "a delimiter after each row": (f"id,{FIVE}{numbered([1, 2], '3,3,3,5,5,')}", [25, 25]),
    "a delimiter after each turn": (f"{FIFTEEN},reroll1\n{CELLS},5,\n{CELLS},5,", [40, 40]),
    "a delimiter after one row": (f"{FIVE}\n3,3,3,5,5\n3,3,3,5,5\n3,3,3,5,5,", [25] * 3),
    "two of R's files, joined": (f'{R_NAMES}\n"1",{CELLS}\n' * 2, [30, 30]),
    "two of pandas' files, joined": (f"{FIVE}{numbered([0, 1], '3,3,3,5,5')}\n" * 2, [25] * 4),
    "first dice that start to count": (numbered([1, 2, 3, 3], SIXES[2:] + ",1"), [50] * 4),
}


@pytest.mark.parametrize("case", READ)
def test_a_layout_that_leaves_no_doubt_is_read(case):
    text, points = READ[case]
    assert [result for _, result in judged(text)] == points


def test_one_die_too_many_is_an_error_in_that_row_alone():
    rows = judged(f"{FIVE}\n3,3,3,5,5,5\n6,6,6,6,6\n1,2,3,4,5")
    assert "has 6 cells" in rows[0][1]
    assert rows[1:] == [(3, 50), (4, 40)]


@given(
    header=st.sampled_from([FIVE, f"# {FIVE}", "id,dice", f"{FIFTEEN},reroll1", UNKNOWN, ""]),
    rows=st.lists(
        st.lists(st.sampled_from(["1", "0", '"1"', "", "12345", "3,3,3,5,5", CELLS]), max_size=3),
        max_size=4,
    ),
)
@example(header=FIVE, rows=[["12345"], ["1", "3,3,3,5,5"], []])
def test_rows_of_any_lengths_are_read_or_refused_with_a_message(header, rows):
    try:
        outcomes = [result for _, result in judged("\n".join([header, *map(",".join, rows)]))]
    except UnreadableRollsError as error:
        outcomes = [error.detail]
    assert all(isinstance(outcome, int) or outcome.endswith(".") for outcome in outcomes)


@pytest.mark.parametrize(
    "name",
    ["rerolls", "reroll3", "Keep 1", "HOLD", "diceKept", "Held dice", "to_replace", "Re-rolled"],
)
@pytest.mark.parametrize("cell", ["5", "1 2", "12", "1-2", '"[6, 6]"', "3.0", "0 1 1 0 0", "all"])
def test_a_column_of_rerolls_is_never_dropped(name, cell):
    with pytest.raises(UnreadableRollsError, match=f'"{name}" would be ignored.*line 4'):
        judged(f"rolls,{name}\n{ROLLS},\n{ROLLS},keine\n{ROLLS},{cell}")


REFUSED = {
    "dice,Dice\n12345,12345": 'names "dice" twice',
    f"{FIVE},r1\n1,2,3,4,5": 'the same die, "d1" and "r1"',
    "rolls,reroll1,1st reroll\n12345": 'the same reroll, "reroll1" and "1st reroll"',
    "id,reroll1\n1,2": "rerolls but no dice",
    "id,d1,d2,d3,d4\n1,2,3,4,5": "4 columns of one die each",
    "words\n" * 1001 + "12345": "and no dice",
    "": "Found no hand or turn",
    f"id,{UNKNOWN}\n1,{CELLS}": "could be an id",
    f"{UNKNOWN},score\n{CELLS},5": "names on line 1 do not say which",
    f"{NUMBERS},15\n{CELLS},5": "could be an id",
    f"# {FIFTEEN},swap\n{CELLS},5": '"swap" would be ignored',
    f"# {FIFTEEN},round2\n{CELLS},5": '"round2" would be ignored',
    UNKNOWN + numbered([1, 2], CELLS): "one cell fewer",
    f"{FIFTEEN},reroll1,reroll2" + numbered([1, 2, 3], CELLS + ",1,"): "one cell fewer",
    f"id,{FIVE},note" + numbered([4, 9], "1,3,3,3,5,5,"): "one cell fewer",
    FIVE + numbered([1, 1], "3,3,3,5,5"): "one cell fewer",
    f"{FIFTEEN},reroll1\n0,{CELLS},\n1,{CELLS}\n2,{CELLS},": "one cell fewer",
    f"{FIFTEEN},reroll1\n1,{CELLS}\n2,{CELLS},\n3,{CELLS},": "one cell fewer",
    f"{FIFTEEN},reroll1\n1,{CELLS}\n2,{CELLS},5\n3,{CELLS}": "one cell fewer",
    f'{FIVE}\n"4",3,3,3,5\n"2",3,3,3,5,5\n': "one cell fewer",
    numbered([1, 2, 3], CELLS): "may be ids",
    numbered(range(1, 50), CELLS): "may be ids",
    f"{FIVE},id\n3,3,3,5,5,1\nid,{FIVE}\n1,3,3,3,5,5": "Line 3 is a second header",
}


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_a_doubt_about_the_layout_refuses_the_file(text):
    with pytest.raises(UnreadableRollsError, match=REFUSED[text]):
        judged(text)


@pytest.mark.parametrize(
    ("text", "dice", "rerolls", "points"),
    [
        (f"Dice, Monday\n1 2 3 4 5\n{UNKNOWN},T\n{CELLS},5", UNKNOWN, "t", 40),
        (f"w,reroll1\n{ROLLS},5", "W", None, 40),
        (f"rolls,r1,r2\n{ROLLS},3,1 2 3", None, "r2, r1", 14),
        (f"w,d1,keep,keep,reroll1\n{ROLLS},1,2,3,5", "w", "", 30),
        (f"# x;a,b\n1;{ROLLS}", '"a,b"', None, 30),
        ("#1,#2,#3,#4,#5\n3,3,3,5,5", "#1,#2,#3,#4,#5", None, 25),
        (f"kept\n{CELLS}", "kept", None, 30),
        ("0,1,2,3,4,5\n1,3,3,3,5,5", "1,2,3,4,5", None, 25),
    ],
)
def test_columns_that_the_user_names(text, dice, rerolls, points):
    assert [result for _, result in judged(text, dice=dice, rerolls=rerolls)] == [points]


@pytest.mark.parametrize(
    ("text", "dice", "rerolls", "words"),
    [
        (f"Friday\nid;w;t\n1;{ROLLS};5", "x", None, 'Line 2 lacks "x". It has "id", "w" and "t"'),
        (f"w,t\n{ROLLS},5", "w", "u", 'Line 1 lacks "u"'),
        ("12345", "w", None, "there is no header"),
        (f"w,keep\n{ROLLS},5", "w", None, '"keep" would be ignored'),
        (f"w,t\n{ROLLS},5", None, "t", "rerolls but no dice"),
        ("w,W\n12345,12345", "w", "", 'names "w" twice'),
        (f"{CELLS},5", None, "", "no rerolls were asked for"),
    ],
)
def test_names_that_do_not_settle_the_layout(text, dice, rerolls, words):
    with pytest.raises(UnreadableRollsError, match=words):
        judged(text, dice=dice, rerolls=rerolls)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("block_size", [1, 2, 3, 7])
def test_it_does_not_matter_how_the_bytes_arrive(encoding, block_size):
    text = 'id;dice;note\r\n1;33355;"a\r\nb"\r\n\r\n2;6\xa06 6 6 6;J\xf6rg\r\n3;12345;\r'
    assert judged(text.encode(encoding), block_size=block_size) == [(2, 25), (5, 50), (6, 40)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_byte_that_is_not_ascii_may_come_late(encoding):
    text = "dice,note\n" + f"12345,{'x' * 1000}\n" * 1100 + "6\xa06 6 6 6,J\xf6rg"
    assert judged(text.encode(encoding), block_size=2**16)[-1] == (1102, 50)


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_names_in_two_encodings_do_no_harm(first):
    data = "dice,name\n33355,\xc1sa\n".encode(first) + "66666,J\xf6rg\n".encode("cp1252")
    assert judged(data) == [(2, 25), (3, 50)]


@pytest.mark.parametrize(
    ("header", "row", "dice"),
    [
        ("id,1,2,3,4,5", "7,3,3,3,5,5", "1,2,3,4,5"),
        ("1;2;3;4;5;Spieler", "3;3;3;5;5;x", "1,2,3,4,5"),
        ("game,12345", "7,33355", "12345"),
    ],
)
def test_a_repeated_header_is_skipped_even_if_its_names_read_as_dice(header, row, dice):
    assert judged(f"{header}\n{row}\n" * 2, dice=dice) == [(2, 25), (4, 25)]


def test_a_straight_under_a_header_of_numbers_is_a_hand():
    assert judged("1,2,3,4,5\n1,2,3,4,5", dice="1,2,3,4,5") == [(2, 40)]
    assert judged("id,1,2,3,4,5\nx,1,2,3,4,5", dice="1,2,3,4,5") == [(2, 40)]


def test_files_in_two_encodings_may_be_joined():
    data = "dice,name\n66666,J\xf6rg\n".encode("cp1252") + "dice,name\n33355,x".encode("utf-8-sig")
    assert judged(data) == [(2, 50), (4, 25)]
