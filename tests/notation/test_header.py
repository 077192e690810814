"""How a file's columns are settled. The lucky turn scores 30, or 40 after rerolling position 5."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fivedice.errors import UnreadableRollsError
from tests.notation.files import CELLS, FIFTEEN, FIVE, ROLLS, judged, points

NUMBERS = ",".join(map(str, range(15)))
R_NAMES = ",".join(f'"V{number}"' for number in range(1, 16))
UNKNOWN = FIFTEEN.replace("r", "Wurf")

READ = {
    "a wrapped header": (f'Game,"Seat\nno",{FIVE},Notes\n1,2,3,3,3,5,5,', [25]),
    "a wrapped header under #": (f'#,"Seat\nno",{FIVE},Notes\n1,2,3,3,3,5,5,', [25]),
    "a wrapped first row": (f'id,note,{FIVE},round\n1,"so\ndice\nx",3,3,3,5,5,2', [25]),
    "a wrapped title": (f'"Friday\nnight"\n{FIVE}\n3,3,3,5,5', [25]),
    "a title with a usual name": ("Dice, Monday\nid;dice\n1;33355", [25]),
    "a padded title": ("Friday;;;;;;\n3;3;3;5;5;;", [25]),
    "a padded title of two cells": ("Friday;Ann;;;\n3;3;3;5;5", [25]),
    "a sentence that starts with a usual name": ("Dice from Monday\n43255 11324 56163", [30]),
    "a sentence with a usual name": ("Rolls for test number 1\n3 3 3 5 5\n66666", [25, 50]),
    "a comment with a usual name": ("# Dice, Monday\n3,3,3,5,5", [25]),
    "such a comment under a header": (f"rolls,reroll1\n# rolls from Monday\n{ROLLS},5", [40]),
    "many comments": ("# a remark\n" * 5000 + "id,dice\n1,33355", [25]),
    "unknown names for 5 or 15 columns": (f"{UNKNOWN}\n{CELLS}", [30]),
    "punctuation in names": ("Die #1,die.2,[die 3],die_4,DIE-5\n3,3,3,5,5", [25]),
    "ordinals": (f"rolls,2nd re-roll,First reroll\n{ROLLS},3,1 2 3", [14]),
    "other spellings": (f"rolls,Reroll #1,reroll.two\n{ROLLS},1 2 3,3", [14]),
    "Windows-1252 in a usual name": (f"rolls,Reroll\xa01\n{ROLLS},5".encode("cp1252"), [40]),
    "an index before one name": (";dice\n0;33355", [25]),
    "spaces": (f'id rolls reroll1 reroll2\n1 "{ROLLS}"  5', [40]),
    "spaces that line up": ("id   dice   note\n 1  33355   late", [25]),
    "ids that are usual names": ("round,table,dice\nR1,D1,33355\nR2,D2,66666", [25, 50]),
    "ids before a turn": (f",Game no,student_id,Unnamed: 0,rolls\n1,2,3,4,{ROLLS}", [30]),
    "a series with its number first": ("1. Wurf;2. Wurf;3. Wurf;4. Wurf;5. Wurf\n3;3;3;5;5", [25]),
    "a series from 0": ("w0,w1,w2,w3,w4\n3,3,3,5,5", [25]),
    "dice numbered from 0": ("id,d4,d3,d2,d1,d0\n1,3,3,3,5,5", [25]),
    "a title in the middle of its line": (";;Friday;;\n3;3;3;5;5", [25]),
    "three words above the header": ("My lucky rolls\nrolls\n43255 11324 56163", [30]),
    "bars": (f"id|rolls|reroll1|reroll2\n1|{ROLLS}|1,2,3|3\n2|{ROLLS}|5|", [14, 40]),
    "bars and a row with a usual name": ("d1|d2|note|d3|d4|no|d5\n3|3|Dice|3|5|x|5", [25]),
    "bars and an index": (f"|rolls|reroll1\n0|{ROLLS}|5\n1|{ROLLS}|", [40, 30]),
    "Markdown": ("# Friday\n\n| Who | Dice |\n|:--|--:|\n| Ann | 5, 3, 5, 3, 3 |", [25]),
    "Markdown with an index": (f"|  | rolls | reroll1 |\n|-|-|-|\n| 0 | {ROLLS} | 5 |", [40]),
    "Markdown of one column": ("| dice |\n| --- |\n| 3 3 3 5 5 |", [25]),
    "Markdown of a series": ("| w1 | w2 | w3 | w4 | w5 |\n| 3  | 3  | 3  | 5  | 5  |", [25]),
    "Markdown of floats": ("| d1 | d2 | d3 | d4 | d5 |\n| 3.0 | 3.0 | 3.0 | 5.0 | 5.0 |", [25]),
    "a row without the outer bars": (f"|id|{FIVE.replace(',', '|')}|no|\n1|3|3|3|5|5|2", [25]),
    "a title with a bar and a usual name": ("Monday | Dice\n33355", [25]),
    "five words above a list": ("Hands from the Friday game\n3, 3, 3, 5, 5", [25]),
    "a title with a bar": ("Game 1 | 2 players\n33355", [25]),
    "a note on a hand": ("dice,kept,rerolls\n33355,3 3,2", [25]),
    "repeated names that are ignored": ("x,dice,x\n1,33355,2", [25]),
    "a header in a comment": (f"# id,{FIFTEEN}\n1,{CELLS}\n# d1 was lost\n2,{CELLS}", [30, 30]),
    "a column called #": (f"#,{FIFTEEN}\n1,{CELLS}", [30]),
    "pandas' numbers": (f"{NUMBERS}\n{CELLS}\n" * 2, [30, 30]),
    "a row like pandas' numbers": (f",{FIVE}\n0,1,2,3,4,4", [30]),
    "R's write.csv": (f'"",{R_NAMES}\n"1",{CELLS}\n' * 2, [30, 30]),
}


@pytest.mark.parametrize("case", READ)
def test_a_layout_that_leaves_no_doubt_is_read(case):
    text, expected = READ[case]
    assert points(text) == expected


@given(
    header=st.sampled_from([FIVE, f"# {FIVE}", "id dice", f"{FIFTEEN},rerolls", UNKNOWN, ""]),
    rows=st.lists(
        st.lists(st.sampled_from(["1", "0", '"', "", "dice", "3,3,3,5,5", CELLS]), max_size=3),
        max_size=4,
    ),
)
@example(header=FIVE, rows=[["12345"], ["1", "3,3,3,5,5"], []])
def test_rows_of_any_lengths_are_read_or_refused_with_a_message(header, rows):
    try:
        outcomes = points("\n".join([header, *map(",".join, rows)]))
    except UnreadableRollsError as error:
        outcomes = [error.detail]
    assert all(isinstance(outcome, int) or outcome.endswith(".") for outcome in outcomes)


THROWS = ",".join(f"throw{throw}_die{die}" for throw in (1, 2, 3) for die in range(1, 6))
REFUSED = {
    "dice,Dice\n12345,12345": 'same thing, "dice" and "Dice"',
    f"{FIVE},r1\n1,2,3,4,5": 'has "d1", "r1", "d2".*5 or 15 columns',
    "rolls,reroll1,1st reroll\n12345": 'same thing, "reroll1" and "1st reroll"',
    "rolls,reroll1,rerolls\n12345": 'same thing, "reroll1" and "rerolls"',
    "id,d1,d2,d3,d4\n1,2,3,4,5": '"d4", but dice need 5 or 15 columns',
    "# id d1 d2 d3 d4\n1 2 3 4 5": '"d4", but dice need 5 or 15 columns',
    "words\n" * 1001 + "12345": "At most 1,000 lines",
    "# words\n" * 50_001 + "12345": "At most 1,000 lines",
    "PK\x03\x04\n\0\n12345": "Save it as CSV",
    "": "Found no hand or turn",
    "id,dice\n": "Found no hand or turn",
    f"id,{UNKNOWN}\n1,{CELLS}": "may be a title, or a header.*--dice",
    "Throw A;Throw B;Throw C\n66661;;\n66661;66662;66666": "may be a title, or a header",
    "a,b,c\n66661,66662,66666,": "may be a title, or a header",
    "My lucky rolls\n43255 11324 56163": "may be a title, or a header.*remove it",
    "# the dice thrown\n43255 11324 56163": "may be a title, or a header.*remove it",
    f"{THROWS}\n{CELLS}": "--dice.*three real throws is judged by naming the last",
    f"{THROWS}\n3,3,3,5,5\n{CELLS}": "may be a title, or a header",
    f"{THROWS.replace('_die', '.')}\n{CELLS}": "may be a title, or a header",
    f"First,,,,,Second,,,,,Third,,,,\n{CELLS}": "may be a title, or a header",
    f"First,,,,,Second,,,,,Third\n{CELLS}": "may be a title, or a header",
    "match,go,throw,die,pips\n1,1,1,1,5": "may be a title, or a header",
    "match  go  throw  die  pips\n    1   1      1    1     5": "may be a title, or a header",
    "Throw 1   Throw 2   Throw 3\n66661     66662     66666": "may be a title, or a header",
    "| a | b | c |\n| 66661 | 66662 | 66666 |": "may be a title, or a header",
    f"{UNKNOWN},swap\n{CELLS},\n{CELLS},5": "may be a title, or a header",
    "a1,b2,c3,e4,f5\n3,3,3,5,5": "may be a title, or a header",
    "w1,w2,w3,w4,w6\n3,3,3,5,5": "may be a title, or a header",
    f"{THROWS.replace('throw', 'd').replace('_die', '')}\n{CELLS}": "without a gap.*the last",
    f"{FIVE},{FIVE.replace(',', '.1,')}.1,{FIVE.replace(',', '.2,')}.2\n{CELLS}": "without a gap",
    "d2,d3,d4,d5,d6\n3,3,3,5,5": "count up from 0 or 1",
    "d1,d2,d3,d4,d6\n3,3,3,5,5": "without a gap",
    f"rolls,reroll1,reroll2,reroll3\n{ROLLS},1,2,": '"reroll3", but a turn has only',
    f"rolls,reroll_0,reroll_1\n{ROLLS},,5": '"reroll_0", but a turn has only.*--rerolls',
    f"rolls,Third re-roll\n{ROLLS},": '"Third re-roll", but a turn has only',
    f"rolls,Reroll 1,Reroll 1.1\n{ROLLS},1,2": '"Reroll 1.1", but a turn has only',
    f"# rolls,reroll1,reroll2\n{ROLLS},1 2,3\n# rolls,reroll2,reroll1": "Line 3 is a header",
    "t1,t2,t3\n66661,66662,66666": "may be a title, or a header",
    f"{FIVE},id\n3,3,3,5,5,1\nid,{FIVE}\n1,3,3,3,5,5": "Line 3 is a header",
    f"# {FIVE},id\n3,3,3,5,5,1\n# id,{FIVE}\n1,3,3,3,5,5": "Line 3 is a header",
    "33355\nid,d1,d2,d3,d4\n1,2,3,4,5": "Line 2 is a header",
    "Class 1234\nid,dice\n1,33355": "If those lines are titles",
    'dice,note\n33355,"open\n12345,x': "line 2 is never closed",
    'dice,note\n33355,"open\n12345,"x"\n66666,y': "line 2 is never closed",
    'dice,note\n33355,"' + "12345,x\n" * 9000 + '"': "line 2 is never closed",
}


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_a_doubt_about_the_layout_refuses_the_file(text):
    with pytest.raises(UnreadableRollsError, match=REFUSED[text]):
        judged(text)


@pytest.mark.parametrize(
    ("text", "dice", "rerolls", "expected"),
    [
        (f"Dice, Monday\n{UNKNOWN},T\n{CELLS},5", UNKNOWN, "t", 40),
        (f"w,reroll1\n{ROLLS},5", "W", None, 40),
        (f"rolls,r1,r2\n{ROLLS},3,1 2 3", None, "r2, r1", 14),
        (f"rolls,rerolls\n{ROLLS},5", None, "rerolls", 40),
        (f"w,d1,keep,keep,reroll1\n{ROLLS},1,2,3,5", "w", "", 30),
        (f"# id;a,b\n1;{ROLLS}", '"a,b"', None, 30),
        ("#1,#2,#3,#4,#5\n3,3,3,5,5", "#1,#2,#3,#4,#5", None, 25),
        (f"{THROWS}\n{CELLS}", THROWS.split(",", 10)[-1], None, 21),
        (f"rolls,reroll1,reroll2,rerolls used\n{ROLLS},5,,1", None, "reroll1,reroll2", 40),
        (f"rolls,reroll_0,reroll_1\n{ROLLS},1 2 3,3", None, "reroll0,reroll1", 14),
        (f"rolls,reroll1,reroll2,reroll3\n{ROLLS},5,,", None, "reroll1,reroll2", 40),
        ("My lucky rolls\n43255 11324 66666", "rolls", None, 50),
        (f"kept\n{CELLS}", "kept", None, 30),
        ("0,1,2,3,4,5\n1,3,3,3,5,5", "1,2,3,4,5", None, 25),
        ("Gr\xf6\xdfe,W\xfcrfe\n66666,33355".encode("cp1252"), "W\xfcrfe", None, 25),
        ("x,Wu\u0308rfe\n66666,33355", "W\xfcrfe", None, 25),
    ],
)
def test_columns_that_the_user_names(text, dice, rerolls, expected):
    assert points(text, dice=dice, rerolls=rerolls) == [expected]


@pytest.mark.parametrize(
    ("text", "dice", "rerolls", "words"),
    [
        (f"Friday\nid;w;t\n1;{ROLLS};5", "x", None, 'Line 2 lacks "x". It has "id", "w" and "t"'),
        (f"w,t\n{ROLLS},5", "w", "u", 'Line 1 lacks "u"'),
        ("12345", "w", None, 'Line 1 lacks "w"'),
        (f"w,t\n{ROLLS},5", None, "t", "name the columns of dice with --dice"),
        ("w,W\n12345,12345", "w", "", 'same thing, "w" and "W"'),
        ("x,\xe4\n1,12345".encode("cp1252"), "\xe4", "\xf6", "Save the file as UTF-8"),
        ("w,t\n12345,\nt,w\n,12345", "w", "t", "Line 3 is a header"),
    ],
)
def test_names_that_do_not_settle_the_layout(text, dice, rerolls, words):
    with pytest.raises(UnreadableRollsError, match=words):
        judged(text, dice=dice, rerolls=rerolls)


@pytest.mark.parametrize(
    ("header", "row", "dice"),
    [("id,1,2,3,4,5", "7,3,3,3,5,5", "1,2,3,4,5"), ("game,12345", "7,33355", "12345")],
)
def test_a_repeated_header_is_skipped_even_if_its_names_read_as_dice(header, row, dice):
    text = f"{header}\n{row}\n{header.upper()}\n{row}"
    assert judged(text, dice=dice) == [(2, 25), (4, 25)]


@pytest.mark.parametrize(
    "header",
    ["rolls", "id,rolls", "Wurf", "Nr,Wurf", "# nr,wurf", "rolls swap", "Wurf Tausch", FIFTEEN],
)
@pytest.mark.parametrize("row", [f"{CELLS},5", f"{ROLLS} 1 2", "1,3,3,3,5,5", "1,2,3", "1,"])
def test_a_file_with_a_header_is_never_told_to_add_one(header, row):
    try:
        (error,) = points(f"{header}\n{row}")
    except UnreadableRollsError as refusal:
        error = refusal.detail
    assert "a header above" not in error
    assert "in a header" not in error


def test_a_file_without_one_is():
    assert "Put a header above" in points("1,3,3,3,5,5")[0]


def test_a_mistyped_row_between_a_header_and_its_repeat_is_no_title():
    (line, error), second = judged("id,dice\n1,33S55\nid,dice\n2,66666")
    assert (line, second) == (2, (4, 50))
    assert "33S55" in error


def test_a_straight_under_a_header_of_numbers_is_a_hand():
    assert judged("1,2,3,4,5\n1,2,3,4,5", dice="1,2,3,4,5") == [(2, 40)]
    assert judged("id,1,2,3,4,5\nx,1,2,3,4,5", dice="1,2,3,4,5") == [(2, 40)]
