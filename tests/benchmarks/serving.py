"""The running service: its requests a second, delays, costs and memory."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from statistics import median

from fivedice.settings import Settings
from tests.benchmarks.bodies import (
    batches,
    hands,
    positions_and_moves,
    reviews,
    turns,
)
from tests.benchmarks.load import (
    PINNED,
    Bench,
    Caller,
    check_same_answer,
    cpu_seconds,
    rates,
    ratio,
)
from tests.benchmarks.report import interleaved, row
from tests.servers import peak_bytes, post, serving
from tests.solved import CACHE
from tests.support import problem, throw
from tests.worst_bodies import WORST_BODIES

REVIEWS = "/v1/scorecards/reviews"
PEERS = {"fastapi": "FastAPI", "flask": "plain Flask", "falcon": "Falcon on Granian"}


def single():
    """One hand or turn to a request, beside the peers and an empty route."""
    with Bench() as bench:
        servers = {"fivedice": bench.ours} | {name: getattr(bench, name)() for name in PEERS}
        empty = bench.empty_route()
        for work, bodies, target in ("hands", hands(), 1.5), ("turns", turns(), 1.4):
            path = f"/v1/{work}"
            check_same_answer(path, bodies[-1], *servers.values())
            jobs = {name: (server, path, bodies) for name, server in servers.items()}
            rounds = bench.compare(rounds=11, **jobs, empty=(empty, path, bodies))
            rates(work, rounds)
            for name, peer in PEERS.items():
                at_least = target if name == "fastapi" else None
                ratio(f"{work} / {peer}", rounds, "fivedice", name, at_least=at_least)
            ratio(f"{work} / an empty route", rounds, "fivedice", "empty")


def batch():
    """The largest batches of hands and of turns."""
    of_turns = [{"turns": turns()[start : start + 5000]} for start in range(0, 40_000, 5000)]
    works = ("hands", 10_000, batches(10_000), 10), ("turns", 5000, of_turns, None)
    with Bench() as bench:
        fastapi = bench.fastapi()
        for work, size, bodies, target in works:
            path = f"/v1/{work}/batch"
            check_same_answer(path, bodies[-1], bench.ours, fastapi)
            rounds = bench.compare(
                2, fivedice=(bench.ours, path, bodies), fastapi=(fastapi, path, bodies)
            )
            per_second = [r["fivedice"]["rate"] * size for r in rounds]
            row(f"{work} in batches of {size:,}", per_second, "/s")
            ratio("  their rate / FastAPI", rounds, "fivedice", "fastapi", at_least=target)


def worst():
    """The worker's CPU time to refuse each of the costliest bodies, beside a large valid one."""
    with Bench() as bench:
        (worker,) = bench.ours.workers()

        def cost(path, body, *refusal):
            before = cpu_seconds(worker)
            reply = bench.ours.send(post(path, body))
            if refusal:
                problem(reply, *refusal)
            else:
                assert reply.status_code == 200
            # A thread's CPU time is brought up to date when it next sleeps.
            time.sleep(0.01)
            return cpu_seconds(worker) - before

        valid = partial(cost, "/v1/turns/batch", json.dumps({"turns": turns(5000)}).encode())
        valid()
        refusals = {kind: partial(cost, *case) for kind, case in WORST_BODIES.items()}
        rounds = interleaved(5, valid=valid, **refusals)
    kind = max(refusals, key=lambda kind: median(r[kind] / r["valid"] for r in rounds))
    row(f"CPU time for the worst body, {kind}", [r[kind] * 1000 for r in rounds], "ms")
    row("  against a batch of 5,000 turns", [r[kind] / r["valid"] for r in rounds], at_most=3)


