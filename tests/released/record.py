"""Records a release: python -m tests.released.record PATH/TO/ITS/bin/fivedice

Writes VERSION.jsonl beside this file. A recording is never edited.
"""

import base64
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from tests.released.calls import ask, run, serving_house_rules
from tests.support import (
    LUCKY,
    ROLL_FILES,
    ROOT,
    RULESET_IDS,
    game,
    random_position,
    random_turns,
    throw,
)


def post(path, body):
    return {"request": f"POST /v1/{path}", "json": body}


def contract_examples(contract):
    for path, item in contract["paths"].items():
        content = item.get("post", {}).get("requestBody", {}).get("content", {})
        for example in content.get("application/json", {}).get("examples", {}).values():
            yield {"request": f"POST {path}", "json": example["value"]}


def stored_files(rulesets):
    """Roll files, seeds, cards and game logs: what callers keep."""
    for file in ROLL_FILES:
        data = base64.b64encode(file.read_bytes()).decode()
        yield {"request": "POST /v1/verdict?reroll1=1,2,3&reroll2=3", "base64": data}
    for seed, scoring in ("W\xfcrfel \U0001f3b2", "sum"), ("a:1", "count"):
        yield post("bunko/games", {"seed": seed, "scoring": scoring})
    for ruleset in rulesets:
        rng = random.Random(ruleset)
        turns, cards = random_turns(rng, ruleset)
        short = [{"dice": turn["throws"][-1]["dice"], "box": turn["box"]} for turn in turns]
        yield post("scorecards/games", game(ruleset, turns, short[:7]))
        yield post("scorecards/reviews", game(ruleset, turns[:3]))
        yield post("scorecards/totals", {"ruleset": ruleset, "card": cards[-1]})
        yield post("scorecards/advice", {"ruleset": ruleset, "card": cards[5]})
        yield post("scorecards/odds", {"ruleset": ruleset, "dice": throw(rng), "rerolls_left": 1})
        for _ in range(3):
            position = random_position(rng, ruleset)
            yield post("scorecards/advice", position)
            yield post("scorecards/options", {k: position[k] for k in ("ruleset", "card", "dice")})


def files_of_turns():
    """One of each layout that the manual describes, as text and its encoding."""
    rolls, names = [*map(str, LUCKY)], [f"d{number}" for number in range(1, 16)]
    spaced, commas, semicolons, tabs = (separator.join(rolls) for separator in " ,;\t")
    yield (ROOT / "examples/night.csv").read_text(), "utf-8"
    yield f"33355\n\n# a comment\n{spaced}\n[1, 2, 3, 4, 6]\n1 2 3 4 7\n", "utf-8"
    yield f'Friday night\n{commas},5\n{commas},"1,2,3",3\n{commas}\n', "utf-8"
    yield f"id,{','.join(names)},reroll1,reroll2\r\n7,{commas},5.0,\r\n", "utf-8-sig"
    yield (
        f"W\xfcrfel\r\nSpieler;{';'.join(names)};Reroll 1\r\nJ\xf6rg;{semicolons};1 2\r\n",
        "cp1252",
    )
    yield "\t".join([*names, f"reroll_1\r\n{tabs}", "[4, 5]\r\n"]), "utf-16"
    yield 'Die 5,Die 4,Die 3,Die 2,Die 1,note\n1,2,3,4,5,\n6,6,6,6,2,"a\nb"\n,,,,,\n', "utf-8"
    yield "hand\n1,2,3,4,5\n44111\n", "utf-8"
    yield "# id,d1,d2,d3,d4,d5\n1,3,3,3,5,5\n2,1,2,3,4,6\n", "utf-8"
    yield ",0,1,2,3,4\n0,3,3,3,5,5\n1,1,2,3,4,6\n", "utf-8"
    yield '"","V1","V2","V3","V4","V5"\n"1",3,3,3,5,5\n', "utf-8"
    yield f"rolls,First reroll,2nd re-roll\n{spaced},5,NA\n{spaced},pass,1 2\n", "utf-8"
    yield "id,dice\n1,33355\nid,dice\n2,12345\n", "utf-8"


def stored_files_of_turns():
    for text, encoding in files_of_turns():
        data = base64.b64encode(text.encode(encoding)).decode()
        yield {"request": "POST /v1/verdicts", "base64": data}


def house_rules():
    """The ruleset file beside this one, and rules in a request."""
    card = {"boxes": {"yahtzee": 50, "sixes": 18}}
    for ruleset in ({"ruleset": "short_game"}, {"ruleset": "yahtzee", "rules": {"name": "Ours"}}):
        position = ruleset | {"card": card, "dice": [5] * 5}
        yield post("scorecards/options", position)
        yield post("scorecards/advice", position | {"rerolls_left": 1})
        yield post("scorecards/advice", position | {"rerolls_left": 0, "target": 250})
        yield post("scorecards/advice", ruleset | {"card": card, "opponents": [{}, card]})
        yield post("scorecards/forecasts", ruleset | {"cards": [card, {}]})
    changed = {"ruleset": "yahtzee", "rules": {"upper_bonus": {"points": 50}}}
    yield post("scorecards/odds", changed)
    yield post("scorecards/advice", changed | {"card": {}})
    yield post("scorecards/totals", changed | {"rules": {"without": ["yahtzee"]}, "card": {}})


