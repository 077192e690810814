"""Cards with columns: what they cost beside a plain card, and as a game grows long."""

import random
from statistics import median

from tests.actions import seats
from tests.benchmarks.load import Bench, Caller
from tests.benchmarks.report import interleaved, row
from tests.columns import LARGEST, largest_game, random_steps
from tests.reference.columns import box_id

OPTIONS = "/v1/scorecards/options"


def _positions(client, ruleset):
    """The card and the dice at the end of each turn of some random games."""
    rng, rules = random.Random(5), client.get(f"/v1/rulesets/{ruleset}").json()["rules"]
    return [
        {"ruleset": ruleset, "card": {"boxes": _boxes(step.sheet)}, "dice": step.dice}
        for _ in range(10)
        for step in random_steps(rng, rules, five_alike=0)[0]
        if "box" in step.action
    ]


def _boxes(sheet):
    return {
        box_id(column, box): points
        for column, (scores, _) in sheet.items()
        for box, points in scores.items()
    }


def columns():
    with Bench() as bench, bench.ours.client() as client:
        jobs = {id_: (bench.ours, OPTIONS, _positions(client, id_)) for id_ in ("yahtzee", "yamb")}
        rounds = bench.compare(rounds=5, **jobs)
        costs = [r["yahtzee"]["rate"] / r["yamb"]["rate"] for r in rounds]
        row("the cost of options on a Yamb card / Yahtzee's", costs, at_most=3)

        actions, _ = largest_game(client.get("/v1/rulesets/yamb").json()["rules"])
        game = {"ruleset": "yamb", "rules": LARGEST, "players": seats(*[None] * 8)}
        caller = Caller(bench.ours)

        def step_after(count):
            body = game | {"actions": actions[:count]}
            return lambda: median(caller.seconds("/v1/scorecards/play", body) for _ in range(3))

        rounds = interleaved(short=step_after(512), whole=step_after(len(actions)))
        caller.close()
    row(
        "the last step of the largest game, of 4,096 actions",
        [r["whole"] * 1e3 for r in rounds],
        "ms",
    )
    row(
        "  against the step after an eighth of them",
        [r["whole"] / r["short"] for r in rounds],
        at_most=8,
    )
