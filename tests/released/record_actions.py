"""Records seeds and lists of actions, which users store: python -m tests.released.record_actions V

Writes actions/V.jsonl beside this file, for the version V. A recording is never edited.
"""

import json
import random
import sys
from pathlib import Path

from fivedice.app import create_app
from tests.actions import random_actions, random_rules, seats, under
from tests.columns import random_steps
from tests.support import asker, solvable


def requests(client):
    for ruleset in solvable(client.get("/v1/rulesets").json):
        rng = random.Random(ruleset["id"])
        body = {"ruleset": ruleset["id"], "players": seats(None, None)}
        seed = f"W\xfcrfel \U0001f3b2/{ruleset['id']}"
        yield body | {"seed": seed, "actions": random_actions(rng, ruleset["rules"], 2, seed)[0]}
        yield body | {"actions": random_actions(rng, ruleset["rules"], 2)[0][:-9]}
    for name in "triple_yahtzee", "yamb":
        steps, _ = random_steps(
            random.Random(name), client.get(f"/v1/rulesets/{name}").json["rules"]
        )
        yield {"ruleset": name, "players": seats(None), "actions": [step.action for step in steps]}
    for case in range(3):
        rng = random.Random(case)
        rules = random_rules(rng, most_boxes=8)
        actions = random_actions(rng, rules, 3, "house")[0][:-1]
        yield under(rules) | {"players": seats(*[None] * 3), "seed": "house", "actions": actions}
    # With only bots, the seed alone stands for the game.
    for ruleset in "yahtzee", "generala":
        yield {"ruleset": ruleset, "players": seats("easy", "medium", "perfect"), "seed": "lucky"}
    duel = {
        "ruleset": "yatzy",
        "players": seats("perfect", "easy"),
        "seed": "0" * 32,
        "goal": "win",
    }
    yield duel | {"actions": asker(client)("scorecards/play", duel)["actions"]}


def main(version):
    client = create_app().test_client()
    ask = asker(client)
    lines = [{"json": body, "reply": ask("scorecards/play", body)} for body in requests(client)]
    file = Path(__file__).with_name("actions") / f"{version}.jsonl"
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


if __name__ == "__main__":
    main(sys.argv[1])
