"""Real Java programs, on a case of each topic. The manual's example grades two on all the cases."""

import os
import time
from pathlib import Path

import pytest

from fivedice.grading import bunko, marking, report, yahtzee
from tests.grading.programs import changed, submit
from tests.support import ROOT

pytestmark = pytest.mark.slow

YAHTZEE = (ROOT / "examples/class/right/Yahtzee.java").read_text()
BUNKO = Path(__file__).with_name("Bunko.java").read_text()


def graded(game, folders, class_name):
    """The report, and the topics in which each student lost marks."""
    whole = game.assignment()
    assignment = whole._replace(cases=[cases[0] for cases in whole.topics().values()])
    program = marking.Program(["java", class_name], f"javac {class_name}.java", seconds=5)
    results = marking.grade(assignment, folders, program, jobs=2)
    lost = [{case.topic for case in assignment.cases if case.name in m.failures} for m in results]
    return report.full_text(assignment, results, program.command, with_table=True), lost


def test_three_right_styles_pass_whatever_java_says_of_its_options(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:+UseSerialGC")
    styles = {
        "println": changed(YAHTZEE, "print(question)", "println(question)"),
        "last_space": changed(YAHTZEE, "println(line)", "println(line.append(' '))"),
        "new_scanners": changed(YAHTZEE, "KEYBOARD.nextLine", "new Scanner(System.in).nextLine"),
    }
    text, lost = graded(yahtzee, submit(tmp_path, "Yahtzee.java", **styles), "Yahtzee")
    assert lost == [set()] * 3, text


def test_wrong_programs_fail_with_what_java_said(tmp_path):
    folders = submit(
        tmp_path,
        "Yahtzee.java",
        one_space=changed(YAHTZEE, "positions.hasNext()", 'positions.useDelimiter(" ").hasNext()'),
        broken=changed(YAHTZEE, "sum = 0;", "sum = 0"),
    )
    text, (one_space, broken) = graded(yahtzee, folders, "Yahtzee")
    assert (one_space, len(broken)) == ({"Spaces in the positions"}, 13)
    assert "Spaces in the positions: the program crashed" in text
    assert "NumberFormatException" in text
    assert "error: ';' expected" in text


def test_bunko_poker_with_our_dice(tmp_path):
    folders = submit(
        tmp_path,
        "Bunko.java",
        summing=BUNKO,
        counting=changed(BUNKO, "matches * target", "matches"),
        wrong=changed(BUNKO, "return 100;", "return 60;"),
    )
    for own in folders[0] / "Dice.java", folders[0] / "Dice.class":
        own.write_text("The student's own, from a clock that is ahead.")
        os.utime(own, (time.time() + 9999,) * 2)
    text, lost = graded(bunko, folders, "Bunko")
    assert lost == [set(), set(), {"Five of a Kind"}], text
    assert "Five of a Kind: the program printed a wrong line." in text
