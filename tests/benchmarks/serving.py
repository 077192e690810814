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
    costliest_rules,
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
from tests.benchmarks.report import ROUNDS, interleaved, row
from tests.servers import peak_bytes, post, serving
from tests.solved import CACHE
from tests.support import problem, throw
from tests.worst_bodies import WORST_BODIES

MOVES = "/v1/scorecards/moves"
REVIEWS = "/v1/scorecards/reviews"


def single():
    """One hand, turn or move to a request, beside the peers."""
    with Bench() as bench:
        pair = {"fivedice": bench.ours, "fastapi": bench.fastapi()}
        falcon = bench.falcon()
        everyone = pair | {"flask": bench.flask(), "falcon": falcon}
        rounds = bench.same_job("/v1/hands", hands(), **everyone)
        rates("single hand", rounds)
        ratio("single hand / plain Flask", rounds, "fivedice", "flask", at_least=1.5)
        ratio("single hand / FastAPI", rounds, "fivedice", "fastapi", at_least=1.5)
        ratio("single hand / Falcon on Granian", rounds, "fivedice", "falcon")
        tails = [r["fivedice"]["p99"] / r["fivedice"]["p50"] for r in rounds]
        row("single hand, p99 / p50", tails, at_most=3)

        rounds = bench.same_job("/v1/turns", turns(), **everyone)
        rates("turns", rounds)
        ratio("turns / plain Flask", rounds, "fivedice", "flask", at_least=1)
        ratio("turns / FastAPI", rounds, "fivedice", "fastapi", at_least=1.4)
        ratio("turns / Falcon on Granian", rounds, "fivedice", "falcon")

        rounds = bench.same_job(MOVES, positions_and_moves()[1], **pair)
        rates("moves", rounds)
        ratio("moves / FastAPI", rounds, "fivedice", "fastapi", at_least=1.2)

        rounds = bench.same_job("/v1/hands", hands(), connections=1, **pair)
        rates("hands on one connection", rounds)
        ratio("hands on one connection / FastAPI", rounds, "fivedice", "fastapi", at_least=0.9)


def batch():
    """Batches of hands and of turns."""
    with Bench() as bench:
        path = "/v1/hands/batch"
        large = batches(10_000)
        fastapi = bench.fastapi()
        check_same_answer(path, large[-1], bench.ours, fastapi)
        rounds = bench.compare(
            2,
            fivedice=(bench.ours, path, large),
            fastapi=(fastapi, path, large),
            small=(bench.ours, path, batches(1000)),
        )
        for name in "fivedice", "fastapi":
            hands_a_second = [r[name]["rate"] * 10_000 for r in rounds]
            row(f"hands in batches of 10,000: {name}", hands_a_second, "/s")
        ratio("batch of 10,000 / FastAPI", rounds, "fivedice", "fastapi", at_least=10)
        ratio("time for 10,000 hands / 1,000", rounds, "small", "fivedice", at_most=12)

        each = turns()
        batched = [{"turns": each[start : start + 5000]} for start in range(0, 40_000, 5000)]
        rounds = interleaved(
            batched=bench.measure(bench.ours, "/v1/turns/batch", batched, connections=2),
            singly=bench.measure(bench.ours, "/v1/turns", each),
        )
        row("turns in batches of 5,000", [r["batched"]["rate"] * 5000 for r in rounds], "/s")
        gains = [r["batched"]["rate"] * 5000 / r["singly"]["rate"] for r in rounds]
        row("turns in batches / one by one", gains, at_least=6)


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
        rounds = interleaved(valid=valid, **refusals)
    kind = max(refusals, key=lambda kind: median(r[kind] / r["valid"] for r in rounds))
    row(f"CPU time for the worst body, {kind}", [r[kind] * 1000 for r in rounds], "ms")
    row("  against a batch of 5,000 turns", [r[kind] / r["valid"] for r in rounds], at_most=3)


