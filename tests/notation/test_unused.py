"""The other cells beside a roll sequence. The lucky turn scores 30, or 40 after rerolling die 5."""

import csv
import random
import re
import shlex
import string

import pytest

from fivedice.dice import spaced
from fivedice.errors import UnreadableRollsError
from tests.notation.files import CELLS, FIFTEEN, ROLLS, points, results, saved
from tests.reference.one_turn import history

USUAL_LABELS = """id no nr number game turn round player student name team case test date time
    timestamp note notes comment expected hand points score verdict result"""
LABELS = [*USUAL_LABELS.split(), "Test case no.", "studentID"]

HARMLESS = {
    "an index": (f",rolls\n1,{ROLLS}", 30),
    "a first column called #": (f"#,rolls\n1,{ROLLS}", 30),
    "old indices": (f"id,Unnamed: 0.1,Unnamed: 0,rolls\n1,2,3,{ROLLS}", 30),
    **{label: (f"rolls,{label}\n{ROLLS},1 2", 30) for label in LABELS},
    "any name beside both rerolls": (f"seat,rolls,reroll1,reroll2,kept\n1,{ROLLS},5,,1 2", 40),
    "any name beside a list of them": (f"rolls,rerolls,city\n{ROLLS},[[5]],Oslo", 40),
    "words before the dice": (f"Spieler,,Ort,rolls,reroll1\nNord,x,Kiel,{ROLLS},5", 40),
    "cells with no value": (f"rolls,swap,,keep\n{ROLLS},NA, - ,", 30),
    "a short row": (f"rolls,swap\n{ROLLS}", 30),
    "anything beside a hand": ("seat,dice,,held\n1,33355,2,NNYYY", 25),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_a_cell_that_is_known_to_be_harmless_is_ignored(case):
    text, expected = HARMLESS[case]
    assert points(text) == [expected]


@pytest.mark.parametrize(
    ("text", "rerolls", "words"),
    [
        (f"rolls,held\n{ROLLS},NNYYY", None, '"NNYYY" in the column "held"'),
        (f'rolls,Which ones?\n{ROLLS},"Die 1, Die 2"', None, '"Which ones?"'),
        (f"rolls,reroll1,city\n{ROLLS},5,Oslo", None, '"city"'),
        (f"{FIFTEEN},Round 2\n{CELLS},x", None, '"Round 2"'),
        (f"rolls,notepad\n{ROLLS},x", None, '"notepad"'),
        (f"rolls,Unnamed: 0\n{ROLLS},1", None, "column 2, which has no name"),
        (f"id,,rolls\n1,2,{ROLLS}", None, "column 2, which has no name"),
        (f"rolls,Reroll 1,,Reroll 2\n{ROLLS},1,2,3", None, "column 3, which has no name"),
        (f"rolls\t\treroll1\treroll2\n{ROLLS}\t1 2\t", None, "column 2, which has no name"),
        (f"rolls,swap,\n{ROLLS},1,2", "swap", "column 3, which has no name"),
        (f"rerol1,reroll2,rolls\n1 2,,{ROLLS}", None, '"rerol1"'),
        (f"who,seat,rolls\nAnn,\uff11,{ROLLS}", None, '"seat"'),
        (f"keep1,keep2,rolls\n,x,{ROLLS}", None, '"keep2"'),
        (f"reroll,rolls\nall,{ROLLS}", None, '"reroll"'),
        (f"Re-roll,rolls\nx,{ROLLS}", None, '"Re-roll"'),
        (f"\u0425\u043e\u0434,rolls\n5,{ROLLS}".encode("cp1251"), None, "may hold rerolls"),
        (f"rolls,a,b,3rd reroll\n{ROLLS},1,2,3", "a,b", '"3rd reroll", a further reroll'),
        (f"rolls,s1,s2,s3\n{ROLLS},1,2,3", "s1,s2", '"s3", a further reroll'),
        (
            f"rolls,reroll1,reroll2,last reroll\n{ROLLS},1,2,3",
            None,
            "use --rerolls reroll1,reroll2",
        ),
        (f"rolls,s1,s2\n{ROLLS},1,2", "s1", '"s2", a further reroll'),
        (f"rolls,reroll1,reroll2\n{ROLLS},1,2", "reroll1", '"reroll2", a further reroll'),
    ],
)
def test_any_other_makes_its_row_an_error(text, rerolls, words):
    (error,) = points(text, rerolls=rerolls)
    assert words in error


@pytest.mark.parametrize(
    "name",
    ["held", "Hold?", "KEEP", "keepers", "swap", "Replaced", "dice_kept", "whichKept", "tokeep"],
)
@pytest.mark.parametrize("cell", ["x", "all", "NNNNY"])
def test_words_before_the_dice_are_an_error_under_a_name_for_a_reroll(name, cell):
    text = f"{name},rolls\n{cell},{ROLLS}"
    (error,) = points(text)
    assert f'"{cell}" in the column "{name}"' in error
    assert points(text, rerolls="") == [30]


@pytest.mark.parametrize("name", ["Keeper", "scoreKeeper", "Household", "THRESHOLD", "holders"])
def test_a_name_that_only_contains_such_a_word_is_harmless(name):
    assert points(f"{name},rolls\nNorth,{ROLLS}") == [30]


def test_the_other_rows_are_still_judged():
    passed, error, hand = points(f"rolls,swap\n{ROLLS},\n{ROLLS},5\n33355,5")
    assert (passed, hand) == (30, 25)
    assert error.startswith('Line 3 has "5" in the column "swap"')


@pytest.mark.parametrize(
    ("text", "used", "ignored"),
    [
        (f"rolls,swap\n{ROLLS},5", 40, 30),
        (f"rolls,swap,seat\n{ROLLS},5,1", 40, 30),
        (f"Tausch,rolls\n5,{ROLLS}", 40, 30),
        (f"rolls;Tausch 1;Tausch 2\n{ROLLS};1 2 3;3", 14, 30),
        (f"rolls;Tausch 1;note;Tausch 2\n{ROLLS};;x;5", 40, 30),
        (f'rolls,reroll1,"it\'s, again"\n{ROLLS},1 2 3,3', 14, 15),
        (f"again,rolls,reroll1\n3,{ROLLS},1 2 3", 14, 15),
        (f"rolls,reroll2,first\n{ROLLS},3,1 2 3", 14, 16),
        (f"rolls,first swap,last swap\n{ROLLS},1 2 3,3", 14, 30),
        (f"rolls,moves\n{ROLLS},[[1 2 3] [3]]", 14, 30),
        (f"rolls,\xc4ndern\n{ROLLS},5".encode("cp1252"), 40, 30),
    ],
)
def test_both_options_that_the_error_offers_work(text, used, ignored):
    offers = re.findall(r"--rerolls (\S+|'.*?')\. ", points(text)[0])
    assert [points(text, rerolls=shlex.split(offer)[0]) for offer in offers] == [[used], [ignored]]


def test_no_name_or_cell_starts_a_formula_in_a_spreadsheet_that_splits_at_semicolons():
    (row,) = results(f'rolls,"a;=B1"\n{ROLLS},"b;=A1"')
    assert "=A1" in row.error
    assert len(next(csv.reader([row.as_csv()], delimiter=";"))) == 1


NAMES = [
    "swap",
    "Held",
    "Which dice?",
    "Tausch 1",
    "reroll",
    "rerol2",
    "Round 1",
    "\u632f",
    "?",
    "",
]
SPELLINGS = [
    spaced,
    str,
    lambda positions: "".join("NY"[p in positions] for p in range(1, 6)),
    lambda positions: str([p not in positions for p in range(1, 6)]),
    lambda positions: ", ".join(f"Die {p}" for p in positions),
    lambda positions: " and ".join(
        ["one", "two", "three", "four", "five"][p - 1] for p in positions
    ),
    lambda positions: "".join("\u2610\u2611"[p in positions] for p in range(1, 6)),
    lambda positions: "".join("*."[p in positions] for p in range(1, 6)),
]


def random_text(rng):
    # The last character keeps it from being a label, or a word for "no value".
    characters = string.ascii_letters + string.digits + string.punctuation + " \xe4\u632f"
    return "".join(rng.choices(characters, k=rng.randint(0, 8))) + rng.choice("qz\xf8")


def table_with_rerolls_under_other_names(rng):
    """A file, and the right hand of each row."""
    count = rng.randint(1, 2)
    names = [rng.choice([*NAMES, random_text(rng), random_text(rng)]) for _ in range(count)]
    if count == 2 and rng.random() < 0.5:  # one of the two has its usual name
        usual = rng.randrange(2)
        names[usual] = f"reroll{usual + 1}"
    spell = rng.choice([*SPELLINGS, lambda _: random_text(rng)])
    is_one_cell = rng.random() < 0.5
    rows = [["id", *(["rolls"] if is_one_cell else FIFTEEN.split(",")), *names, "note"]]
    hands = []
    for number in range(rng.randint(1, 6)):
        dice = rng.choices(range(1, 7), k=15)
        rerolls = [rng.sample(range(1, 6), rng.randint(0, 5)) for _ in names]
        cells = [
            (spaced if name in ("reroll1", "reroll2") else spell)(positions) if positions else ""
            for name, positions in zip(names, rerolls, strict=True)
        ]
        rows.append([number, *([spaced(dice)] if is_one_cell else dice), *cells, "ok"])
        hands.append(tuple(history(dice, rerolls)[-1]))
    return saved(rows, delimiter=rng.choice(",;\t|")), hands


def test_no_verdict_leaves_out_a_reroll_whatever_its_name_and_spelling():
    judged = 0
    for seed in range(1500):
        data, hands = table_with_rerolls_under_other_names(random.Random(seed))
        try:
            rows = results(data)
        except UnreadableRollsError:
            continue
        for row, hand in zip(rows, hands, strict=True):
            assert row.hand in (hand, None), data
            judged += bool(row.hand)
    assert judged > 300  # the rows that pass
