"""Seeded rules with columns or a difference, and games under them by the naive referee."""

import random
from typing import NamedTuple

from tests.actions import random_rules
from tests.reference import columns as naive
from tests.support import throw

# The most boxes and columns that a card can have, with the longest turns that they allow.
LARGEST = {
    "boxes": [{"id": f"extra_{n}", "fits": ["aa???"], "adds": "matched"} for n in range(3)],
    "columns": [{"id": f"c{n}", "times": n + 1, "announced": n == 7} for n in range(8)],
}


class Step(NamedTuple):
    """An action, and how the turn stood before it. `legal` is as from `naive.moves`."""

    action: dict
    sheet: dict
    dice: list
    throws: int
    legal: dict
    announced: str | None = None


def random_rules_with_columns(rng, most_boxes=6):
    game = random_rules(rng, most_boxes)
    lower = [box["id"] for box in game["boxes"] if "fits" in box]
    if len(lower) > 1 and rng.random() < 0.7:
        high, low = rng.sample(lower, 2)
        others = [box["id"] for box in game["boxes"] if box["id"] not in (high, low)]
        times = {"times": rng.choice(others)} if others and rng.random() < 0.6 else {}
        game["difference"] = {"high": high, "low": low} | times
    if "difference" not in game or rng.random() < 0.8:
        keys = {"times": rng.randint(1, 10), "first_throw": True}
        if game["extra_yahtzee"]["joker"] != "forced":
            keys |= {"announced": True, "order": None}
        game["columns"] = [
            {"id": f"c{n}"}
            | {
                key: value or rng.choice(["free", "forced", "upward", "upward"])
                for key, value in keys.items()
                if rng.random() < 0.4
            }
            for n in range(rng.randint(1, 4))
        ]
    return game


def random_steps(rng, game, five_alike=0.4, rerolls=(0, 0, 1, 2)):
    """The steps of one player's whole game with real dice, and the full sheet."""
    steps, sheet = [], naive.empty_sheet(game)
    for _ in range(len(game["boxes"]) * len(sheet)):
        dice, announced = sorted(throw(rng, five_alike=five_alike)), None
        steps.append(Step({"dice": dice}, sheet, [], 0, {}))
        legal = naive.moves(game, sheet, dice, 1)
        last = 1 + rng.choice(rerolls)
        for throws in range(1, last):
            keep = sorted(rng.sample(dice, rng.randint(0, 5)))
            action = {"keep": keep, "dice": sorted(throw(rng, keep, five_alike))}
            steps.append(Step(action, sheet, dice, throws, legal, announced))
            if throws == 1 and naive.needs_announcing(game, aim := rng.choice(list(legal))):
                action["announce"] = announced = aim
            dice = action["dice"]
            legal = {
                box: move
                for box, move in naive.moves(game, sheet, dice, throws + 1).items()
                if (box == announced if announced else not naive.needs_announcing(game, box))
            }
        early = [box for box in legal if box.endswith(game["extra_yahtzee"].get("box", "?"))]
        box = rng.choice(early if early and len(set(dice)) == 1 else list(legal))
        steps.append(Step({"box": box}, sheet, dice, last, legal, announced))
        sheet = legal[box][2]
    return steps, sheet


def largest_game(yamb):
    """The actions of eight players who play alike under LARGEST, and the totals of each."""
    rules = yamb | LARGEST
    rules["boxes"] = yamb["boxes"] + [box | {"points": 0} for box in LARGEST["boxes"]]
    steps, sheet = random_steps(random.Random(1), rules, rerolls=[2])
    turns = [[step.action for step in steps[n : n + 4]] for n in range(0, len(steps), 4)]
    actions = [action for turn in turns for _ in range(8) for action in turn]
    return actions, naive.totals(rules, sheet)
