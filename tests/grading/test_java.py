"""Real Java programs on all the cases. The manual's first example grades the two samples."""

import csv
import os
import shutil
import time
from pathlib import Path

import pytest

from tests.grading.programs import changed, grade, submit
from tests.support import ROOT

pytestmark = pytest.mark.slow

YAHTZEE = (ROOT / "examples/class/right/Yahtzee.java").read_text()
BUNKO = Path(__file__).with_name("Bunko.java").read_text()
JAVA = "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"  # to start sooner


def graded(folder, name, *options):
    """The report, and how many cases each student failed."""
    assert shutil.which("javac"), "These tests need a JDK on PATH."
    options += "--build", f"javac -XDstringConcat=inline {name}.java", "--timeout", "60"
    done = grade(folder, *options, "--each", ".", "--csv", "marks.csv", *JAVA, name)
    rows = csv.DictReader((folder / "marks.csv").read_text().splitlines())
    lost = {row["student"]: int(row["cases"]) - int(row["passed"]) for row in rows}
    assert done.returncode == any(lost.values()), done.stderr
    return done.stdout, lost


def test_three_right_styles_pass(tmp_path):
    styles = {
        "println": changed(YAHTZEE, "print(question)", "println(question)"),
        "last_space": changed(YAHTZEE, "println(line)", "println(line.append(' '))"),
        "new_scanners": changed(YAHTZEE, "KEYBOARD.nextLine", "new Scanner(System.in).nextLine"),
    }
    submit(tmp_path, "Yahtzee.java", **styles)
    report, lost = graded(tmp_path, "Yahtzee")
    assert lost == dict.fromkeys(styles, 0), report


def test_wrong_programs_fail(tmp_path):
    subtle = changed(YAHTZEE, "longestRun == 4", "longestRun == 4 && sum != 19")
    subtle = changed(subtle, "(positions.hasNext())", '(positions.useDelimiter(" ").hasNext())')
    submit(tmp_path, "Yahtzee.java", subtle=subtle, broken=changed(YAHTZEE, "sum = 0;", "sum = 0"))
    report, lost = graded(tmp_path, "Yahtzee")
    assert lost["broken"] == 258
    assert "error: ';' expected" in report
    assert 0 < lost["subtle"] < 10
    assert "printed:  Chance. 19 points" in report
    assert "Spaces in the positions: the program crashed" in report
    assert "NumberFormatException" in report


def test_bunko_poker_with_our_dice(tmp_path):
    summing, *_ = submit(
        tmp_path,
        "Bunko.java",
        summing=BUNKO,
        counting=changed(BUNKO, "matches * target", "matches"),
        one_wrong=changed(BUNKO, "return 30;", 'return hand.equals("25556") ? 10 : 30;'),
    )
    for own in summing / "Dice.java", summing / "Dice.class":
        own.write_text("The student's own, from a clock that is ahead.")
        os.utime(own, (time.time() + 9999,) * 2)
    report, lost = graded(tmp_path, "Bunko", "--game", "bunko")
    assert lost == {"counting": 0, "one_wrong": 3, "summing": 0}, report
    assert "Three of a Kind: the program printed a wrong line." in report
