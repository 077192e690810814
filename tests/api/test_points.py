"""Turns given by their points, the scores that a box can hold, and boxes that hold null."""

import random
from itertools import combinations_with_replacement

import pytest

from tests.actions import log_of, random_rules, seats, under
from tests.house_rules import random_game
from tests.support import game, problem, throw

GAMES = "/v1/scorecards/games"
PLAY = "/v1/scorecards/play"
HANDS = [list(hand) for hand in combinations_with_replacement(range(1, 7), 5)]
YAHTZEE = {"box": "yahtzee", "points": 50}
EXTRA = {"extra_yahtzee": True}


def turn(box, points, **flag):
    return {"box": box, "points": points} | flag


def some_rules(rng, most_boxes):
    """Half of these keep their joker, which most rules with varied scoring lose."""
    return rng.choice([random_game, random_rules])(rng, most_boxes)


def random_game_both_ways(ask, rng, rules):
    """The actions of a game with dice, and its turns by their points."""
    body = under(rules) | {"players": seats(None)}
    actions, turns = [], []
    first = rules["extra_yahtzee"].get("box")
    for _ in rules["boxes"]:
        dice = throw(rng, five_alike=0.5)
        actions += [{"dice": dice}, *[{"keep": dice, "dice": dice}] * rng.randint(0, 2)]
        options = ask("scorecards/play", body | {"actions": actions})["turn"]["options"]
        eager = [option for option in options if option["box"] == first and rng.random() < 0.7]
        move = rng.choice(eager or options)
        is_extra = len(set(dice)) == 1 and any(played["box"] == first for played in turns)
        actions.append({"box": move["box"]})
        turns.append(turn(move["box"], move["points"], **(EXTRA if is_extra else {})))
    return actions, turns


@pytest.mark.parametrize("case", range(40))
def test_a_game_played_with_dice_is_accepted_by_its_points_with_the_same_card(ask, case):
    rng = random.Random(case)
    rules = some_rules(rng, most_boxes=9)
    actions, turns = random_game_both_ways(ask, rng, rules)
    body = under(rules) | {"players": seats(None)}
    with_dice = ask("scorecards/play", body | {"actions": actions})
    by_points = ask("scorecards/play", body | {"actions": turns})
    (logged,) = ask("scorecards/games", log_of(by_points, body))["players"]
    for key in "card", "totals":
        assert with_dice["players"][0][key] == by_points["players"][0][key] == logged[key]
    assert by_points["actions"] == by_points["players"][0]["turns"] == turns
    for box in by_points["boxes"]:
        assert logged["card"]["boxes"][box["id"]] in box["scores"]
    assert ask("scorecards/totals", under(rules) | {"card": logged["card"]})["finished"]


