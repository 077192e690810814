"""Seeded rules from all over the language, against a naive reading and brute force."""

import random

import pytest

from tests.house_rules import as_json, random_cards, random_game, save
from tests.reference import endgame, scorecard
from tests.reference import house_rules as naive
from tests.solved import solved_client
from tests.support import RULESET_IDS, asker, by_action, throw


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_the_two_naive_readings_agree_on_the_built_in_rules(definitions, ruleset):
    for dice in endgame.HANDS:
        assert naive.moves(definitions[ruleset], {}, dice)[0] == scorecard.points(ruleset, dice)


@pytest.mark.parametrize("seed", range(60))
def test_the_referee_agrees_and_takes_back_every_card(ask, seed):
    rng = random.Random(seed)
    game = random_game(rng)
    body = {"ruleset": "yacht", "rules": game | {"without": scorecard.boxes("yacht")}}
    for _ in range(3):
        cards, turns = random_cards(rng, game)
        for card, turn, after in zip(cards, turns, cards[1:], strict=False):
            position = body | {"card": as_json(card), "dice": turn["dice"]}
            options = {
                o["box"]: o["points"] for o in ask("scorecards/options", position)["options"]
            }
            assert list(options.items()) == list(
                naive.moves(game, card[0], turn["dice"])[0].items()
            )
            moved = ask("scorecards/moves", position | turn)
            assert moved["card"] == as_json(after)
            assert moved["totals"]["total"] == naive.total(game, *after)
        assert ask("scorecards/totals", body | {"card": moved["card"]})["finished"]
        log = ask("scorecards/games", body | {"players": [{"name": "North", "turns": turns}]})
        assert log["players"][0]["totals"] == moved["totals"]


SEEDS = [*range(20), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(20, 150))]


@pytest.mark.parametrize("seed", SEEDS)
def test_endgame_advice_agrees_with_brute_force(tmp_path, seed):
    rng = random.Random(seed)
    game = random_game(rng, most_boxes=8)
    ask, player = asker(solved_client(save(tmp_path, house=game))), endgame.Player(game)
    for open_boxes in [1, 1, 2, 2] + [3] * (seed >= 20):
        card = random_cards(rng, game)[0][-1 - open_boxes :][0]
        for dice in throw(rng), throw(rng, five_alike=1):
            left = rng.randint(0, 2)
            body = {"ruleset": "house", "card": as_json(card), "dice": dice, "rerolls_left": left}
            advice = by_action(ask("scorecards/advice", body))
            assert advice == pytest.approx(player.choices(card, dice, left), abs=6e-5), body
        before = ask("scorecards/advice", {"ruleset": "house", "card": as_json(card)})
        assert before["expected_total"] == pytest.approx(player.value(card), abs=6e-5)


@pytest.mark.parametrize("seed", range(10))
def test_the_odds_of_any_box(ask, seed):
    game = random_game(random.Random(seed), most_boxes=5)
    body = {"ruleset": "yacht", "rules": game | {"without": scorecard.boxes("yacht")}}
    for box, odds in zip(game["boxes"], ask("scorecards/odds", body)["boxes"], strict=True):
        alone = game | {"boxes": [box], "upper_bonus": {"threshold": 1, "points": 0}}
        chance = endgame.Player(alone, lambda total: float(total > 0)).value(({}, 0))
        assert odds["probability"]["value"] == pytest.approx(chance)
