"""Plays a game of Yahtzee to win, against a bot that plays for the best expected score."""

import json
import random
import sys
from typing import Any
from urllib.request import urlopen

rng = random.Random(1)


def ask(route: str, **fields: Any) -> Any:
    body = json.dumps({"ruleset": "yahtzee", **fields}).encode()
    return json.load(urlopen(f"{sys.argv[1]}/v1/scorecards/{route}", body))


def play_turn(card: Any, **goal: Any) -> Any:
    keep: list[int] = []
    for left in 2, 1, 0:
        dice = keep + [rng.randint(1, 6) for _ in range(5 - len(keep))]
        best = ask("advice", card=card, dice=dice, rerolls_left=left, **goal)["choices"][0]
        if best["action"] == "score":
            break
        keep = best["keep"]
    return ask("moves", card=card, dice=dice, box=best["box"])


ours = theirs = ask("totals", card={})
bar = []
while not ours["finished"]:
    theirs = play_turn(theirs["card"])
    ours = play_turn(ours["card"], opponents=[theirs["card"]])
    bar.append(ask("forecasts", cards=[ours["card"], theirs["card"]])["cards"][0]["win"])
print("Chance to win:", *(f"{chance:.0%}" for chance in bar))
print(f"Final score: {ours['totals']['total']} to {theirs['totals']['total']}")