@pytest.mark.parametrize(
    "case", [*range(3), *(pytest.param(case, marks=pytest.mark.slow) for case in range(3, 25))]
)
def test_points_are_accepted_just_if_some_dice_give_them(client, ask, case):
    """What the dice give is taken from /options, for every hand after every throw."""
    rng = random.Random(case)
    rules = some_rules(rng, most_boxes=5)
    turns = random_game_both_ways(ask, rng, rules)[1][:-1]
    turns = turns[: rng.randint(len(turns) // 2, len(turns))]
    card = ask("scorecards/games", game("", turns) | under(rules))["players"][0]["card"]
    mixed, alike, bonus_is_due = set(), set(), False
    for dice in HANDS:
        for left in range(3 if any("also" in box for box in rules["boxes"]) else 1):
            position = under(rules) | {"card": card, "dice": dice, "rerolls_left": left}
            for option in ask("scorecards/options", position)["options"]:
                (alike if len(set(dice)) == 1 else mixed).add((option["box"], option["points"]))
    extra = rules["extra_yahtzee"]
    held = card["boxes"].get(extra.get("box"))
    if held is not None:
        under_limit = card["yahtzee_bonus_count"] < (extra.get("most_bonuses") or 99)
        bonus_is_due = extra["bonus"] and under_limit and (held or extra.get("bonus_after_zero"))
    has_joker = held is not None and extra["joker"] != "none" and (held or extra["after_zero"])
    without_flag = mixed if bonus_is_due or has_joker else mixed | alike
    with_flag = set() if held is None else alike

    for box, points in {(box, points + n) for box, points in mixed | alike for n in (0, 1)}:
        for flag, legal in ({}, without_flag), (EXTRA, with_flag):
            log = [*turns, turn(box, points, **flag)]
            reply = client.post(GAMES, json=game("", log) | under(rules))
            if (box, points) in legal:
                assert reply.status_code == 200, reply.text
            else:
                problem(reply, 422, "impossible-card", f"#/players/0/turns/{len(turns)}")


@pytest.mark.parametrize(
    ("ruleset", "turns", "says"),
    [
        ("yahtzee", [turn("fives", 14)], "It can take 0, 5, 10, 15, 20 or 25."),
        ("yahtzee", [turn("chance", 0)], "5 to 30"),
        ("yahtzee", [turn("ones", 10**30)], "0 to 5"),
        ("yahtzee", [YAHTZEE, turn("fives", 25)], 'add "extra_yahtzee": true'),
        ("yahtzee", [turn("fives", 25, **EXTRA)], "only once yahtzee is filled"),
        ("yahtzee", [YAHTZEE, turn("fives", 125, **EXTRA)], "scores 25 in fives, not 125"),
        ("yahtzee", [YAHTZEE, turn("full_house", 25, **EXTRA)], "forced joker"),
        ("yatzy", [turn("yatzy", 50), turn("ones", 5, **EXTRA)], "no extra Yahtzees"),
        ("generala", [turn("double_generala", 100)], "It can take 0."),
    ],
)
def test_impossible_points_are_refused_at_their_own_turn(client, ruleset, turns, says):
    last = len(turns) - 1
    for route in GAMES, "/v1/scorecards/reviews":
        reply = client.post(route, json=game(ruleset, [*turns, turn("twos", 4)]))
        assert says in problem(reply, 422, "impossible-card", f"#/players/0/turns/{last}")["detail"]
    reply = client.post(PLAY, json={"ruleset": ruleset, "players": seats(None), "actions": turns})
    assert says in problem(reply, 422, "impossible-card", f"#/actions/{last}")["detail"]


@pytest.mark.parametrize(
    ("rules", "turns", "name", "pointer"),
    [
        ({}, [turn("ones", 1), turn("ones", 99)], "box-filled", "1/box"),
        ({"order": "forced"}, [turn("twos", 2)], "box-order", "0/box"),
        ({}, [turn("one", 1)], "unknown-box", "0/box"),
    ],
)
def test_a_wrong_box_keeps_its_type(client, rules, turns, name, pointer):
    reply = client.post(GAMES, json=game("yacht", turns) | {"rules": rules})
    problem(reply, 422, name, f"#/players/0/turns/{pointer}")


def test_points_after_the_last_turn_are_game_over(client, definitions):
    others = [box["id"] for box in definitions["yacht"]["boxes"][1:]]
    body = game("yacht", [turn("ones", 1)] * 2) | {"rules": {"without": others}}
    problem(client.post(GAMES, json=body), 422, "game-over", "#/players/0/turns/1")


@pytest.mark.parametrize(
    "wrong",
    [
        turn("ones", 1) | {"dice": [1, 2, 3, 4, 5]},
        {"box": "ones", "dice": [1] * 5} | EXTRA,
        {"box": "ones"} | EXTRA,
        {"points": 1},
    ],
)
def test_a_turn_has_one_form(client, wrong):
    problem(client.post(GAMES, json=game("yahtzee", [wrong])), 400, "invalid-request")
    body = {"ruleset": "yahtzee", "players": seats(None), "actions": [wrong]}
    problem(client.post(PLAY, json=body), 422, "illegal-action", "#/actions/0")


def test_points_cannot_replace_dice_that_were_dealt_or_entered(client):
    body = {"ruleset": "yahtzee", "players": seats(None)}
    reply = client.post(PLAY, json=body | {"seed": "lucky", "actions": [YAHTZEE]})
    problem(reply, 422, "illegal-action", "#/actions/0/points")
    reply = client.post(PLAY, json=body | {"actions": [{"dice": [1, 2, 3, 4, 6]}, YAHTZEE]})
    problem(reply, 422, "illegal-action", "#/actions/1")


@pytest.mark.parametrize(
    ("ruleset", "rules", "box", "scores"),
    [
        ("yahtzee", {}, "fives", [0, 5, 10, 15, 20, 25]),
        ("yahtzee", {}, "chance", [*range(5, 31)]),
        ("generala", {}, "straight", [0, 20, 25]),
        ("generala", {"order": "forced"}, "double_generala", [0, 100]),
        # Only a joker puts 5 or 30 in a full house that adds its dice.
        (
            "yahtzee",
            {"boxes": [{"id": "full_house", "points": 0, "adds": "all"}]},
            "full_house",
            [0, 5, *range(7, 29), 30],
        ),
    ],
)
def test_the_scores_that_a_box_can_hold(ask, ruleset, rules, box, scores):
    state = ask("scorecards/play", {"ruleset": ruleset, "rules": rules, "players": seats(None)})
    assert {each["id"]: each["scores"] for each in state["boxes"]}[box] == scores


def test_a_game_shows_its_rule_for_extra_yahtzees(ask, definitions):
    change = {"most_bonuses": 2, "bonus_after_zero": True}
    body = {"ruleset": "yahtzee", "rules": {"extra_yahtzee": change}, "players": seats(None)}
    shown = ask("scorecards/play", body)["extra_yahtzee"]
    assert shown == definitions["yahtzee"]["extra_yahtzee"] | change


def test_a_box_that_holds_null_is_open(client, ask):
    body = {"ruleset": "yahtzee", "card": {"boxes": {"ones": None, "twos": 4}}}
    assert ask("scorecards/totals", body)["card"]["boxes"] == {"twos": 4}
    move = ask("scorecards/moves", body | {"dice": [1, 1, 2, 3, 4], "box": "ones"})
    assert move["card"]["boxes"] == {"ones": 2, "twos": 4}
    reply = client.post("/v1/scorecards/totals", json=body | {"card": {"boxes": {"one": None}}})
    problem(reply, 422, "unknown-box", "#/card/boxes/one")
