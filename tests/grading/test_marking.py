"""Real programs on real terminals, on a few cases each."""

import os
import subprocess
import sys

import psutil
import pytest

from fivedice.grading import bunko, report, yahtzee
from fivedice.grading.assignment import Run
from tests.grading.programs import KEYBOARD, changed, results_of, submit

WHOLE = yahtzee.assignment()
FEW = WHOLE._replace(cases=[WHOLE.cases[0], WHOLE.topics()["Order and spaces"][5]])
BUNKO = bunko.assignment()
PYTHON = sys.executable, "-S", "student.py"


def marks_of(tmp_path, source, assignment=FEW, seconds=60, build=None, command=PYTHON):
    folders = submit(tmp_path, "student.py", student=source)
    return results_of(assignment, folders, command, build, seconds)[0]


def reasons(result):
    assert result.runs
    return {cause.problem.reason for cause in report.causes(result)}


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
        rf"print('\ufeff\033]0;Dice\007\033]8;;x\033\\\033[?25l\a', end=''); {KEYBOARD}",
        f"import sys; sys.stdin = open('/dev/tty')\n{KEYBOARD}",
        f"import time\ndef input(q, ask=input): time.sleep(0.1); return ask(q)\n{KEYBOARD}",
    ],
    ids=[
        "plain",
        "line editor",
        "colour",
        "reading ahead",
        "a child that has ended",
        "a child that is about to end",
        "clearing the screen",
        "what a terminal does not show",
        "the controlling terminal",
        "pauses for effect",
    ],
)
def test_a_right_program_passes(tmp_path, source):
    assert reasons(marks_of(tmp_path, source)) == set()


@pytest.mark.parametrize(
    "source",
    [
        f"input('Press enter to start')\n{KEYBOARD}",
        f"print('Hello,', input('Your name?')); input('Ready?')\n{KEYBOARD}",
        changed(KEYBOARD, "Hit enter", "They come from the file. Hit enter"),
    ],
    ids=["a pause", "two questions", "a later question that speaks of the file"],
)
def test_a_question_before_the_file_costs_only_the_wording(tmp_path, source):
    marks = marks_of(tmp_path, source).judgement
    assert {check.topic for check in marks.checks if check.problems} == {"Wording"}


def test_a_shell_may_print_through_a_child_that_outlives_it(tmp_path):
    cases = BUNKO.topics()["Misses"]
    script = "exec > >(read total; for i in {1..9999}; do :; done; echo $total); echo 0"
    marks = marks_of(tmp_path, "", BUNKO._replace(cases=cases), command=["bash", "-c", script])
    assert reasons(marks) == set()


def test_waiting_for_a_busy_cpu_does_not_count_as_time(tmp_path):
    """With a lower priority than its rival, the program gets about a tenth of their CPU."""
    pin = f"import os, time; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    source = f"{pin}os.nice(10)\nwhile time.process_time() < 0.2: pass\n{KEYBOARD}"
    rival = f"{pin}end = time.time() + 2\nwhile time.time() < end: pass"
    with subprocess.Popen([sys.executable, "-c", rival]):
        assert reasons(marks_of(tmp_path, source, seconds=1)) == set()


def test_cases_that_run_at_once_do_not_share_the_files_that_they_write(tmp_path):
    source = f"""import os, time
with open("scratch", "w") as file: file.write(str(os.getpid()))
time.sleep(0.5)
assert open("scratch").read() == str(os.getpid())
{KEYBOARD}"""
    assert reasons(marks_of(tmp_path, source)) == set()


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (f"import os; os.write(1, bytes([255]))\n{KEYBOARD}", "other words than the assignment's"),
        (f"{KEYBOARD}\ninput('Again?')", "asked for more input than the game has"),
        ("", "did not show a roll"),
        (f"{KEYBOARD}\n1 / 0", "crashed with exit status 1"),
        ("import os; os.kill(os.getpid(), 9)", "crashed: Killed"),
        ("while True: print('again')", "printed without end"),
        ("import os\nwhile True: os.write(1, b'\\xff' * 999)", "printed without end"),
    ],
    ids=["stray byte", "one more question", "silence", "exception", "signal", "lines", "bytes"],
)
def test_a_wrong_program_fails_with_its_reason(tmp_path, source, reason):
    marks = marks_of(tmp_path, source)
    assert marks.judgement.passed == set()
    assert {given[-len(reason) :] for given in reasons(marks)} == {reason}


@pytest.mark.parametrize(
    "script", ["while :; do :; done", "exec sleep 99 <&- >&- 2>&-", "kill -STOP $$"]
)
def test_a_program_that_always_hangs_is_run_only_on_a_sample(tmp_path, script):
    marks = marks_of(tmp_path, "", WHOLE, seconds=0.1, command=["sh", "-c", script])
    faults = [run.fault for run in marks.runs.values()]
    assert (marks.judgement.mark, faults) == (0, ["timed out after 0.1 s"] * 6)


@pytest.mark.parametrize("start", ["", "import readline\n"], ids=["plain", "line editor"])
def test_any_question_is_answered(tmp_path, start):
    marks = marks_of(tmp_path, start + changed(KEYBOARD, "What file contains rolls", "Which file"))
    (cause,) = report.causes(marks)
    assert cause.heading() == "Wording"
    assert cause.problem.mismatch[0] == "What file contains rolls of the dice?"


