"""Solving a request's own rules: the first answer, later ones, memory, and a hand's wait."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from threading import Event

import psutil

from fivedice.settings import Settings
from tests.benchmarks.bodies import hands, positions_and_moves
from tests.benchmarks.load import PINNED, Bench, Caller, cpu_seconds, rates, ratio
from tests.benchmarks.report import ROUNDS, interleaved, row
from tests.house_rules import save
from tests.released.source import released_command
from tests.servers import peak_bytes, serving, wait_for
from tests.solved import CACHE

ADVICE = "/v1/scorecards/advice"
_SOLVER = """
import time
from fivedice.rulesets.catalogue import Catalogue
from fivedice.strategy import graph, solver
yahtzee = graph.Graph(Catalogue().find("yahtzee"))
started = time.perf_counter()
solver.solve(yahtzee)
print(time.perf_counter() - started)
"""


def own_rules(bonus, ruleset="yahtzee"):
    rules = {"upper_bonus": {"points": bonus}}
    return {"ruleset": ruleset, "card": {}, "rules": rules, "solve": True}


@contextmanager
def idle_service(*flags):
    """One worker and its builders on one core, with the catalogue's tables and no request's."""
    with tempfile.TemporaryDirectory() as cache:
        for table in Settings(cache_dir=CACHE).table_store().catalogue_tables():
            Path(cache, table.name).symlink_to(Path(CACHE, table.name))
        with serving("--cache-dir", cache, *flags, **PINNED) as server:
            yield server


def answered(server, body):
    """Asks again after a 503, as a client would."""
    with server.client() as client:
        while (reply := client.post(ADVICE, json=body)).status_code == 503:
            assert "is being built" in reply.text, reply.text
        return reply.raise_for_status()


def new_rules():
    """The first advice on new rules of Yahtzee's size, and the advice after that."""
    bonuses = count(36)
    with idle_service() as server, Bench() as bench:

        def first_advice():
            started = time.perf_counter()
            answered(server, own_rules(next(bonuses)))
            return time.perf_counter() - started

        def solver_alone():
            return float(subprocess.check_output([sys.executable, "-c", _SOLVER], **PINNED))

        rounds = interleaved(advice=first_advice, solver=solver_alone)
        row("first advice on new rules", [r["advice"] for r in rounds], "s")
        row("  its time / the solver's", [r["advice"] / r["solver"] for r in rounds], at_most=2.5)

        positions = positions_and_moves(rulesets=["yahtzee"])[0]
        rounds = bench.compare(
            built_in=(server, ADVICE, positions),
            own_rules=(server, ADVICE, [own_rules(36) | position for position in positions]),
        )
        rates("later advice", rounds)
        ratio("later advice, own rules / built-in", rounds, "own_rules", "built_in", at_least=0.6)


def many_rules():
    """A worker's peak memory once it has answered for 30 rules of Yatzy's size, near the limit."""
    with idle_service() as server:
        for bonus in range(51, 81):
            answered(server, own_rules(bonus, "yatzy"))
        (worker,) = server.workers()
        row("a worker after 30 different rules", [peak_bytes(worker) / 1e6], "MB", at_most=150)


def _waits(server):
    """The median and the 99th percentile of a hand's time, in milliseconds."""
    with closing(Caller(server)) as caller:
        waits = []
        for body in hands()[:300]:
            waits.append(caller.seconds("/v1/hands", body) * 1000)
            time.sleep(0.003)
    return {"p50": median(waits), "p99": quantiles(waits, n=100)[98]}


def during_builds():
    """How long a hand waits while tables are built on the same core, beside release 1.1.0."""

    def ours():
        over = Event()
        bonuses = count(51)

        def keep_building():
            while not over.is_set():
                answered(server, own_rules(next(bonuses), "yatzy"))

        with idle_service() as server, ThreadPoolExecutor(1) as pool:
            asking = pool.submit(keep_building)
            wait_for(server.builders)
            waits = _waits(server)
            over.set()
            asking.result()
        return waits

    def released():
        with serving(program=program, **PINNED) as server:
            # Its source has no tables, so it starts to solve them all.
            wait_for(lambda: "in the background" in server.stderr())
            return _waits(server)

    def idle():
        with idle_service() as server:
            return _waits(server)

    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            program = released_command("1.1.0", Path(folder))
            rounds += interleaved(1, ours=ours, released=released, idle=idle)
    for share in "p50", "p99":
        row(f"a hand's {share} during builds", [r["ours"][share] for r in rounds], "ms")
        row("  with no build", [r["idle"][share] for r in rounds], "ms")
        # The target is "as before", and this much is the spread between rounds.
        ratios = [r["ours"][share] / r["released"][share] for r in rounds]
        row("  against 1.1.0 during its builds", ratios, at_most=1.25 if share == "p50" else None)


def many_files():
    """The CPU time of an idle service that has 1,000 ruleset files."""
    seconds = 5
    with tempfile.TemporaryDirectory() as folder:
        save(Path(folder), **{f"ours_{number}": {"extends": "yacht"} for number in range(1000)})
        with idle_service("--rulesets", folder) as server:
            time.sleep(3)
            processes = [psutil.Process(server.process.pid), *server.workers()]
            before = sum(map(cpu_seconds, processes))
            time.sleep(seconds)
            share = (sum(map(cpu_seconds, processes)) - before) / seconds
    row("an idle service with 1,000 ruleset files", [100 * share], "%", at_most=1)
