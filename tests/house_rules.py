"""Seeded rulesets and games."""

import json

from tests.reference import house_rules as naive
from tests.support import throw


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def save(folder, **rulesets):
    for ruleset_id, rules in rulesets.items():
        text = "".join(f"{key} = {toml(value)}\n" for key, value in rules.items())
        (folder / f"{ruleset_id}.toml").write_text(text, "utf-8")
    return folder


def random_shape(rng):
    if rng.random() < 0.3:
        return rng.choice(["aaaaa", "aaa??", "aaabb", "?????", "aabb-", "1234?"])
    return "".join(rng.choices(rng.choice(["123456???--", "aaabbcde??--", "66??-"]), k=5))


def random_game(rng, most_boxes=16):
    """A whole definition that makes a game."""
    count = rng.randint(1, most_boxes)
    faces = rng.sample(range(1, 7), rng.randint(0, min(count, 6)))
    lower = [
        {
            "fits": [random_shape(rng) for _ in range(rng.randint(1, 3))],
            "points": rng.choice([0, 0, 1, 25, 50]),
            "adds": rng.choice(["nothing", "all", "matched"]),
        }
        for _ in range(count - len(faces))
    ]
    kinds = rng.sample([*({"face": face} for face in faces), *lower], count)
    boxes = [{"id": f"box_{n}", "name": f"Box {n}"} | kind for n, kind in enumerate(kinds)]
    order = rng.choice(["free", "free", "forced"])
    extra = {"bonus": 0, "joker": "none", "after_zero": rng.random() < 0.5}
    if lower:
        jokers = ["none", "free", "wild"] + ["forced"] * 2 * (order == "free")
        box = rng.choice([box["id"] for box in boxes if "fits" in box])
        extra |= {"box": box, "bonus": rng.choice([0, 7, 100]), "joker": rng.choice(jokers)}
    bonus = {
        "threshold": rng.randint(1, min(4 * sum(faces) + 9, 105)),
        "points": rng.choice([0, 35, 35]),
    }
    return {
        "name": "House",
        "boxes": boxes,
        "order": order,
        "upper_bonus": bonus,
        "extra_yahtzee": extra,
    }


def random_cards(rng, game, five_alike=0.4):
    """Each card of one game, from the empty one, as (scores, bonuses); and each turn's move."""
    cards, turns = [({}, 0)], []
    for _ in game["boxes"]:
        (scores, bonuses), dice = cards[-1], throw(rng, five_alike=five_alike)
        legal, earns = naive.moves(game, scores, dice)
        early = game["extra_yahtzee"].get("box")
        box = early if legal.get(early) and rng.random() < 0.6 else rng.choice(list(legal))
        cards.append((scores | {box: legal[box]}, bonuses + earns))
        turns.append({"dice": dice, "box": box})
    return cards, turns


def as_json(card):
    return {"boxes": card[0], "yahtzee_bonus_count": card[1]}
