"""A class for each assignment, in the sandbox, as folders and as both course sites export it.

They run one case of each topic. The manual's example runs all of them.
"""

import csv
import os
import time
from pathlib import Path

import pytest

from tests.grading.programs import KEYBOARD, changed, graded_on_a_sample, write, zipped
from tests.support import ROOT

pytestmark = pytest.mark.slow

YAHTZEE = (ROOT / "examples/class/right/Yahtzee.java").read_text()
BUNKO = Path(__file__).with_name("Bunko.java").read_text()
AT_LEAST_ONCE = "for (int n = 0; n == 0 || positions.hasNext(); n++)"
RANDOM_DICE = """class Dice {
    static String roll() { return "" + die() + die() + die() + die() + die(); }
    static int die() { return 1 + (int) (Math.random() * 6); }
    static String ordered(String dice) { return dice; }
}"""


def edited(source, *changes):
    for old, new in changes:
        source = changed(source, old, new)
    return source


# For each student: the files, the mark, and words of the feedback.
CLASSES = {
    "yahtzee": {
        "eclipse": (
            {
                "HW3/src/hw3/Yahtzee.java": edited(
                    f"package hw3; // Zoë\n{YAHTZEE}",
                    ("print(question)", "println(question)"),
                    ("println(line)", "println(line.append(' '))"),
                    ("KEYBOARD.nextLine", "new Scanner(System.in).nextLine"),
                ).encode("cp1252"),
                "HW3/src/module-info.java": "module hw3 {}",
                "__MACOSX/HW3/src/hw3/._Yahtzee.java": b"\0\5",
            },
            "100.0",
            "10 of 10 cases passed exactly",
        ),
        "terminal": (
            {
                "Yahtzee.java": edited(
                    f"\ufeff{YAHTZEE}",
                    ('"Welcome', r'"\uFEFF\033]0;Dice\007Welcome'),
                    (
                        "KEYBOARD.nextLine",
                        'new Scanner(new java.io.FileInputStream("/dev/tty")).nextLine',
                    ),
                    ("String question)", "String question) throws FileNotFoundException"),
                    ("Scanner rolls) {", "Scanner rolls) throws FileNotFoundException {"),
                )
            },
            "100.0",
            "10 of 10 cases passed exactly",
        ),
        "crashes": (
            {"src/Yahtzee.java": changed(YAHTZEE, "while (positions.hasNext())", AT_LEAST_ONCE)},
            "90.0",
            "NoSuchElementException",
        ),
        "broken": (
            {"Yahtzee.java": changed(YAHTZEE, "sum = 0;", "sum = 0")},
            "0.0",
            "';' expected",
        ),
        "modules": (
            {"hw/game.py": KEYBOARD, "hw/start.py": "from hw.game import main\nmain()"},
            "100.0",
            "10 of 10 cases passed exactly",
        ),
        "capital": ({"a.py": changed(KEYBOARD, "Hit enter", "Hit Enter")}, "90.0", "Hit Enter"),
        "question": ({"a.py": changed(KEYBOARD, "What file", "File?")}, "90.0", "File? contains"),
        "straight": ({"a.py": changed(KEYBOARD, "run in faces", "0")}, "94.0", "Small straight:"),
        "nopass": (
            {"a.py": changed(KEYBOARD, "answer.split()", 'answer.split(" ")')},
            "90.0",
            "Passing: the program crashed",
        ),
        "noreroll": ({"a.py": changed(KEYBOARD, "answer.split()", "[]")}, "70.0", "Rerolling:"),
        "two": ({"a.py": KEYBOARD, "b.py": f"{KEYBOARD}\n"}, "", "several programs"),
    },
    "bunko": {
        "packaged": (
            {
                "src/bunko/Bunko.java": f"package bunko; import util.*;\n{BUNKO}",
                "src/util/Dice.java": f"package util; public {RANDOM_DICE}",
            },
            "100.0",
            "sum scoring, no bonus for a miss",
        ),
        "readings": (
            {
                "Poker.java": edited(
                    BUNKO + RANDOM_DICE,
                    ("class Bunko", "class Poker"),
                    ("matches * target", "matches"),
                    ("target++;", "target++; total += bonus(Dice.ordered(roll));"),
                    ("println(total)", r'println("Score " + total + "\nRounds: 6")'),
                )
            },
            "100.0",
            "count scoring, its bonus for a miss",
        ),
        "fives": (
            {"Bunko.java": changed(BUNKO, "return 100;", "return 60;"), "Dice.class": "stale"},
            "90.9",
            "Five of a Kind: the program printed a wrong total",
        ),
        "cup": (
            {
                name: text.replace("Dice", "Cup")
                for name, text in [("Bunko.java", BUNKO), ("Cup.java", RANDOM_DICE)]
            },
            "",
            "different totals for the same dice",
        ),
    },
}


def as_folders(path, students):
    write(
        path, {f"{s}/{name}": text for s, files in students.items() for name, text in files.items()}
    )
    for file in path.rglob("*.class"):  # from a clock that is ahead
        os.utime(file, (time.time() + 9999,) * 2)
    return path


def as_moodle(path, students):
    entries = {
        f"{student}_{number}_assignsubmission_file_/{name}": text
        for number, (student, files) in enumerate(students.items())
        for name, text in flat(files).items()
    }
    return write(path, {"export.zip": zipped(entries)}) / "export.zip"


def as_canvas(path, students):
    entries = {
        f"{student}_{'LATE_' * (number % 2)}{number}_77_{name.replace('.java', '-1.java')}": text
        for number, (student, files) in enumerate(students.items())
        for name, text in flat(files).items()
    }
    return write(path, {"submissions.zip": zipped(entries)}) / "submissions.zip"


def flat(files):
    """A course site takes no folders, so a student who has any sends a zip file."""
    return {"project.zip": zipped(files)} if any("/" in name for name in files) else files


@pytest.mark.parametrize("export", [as_folders, as_moodle, as_canvas])
@pytest.mark.parametrize("game", CLASSES)
def test_each_student_gets_the_right_mark(tmp_path, monkeypatch, game, export):
    # Java starts sooner with these. It also prints them, which must cost nothing.
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:+UseSerialGC")
    students = CLASSES[game]
    each = export(tmp_path / "class", {student: files for student, (files, *_) in students.items()})
    marks, feedback = tmp_path / "marks.csv", tmp_path / "feedback"
    done = graded_on_a_sample(game, "--each", each, "--csv", marks, "--feedback", feedback)
    assert (done.exit_code, done.stderr) == (1, "")

    rows = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    expected = {student: mark for student, (_, mark, _) in students.items()}
    assert {row["student"]: row["mark"] for row in rows} == expected, done.stdout
    for student, (_, _, words) in students.items():
        assert words in (feedback / f"{student}.txt").read_text()