def refusals():
    hand = {"dice": [5, 3, 5, 3, 3]}
    move = {"ruleset": "yahtzee", "card": {}, "dice": [4] * 5, "box": "ones"}
    yield post("hands", hand) | {"headers": {"X-Request-Id": "mine-1"}}
    yield post("hands", {"dice": [1, 2, 3.0, 4, 5]})
    yield post("hands", {"dice": [1, True, "3", 4, 7]})
    yield post("hands", {"die": [1]})
    yield post("hands?x=1", hand)
    yield post("hand", hand)
    for name, value in ("Content-Type", "text/xml"), ("Content-Encoding", "gzip"), ("Host", "a..b"):
        yield post("turns", {"rolls": LUCKY}) | {"headers": {name: value}}
    yield post("hands/batch", {"hands": [[1] * 5, [1, 1, 7, 1, 1], [9] * 5]})
    yield post("turns", {"rolls": LUCKY, "rerolls": [[2, 2]]})
    yield post("turns", {"rolls": LUCKY, "rerolls": None})
    yield post("bunko/games", {"seed": "a", "throws": []})
    yield post("scorecards/odds", {"ruleset": "yacht", "dice": [1] * 5})
    for change in (
        {"ruleset": "poker"},
        {"box": "choice"},
        {"card": {"boxes": {"ones": 0}}},
        {"card": {"boxes": {"chance": 0}}},
        {"card": {"yahtzee_bonus_count": 1}},
        {"card": random_turns(random.Random(1), "yahtzee")[1][-1]},
    ):
        yield post("scorecards/moves", move | change)
    for text in "", '{"dice": [1', '{"dice": [1,1,1,1,1], "dice": []}':
        yield {"request": "POST /v1/hands", "text": text}
    for query, text in ("", "3 3 3 5 5"), ("", "3 3 3 5 S"), ("?reroll1=6", "12345"):
        yield {"request": f"POST /v1/verdict{query}", "text": text}
    for request in "GET /v1/hands", "OPTIONS /v1/hands", "PUT /docs", "GET /problems/none":
        yield {"request": request}
    yield {"request": "GET /healthz", "headers": {"X-Long": "x" * 8200}}


def pages(client):
    yield {"request": "GET /v1/rulesets"}
    yield {"request": "GET /problems/joker-rule"}
    yield {"request": "GET /healthz", "holds": ['{"status":"ok","version":"']}
    yield {"request": "GET /", "holds": []}
    for path in "/docs", "/docs/", "/docs/index.html":
        yield {"request": f"GET {path}", "holds": ["swagger-ui-bundle.js"]}
    yield {"request": "GET /docs/swagger-ui.css", "holds": []}
    yield {"request": "GET /openapi.yaml", "holds": ["openapi: 3.1.0"]}
    yield {
        "request": "GET /metrics",
        "holds": [
            'fivedice_requests_total{method="POST",route="/v1/hands",status="200"} ',
            'fivedice_request_duration_seconds_bucket{le="0.0001",route="/v1/hands"} ',
            'fivedice_request_duration_seconds_sum{route="/v1/hands"} ',
        ],
    }
    types = client.get("/problems/none").json()["detail"].partition("The types are ")[2]
    for name in re.split(", | and ", types.removesuffix(".")):
        title = client.get(f"/problems/{name}").text.partition(" (")[0]
        yield {"request": f"GET /problems/{name}", "holds": [f"{title} ("]}


def commands(program):
    yield {"command": "bunko --seed lucky"}
    yield {"command": "bunko --seed 7 --scoring count"}
    yield {"command": "bunko --scoring most"}
    yield {"command": "play", "typed": "examples/lucky.txt\n1 2 3\n3\n"}
    yield {"command": "play"}
    yield {"command": "solve yacht"}
    yield {"command": "solve poker"}
    yield {"command": "openapi", "holds": ["openapi: 3.1.0"]}
    yield {"command": "--version", "holds": ["fivedice "]}
    yield {"command": "score examples/night.csv"}
    yield {"command": "score -", "typed": "33355\n1 2 3 4 7\n"}
    yield {"command": "rate 231"}
    yield {"command": "coach", "typed": "23455\n", "holds": ["keep 2 3 4 5", "expect 254.9"]}
    for name in "serve", "solve", "bunko", "coach", "rate", "score", "contract":
        usage = run(program, {"command": f"{name} --help"})["output"]
        options = sorted(set(re.findall(r"--[a-z-]+|FIVEDICE_\w+", usage)))
        yield {"command": f"{name} --help", "holds": options}


def names(contract):
    """What generated clients are built from."""
    return {
        "operations": {
            operation["operationId"]: [method, path, *operation["tags"]]
            for path, item in contract["paths"].items()
            for method, operation in item.items()
        },
        "schemas": {
            name: list(schema["properties"])
            for name, schema in contract["components"]["schemas"].items()
        },
    }


def main(program):
    with serving_house_rules(program) as server, server.client() as client:
        contract = client.get("/openapi.json").json()
        calls = [
            *contract_examples(contract),
            *stored_files(RULESET_IDS),
            *stored_files_of_turns(),
            *house_rules(),
            *refusals(),
            *pages(client),
        ]
        lines = [names(contract), *(call | {"reply": ask(client, call)} for call in calls)]
    lines += [call | {"reply": run(program, call)} for call in commands(program)]
    version = subprocess.check_output([program, "--version"], text=True).split()[1]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    Path(__file__).with_name(f"{version}.jsonl").write_text(text)


if __name__ == "__main__":
    main(sys.argv[1])
