import pytest
from hypothesis import given
from hypothesis import strategies as st

from fivedice.errors import UnreadablePositionsError, UnreadableRollsError
from fivedice.notation.rolls import read_positions, read_rolls
from tests.support import LUCKY, ROLL_FILES

COUNTS = (5, 15)


def read(text):
    return read_rolls(text if isinstance(text, bytes) else text.encode(), COUNTS)


@pytest.mark.parametrize("file", ROLL_FILES, ids=lambda file: file.name)
def test_every_way_of_saving_the_lucky_rolls(file):
    assert read(file.read_bytes()) == LUCKY


@pytest.mark.parametrize(
    "text",
    [
        "44111",
        "[4, 4, 1, 1, 1]",
        "44111.0",
        "(4, 4, 1, 1, 1)",
        "{4,4,1,1,1}",
        "c(4, 4, 1, 1, 1)",
        "array([4, 4, 1, 1, 1])",
        "np.int64(4)\nnp.uint8(4)\nnp.float64(1.0)\n1\n1",
        "4-4-1-1-1",
        "4 \u2013 4 \u2013 1 \u2013 1 \u2013 1",
        "| 4 | 4 | 1 | 1 | 1 |",
        "Week 3-4-5-6 | 1 | 2 {1, 2}\n44111",
        "Class 1234, game 1 (2 players)\n44111",
        "Spiel 1 \u2013 2\n44111".encode("cp1252"),
        "\u0418\u0433\u0440\u0430 1\n44111".encode("cp1251"),
        "\xc9 1\n44111".encode("cp1252"),
        "\xe0 14:30\n\xc9 1\n4\xa04 1 1 1".encode("cp1252"),
        "4\xa0\n\xa04\n1\n1\n1".encode("cp1252"),
        "[4. 4. 1. 1. 1.]",
        '"4";"4";"1";"1";"1"',
        "\u201c4 4 1 1 1\u201d",
        "4.0\t4.00e+00\t1.000000000000000000e+00\t1.00E+00\t1",
        "\uff14\u3000\uff14\uff0c\uff11 \uff11 \uff11",
        "4\r4\r1\r1\r1\r",
        "  # 6 6 6 6 6 was yesterday\n\n4 4 1 1 1",
        "Die 1,Die 2,Die 3,Die 4,Die 5\n4,4,1,1,1",
        "sep=;\nd1;d2;d3;d4;d5\n4;4;1;1;1\n;;;;\n",
        "Rolls of 2026-12-25\n4 4 1 1 1",
        "W\xfcrfel\n4\xa04 1 1 1".encode("cp1252"),
        b"\xfe\xff" + "4 4 1 1 1".encode("utf-16-be"),
        "4,0;4,0;1,0;1,00;1,0",
        "W\xfcrfeW\xfcrfe  W\xfcrfeW\xfcrfe\n4\xa04 1 1 1",
        "# coding: latin-1\n4\xa04 1 1 1",
        "\u3055\u3044\u3053\u308d\u3001\n4 4 1 1 1".encode("shift_jis"),
    ],
)
def test_forms_that_are_read(text):
    assert read(text) == [4, 4, 1, 1, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Found 0 die values, but 5 or 15 are needed"),
        ("1 2 3 4 5 6", "Found 6 die values"),
        ("3 3 3 5 S\n1 2 3 4 5", '"S" on line 1'),
        ("3335S\n", 'Skipped as a title or comment: line 1 ("3335S")'),
        ("Rolls 33355\n1 2 3 4 5", '"Rolls" on line 1'),
        ("x33355\n1 2 3 4 5", '"x33355" on line 1'),
        ("Rolls.33355\n1 2 3 4 5", '"Rolls.33355" on line 1'),
        ("Dice: 3 3 3 5 5", "A title or comment goes above the values"),
        ('{"dice":[3,3,3,5,5]}', "not a JSON object"),
        ("7.0e+00\n1 2 3 4 5", '"7.0e+00" on line 1'),
        ("1 2 3 4 5\n# done", '"#" on line 2'),
        ("1 2 3\r\n\r\n4 7", '"7" on line 3'),
        ("1 2 3 4 0", '"0"'),
        ("1 2 3 4 -5", '"-5"'),
        ("1-2-3-4-7", '"4-7"'),
        ("1-2-3-4-5-", '"5-"'),
        ("1 2 3 4 4.5", '"4.5"'),
        ("1 2 3 4 4e1", '"4e1"'),
        ("1 2 3 45", '"45"'),
        ("12347", '"12347"'),
        ("1 2 3 4 \u00b2", '"\u00b2"'),
        ("1 2 3 4 \x1b[2J", '"\\x1b"'),
        ("1 2 3 4 " + "9" * 999, '"' + "9" * 40 + '..."'),
        ("1 2 3 4 5".encode("utf-16-le"), "UTF-16 with a byte order mark"),
        (b"PK\x03\x04\x14\x00", "Save it as CSV"),
        ("4,0,4,0,1,0,1,0,1,0", '"0"'),
        ("a\n" * 999, "996 earlier lines"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UnreadableRollsError) as error:
        read(text)
    assert cause in error.value.detail


@given(
    values=st.lists(
        st.tuples(
            st.integers(1, 6),
            st.sampled_from(["{}", "{}.0", "{}.00e+00", '"{}"', "[{}]"]),
            st.text(" \t\xa0\r\n,;", min_size=1, max_size=3),
        ),
        min_size=15,
        max_size=15,
    ),
    title=st.sampled_from(["", "# 1 2\n", "Rolls for test 1\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_spelling_reads_back(values, title, encoding):
    text = title + "".join(form.format(die) + gap for die, form, gap in values)
    assert read(text.encode(encoding)) == [die for die, _, _ in values]


@given(st.binary() | st.text("1234567 ,\n#e.\x1b").map(str.encode))
def test_any_bytes_give_dice_or_a_one_line_refusal(data):
    try:
        outcome = read(data)
    except UnreadableRollsError as error:
        outcome = error.detail
    if isinstance(outcome, str):
        assert outcome.isprintable()
    else:
        assert len(outcome) in COUNTS
        assert set(outcome) <= {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("text", "positions"),
    [("", []), (" 3, 1 5\r", [3, 1, 5]), ("[2.0, 1]", [2, 1]), ("54321", [5, 4, 3, 2, 1])],
)
def test_positions(text, positions):
    assert read_positions(text) == positions


@pytest.mark.parametrize(
    "text",
    ["0", "6", "12", "1 1", "one", "1-3", "-1", "1.5", "[1", "1\ufffd3", "\u00b2", "9" * 5000],
)
def test_bad_positions(text):
    with pytest.raises(UnreadablePositionsError):
        read_positions(text)
