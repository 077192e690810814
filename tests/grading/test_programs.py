"""Finding the program in a submission, and giving it our `Dice`. test_classes.py runs them."""

import shlex

import pytest

from fivedice.grading import programs
from fivedice.grading.assignment import CannotJudgeError
from fivedice.grading.programs import Program
from fivedice.grading.workspace import Workspace
from tests.grading.programs import sample_of, write

MAIN = "public static void main(String[] args) { Dice.roll(); }"
GAME = f"class Game {{ {MAIN} }}"
OWN_DICE = 'class Dice { static String roll() { return "}"; } }'


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    monkeypatch.setattr(programs.shutil, "which", lambda name: name)  # nothing here needs a JDK

    def prepare(files, supplied=None):
        workspace = Workspace(write(tmp_path, files), tmp_path, None)
        return programs.prepare(workspace, supplied or {}, Program(()))

    return prepare


@pytest.mark.parametrize(
    ("files", "name", "compiled"),
    [
        (
            {
                "HW/src/main/java/a/b/Game.java": f"/* package c; */ package a.b; {GAME}",
                "HW/src/main/java/a/b/Dice.java": f"package a.b; {OWN_DICE} // {MAIN}",
                "HW/src/main/java/module-info.java": "module hw {}",
                "HW/src/test/java/GameTest.java": "import org.junit.Test; class GameTest {}",
            },
            "a.b.Game",
            ["HW/src/main/java/a/b/Game.java", "HW/src/main/java/a/b/Dice.java"],
        ),
        ({"hw.java": f"class A {{ char c = '{{'; }} {GAME}"}, "Game", ["hw.java"]),
        ({"A.java": f"class A {{ static {GAME} }}"}, "A$Game", ["A.java"]),
        ({"Game.java": GAME, "copy/Game.java": GAME, ".old/B.java": GAME}, "Game", ["Game.java"]),
        ({"-d/Game.java": GAME}, "Game", ["./-d/Game.java"]),
    ],
    ids=["Maven", "second class", "inner class", "sent twice", "like an option"],
)
def test_the_java_class_with_a_main(prepared, files, name, compiled):
    program = prepared(files)
    assert program.command[-1] == name
    assert [word for word in shlex.split(program.build) if word.endswith(".java")] == compiled


def test_the_python_script_that_no_other_imports(prepared):
    files = {
        "hw/play.py": "from hw import scoring",
        "hw/__init__.py": "",
        "hw/scoring.py": "import os",
        "test_play.py": "import hw.play",
        "venv/pyvenv.cfg": "",
        "venv/lib/site.py": "pass",
    }
    assert prepared(files).command[-1] == "hw/play.py"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"Game.class": "", "Dice.java": OWN_DICE}, "found no Java class with a main"),
        ({"Game.java": GAME, "b.py": ""}, "several programs: Game in Game.java and b.py"),
    ],
)
def test_no_program_or_several_cannot_be_judged(prepared, files, reason):
    with pytest.raises(CannotJudgeError, match=reason):
        prepared(files)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-8"])
def test_java_is_put_into_utf_8(prepared, tmp_path, encoding):
    text = f"// Zoë, 5 €\n{GAME}"
    prepared({"Game.java": text.encode(encoding)})
    assert (tmp_path / "Game.java").read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("files", "place", "start"),
    [
        ({"src/Game.java": GAME}, "Dice.java", "/**"),
        ({"src/a/Game.java": f"package a; {GAME}"}, "src/a/Dice.java", "package a;"),
        ({"Game.java": GAME, "b/Dice.java": f"package b; {OWN_DICE}"}, "b/Dice.java", "package b;"),
        ({"Game.java": GAME + OWN_DICE}, "Game.java", GAME),
    ],
    ids=["none", "none, in a package", "in another package", "in the program's file"],
)
def test_our_dice_replace_the_students(prepared, tmp_path, files, place, start):
    prepared(files, sample_of("bunko").supplied)
    texts = {str(file.relative_to(tmp_path)): file.read_text() for file in tmp_path.rglob("*.java")}
    assert [name for name, text in texts.items() if "class Dice" in text] == [place]
    assert texts[place].startswith(start)
    assert "FIVEDICE_DICE" in texts[place]
    assert 'return "}"' not in texts[place]
