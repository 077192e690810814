"""Plays a game of Yahtzee for the best expected score, by following the advice."""

import json
import sys
from typing import Any
from urllib.request import urlopen


def play(actions: list[Any]) -> Any:
    game = {"ruleset": "yahtzee", "players": [{"name": "North"}], "seed": "lucky"}
    body = json.dumps(game | {"actions": actions, "include": ["advice"]}).encode()
    return json.load(urlopen(f"{sys.argv[1]}/v1/scorecards/play", body))


state = play([])
while not state["finished"]:
    best = state["turn"]["advice"][0]
    field = "box" if best["action"] == "score" else "keep"
    state = play([*state["actions"], {field: best[field]}])
print(f"Final score: {state['players'][0]['totals']['total']}")