def delays():
    """How long a hand waits beside long requests."""
    with Bench() as bench, closing(Caller(bench.ours)) as caller, ThreadPoolExecutor(1) as pool:
        long = reviews(16)
        alone, waits = [], []
        reviewers = bench.measure(bench.ours, REVIEWS, long, connections=16)
        for _ in range(3):
            alone.append(median(caller.seconds(REVIEWS, body) for body in long[:7]))
            load = pool.submit(reviewers, seconds=3)
            seconds = []
            time.sleep(0.4)
            for body in hands()[:50]:
                seconds.append(caller.seconds("/v1/hands", body))
                time.sleep(0.02)
            assert not load.done()
            load.result()
            waits.append(median(seconds))
            caller.seconds(REVIEWS, long[0])  # the last in line, once the others are through
    row("a review of 16 whole games", [seconds * 1000 for seconds in alone], "ms")
    row("a hand beside 16 clients that send those", [seconds * 1000 for seconds in waits], "ms")
    shares = [wait / review for wait, review in zip(waits, alone, strict=True)]
    row("  its wait / one review", shares, at_most=0.25)


def start():
    """The time from launch to the first advice, with the tables built."""

    def seconds():
        started = time.perf_counter()
        with serving(**PINNED) as server, server.client() as client:
            client.get("/healthz").raise_for_status()
            client.post("/v1/scorecards/advice", json=position).raise_for_status()
            return time.perf_counter() - started

    position = {"ruleset": "yahtzee", "card": {}, "dice": [2, 3, 4, 5, 5], "rerolls_left": 2}
    row("from launch to the first advice", [seconds() for _ in range(5)], "s", at_most=3)


def memory():
    """A worker's peak memory, and its growth, over 50,000 varied requests."""
    rng = random.Random(4)
    positions, moves = positions_and_moves(20_000)
    kinds = [
        ("/v1/hands", lambda: {"dice": throw(rng)}),
        ("/v1/hands", lambda: {"dice": throw(rng), str(rng.random()): 1}),
        ("/v1/turns", partial(next, iter(turns(20_000)))),
        ("/v1/turns/advice", lambda: {"dice": throw(rng), "rerolls_left": rng.randint(1, 2)}),
        ("/v1/bunko/games", dict),
        ("/v1/scorecards/moves", partial(next, iter(moves))),
        ("/v1/scorecards/advice", partial(next, iter(positions))),
    ]
    heavy = [("/v1/hands/batch", batches(10_000)[0]), (REVIEWS, reviews(16)[0])]
    heavy.append(("/v1/turns/batch", {"turns": turns(5000)}))
    with Bench() as bench, closing(Caller(bench.ours)) as talk:
        (worker,) = bench.ours.workers()
        sizes = []
        for thousands in range(50):
            varied = [(path, body()) for path, body in islice(cycle(kinds), 990)]
            for position in rng.sample(positions, 3):
                cards = [position["card"]] * 2
                varied.append(("/v1/scorecards/advice", position | {"opponents": cards}))
                varied.append(
                    ("/v1/scorecards/forecasts", {"ruleset": position["ruleset"], "cards": cards})
                )
            for path, body in [*varied, *heavy, (f"/{rng.random()}", {})]:
                talk.request("POST", path, json.dumps(body, indent=rng.choice([None, 0, 1])))
                reply = talk.getresponse()
                assert reply.status < 500, reply.read()
                reply.read()
            if thousands >= 19:  # the first 20,000 are a warm-up
                sizes.append(worker.memory_info().rss / 1e6)
        peak = peak_bytes(worker) / 1e6
    store = Settings(cache_dir=CACHE).table_store()
    asked_for = {position["ruleset"] for position in positions}
    loaded = [t for t in store.catalogue_tables() if t.kind == "score" or t.ruleset.id in asked_for]
    tables = sum(len(store.folder.read(table)) for table in loaded) / 1e6
    row("worker's peak memory, tables aside", [peak - tables], "MB", at_most=100)
    row("the tables that it has loaded", [tables], "MB")
    row(
        "its growth over 30,000 varied requests",
        [median(sizes[-10:]) / median(sizes[:10])],
        at_most=1.05,
    )
