"""Plays a game of Yahtzee for the best expected score."""

import json
import random
import sys
from typing import Any
from urllib.request import urlopen


def ask(route: str, **fields: Any) -> Any:
    body = json.dumps({"ruleset": "yahtzee", **fields}).encode()
    return json.load(urlopen(f"{sys.argv[1]}/v1/scorecards/{route}", body))


rng, game = random.Random(1), ask("totals", card={})
while not game["finished"]:
    keep: list[int] = []
    for left in 2, 1, 0:
        dice = keep + [rng.randint(1, 6) for _ in range(5 - len(keep))]
        best = ask("advice", card=game["card"], dice=dice, rerolls_left=left)["choices"][0]
        if best["action"] == "score":
            break
        keep = best["keep"]
    game = ask("moves", card=game["card"], dice=dice, box=best["box"])
print(f"Final score: {game['totals']['total']}")
