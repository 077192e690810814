"""Real programs on real terminals, on a few cases each."""

import os
import subprocess
import sys

import psutil
import pytest

from fivedice.grading import bunko, marking, yahtzee
from fivedice.grading.assignment import Assignment
from tests.grading.programs import KEYBOARD, changed, submit

WHOLE = yahtzee.assignment()
FEW = Assignment([WHOLE.cases[0], WHOLE.topics()["Spaces in the positions"][2]])
PYTHON = sys.executable, "-S", "student.py"


def marks_of(tmp_path, source, assignment=FEW, seconds=60, build=None, command=PYTHON):
    folders = submit(tmp_path, "student.py", student=source)
    (marks,) = marking.grade(assignment, folders, marking.Program(command, build, seconds), jobs=2)
    return marks


def reasons(marks):
    return {failure.reason for failure in marks.failures.values()}


@pytest.mark.parametrize(
    "source",
    [
        KEYBOARD,
        f"import readline\n{KEYBOARD}",
        changed(KEYBOARD, "Hit enter", r"\x1b[1;31mHit\x1b[0m\nenter"),
        # It reads ahead and forgets, as a new Scanner for each question does.
        "import os\ndef input(question):\n print(question)\n return os.read(0, 999).decode()[:-1]\n"
        + KEYBOARD,
        "import os\nif not os.fork(): os._exit(0)\nos.waitid(0, 0, os.WEXITED | os.WNOWAIT)\n"
        + KEYBOARD,
        f"import os\nif not os.fork(): sum(range(10**7)); os._exit(0)\n{KEYBOARD}",
        rf"print('\033c\033(B'); {KEYBOARD}",
    ],
    ids=[
        "plain",
        "line editor",
        "colour",
        "reading ahead",
        "a child that has ended",
        "a child that is about to end",
        "clearing the screen",
    ],
)
def test_a_right_program_passes(tmp_path, source):
    assert marks_of(tmp_path, source).failures == {}


def test_a_shell_may_print_through_a_child_that_outlives_it(tmp_path):
    assignment = bunko.assignment()
    cases = assignment.topics()["Misses"]
    script = "exec > >(read total; for i in {1..9999}; do :; done; echo $total); echo 0"
    marks = marks_of(tmp_path, "", assignment._replace(cases=cases), command=["bash", "-c", script])
    assert marks.failures == {}


def test_waiting_for_a_busy_cpu_does_not_count_as_time(tmp_path):
    """With a lower priority than its rival, the program gets about a tenth of their CPU."""
    pin = f"import os, time; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    source = f"{pin}os.nice(10)\nwhile time.process_time() < 0.2: pass\n{KEYBOARD}"
    rival = f"{pin}end = time.time() + 2\nwhile time.time() < end: pass"
    with subprocess.Popen([sys.executable, "-c", rival]):
        assert marks_of(tmp_path, source, seconds=1).failures == {}


def test_cases_that_run_at_once_do_not_share_the_files_that_they_write(tmp_path):
    source = f"""import os, time
with open("scratch", "w") as file: file.write(str(os.getpid()))
time.sleep(0.5)
assert open("scratch").read() == str(os.getpid())
{KEYBOARD}"""
    assert marks_of(tmp_path, source).failures == {}


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (
            changed(KEYBOARD, "    dice, used =", "    print(file)\n    dice, used ="),
            "a wrong line",
        ),
        (changed(KEYBOARD, "What file", "what file"), "printed a wrong line"),
        ("", "printed a wrong line"),
        (f"{KEYBOARD}\n1 / 0", "crashed with exit status 1"),
        ("import os; os.kill(os.getpid(), 9)", "crashed: Killed"),
        ("while True: print('again')", "printed without end"),
        ("import os\nwhile True: os.write(1, b'\\xff' * 999)", "printed without end"),
    ],
    ids=["echo", "case", "silence", "exception", "signal", "lines", "bytes"],
)
def test_a_wrong_program_fails_with_its_reason(tmp_path, source, reason):
    marks = marks_of(tmp_path, source)
    assert marks.passed(FEW.cases) == 0
    assert all(given.endswith(reason) for given in reasons(marks))


@pytest.mark.parametrize(
    "script", ["while :; do :; done", "read line", "exec sleep 99 <&- >&- 2>&-", "kill -STOP $$"]
)
def test_a_program_that_always_hangs_is_run_only_on_a_sample(tmp_path, script):
    marks = marks_of(tmp_path, "", WHOLE, seconds=0.1, command=["sh", "-c", script])
    were_run = [failure.reason for failure in marks.failures.values() if failure.was_run]
    assert (marks.passed(WHOLE.cases), were_run) == (0, ["timed out after 0.1 s"] * 6)


