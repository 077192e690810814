"""Test vectors are right, and a scorer that gets any one rule wrong disagrees with some."""

import json
import random

import pytest
from click.testing import CliRunner

from fivedice.app import Settings, create_app
from fivedice.cli import main
from fivedice.dice import HANDS
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from tests.columns import random_rules_with_columns
from tests.house_rules import random_game, save, with_varied_scoring
from tests.reference import columns
from tests.reference import house_rules as naive
from tests.support import asker


def vectors_of(folder, game):
    arguments = ["cases", str(folder), "--ruleset", "ours", "--rulesets", save(folder, ours=game)]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in (folder / "ours.jsonl").read_text().splitlines()]


def options(game, vector):
    """What the naive scorer replies."""
    card = scores, bonuses = vector["card"]["boxes"], vector["card"]["yahtzee_bonus_count"]
    after = naive.cards_after(game, card, vector["dice"], 3 - vector["rerolls_left"])
    before = naive.total(game, scores, 0)
    return [
        {
            "box": box,
            "points": new[box],
            "upper_bonus": naive.total(game, new, 0) - before - new[box],
            "yahtzee_bonus": (count - bonuses) * game["extra_yahtzee"]["bonus"],
        }
        for box, (new, count) in after.items()
    ]


def near_misses(game):
    """The game with one rule changed, by the name of the change."""
    extra, bonus = game["extra_yahtzee"], game["upper_bonus"]
    changes = [("joker", joker) for joker in ("none", "free", "forced", "wild")]
    changes += [("most_bonuses", most) for most in range(5)] + [("bonus", 0)]
    flags = "after_zero", "bonus_after_zero", "bonus_needs_points"
    changes += [(flag, not extra.get(flag)) for flag in flags]
    for key, value in changes:
        if (extra.get(key) or 0) != value:
            yield f"{key} {value}", game | {"extra_yahtzee": extra | {key: value}}
    for step in -1, 1:
        moved = bonus | {"threshold": bonus["threshold"] + step}
        yield f"threshold {step}", game | {"upper_bonus": moved}


@pytest.mark.parametrize(
    "extra",
    [
        {},
        {"joker": "wild", "most_bonuses": 3, "bonus_after_zero": True, "bonus_needs_points": True},
    ],
    ids=["yahtzee", "house rules"],
)
def test_a_scorer_that_gets_one_rule_wrong_is_caught(tmp_path, definitions, extra):
    game = definitions["yahtzee"] | {
        "extra_yahtzee": definitions["yahtzee"]["extra_yahtzee"] | extra
    }
    vectors = vectors_of(tmp_path, game)
    assert all(options(game, vector) == vector["options"] for vector in vectors)
    for name, wrong in near_misses(game):
        assert any(options(wrong, v) != v["options"] for v in reversed(vectors)), name


def test_each_upper_box_reaches_each_step_exactly(tmp_path, definitions):
    steps = {"threshold": 63, "points": 35, "steps": [{"threshold": 71, "points": 55}]}
    game = definitions["yacht"] | {"upper_bonus": steps}
    reached = {
        (option["box"], naive.upper_total(game, vector["card"]["boxes"]) + option["points"])
        for vector in vectors_of(tmp_path, game)
        for option in vector["options"]
        if option["upper_bonus"]
    }
    assert reached >= {(box["id"], total) for box in game["boxes"][:6] for total in (63, 71)}


def test_a_box_that_needs_another_is_tried_with_that_one_open_zero_and_scored(
    tmp_path, definitions
):
    points = {
        (vector["card"]["boxes"].get("generala"), option["points"])
        for vector in vectors_of(tmp_path, definitions["generala"])
        for option in vector["options"]
        if option["box"] == "double_generala" and vector["dice"] == [4] * 5
    }
    assert points == {(None, 0), (0, 0), (60, 100)}


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))]
)
def test_any_rules_get_every_hand_in_every_box_on_cards_that_the_service_accepts(tmp_path, seed):
    rng = random.Random(seed)
    game = with_varied_scoring(rng, random_game(rng, most_boxes=7))
    vectors = vectors_of(tmp_path, game)
    tried = {(tuple(v["dice"]), option["box"]) for v in vectors for option in v["options"]}
    assert len(tried) == len(HANDS) * len(game["boxes"])
    assert all(options(game, vector) == vector["options"] for vector in vectors)
    ask = asker(create_app(Settings(Catalogue(tmp_path))).test_client())
    for vector in {json.dumps(vector["card"]): vector for vector in vectors}.values():
        expected = vector.pop("options")
        reply = ask("scorecards/options", vector | {"ruleset": "ours"})
        assert reply["options"] == expected


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))]
)
def test_rules_with_columns_get_every_hand_in_every_box_of_every_column(tmp_path, seed):
    game = random_rules_with_columns(random.Random(seed), most_boxes=4)
    vectors = vectors_of(tmp_path, game)
    tried = {(tuple(v["dice"]), option["box"]) for v in vectors for option in v["options"]}
    assert len(tried) == len(HANDS) * len(game["boxes"]) * len(columns.columns_of(game))
    for vector in vectors:
        sheet = sheet_of(game, vector["card"])
        before = columns.totals(game, sheet)["total"]
        moves = columns.moves(game, sheet, vector["dice"], 3 - vector["rerolls_left"])
        assert {
            o["box"]: (o["points"], o["yahtzee_bonus"], o["gain"]) for o in vector["options"]
        } == {
            box: (points, bonus, columns.totals(game, after)["total"] - before)
            for box, (points, bonus, after) in moves.items()
        }


def sheet_of(game, card):
    """A card of the API, in the naive referee's form."""
    counts = card.get("column_bonus_counts", {"": card["yahtzee_bonus_count"]})
    sheet = {column: ({}, counts.get(column, 0)) for column in columns.empty_sheet(game)}
    for box_id, score in card["boxes"].items():
        column, _, box = box_id.rpartition(".")
        sheet[column][0][box] = score
    return sheet
