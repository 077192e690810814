"""Records the library's objects as users pickle them: python -m tests.released.record_pickles

Writes pickles/VERSION.jsonl beside this file. A recording is never edited.
"""

import json
import pickle
import random
from base64 import b64encode
from pathlib import Path

import fivedice
from fivedice import Card, Coach, Game, Turn

HOUSE_RULES = {
    "order": "forced",
    "extra_yahtzee": {"joker": "free"},
    "upper_bonus": {"threshold": 40, "points": 20, "steps": [{"threshold": 50, "points": 45}]},
}


def played(game, actions):
    rng = random.Random(actions)
    while len(game.actions) < actions and not game.finished:
        game = game.play(rng.choice(game.turn.actions()))
    return game


def objects():
    for ruleset in fivedice.list_rulesets()["rulesets"]:
        yield played(Game.start(ruleset["id"], players=2, seed="pickled"), 25)
    yield played(Game.start("yacht", seed=7), 100)
    yield played(Game.start("yahtzee", seed="house", rules=HOUSE_RULES), 20)
    real = Game.start("yahtzee").play("yahtzee", dice=[4] * 5)
    real = real.play("fours", points=20, extra_yahtzee=True).play(dice=[2, 3, 4, 5, 5])
    yield from (real, real.turn, real.cards[0])
    yield Turn.at(Card.from_dict("generala", {"boxes": {"sixes": 18}}), [2, 2, 5, 5, 5], 1)
    yield Card.from_dict("yatzy")
    yield Coach("yacht")


def shown(value):
    """What the manual lets a program see of an object, and do with it."""
    match value:
        case Card():
            totals = value.totals()
            parts = [totals.upper, totals.upper_bonus, totals.lower, totals.yahtzee_bonus]
            return [value.to_dict(), parts, value.total, value.finished, str(value)]
        case Turn():
            options = [(move.box.id, move.points) for move in value.options()]
            return [shown(value.card), value.hand, value.rerolls_left, options, value.actions()]
        case Coach():
            return value.expected_total()
    now = [value.actions, value.player, list(map(shown, value.cards)), shown(value.turn)]
    if value.seed is None:
        return [now, shown(value.play("chance").cards[0])]
    return [now, played(value, 1000).actions, list(map(shown, played(value, 1000).cards))]


def main():
    lines = []
    for value in objects():
        seen = shown(value)  # first, so that the pickle holds whatever a used object caches
        data = b64encode(pickle.dumps(value)).decode()
        lines.append({"object": repr(value), "shown": seen, "pickle": data})
    file = Path(__file__).with_name("pickles") / f"{fivedice.__version__}.jsonl"
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


if __name__ == "__main__":
    main()
