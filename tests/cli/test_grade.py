"""`fivedice grade` as a teacher meets it."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pexpect
import psutil
import pytest
from click.testing import CliRunner

from fivedice.cli import main
from tests.grading.programs import KEYBOARD, changed, grade, graded_on_a_sample, submit, write
from tests.servers import wait_for
from tests.support import BIN, ROOT

PYTHON = sys.executable, "-S", "student.py"


def test_a_report_shows_the_mistake_and_how_to_repeat_it(tmp_path):
    source = changed(KEYBOARD, "read_text().split()", 'read_text().strip().split(" ")')
    source = changed(source, "from pathlib import Path", "")  # which is slow to import
    source = changed(changed(source, "Path(", "open("), "read_text", "read")
    (folder,) = submit(tmp_path, "student.py", ada=source)
    done = grade(folder, "--timeout", "60", *PYTHON)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.startswith("ada: 99.2 of 100, and 256 of 258 cases passed exactly\n")
    assert re.search(r"^  Order and spaces +4.23 of 5$", done.stdout, re.MULTILINE)
    assert "Order and spaces: the program crashed with exit status 1, in 2 cases.\n" in done.stdout
    assert "ValueError: invalid literal" in done.stdout
    assert list(folder.iterdir()) == [folder / "student.py"]

    name = re.search(r'typed: +"(.*?)"', done.stdout)[1]
    repeat = re.search(r"repeat: +(.*)", done.stdout)[1]
    again = subprocess.run(
        repeat, shell=True, cwd=folder, input=name, capture_output=True, text=True
    )
    assert "ValueError: invalid literal" in again.stderr


def test_names_and_output_stay_text(tmp_path):
    names = "-1+1", "=cmd|'x'!A1", "@x", 'a,"b"\n<c>&\x1b[2J\udcff', "Zoë"
    noise = r"printf '\033]0;title\007 \000 \357\277\277 ]]> <b>'; yes"
    submit(tmp_path / "class", "game.sh", **dict.fromkeys([*names, ".git"], noise))
    (tmp_path / "class/notes.txt").touch()
    reports = "--csv=m.csv", "--junit=m.xml"
    done = grade(tmp_path, "--each=class", "--no-sandbox", *reports, "--", "sh", "game.sh")
    assert done.returncode == 1
    assert done.stdout.replace("\n", "").isprintable()
    assert re.search(
        r"^Zoë +0.0 +0 of 258  First roll: printed without end$", done.stdout, re.MULTILINE
    )

    header, *rows = csv.reader((tmp_path / "m.csv").read_text("utf-8").splitlines())
    assert header[:5] == ["\ufeffstudent", "passed", "cases", "mark", "Yahtzee (of 6)"]
    escaped = r'a,"b"\n<c>&\x1b[2J\udcff'
    assert [row[:3] for row in rows] == [
        [name, "0", "258"] for name in ("'-1+1", "'=cmd|'x'!A1", "'@x", escaped, "Zoë")
    ]
    report = ElementTree.parse(tmp_path / "m.xml")
    assert {case.get("classname") for case in report.iter("testcase")} == {
        *names[:3],
        escaped,
        "Zoë",
    }
    assert len(report.findall("*/failure")) == 5 * 258
    assert any("]]> <b>" in failure.text for failure in report.iter("failure"))


def test_each_student_gets_feedback_and_one_who_cannot_be_judged_gets_no_mark(tmp_path):
    sources = {"Zoë": KEYBOARD, "bo": changed(KEYBOARD, "{}. {}", "{} {}"), "cy": "if"}
    submit(tmp_path, "game.py", **sources)
    write(tmp_path, {"di/essay.docx": ""})
    feedback, marks = tmp_path / "feedback", tmp_path / "marks.csv"
    feedback.mkdir()  # from an earlier run, and no student
    options = "--no-sandbox", "--each", tmp_path, "--feedback", feedback, "--csv", marks
    done = graded_on_a_sample("yahtzee", *options)
    assert (done.exit_code, len(done.stdout.splitlines())) == (1, 5)

    rows = list(csv.DictReader(marks.read_text("utf-8-sig").splitlines()))
    assert [(row["student"], row["mark"], row["first_problem"]) for row in rows] == [
        ("bo", "90.0", "Wording: printed other words than the assignment's"),
        ("cy", "0.0", "did not compile"),
        ("di", "", "found no Java class with a main, and no Python script"),
        ("Zoë", "100.0", ""),
    ]
    texts = {file.name: file.read_text() for file in feedback.iterdir()}
    assert texts.keys() == {"bo.txt", "cy.txt", "di.txt", "Zoë.txt"}
    assert texts["bo.txt"].count("expected:") == 1
    assert texts["bo.txt"].endswith("; python3 game.py\n")
    assert "SyntaxError" in texts["cy.txt"]
    assert not any("bo:" in text for name, text in texts.items() if name != "bo.txt")


def test_a_file_that_is_no_students_is_named(tmp_path):
    write(tmp_path, {"ada/game.py": "if", "bo.py": KEYBOARD, "cy.rar": "", ".DS_Store": ""})
    done = grade(tmp_path, "--no-sandbox", "--each", tmp_path)
    assert re.findall(r'Left out "(.*)"', done.stderr) == ["bo.py", "cy.rar"]


@pytest.mark.slow
def test_the_example_autograder_writes_gradescopes_results(tmp_path):
    source = changed(KEYBOARD, '"Full house", 25', '"Full house", 52')
    write(tmp_path, {"submission/hw3/game.py": source})
    (tmp_path / "results").mkdir()
    script = (ROOT / "examples/gradescope/run_autograder").read_text()
    script = changed(script, "/opt/fivedice/bin", str(BIN))
    subprocess.run(["bash", "-c", changed(script, "/autograder", str(tmp_path))], check=True)

    results = json.loads((tmp_path / "results/results.json").read_text())
    tests = {test.pop("name"): test for test in results["tests"]}
    assert results["score"] == sum(test["score"] for test in tests.values()) == 94
    assert sum(test["max_score"] for test in tests.values()) == 100
    assert results["output"].startswith("submission: 94.0 of 100")
    assert [name for name, test in tests.items() if test["output"]] == ["Full house"]
    assert "Full house. 52 points" in tests["Full house"]["output"]


@pytest.mark.parametrize(
    ("platform", "bwrap", "words"),
    [
        ("linux", None, "apt install bubblewrap`, or pass --no-sandbox inside a container"),
        ("linux", "echo No permissions >&2; exit 1", "cannot start here. No permissions"),
        ("darwin", None, "container, as docs/teaching.md shows, or pass --no-sandbox"),
    ],
    ids=["missing", "refused", "macOS"],
)
def test_without_a_sandbox_nothing_of_a_class_is_run(tmp_path, monkeypatch, platform, bwrap, words):
    submit(tmp_path / "class", "game.py", ada=f"open({str(tmp_path / 'ran')!r}, 'w')")
    for tool in "chmod", "rm", "sh":
        (tmp_path / tool).symlink_to(shutil.which(tool))
    if bwrap:
        (write(tmp_path, {"bwrap": f"#!/bin/sh\n{bwrap}"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("fivedice.grading.sandbox.sys", SimpleNamespace(platform=platform))
    done = graded_on_a_sample("yahtzee", "--each", tmp_path / "class")
    assert (done.exit_code, done.stdout, (tmp_path / "ran").exists()) == (1, "", False)
    assert words in done.stderr
    assert "--no-sandbox" in done.stderr


def test_a_terminal_gets_a_progress_bar(tmp_path):
    command = f"{BIN}/fivedice grade --game bunko --build false -- true"
    screen = pexpect.run(command, cwd=tmp_path, timeout=120).decode()
    assert re.search(r"Grading +\[#+\] +100%", screen)
    assert "Bonuses do not stack" in screen
    assert "The program did not compile." in screen


@pytest.mark.parametrize(
    ("send", "stop"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
)
def test_an_interrupted_run_leaves_nothing_behind(tmp_path, send, stop):
    pids, scratch = tmp_path / "pids", tmp_path / "scratch"
    pids.touch()
    scratch.mkdir()
    script = f"sleep 0.5; echo $$ >> {pids}; exec sleep 99"
    with subprocess.Popen(
        [BIN / "fivedice", "grade", "--jobs", "2", "--timeout", "99", "sh", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # even if pytest ignores it
    ) as process:
        wait_for(lambda: len(pids.read_text().split()) == 2)
        send(process.pid, stop)
        assert process.communicate(timeout=30)[1].strip() == b"Aborted!"
    assert not any(psutil.pid_exists(int(pid)) for pid in pids.read_text().split())
    assert list(scratch.iterdir()) == []


def test_a_run_under_nohup_outlives_its_terminal(tmp_path):
    started, hung_up = tmp_path / "started", tmp_path / "hung_up"
    build = f"touch {started}; until [ -e {hung_up} ]; do sleep 0.1; done; false"
    command = ["nohup", BIN / "fivedice", "grade", "--build", build, "true"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        wait_for(started.exists)
        os.killpg(process.pid, signal.SIGHUP)
        hung_up.touch()
        assert b"did not compile" in process.communicate(timeout=60)[0]


def test_a_system_without_terminals(monkeypatch):
    monkeypatch.delattr(os, "openpty")
    result = CliRunner().invoke(main, ["grade", "true"])
    assert (result.exit_code, "needs a pseudo-terminal" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--each", "."], "holds no submissions"), (["--csv", "typo/marks.csv"], '"typo"')],
)
def test_a_wrong_option_is_refused_before_grading(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["grade", *options, "true"])
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_other_commands_do_not_load_the_grader():
    script = "import sys, fivedice.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"multiprocessing", "fivedice.grading"} & set(loaded)
