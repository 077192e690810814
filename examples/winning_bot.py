"""Has two perfect bots play each other to win, and shows how North's prospects moved."""

import json
import sys
from typing import Any
from urllib.request import urlopen


def ask(route: str, **fields: Any) -> Any:
    body = json.dumps({"ruleset": "yahtzee", "goal": "win", **fields}).encode()
    return json.load(urlopen(f"{sys.argv[1]}/v1/scorecards/{route}", body))


bots = [{"name": name, "bot": "perfect"} for name in ("North", "South")]
players = ask("play", players=bots, seed="lucky")["players"]
review = ask("reviews", players=[{"name": p["name"], "turns": p["turns"]} for p in players])
print("North's win probability:", *(f"{north:.0%}" for north, _ in review["wins"][::2]))
print("Final score:", " to ".join(str(player["totals"]["total"]) for player in players))