def test_a_misspelled_question_is_shown(tmp_path):
    command = ["sh", "-c", "echo 'Welcome to Yahtzee!'; printf 'Which file? '; read name"]
    failure = marks_of(tmp_path, "", seconds=2, command=command).failures[FEW.cases[0].name]
    assert failure.reason == "printed a wrong line, and timed out after 2 s"
    assert failure.difference == ("What file contains rolls of the dice?", "Which file?")


def numbered_games(tmp_path, endless):
    """Grades a program that never ends in some of 30 games, which make three topics."""
    cases = [
        bunko.BunkoCase(name=str(n), topic=str(n // 10), variables={"GAME": str(n)}, totals={"": n})
        for n in range(30)
    ]
    script = f"case $GAME in {'|'.join(map(str, endless))}) exec yes $(seq 99);; esac; echo $GAME"
    return marks_of(tmp_path, "", Assignment(cases), command=["sh", "-c", script])


@pytest.mark.parametrize("endless", [(0, 29), (0, 9), (3, 6)])
def test_a_mostly_right_program_loses_only_the_cases_in_which_it_is_stopped(tmp_path, endless):
    assert set(numbered_games(tmp_path, endless).failures) == set(map(str, endless))


def test_a_program_that_is_stopped_in_most_topics_keeps_the_marks_of_the_others(tmp_path):
    failures = numbered_games(tmp_path, range(20)).failures
    assert set(failures) == set(map(str, range(20)))
    assert sum(failure.was_run for failure in failures.values()) == 8


@pytest.mark.parametrize("start", ["", "os.setsid();", "os.setsid(); os.closerange(0, 3);"])
def test_children_that_are_left_behind_are_named_and_killed(tmp_path, start):
    pids = tmp_path / "pids"
    source = f"""import os, time
if not (child := os.fork()):
    {start} time.sleep(99); os._exit(0)
with open({str(pids)!r}, "a") as file: print(child, file=file)
{KEYBOARD}"""
    assert reasons(marks_of(tmp_path, source)) == {"left child processes running"}
    assert [psutil.pid_exists(int(pid)) for pid in pids.read_text().split()] == [False, False]


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        ("echo no; false", "did not compile"),
        ("echo no; yes", "did not compile: the build printed without end"),
    ],
)
def test_a_failed_build_fails_every_case(tmp_path, build, reason):
    marks = marks_of(tmp_path, KEYBOARD, build=build)
    assert (marks.passed(FEW.cases), reasons(marks)) == (0, {reason})
    assert marks.build_failure.output.startswith("no")


def test_a_built_program_is_found_in_the_copy(tmp_path):
    build = f"(echo '#!{sys.executable}'; cat student.py) > game; chmod +x game; sleep 99 &"
    assert marks_of(tmp_path / "a", KEYBOARD, build=build, command=["./game"]).failures == {}
    missing = marks_of(tmp_path / "b", KEYBOARD, command=["./game"])
    assert reasons(missing) == {"could not start ./game: No such file or directory"}


def test_no_submission_is_changed_and_none_stops_the_class(tmp_path):
    vandal = "import os, shutil; shutil.rmtree(os.getcwd())"
    folders = submit(tmp_path, "student.py", vandal=vandal, odd=KEYBOARD, linked=KEYBOARD)
    folders.append(tmp_path / "withdrawn")
    os.mkfifo(tmp_path / "odd/pipe")
    (tmp_path / f"linked/{FEW.cases[0].name}.txt").symlink_to(tmp_path / "linked/student.py")
    (tmp_path / "linked/built").symlink_to(tmp_path / "linked/student.py")
    (tmp_path / "odd/student.py").rename(tmp_path / "shared.py")
    (tmp_path / "odd/student.py").symlink_to("../shared.py")
    (tmp_path / "linked").chmod(0o555)

    def contents():
        return {path: path.is_file() and path.read_text() for path in tmp_path.rglob("*")}

    before = contents()
    results = marking.grade(FEW, folders, marking.Program(PYTHON, "echo >> built", 60), jobs=2)
    assert [marks.passed(FEW.cases) for marks in results] == [0, 2, 2, 0]
    assert reasons(results[3]) == {"could not be copied"}
    assert contents() == before


def test_a_program_must_keep_to_one_scoring(tmp_path):
    assignment = bunko.assignment()
    cases = assignment.topics()["Five of a Kind"][1:4]
    totals = [cases[0].totals["sum"], cases[1].totals["count"], cases[2].totals["count"]]
    answers = {c.variables["FIVEDICE_DICE"]: total for c, total in zip(cases, totals, strict=True)}
    source = f"import os; print({answers}[os.environ['FIVEDICE_DICE']])"
    marks = marks_of(tmp_path, source, assignment._replace(cases=cases))
    assert (marks.scoring, list(marks.failures)) == ("count", [cases[0].name])
