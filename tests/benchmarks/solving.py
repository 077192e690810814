"""Our solver against yatzy-solver, each in a fresh process on the same one core."""

import subprocess
import sys
from functools import partial

from tests.benchmarks.report import interleaved, row
from tests.benchmarks.serving import PINNED

_TIMED = """
import time
{setup}
started = time.perf_counter()
{work}
print(time.perf_counter() - started, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
_OURS = """
import pathlib, tempfile
from fivedice.games.scorecard.rulesets import YAHTZEE
from fivedice.strategy import solver, tables
folder = tempfile.TemporaryDirectory()
tables.FOLDER = pathlib.Path(folder.name)
"""
_THEIRS = "from yatzy_solver import Solver, Variant"


def _measure(setup, work):
    script = _TIMED.format(setup=setup, work=work)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, **PINNED)
    seconds, kib = done.stdout.split()
    return {"seconds": float(seconds), "mb": int(kib) * 1024 / 1e6}


def solver():
    rounds = interleaved(
        yahtzee=partial(_measure, _OURS, "solver.solve(YAHTZEE)"),
        all_four=partial(_measure, _OURS, "tables.build()"),
        their_yahtzee=partial(_measure, _THEIRS, "Solver.build(Variant('american+forced-joker'))"),
        their_yatzy=partial(_measure, _THEIRS, "Solver.build(Variant('yatzy-scandinavian'))"),
    )
    times = [{name: result["seconds"] for name, result in r.items()} for r in rounds]
    for name in times[0]:
        row(f"solving: {name}", [t[name] for t in times], "s")
    speedups = [t["their_yahtzee"] / t["yahtzee"] for t in times]
    row("speed of solving yahtzee / yatzy-solver", speedups, at_least=3)
    row("peak memory solving yahtzee", [r["yahtzee"]["mb"] for r in rounds], "MB", at_most=500)
    shares = [t["all_four"] / (t["their_yahtzee"] + t["their_yatzy"]) for t in times]
    row("time for our four tables / their two", shares, at_most=1)
