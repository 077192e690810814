"""Building tables and advising, beside yatzy-solver. Each build has a fresh process on one core."""

import random
import subprocess
import sys
import time
from functools import cache, partial

import yatzy_solver

import fivedice
from tests.benchmarks.load import PINNED
from tests.benchmarks.report import interleaved, row
from tests.support import random_position

_TIMED = """
import time
{setup}
started = time.perf_counter()
{work}
print(time.perf_counter() - started, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
# The cache is empty, so asking for a table solves and saves it.
_OURS = """
import tempfile
from fivedice.settings import Settings
folder = tempfile.TemporaryDirectory()
tables = Settings(cache_dir=folder.name).table_store().by_id
"""
_THEIRS = "from yatzy_solver import Solver, Variant"


def in_fresh_process(setup, work):
    script = _TIMED.format(setup=setup, work=work)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, **PINNED)
    seconds, kib = done.stdout.split()
    return {"seconds": float(seconds), "mb": int(kib) * 1024 / 1e6}


def solver():
    theirs = "Solver.build(Variant('american+forced-joker'))"
    rounds = interleaved(
        3,
        ours=partial(in_fresh_process, _OURS, "tables['yahtzee'].solution()"),
        theirs=partial(in_fresh_process, _THEIRS, theirs),
    )
    row("solving yahtzee", [r["ours"]["seconds"] for r in rounds], "s")
    speedups = [r["theirs"]["seconds"] / r["ours"]["seconds"] for r in rounds]
    row("  its speed / yatzy-solver", speedups, at_least=4)
    row("  its peak memory", [r["ours"]["mb"] for r in rounds], "MB", at_most=500)


@cache
def their_solver():
    return yatzy_solver.Solver.build(yatzy_solver.Variant("american+forced-joker"))


def cpu_seconds(work):
    """The time of all threads together, so that a peer gains nothing by using more cores."""
    started = time.process_time()
    work()
    return time.process_time() - started


def random_turns(count):
    """Seeded positions of Yahtzee, which are spread evenly over the turns and throws of a game."""
    rng = random.Random(1)
    turns = []
    for _ in range(count):
        ruleset, card, dice, rerolls_left = random_position(rng, "yahtzee").values()
        turns.append(fivedice.Turn.at(fivedice.Card.from_dict(ruleset, card), dice, rerolls_left))
    return turns


def in_their_notation(turn):
    scores = turn.card.scores
    boxes = [box for box in turn.card.ruleset.by_id if box in scores]
    filled = ",".join(boxes).replace("yahtzee", "five_of_a_kind") or "-"
    return (
        f"dice {' '.join(map(str, turn.hand))} | rolls {turn.rerolls_left}"
        f" | upper {turn.card.upper_total} | filled {filled}"
        + (f" | five_of_a_kind {scores['yahtzee']}" if "yahtzee" in scores else "")
    )


def one_position():
    coach, theirs, turns = fivedice.Coach("yahtzee"), their_solver(), random_turns(1000)
    situations = list(map(in_their_notation, turns))
    for turn, situation in zip(turns, situations, strict=True):
        to_come = max(value for _, value in theirs.option_values(situation))
        assert abs(coach.expected_total(turn) - turn.card.total - to_come) < 1e-3, situation
    # The coach remembers only its last few cards, so each of these is new to it.
    rounds = interleaved(
        best=partial(cpu_seconds, lambda: list(map(coach.best, turns))),
        choices=partial(cpu_seconds, lambda: list(map(coach.choices, turns))),
        theirs=partial(cpu_seconds, lambda: list(map(theirs.option_values, situations))),
    )
    for name in "best", "choices":
        row(f"one position: Coach.{name}", [r[name] / len(turns) * 1e6 for r in rounds], "us")
        row("  its speed / yatzy-solver's option_values", [r["theirs"] / r[name] for r in rounds])
