"""Reviews for the goal "win", and of turns given by their final dice or their points."""

import random

import pytest

from tests.actions import log_of, random_actions, random_rules, seats
from tests.house_rules import save
from tests.solved import solved_client
from tests.support import asker, by_action, game, problem, random_turns

REVIEWS = "/v1/scorecards/reviews"
WIN = {"goal": "win"}
TURNS = [{"dice": [1, 2, 3, 4, 6], "box": box} for box in ("ones", "twos", "threes")]
slow = pytest.mark.slow


def sum_of_parts(player):
    return player["expected_start"] + player["luck"] + player["unknown"] - player["loss"]


@pytest.mark.parametrize(
    ("ruleset", "levels"),
    [
        ("generala", ["perfect", "easy"]),
        pytest.param("yahtzee", ["perfect", "perfect", "easy"], marks=slow),
        pytest.param("yatzy", ["easy", *["perfect"] * 7], marks=slow),
    ],
)
def test_a_bot_that_plays_to_win_has_no_win_loss(ask, ruleset, levels):
    body = {"ruleset": ruleset, "players": seats(*levels), "seed": "lucky"} | WIN
    state = ask("scorecards/play", body)
    reviews = ask("scorecards/reviews", log_of(state, body) | WIN)["players"]
    assert [review["win_loss"] == 0 for review in reviews] == [bot == "perfect" for bot in levels]
    # Playing to win did cost points, or a review by points would have done as well.
    assert any(review["loss"] for review in reviews if review["win_loss"] == 0)
    for review, player in zip(reviews, state["players"], strict=True):
        assert review["expected_total"] == player["totals"]["total"]


@pytest.mark.parametrize("case", [0, *(pytest.param(case, marks=slow) for case in range(1, 20))])
def test_each_decision_is_judged_by_advice_against_the_cards_as_they_stood(tmp_path, case):
    rng = random.Random(case)
    rules = random_rules(rng, most_boxes=7 if case else 3)
    ask = asker(solved_client(save(tmp_path, house=rules), forecasts=True))
    count = rng.randint(2, 3)
    actions, positions = random_actions(rng, rules, count)
    body = {"ruleset": "house", "players": seats(*[None] * count)}
    starts = [index for index, position in enumerate(positions) if not position.dice]
    starts = [*starts, len(actions)][: len(starts) + 1 - case % 3]  # some games stop mid-round
    states = [ask("scorecards/play", body | {"actions": actions[:start]}) for start in starts]
    stood = [[player["card"] for player in state["players"]] for state in states]
    review = ask("scorecards/reviews", log_of(states[-1], body) | WIN)
    by_points = ask("scorecards/reviews", log_of(states[-1], body))

    forecasts = [ask("scorecards/forecasts", {"ruleset": "house", "cards": c}) for c in stood]
    assert review["wins"] == [[card["win"] for card in each["cards"]] for each in forecasts]
    for index, (player, plain) in enumerate(
        zip(review["players"], by_points["players"], strict=True)
    ):
        for decision in player["decisions"]:
            cards = list(stood[(decision["turn"] - 1) * count + index])
            position = {"dice": decision["dice"], "rerolls_left": 3 - decision["throw"]}
            request = {"ruleset": "house", "card": cards.pop(index), "opponents": cards} | position
            advice = ask("scorecards/advice", request)
            played = decision["played"]
            assert decision["best"] == advice["choices"][0]
            assert played in advice["choices"] or played["keep"] == decision["dice"]
            given_up = decision["best"]["probability"] - played["probability"]
            assert decision["win_loss"] == pytest.approx(given_up)
            assert decision["win_loss"] >= 0
        assert player["win_loss"] == pytest.approx(sum(d["win_loss"] for d in player["decisions"]))
        assert sum_of_parts(player) == pytest.approx(player["expected_total"])
        assert (player["luck"], player["loss"]) == (plain["luck"], plain["loss"])
        assert "win_loss" not in plain
    assert "wins" not in by_points


def test_a_turn_given_by_its_final_dice_is_one_decision_on_the_third_throw(ask):
    (player,) = ask("scorecards/reviews", game("yahtzee", TURNS[:1]))["players"]
    position = {"ruleset": "yahtzee", "card": {}, "dice": TURNS[0]["dice"], "rerolls_left": 0}
    advice = ask("scorecards/advice", position)
    (decision,) = player["decisions"]
    assert (decision["turn"], decision["throw"]) == (1, 3)
    assert decision["best"] == advice["choices"][0]
    assert player["loss"] == by_action(advice, "loss")["ones"]
    assert player["luck"] == decision["luck"] == 0
    change = advice["expected_total"] - player["expected_start"]
    assert player["unknown"] == decision["unknown"] == pytest.approx(change)


