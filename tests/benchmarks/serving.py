"""Requests a second and memory: wrk on one core, one worker on another."""

import http.client
import json
import os
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

from tests.benchmarks.report import ROUNDS, interleaved, row
from tests.reference import THROWS
from tests.servers import free_port, running, serving
from tests.support import BIN, ROOT, RULESET_IDS, game, random_position, random_turns, throw

SECONDS = 2
SERIALS = count(0, 1_000_000)
SERVER_CPU, WRK_CPU = sorted(os.sched_getaffinity(0))[:2]
PINNED = {"preexec_fn": partial(os.sched_setaffinity, 0, {SERVER_CPU}), "cwd": ROOT}


def hands():
    return [{"dice": dice} for dice in THROWS]


def turns(count=100_000):
    rng = random.Random(1)
    return [
        {
            "rolls": [rng.randint(1, 6) for _ in range(15)],
            "rerolls": [rng.sample(range(1, 6), rng.randint(0, 5)) for _ in range(2)],
        }
        for _ in range(count)
    ]


def batches(size):
    throws = cycle(THROWS)
    return [{"hands": list(islice(throws, size))} for _ in range(8)]


def positions_and_moves(count=5000):
    from tests.reference.scorecard import legal_points

    rng = random.Random(2)
    positions = [random_position(rng, rng.choice(RULESET_IDS)) for _ in range(count)]
    moves = []
    for position in positions:
        position["dice"] = throw(rng)  # five alike have few keeps, and would flatter the advice
        legal = legal_points(position["ruleset"], position["card"]["boxes"], position["dice"])
        move = {key: position[key] for key in ("ruleset", "card", "dice")}
        moves.append(move | {"box": rng.choice(list(legal))})
    return positions, moves


def reviews(players):
    rng = random.Random(3)
    logs = cycle([random_turns(rng, "yahtzee", five_alike=0)[0] for _ in range(40)])
    return [game("yahtzee", *islice(logs, players)) for _ in range(40)]


class Bench(ExitStack):
    def __enter__(self):
        super().__enter__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.ours = self.enter_context(serving(**PINNED))
        return self

    def peer(self, *arguments):
        port = free_port()
        command = [BIN / arguments[0], *(part.format(port=port) for part in arguments[1:])]
        return self.enter_context(running(command, port, **PINNED))

    def fastapi(self):
        app = "tests.benchmarks.peers:fastapi_app"
        return self.peer("uvicorn", "--factory", app, "--port", "{port}", "--no-access-log")

    def flask(self):
        app = "tests.benchmarks.peers:flask_app()"
        return self.peer("gunicorn", app, "--bind", "127.0.0.1:{port}", "--no-control-socket")

    def compare(self, connections=32, **work):
        """Rounds of wrk results, for each (server, path, bodies), after a warm-up."""
        measures = {}
        for name, (server, path, bodies) in work.items():
            file = self.folder / name
            file.write_text("".join(json.dumps(b, separators=(",", ":")) + "\n" for b in bodies))
            measures[name] = partial(wrk, server.url + path, file, connections)
            measures[name]()
        return interleaved(**measures)

    def same_job(self, path, bodies, connections=32, **servers):
        """As `compare`, once every server is seen to give the same answer."""
        answers = []
        for server in servers.values():
            with server.client() as client:
                answers.append(client.post(path, json=bodies[-1]).raise_for_status().json())
        assert all(answer == answers[0] for answer in answers)
        return self.compare(connections, **{n: (s, path, bodies) for n, s in servers.items()})


def wrk(url, file, connections):
    script = Path(__file__).with_name("cycle.lua")
    arguments = file, str(next(SERIALS))
    output = subprocess.check_output(
        ["wrk", "-t1", f"-c{connections}", f"-d{SECONDS}s", "-s", script, url, "--", *arguments],
        preexec_fn=partial(os.sched_setaffinity, 0, {WRK_CPU}),
    )
    result = json.loads(output.splitlines()[-1])
    assert not result["failed"], output
    return result


def rates(work, rounds, scale=1):
    for name in rounds[0]:
        row(f"{work}: {name}", [r[name]["rate"] * scale for r in rounds], "/s")


def ratio(work, rounds, name, other, **target):
    row(work, [r[name]["rate"] / r[other]["rate"] for r in rounds], **target)


def single():
    with Bench() as bench:
        peers = {"fivedice": bench.ours, "fastapi": bench.fastapi(), "flask": bench.flask()}
        rounds = bench.same_job("/v1/hands", hands(), **peers)
        rates("single hand", rounds)
        ratio("single hand / plain Flask", rounds, "fivedice", "flask", at_least=1.5)
        ratio("single hand / FastAPI", rounds, "fivedice", "fastapi", at_least=1.5)
        tails = [r["fivedice"]["p99"] / r["fivedice"]["p50"] for r in rounds]
        row("single hand, p99 / p50", tails, at_most=3)

        rounds = bench.same_job("/v1/turns", turns(), **peers)
        rates("turns", rounds)
        ratio("turns / plain Flask", rounds, "fivedice", "flask", at_least=1)
        ratio("turns / FastAPI", rounds, "fivedice", "fastapi", at_least=1.4)


def batch():
    with Bench() as bench:
        path, large = "/v1/hands/batch", batches(10_000)
        rounds = bench.same_job(path, large, 2, fivedice=bench.ours, fastapi=bench.fastapi())
        rates("hands in batches of 10,000", rounds, scale=10_000)
        ratio("batch of 10,000 / FastAPI", rounds, "fivedice", "fastapi", at_least=5)
        ours = bench.ours, path
        rounds = bench.compare(2, large=(*ours, large), small=(*ours, batches(1000)))
        ratio("time for 10,000 hands / 1,000", rounds, "small", "large", at_most=12)


def advice():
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
    def seconds():
        started = time.perf_counter()
        with serving(**PINNED) as server, server.client() as client:
            client.get("/healthz").raise_for_status()
            client.post("/v1/scorecards/advice", json=position).raise_for_status()
            return time.perf_counter() - started

    position = {"ruleset": "yahtzee", "card": {}, "dice": [2, 3, 4, 5, 5], "rerolls_left": 2}
    row("from launch to the first advice", [seconds() for _ in range(ROUNDS)], "s", at_most=3)


def memory():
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
    heavy = [("/v1/hands/batch", batches(10_000)[0]), ("/v1/scorecards/reviews", reviews(16)[0])]
    with (
        Bench() as bench,
        closing(http.client.HTTPConnection("127.0.0.1", bench.ours.port)) as talk,
    ):
        (worker,), sizes = bench.ours.workers(), []
        for thousands in range(120):
            varied = [(path, body()) for path, body in islice(cycle(kinds), 997)]
            for path, body in [*varied, *heavy, (f"/{rng.random()}", {})]:
                talk.request("POST", path, json.dumps(body, indent=rng.choice([None, 0, 1])))
                reply = talk.getresponse()
                assert reply.status < 500, reply.read()
                reply.read()
            if thousands >= 19:  # the first 20,000 are a warm-up
                maps = worker.memory_maps()
                tables = sum(m.rss for m in maps if m.path.endswith(".table"))
                sizes.append(((sum(m.rss for m in maps) - tables) / 1e6, tables / 1e6))
    row("worker's memory, tables aside", [max(own for own, _ in sizes)], "MB", at_most=100)
    row("worker's memory, tables included", [max(map(sum, sizes))], "MB")
    row("its growth over 100,000 varied requests", [sizes[-1][0] / sizes[0][0]], at_most=1.05)
