"""Building tables, and yatzy-solver beside us, each in a fresh process on the same one core."""

import subprocess
import sys
from functools import partial

from fivedice.settings import Settings
from tests.benchmarks.load import PINNED
from tests.benchmarks.report import interleaved, row

_TIMED = """
import time
{setup}
started = time.perf_counter()
{work}
print(time.perf_counter() - started, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
# What a builder does, but in the measured process itself.
_OURS = """
import pathlib, tempfile
from fivedice.settings import Settings
from fivedice.strategy import solver
from fivedice.tables import files, forecast_format, score_format
folder = tempfile.TemporaryDirectory()
tables = Settings(cache_dir=folder.name).table_store().by_id
def write(table, contents):
    files.write(pathlib.Path(folder.name, table.name), table.key, contents)
def scores(name):
    write(tables[name].scores, score_format.pack(solver.solve(tables[name].graph)))
def forecasts(name):
    write(tables[name].forecasts, forecast_format.pack(tables[name].solution()))
"""
_FOUR = "for name in 'yahtzee', 'yahtzee_free_joker', 'yatzy', 'yacht': scores(name)"
_THEIRS = "from yatzy_solver import Solver, Variant"


def _measure(setup, work):
    script = _TIMED.format(setup=setup, work=work)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, **PINNED)
    seconds, kib = done.stdout.split()
    return {"seconds": float(seconds), "mb": int(kib) * 1024 / 1e6}


def solver():
    rounds = interleaved(
        yahtzee=partial(_measure, _OURS, "scores('yahtzee')"),
        all_four=partial(_measure, _OURS, _FOUR),
        their_yahtzee=partial(_measure, _THEIRS, "Solver.build(Variant('american+forced-joker'))"),
        their_yatzy=partial(_measure, _THEIRS, "Solver.build(Variant('yatzy-scandinavian'))"),
    )
    times = [{name: result["seconds"] for name, result in r.items()} for r in rounds]
    for name in times[0]:
        row(f"solving: {name}", [t[name] for t in times], "s")
    speedups = [t["their_yahtzee"] / t["yahtzee"] for t in times]
    row("speed of solving yahtzee / yatzy-solver", speedups, at_least=4)
    row("peak memory solving yahtzee", [r["yahtzee"]["mb"] for r in rounds], "MB", at_most=500)
    shares = [t["all_four"] / (t["their_yahtzee"] + t["their_yatzy"]) for t in times]
    row("time for our four tables / their two", shares, at_most=1)


def forecasts():
    for name in "yahtzee", "yatzy":  # the longest survival functions, and the most states
        rounds = interleaved(
            3,
            scores=partial(_measure, _OURS, f"scores({name!r})"),
            forecasts=partial(_measure, f"{_OURS}scores({name!r})", f"forecasts({name!r})"),
        )
        row(f"forecast table for {name}", [r["forecasts"]["seconds"] for r in rounds], "s")
        shares = [r["forecasts"]["seconds"] / r["scores"]["seconds"] for r in rounds]
        row("  its time / the solver's", shares, at_most=7)
        row("  its peak memory", [r["forecasts"]["mb"] for r in rounds], "MB", at_most=700)
    tables = Settings().table_store().catalogue_tables()
    size = sum(len(table.read_contents()) for table in tables if table.kind == "forecast") / 1e6
    row("all the built-in forecast tables", [size], "MB", at_most=64)
