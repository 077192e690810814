"""`fivedice grade` in its sandbox, beside merely starting the program once for each case."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from fivedice.grading import yahtzee
from fivedice.machine import available_cpus
from tests.benchmarks.report import interleaved, row
from tests.support import BIN, ROOT


def _timed(work):
    """The seconds that it takes, and the CPU seconds of the processes that it starts."""
    started, before = time.perf_counter(), os.times()
    work()
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])


def _compare(language, command, folder, rounds):
    cases, cpus = len(yahtzee.assignment().cases), available_cpus()
    run = partial(subprocess.run, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)

    def grade():
        run([BIN / "fivedice", "grade", "--each", folder.parent, "--", *command], check=True)

    def start():
        """With no input, the program ends at its first question. This too has every CPU."""
        with ThreadPoolExecutor(cpus) as pool:
            list(pool.map(run, [command] * cases))

    times = interleaved(rounds, grade=partial(_timed, grade), start=partial(_timed, start))
    row(f"grading a {language} program", [r["grade"][0] for r in times], "s")
    ratios = [r["grade"][0] / r["start"][0] for r in times]
    row(f"grading / starting it {cases} times, {language}", ratios, at_most=1.5)
    row("  the same in CPU time", [r["grade"][1] / r["start"][1] for r in times])
    shares = [r["grade"][1] / r["grade"][0] / cpus for r in times]
    row(f"share of {cpus} CPUs in use, {language}", shares, at_least=0.8)


def grading():
    with tempfile.TemporaryDirectory() as students:
        (folder := Path(students, "ada")).mkdir()
        shutil.copy(ROOT / "tests/reference/keyboard.py", folder)
        _compare("Python", [sys.executable, "keyboard.py"], folder, rounds=2)
        sample = ROOT / "examples/class/right/Yahtzee.java"
        subprocess.run(["javac", "-d", folder, sample], check=True)
        _compare("Java", ["java", "Yahtzee"], folder, rounds=1)
