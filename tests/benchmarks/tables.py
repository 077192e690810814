"""Building tables in a service: the first answer, later ones, memory, and hands meanwhile."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psutil

from tests.benchmarks.bodies import hands
from tests.benchmarks.load import PINNED, Bench
from tests.benchmarks.report import interleaved, row
from tests.servers import peak_bytes, serving, wait_for
from tests.solved import link_built_in_tables
from tests.tables.helpers import cached

ADVICE = "/v1/scorecards/advice"
_SOLVER = """
import time
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.strategy.solver import graph, solver
yahtzee = graph.Graph(Catalogue().find("yahtzee"))
started = time.perf_counter()
solver.solve(yahtzee)
print(time.perf_counter() - started)
"""


def own_rules(bonus, ruleset="yahtzee"):
    rules = {"upper_bonus": {"points": bonus}}
    return {"ruleset": ruleset, "card": {}, "rules": rules, "solve": True}


@contextmanager
def idle_service():
    """One worker on one core, with the catalogue's tables and no request's."""
    with (
        tempfile.TemporaryDirectory() as cache,
        serving("--cache-dir", link_built_in_tables(Path(cache)), **PINNED) as server,
    ):
        yield server


def answered(server, body):
    """Asks again after a 503, as a client would."""
    with server.client() as client:
        while (reply := client.post(ADVICE, json=body)).status_code == 503:
            assert "building" in reply.json(), reply.text
        return reply.raise_for_status()


def new_rules():
    """The first advice on new rules of Yahtzee's size."""
    bonuses = count(36)
    with idle_service() as server:

        def first_advice():
            started = time.perf_counter()
            answered(server, own_rules(next(bonuses)))
            return time.perf_counter() - started

        def solver_alone():
            return float(subprocess.check_output([sys.executable, "-c", _SOLVER], **PINNED))

        rounds = interleaved(5, advice=first_advice, solver=solver_alone)
        row("first advice on new rules", [r["advice"] for r in rounds], "s")
        row("  its time / the solver's", [r["advice"] / r["solver"] for r in rounds], at_most=1.3)


def many_rules():
    """A worker's peak memory once rules of Yatzy's size, near the limit, have filled its cache."""
    with idle_service() as server:
        for bonus in range(51, 59):  # the cache in memory holds five
            answered(server, own_rules(bonus, "yatzy"))
        (worker,) = server.workers()
        row("a worker after 8 different rules", [peak_bytes(worker) / 1e6], "MB", at_most=150)


def scoring_only():
    """A service that starts from an empty cache, and is asked only to score."""
    with (
        tempfile.TemporaryDirectory() as cache,
        serving("--cache-dir", cache, **PINNED) as server,
        Bench() as bench,
    ):
        bench.measure(server, "/v1/hands", hands())(seconds=5)
        master = psutil.Process(server.process.pid)
        peak = max(map(peak_bytes, [master, *master.children(recursive=True)]))
        assert not cached(Path(cache))
        row("scoring alone writes no table; its largest process", [peak / 1e6], "MB", at_most=120)


def during_a_build():
    """Hands on the core that builds a forecast table of Yahtzee's size, and the memory it keeps."""
    with idle_service() as server, Bench() as bench, ThreadPoolExecutor(1) as pool:
        (worker,) = server.workers()
        answered(server, own_rules(36))
        measure = bench.measure(server, "/v1/hands", hands())
        idle = [measure(seconds=2)["rate"] for _ in range(3)]
        before = worker.memory_info().rss

        asking = pool.submit(answered, server, own_rules(36) | {"target": 250})
        wait_for(lambda: "Solving the forecast" in server.stderr())
        busy = [measure(seconds=2)["rate"] for _ in range(3)]
        assert "forecast table" not in server.stderr().rpartition("of memory")[2], "it ended early"
        asking.result()
        shares = [during / usual for during, usual in zip(busy, idle, strict=True)]
        row("hands during a forecast build / idle", shares, at_least=0.3)
        grown = (worker.memory_info().rss - before) / 1e6
        row("the worker's growth after that build", [grown], "MB", at_most=80)
        row("its peak during that build", [peak_bytes(worker) / 1e6], "MB", at_most=700)
