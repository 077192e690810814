"""Seeded rulesets and games."""

import json
from copy import deepcopy

import pytest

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
        bonus_keys = {
            "most_bonuses": rng.choice([1, 1, 2, 3]),
            "bonus_after_zero": True,
            "bonus_needs_points": True,
        }
        extra |= {key: value for key, value in bonus_keys.items() if rng.random() < 0.4}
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


def with_varied_scoring(rng, game):
    """The game with some of `times`, `also`, `needs` and bonus steps. It is still a valid one."""
    game = deepcopy(game)
    bonus = game["upper_bonus"]
    if bonus["points"] and bonus["threshold"] < 90:
        rises = sorted(rng.sample(range(1, 16), rng.randint(0, 3)))
        steps = [{"threshold": bonus["threshold"] + n, "points": 35 + 3 * n} for n in rises]
        bonus |= {"steps": steps} if steps else {}
    lower = [box for box in game["boxes"] if "fits" in box]
    for box in lower:
        box |= {"times": rng.choice([2, 3])} if rng.random() < 0.3 else {}
    if not lower or rng.random() < 0.2:  # the rest keep their joker
        return game
    extra = game["extra_yahtzee"]
    extra["joker"] = "none"
    needed = rng.choice(lower)["id"]
    for box in lower:
        if rng.random() < 0.6:
            box["also"] = [_random_alternative(rng) for _ in range(rng.randint(1, 4))]
        if box["id"] != needed and rng.random() < 0.5:
            box["needs"] = needed
    return game


def _random_alternative(rng):
    keys = {
        "throw": rng.randint(1, 2),
        "fits": [random_shape(rng)],
        "points": rng.choice([0, 5, 30, 60]),
        "adds": rng.choice(["nothing", "all", "matched"]),
        "times": rng.randint(1, 3),
    }
    return {key: value for key, value in keys.items() if rng.random() < 0.6}


def cases(plain, varied):
    """Seeds without and with `with_varied_scoring`: how many are quick, and how many in all."""
    return pytest.mark.parametrize(
        ("is_varied", "seed"),
        [
            pytest.param(is_varied, seed, marks=[pytest.mark.slow] * (seed >= quick))
            for is_varied, (quick, total) in [(False, plain), (True, varied)]
            for seed in range(total)
        ],
    )


def drawn_game(rng, is_varied, most_boxes):
    game = random_game(rng, most_boxes)
    return with_varied_scoring(rng, game) if is_varied else game


def random_cards(rng, game, five_alike=0.4, any_throw=False):
    """Each card of one game, from the empty one, as (scores, bonuses); and each turn's move.

    With `any_throw`, a move has a random `rerolls_left`.
    """
    cards, turns = [({}, 0)], []
    for _ in game["boxes"]:
        dice = throw(rng, five_alike=five_alike)
        when = {"rerolls_left": rng.randint(0, 2)} if any_throw else {}
        after = naive.cards_after(game, cards[-1], dice, 3 - when.get("rerolls_left", 0))
        early = game["extra_yahtzee"].get("box")
        is_taken = early in after and after[early][0][early] > 0 and rng.random() < 0.6
        box = early if is_taken else rng.choice(list(after))
        cards.append(after[box])
        turns.append({"dice": dice, "box": box} | when)
    return cards, turns


def as_json(card):
    return {"boxes": card[0], "yahtzee_bonus_count": card[1]}
