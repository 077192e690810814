import random
from statistics import fmean, stdev

import pytest

from tests.reference import scorecard as naive
from tests.support import RULESET_IDS, game, problem, random_position, random_turns, throw


def test_advice_on_an_open_straight(ask):
    body = {"ruleset": "yahtzee", "card": {}, "dice": [5, 5, 4, 3, 2], "rerolls_left": 2}
    advice = ask("scorecards/advice", body)
    rows = [
        (c.get("keep", c.get("box")), c["expected_total"], c["loss"]) for c in advice["choices"]
    ]
    assert advice["expected_total"] == 254.8754
    assert rows[:2] == [([2, 3, 4, 5], 254.8754, 0.0), ([5, 5], 253.0156, 1.8598)]
    assert ("small_straight", 246.5554, 8.32) in rows
    assert len(rows) == 13 + 23


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_choices_are_best_first_with_ties_in_order(ask, ruleset):
    rng, boxes, ties = random.Random(ruleset), naive.boxes(ruleset), 0

    def order(choice):
        keep = choice.get("keep", [])
        box = boxes.index(choice["box"]) if "box" in choice else len(boxes)
        return -choice["expected_total"], box, -len(keep), [-die for die in keep]

    for number in range(200):
        choices = ask("scorecards/advice", random_position(rng, ruleset, number % 3))["choices"]
        assert choices == sorted(choices, key=order)
        for choice in choices:
            assert choice["loss"] == round(
                choices[0]["expected_total"] - choice["expected_total"], 4
            )
        ties += len(choices) - len({choice["expected_total"] for choice in choices})
    assert ties


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_any_game_adds_up_to_its_score(ask, ruleset):
    rng = random.Random(ruleset)
    logs = [random_turns(rng, ruleset) for _ in range(16)]
    players = ask("scorecards/reviews", game(ruleset, *(turns for turns, _ in logs)))["players"]
    for player, (turns, cards) in zip(players, logs, strict=True):
        score, decisions = naive.total(ruleset, *cards[-1].values()), player["decisions"]
        assert player["expected_total"] == score
        assert player["expected_start"] + player["luck"] - player["loss"] == pytest.approx(score)
        assert sum(d["luck"] for d in decisions) == pytest.approx(player["luck"])
        assert sum(d["played"]["loss"] for d in decisions) == pytest.approx(player["loss"])
        assert min(d["played"]["loss"] for d in decisions) >= 0
        numbers = [
            (t, n + 1) for t, turn in enumerate(turns, 1) for n in range(len(turn["throws"]))
        ]
        assert [(d["turn"], d["throw"]) for d in decisions] == numbers

        final = ask("scorecards/advice", {"ruleset": ruleset, "card": cards[-1]})
        assert final == {"ruleset": ruleset, "dice": None, "expected_total": score, "choices": []}


def test_an_unfinished_game_ends_on_the_advice_for_its_card(ask):
    turns, cards = random_turns(random.Random(2), "yatzy")
    some, none = ask("scorecards/reviews", game("yatzy", turns[:6], []))["players"]
    advice = ask("scorecards/advice", {"ruleset": "yatzy", "card": cards[5]})
    assert some["expected_total"] == advice["expected_total"]
    assert (none["expected_total"], none["luck"], none["decisions"]) == (248.44, 0, [])


def test_keeping_all_five_uses_up_a_reroll(ask):
    dice = [1, 2, 2, 5, 6]
    turn = {"throws": [{"dice": dice, "keep": dice}, {"dice": dice}], "box": "ones"}
    first, second = ask("scorecards/reviews", game("yahtzee", [turn]))["players"][0]["decisions"]
    body = {"ruleset": "yahtzee", "card": {}, "dice": dice, "rerolls_left": 1}
    assert first["played"]["expected_total"] == ask("scorecards/advice", body)["expected_total"]
    assert (first["played"]["keep"], first["played"]["reroll"], second["luck"]) == (dice, [], 0)
    assert first["played"]["loss"] > 0


def follow_the_advice(ask, ruleset, rng):
    card, turns = {}, []
    for _ in naive.boxes(ruleset):
        throws, keep = [], []
        for rerolls_left in 2, 1, 0:
            throws.append({"dice": throw(rng, keep)})
            position = {"ruleset": ruleset, "card": card, "dice": throws[-1]["dice"]}
            best = ask("scorecards/advice", position | {"rerolls_left": rerolls_left})["choices"][0]
            if best["action"] == "score":
                break
            keep = throws[-1]["keep"] = best["keep"]
        card = ask("scorecards/moves", position | {"box": best["box"]})["card"]
        turns.append({"throws": throws, "box": best["box"]})
    return turns, naive.total(ruleset, *card.values())


@pytest.mark.parametrize("games", [20, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_bot_that_follows_the_advice_loses_nothing(ask, ruleset, games):
    rng, scores = random.Random(ruleset), []
    for _ in range(games):
        turns, score = follow_the_advice(ask, ruleset, rng)
        (review,) = ask("scorecards/reviews", game(ruleset, turns))["players"]
        assert review["loss"] == 0
        assert all(decision["played"] == decision["best"] for decision in review["decisions"])
        scores.append(score)
    assert abs(fmean(scores) - review["expected_start"]) < 4 * stdev(scores) / games**0.5


def test_odds_before_the_first_throw(ask):
    odds = ask("scorecards/odds", {"ruleset": "yahtzee"})
    exact = {row["box"]: row["probability"]["exact"] for row in odds["boxes"]}
    assert list(exact) == naive.boxes("yahtzee")
    assert exact["yahtzee"] == "347897/7558272"
    assert exact["large_straight"] == "319695199/1224440064"
    assert exact["full_house"] == "5485535/15116544"
    assert {odds["dice"], odds["boxes"][0]["keep"], odds["boxes"][0]["reroll"]} == {None}


def test_odds_with_no_reroll_left(ask):
    body = {"ruleset": "yacht", "dice": [3, 3, 2, 2, 2], "rerolls_left": 0}
    points = naive.points("yacht", body["dice"])
    for row in ask("scorecards/odds", body)["boxes"]:
        assert row["probability"]["exact"] == ("1/1" if points[row["box"]] else "0/1")
        assert (row["keep"], row["reroll"]) == ([2, 2, 2, 3, 3], [])


@pytest.mark.parametrize(("route", "rest"), [("odds", {}), ("advice", {"card": {}})])
@pytest.mark.parametrize("half", [{"dice": [1] * 5}, {"rerolls_left": 0}])
def test_dice_and_rerolls_left_come_together(client, route, rest, half):
    reply = client.post(f"/v1/scorecards/{route}", json={"ruleset": "yacht"} | rest | half)
    assert "together" in problem(reply, 400, "invalid-request")["detail"]
