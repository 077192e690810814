"""Plays a whole game of Yatzy: one throw a turn, written wherever it scores most."""

import json
import random
import sys
from urllib.request import urlopen

url = sys.argv[1]
rng = random.Random(1)
card: object = {}
finished = False
while not finished:
    turn = {"ruleset": "yatzy", "card": card, "dice": [rng.randint(1, 6) for _ in range(5)]}
    legal = json.load(urlopen(f"{url}/v1/scorecards/options", json.dumps(turn).encode()))
    turn["box"] = max(legal["options"], key=lambda option: option["points"])["box"]
    reply = json.load(urlopen(f"{url}/v1/scorecards/moves", json.dumps(turn).encode()))
    card = reply["card"]
    finished = reply["finished"]
print(reply["totals"])