def delays():
    """How long a hand waits beside long requests, and how the time grows with the headers."""
    with Bench() as bench, closing(Caller(bench.ours)) as caller, ThreadPoolExecutor(1) as pool:
        long = reviews(16)
        shares = []
        slowest = []
        reviewers = bench.measure(bench.ours, REVIEWS, long, connections=16)
        for _ in range(ROUNDS):
            review = median(caller.seconds(REVIEWS, body) for body in long[:7])
            load = pool.submit(reviewers)
            waits = []
            time.sleep(0.4)
            for body in hands()[:50]:
                waits.append(caller.seconds("/v1/hands", body))
                time.sleep(0.02)
            assert not load.done()
            load.result()
            shares.append(median(waits) / review)
            slowest.append(max(waits) / review)
            caller.seconds(REVIEWS, long[0])  # the last in line, once the others are through
        row("a hand beside 16 reviewers / one review", shares, at_most=0.25)
        row("the slowest of 50 such hands / one review", slowest)

        def with_headers(count):
            data = post(headers="".join(f"X-{n}: {'x' * 8100}\r\n" for n in range(count)))
            started = time.perf_counter()
            assert {bench.ours.send(data).status_code for _ in range(20)} == {200}
            return time.perf_counter() - started

        rounds = interleaved(many=partial(with_headers, 97), few=partial(with_headers, 10))
        row(
            "time for 790 KB of headers / 81 KB", [r["many"] / r["few"] for r in rounds], at_most=11
        )


def rules():
    """What a request's own rules cost."""
    with Bench() as bench, bench.ours.client() as client:
        whole = client.get("/v1/rulesets").json()["rulesets"][0]["rules"]
        few = {
            "upper_bonus": {"points": 50},
            "boxes": [{"id": "full_house", "fits": ["aaabb", "aaaaa"]}],
        }
        moves = positions_and_moves(rulesets=["yahtzee"])[1]
        rounds = bench.compare(
            none=(bench.ours, MOVES, moves),
            few=(bench.ours, MOVES, [move | {"rules": few} for move in moves]),
            whole=(bench.ours, MOVES, [move | {"rules": whole} for move in moves]),
        )
        ratio("moves with two house rules, seen before / none", rounds, "few", "none", at_least=0.6)
        ratio("the same with a whole definition", rounds, "whole", "none", at_least=0.6)
        rounds = bench.compare(
            2,
            costliest=(bench.ours, "/v1/scorecards/odds", costliest_rules(1000)),
            review=(bench.ours, REVIEWS, reviews(4)),
        )
        ratio(
            "time for the costliest new rules / a review of 4",
            rounds,
            "review",
            "costliest",
            at_most=1,
        )
        row(
            "worker's peak memory, shared tables included",
            [peak_bytes(*bench.ours.workers()) / 1e6],
            "MB",
            at_most=100,
        )


def advice():
    """Advice beside moves, and how a review's time grows with its players."""
    with Bench() as bench:
        positions, moves = positions_and_moves()
        rounds = bench.compare(
            advice=(bench.ours, "/v1/scorecards/advice", positions),
            moves=(bench.ours, "/v1/scorecards/moves", moves),
        )
        rates("scorecards", rounds)
        ratio("advice / moves", rounds, "advice", "moves", at_least=0.4)
        ours = bench.ours, "/v1/scorecards/reviews"
        rounds = bench.compare(2, ten=(*ours, reviews(10)), one=(*ours, reviews(1)))
        row("review of one whole game", [1000 / r["one"]["rate"] for r in rounds], "ms")
        ratio("time to review 10 players / 1", rounds, "one", "ten", at_most=11)


def start():
    """The time from launch to the first advice, with the tables built."""

    def seconds():
        started = time.perf_counter()
        with serving(**PINNED) as server, server.client() as client:
            client.get("/healthz").raise_for_status()
            client.post("/v1/scorecards/advice", json=position).raise_for_status()
            return time.perf_counter() - started

    position = {"ruleset": "yahtzee", "card": {}, "dice": [2, 3, 4, 5, 5], "rerolls_left": 2}
    row("from launch to the first advice", [seconds() for _ in range(ROUNDS)], "s", at_most=3)


def memory():
    """A worker's peak memory, and its growth, over 120,000 varied requests."""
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
        for thousands in range(120):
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
        "its growth over 100,000 varied requests",
        [median(sizes[-10:]) / median(sizes[:10])],
        at_most=1.05,
    )
