import io
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from fivedice.cli import main
from tests.support import ROOT

PROGRAM = ROOT / "tests/reference/keyboard.py"
SMALL = 'any(run in faces for run in ("1234", "2345", "3456"))'
REPLACE = "dice[position - 1] = rolls[used]"
MISTAKES = {
    "only the low large straight": ('("12345", "23456")', '("12345",)'),
    "only the high large straight": ('("12345", "23456")', '("23456",)'),
    "five different faces are a straight": ('faces in ("12345", "23456")', "len(faces) == 5"),
    "a span of four is a straight": ('faces in ("12345", "23456")', "dice[4] - dice[0] == 4"),
    "no low run": ('"1234", "2345", "3456"', '"2345", "3456"'),
    "no middle run": ('"1234", "2345", "3456"', '"1234", "3456"'),
    "no high run": ('"1234", "2345", "3456"', '"1234", "2345"'),
    "a doubled die hides the run": ("run in faces", 'run in "".join(map(str, dice))'),
    "a stray die hides the run": ("run in faces", "run == faces"),
    "the run starts at the lowest die": ("run in faces", "faces.startswith(run)"),
    "the run ends at the highest die": ("run in faces", "faces.endswith(run)"),
    "four faces are a run": (SMALL, "len(faces) >= 4"),
    "three steps anywhere are a run": (SMALL, "sum(face + 1 in dice for face in set(dice)) >= 3"),
    "a span of three is a run": (SMALL, "3 in (dice[3] - dice[0], dice[4] - dice[1])"),
    "sixes are not counted": ("for face in set(dice))", "for face in set(dice) - {6})"),
    "four alike must be low": ("counts == [1, 4]", "dice[0] == dice[3]"),
    "four alike must be high": ("counts == [1, 4]", "dice[1] == dice[4]"),
    "four alike score only those": ('"4 of a kind", sum(dice)', '"4 of a kind", 4 * dice[2]'),
    "three alike score only those": ('"3 of a kind", sum(dice)', '"3 of a kind", 3 * dice[2]'),
    "the three of a full house are low": (
        "counts == [2, 3]",
        "counts == [2, 3] and dice[0] == dice[2]",
    ),
    "the three of a full house are high": (
        "counts == [2, 3]",
        "counts == [2, 3] and dice[2] == dice[4]",
    ),
    "two pairs are a full house": ("counts == [2, 3]", "dice[0] == dice[1] and dice[3] == dice[4]"),
    "a full house scores its sum": ('"Full house", 25', '"Full house", sum(dice)'),
    "three alike are never in the middle": ("counts == [1, 1, 3]", "dice[2] in (dice[0], dice[4])"),
    "three faces are three alike": ("counts == [1, 1, 3]", "len(counts) == 3"),
    "positions count on the roll as dealt": ("sorted(rolls[:5]), 5", "rolls[:5], 5"),
    "no sort between rerolls": ("        dice.sort()", "        pass"),
    "a sort after each die": ("used += 1", "used += 1; dice.sort()"),
    "positions count from 0": ("position - 1", "position % 5"),
    "positions count from the right": ("position - 1", "-position"),
    "positions are faces": (
        "position - 1",
        "dice.index(position) if position in dice else position - 1",
    ),
    "removal shifts the dice": (REPLACE, "dice.pop(position - 1); dice.append(rolls[used])"),
    "equal dice go together": (
        REPLACE,
        "dice = [rolls[used] if d == dice[position - 1] else d for d in dice]",
    ),
    "the value is dealt by position": (
        "rolls[used]",
        'rolls[position + (4 if which == "first" else 9)]',
    ),
    "each reroll has five values": ("        dice.sort()", "        dice.sort(); used = 10"),
    "dealing starts again": ("        dice.sort()", "        dice.sort(); used = 5"),
    "only the first position": ("answer.split()", "answer.split()[:1]"),
    "at most four positions": ("answer.split()", "answer.split()[:4]"),
    "a pass forfeits the second chance": (
        "        dice.sort()",
        "        dice.sort()\n        if not answer: break",
    ),
    "the last value is not read": (".read_text().split()", ".read_text().split()[:14]"),
}


def write(folder):
    return CliRunner().invoke(main, ["cases", str(folder)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "cases"
    assert write(folder).exit_code == 0
    return folder


@pytest.fixture
def failed_by(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)

    def failed_by(source):
        code, failed = compile(source, "student.py", "exec"), []
        for typed in folder.glob("*.in"):
            monkeypatch.setattr(sys, "stdin", io.StringIO(typed.read_text()))
            with suppress(IndexError):
                exec(code, {"__name__": "__main__"})
            if capsys.readouterr().out != typed.with_suffix(".out").read_text():
                failed.append(typed.stem)
        return failed

    return failed_by


def test_right_programs_pass(folder, failed_by):
    assert failed_by(PROGRAM.read_text()) == []
    assert 24 <= len(list(folder.glob("*.in"))) <= 60
    for typed in folder.glob("*.in"):
        printed = CliRunner().invoke(main, ["play"], input=typed.read_text()).output
        assert printed == typed.with_suffix(".out").read_text()


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_wrong_program_fails(failed_by, mistake):
    right, wrong = MISTAKES[mistake]
    assert failed_by(PROGRAM.read_text().replace(right, wrong))


def test_a_case_that_is_named_for_a_hand_ends_on_it(folder):
    for printed in folder.glob("*.out"):
        name = printed.read_text().splitlines()[-1].partition(".")[0].lower().replace(" ", "_")
        name = name.replace("3", "three").replace("4", "four")
        assert printed.stem.removeprefix("reroll_into_a_").startswith((name, "reroll"))


def test_no_file_is_overwritten(tmp_path):
    assert write(tmp_path).exit_code == write(tmp_path).exit_code == 0
    (tmp_path / "yahtzee_of_ones.out").write_text("mine")
    result = write(tmp_path)
    assert (result.exit_code, "yahtzee_of_ones.out" in result.stderr) == (1, True)
    assert (tmp_path / "yahtzee_of_ones.out").read_text() == "mine"


@pytest.mark.slow
def test_the_manuals_loop_marks_a_program(tmp_path):
    page = (ROOT / "docs/roll-text.md").read_text()
    loop = re.search(r"```sh\n(fivedice cases.*?)```", page, re.DOTALL)[1]
    source = PROGRAM.read_text().replace(*MISTAKES["only the low large straight"])
    (tmp_path / "student.py").write_text(source)
    env = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    marks = subprocess.check_output(["sh", "-c", loop], cwd=tmp_path, env=env, text=True)
    assert "FAIL large_straight_high\n" in marks
    assert "ok   large_straight_low\n" in marks