def test_a_program_that_thinks_before_it_asks_is_not_answered_early(tmp_path):
    source = "import select; sum(range(10**7)); print(select.select([0], [], [], 0)[0]); input()"
    assert {run.output[0] for run in marks_of(tmp_path, source).runs.values()} == {"[]\r\n"}


def test_what_a_case_does_to_its_terminal_does_not_reach_the_next(tmp_path):
    spoil = "os.set_blocking(0, False); tty.setraw(0); termios.tcsetwinsize(0, (1, 1))"
    source = f"import os, termios, tty\nassert os.get_terminal_size()[0] > 1\n{KEYBOARD}\n{spoil}"
    assert reasons(marks_of(tmp_path, source, WHOLE._replace(cases=WHOLE.cases[:5]))) == set()


def test_answers_that_a_case_left_unread_do_not_reach_the_next(tmp_path):
    source = "import select; print(select.select([0], [], [], 0)[0]); select.select([0], [], [])"
    runs = marks_of(tmp_path, source, WHOLE._replace(cases=WHOLE.cases[:5])).runs
    assert [run.output for run in runs.values()] == [["[]\r\n"]] * 5


def test_a_script_may_have_any_name(tmp_path):
    folders = submit(tmp_path, "-Łuk's $(game)\n\udcff.py", ada=KEYBOARD)
    assert reasons(results_of(FEW, folders)[0]) == set()


def test_programs_run_in_a_utf_8_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    runs = marks_of(tmp_path, "", command=["locale", "charmap"]).runs
    assert list(runs.values()) == [Run(["UTF-8\r\n"])] * 2


def numbered_games(tmp_path, endless):
    """Grades a program that never ends in some of 30 games, which make three topics."""
    cases = [
        bunko.BunkoCase(
            name=str(n),
            topic=list(BUNKO.weights)[n // 10],
            variables={"GAME": str(n)},
            totals={"sum": n, "count": n},
            bonus_of_misses=0,
        )
        for n in range(30)
    ]
    script = f"case $GAME in {'|'.join(map(str, endless))}) exec yes $(seq 99);; esac; echo $GAME"
    result = marks_of(tmp_path, "", BUNKO._replace(cases=cases), command=["sh", "-c", script])
    return {n for n in range(30) if str(n) not in result.judgement.passed}, len(result.runs)


@pytest.mark.parametrize("endless", [(0, 29), (0, 9), (3, 6)])
def test_a_mostly_right_program_loses_only_the_cases_in_which_it_is_stopped(tmp_path, endless):
    assert numbered_games(tmp_path, endless) == (set(endless), 30)


def test_a_program_that_is_stopped_in_most_topics_keeps_the_marks_of_the_others(tmp_path):
    assert numbered_games(tmp_path, range(20)) == (set(range(20)), 10 + 8)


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
    assert (report.mark_of(marks), report.first_problem(marks)) == ("0.0", reason)
    assert marks.build_failure.output.startswith("no")


def test_a_built_program_is_found_in_the_copy(tmp_path):
    build = f"(echo '#!{sys.executable}'; cat student.py) > game; chmod +x game; sleep 99 &"
    assert reasons(marks_of(tmp_path / "a", KEYBOARD, build=build, command=["./game"])) == set()
    missing = marks_of(tmp_path / "b", KEYBOARD, command=["./game"])
    assert reasons(missing) == {"could not start"}
    assert "./game: " in report.feedback(FEW, missing)


def test_no_submission_is_changed_and_none_stops_the_class(tmp_path):
    vandal = "import os, shutil; shutil.rmtree(os.getcwd())"
    folders = submit(tmp_path, "student.py", vandal=vandal, odd=KEYBOARD, linked=KEYBOARD)
    folders.append(tmp_path / "withdrawn")
    os.mkfifo(tmp_path / "odd/pipe")
    (tmp_path / f"linked/{FEW.cases[0].name}.txt").symlink_to(tmp_path / "linked/student.py")
    (tmp_path / "linked/built").symlink_to(tmp_path / "linked/student.py")
    (tmp_path / "odd/student.py").rename(tmp_path / "outside.py")
    (tmp_path / "odd/student.py").symlink_to("../outside.py")
    (tmp_path / "linked").chmod(0o555)

    def contents():
        return {path: path.is_file() and path.read_text() for path in tmp_path.rglob("*")}

    before = contents()
    results = results_of(FEW, folders, PYTHON, "echo >> built")
    assert [len(result.judgement.passed) for result in results] == [0, 2, 2, 0]
    assert results[3].no_mark.startswith("the files could not be copied")
    assert contents() == before


def test_a_group_is_signalled_only_while_its_leader_is_unreaped(tmp_path, monkeypatch):
    def killpg(group, number, real=os.killpg):
        os.waitid(os.P_PID, group, os.WEXITED | os.WNOHANG | os.WNOWAIT)  # fails once it is reaped
        (tmp_path / "signalled").touch()
        real(group, number)

    monkeypatch.setattr(os, "killpg", killpg)
    assert reasons(marks_of(tmp_path, KEYBOARD)) == set()
    assert (tmp_path / "signalled").exists()