def test_a_turn_given_by_its_points_is_all_unknown(ask):
    log = game("yahtzee", [{"box": "fives", "points": 15}])
    (player,) = ask("scorecards/reviews", log)["players"]
    advice = ask("scorecards/advice", {"ruleset": "yahtzee", "card": {"boxes": {"fives": 15}}})
    assert (player["decisions"], player["luck"], player["loss"]) == ([], 0, 0)
    assert player["expected_total"] == advice["expected_total"]
    assert player["unknown"] == pytest.approx(advice["expected_total"] - player["expected_start"])


@pytest.mark.parametrize("case", range(8))
def test_the_parts_add_up_for_any_mix_of_turns(ask, case):
    rng = random.Random(case)
    logs, totals = [], []
    for _ in range(2):
        turns, cards = random_turns(rng, "yahtzee")
        logs.append([in_any_form(rng, turn, card) for turn, card in zip(turns, cards, strict=True)])
        totals.append(ask("scorecards/totals", {"ruleset": "yahtzee", "card": cards[-1]})["totals"])
    goal = WIN if case == 0 else {}
    reviews = ask("scorecards/reviews", game("yahtzee", *logs) | goal)["players"]
    for player, log, sums in zip(reviews, logs, totals, strict=True):
        assert sum_of_parts(player) == pytest.approx(sums["total"])
        assert player["expected_total"] == sums["total"]
        for number, turn in enumerate(log, 1):
            decisions = [each for each in player["decisions"] if each["turn"] == number]
            assert len(decisions) == len(turn.get("throws", [])) + ("dice" in turn)
            assert all(("unknown" in each) == ("dice" in turn) for each in decisions)


def in_any_form(rng, turn, card_after):
    dice, box = turn["throws"][-1]["dice"], turn["box"]
    is_extra = len(set(dice)) == 1 and "yahtzee" in card_after["boxes"] and box != "yahtzee"
    by_points = {"box": box, "points": card_after["boxes"][box], "extra_yahtzee": is_extra}
    return rng.choice([turn, {"dice": dice, "box": box}, by_points])


@pytest.mark.parametrize("players", [1, 9])
def test_the_goal_win_needs_two_to_eight_players(client, players):
    body = game("yacht", *[[]] * players)
    refusal = problem(client.post(REVIEWS, json=body | WIN), 400, "invalid-request", "#/players")
    assert f"2 to 8 players, not {players}" in refusal["detail"]
    assert client.post(REVIEWS, json=body | {"goal": "points"}).status_code == 200


@pytest.mark.parametrize(
    ("counts", "player", "words"),
    [
        ([0, 1], 1, "0, not 1"),
        ([3, 1], 1, "2 or 3, not 1"),
        ([2, 1, 2], 2, "1, not 2"),
        ([2, 1, 0], 2, "1, not 0"),
    ],
)
def test_numbers_of_turns_that_do_not_fit_the_order(client, counts, player, words):
    body = game("yacht", *(TURNS[:count] for count in counts))
    reply = client.post(REVIEWS, json=body | WIN)
    assert words in problem(reply, 422, "illegal-action", f"#/players/{player}/turns")["detail"]
    assert client.post(REVIEWS, json=body).status_code == 200


@pytest.mark.parametrize(
    "turn",
    [
        7,
        {},
        {"box": "ones"},
        {"dice": [1] * 5},
        {"dice": [1, 2, 3, 4, 7], "box": "ones"},
        {"dice": None, "box": "ones"},
        {"dice": [1] * 5, "throws": [{"dice": [1] * 5}], "box": "ones"},
        {"throws": [{"dice": [1] * 5, "kept": []}], "box": "ones"},
        {"die": [1] * 5, "box": "ones"},
        {"dice": [1] * 5, "box": None},
    ],
)
def test_a_malformed_turn_is_refused(client, turn):
    body = game("yacht", [TURNS[1], turn])
    refusal = problem(client.post(REVIEWS, json=body), 400, "invalid-request")
    assert refusal["errors"][0]["pointer"].startswith("#/players/0/turns/1")
