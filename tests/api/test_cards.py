"""Bad cards and logs, which the referee and the coach must refuse alike."""

import random

import pytest

from tests.reference import scorecard as naive
from tests.support import game, problem, random_turns

FULL_LOG, (*_, FULL_CARD) = random_turns(random.Random(1), "yahtzee")
FOURS = [4] * 5
LOWER_FILLED = dict.fromkeys(naive.boxes("yahtzee")[6:], 0) | {"chance": 5}
BONUSES = "#/card/yahtzee_bonus_count"


def card(bonuses=0, **boxes):
    return {"boxes": boxes, "yahtzee_bonus_count": bonuses}


def move(client, card, box, ruleset="yahtzee"):
    body = {"ruleset": ruleset, "card": card, "dice": FOURS, "box": box}
    return client.post("/v1/scorecards/moves", json=body)


@pytest.mark.parametrize(
    ("ruleset", "bad", "name", "pointer", "words"),
    [
        ("Yahtzee", card(ones=-1), "invalid-request", "#/card/boxes/ones", "0 or more, not -1"),
        ("yahtzee", card(-1), "invalid-request", BONUSES, "0 or more, not -1"),
        ("yahtzee", {"ones": 3}, "invalid-request", "#/card/ones", "only boxes, "),
        ("Yahtzee", card(nope=1), "unknown-ruleset", "#/ruleset", "yatzy, yacht"),
        ("yacht", card(fours=7, chance=9), "unknown-box", "#/card/boxes/chance", "choice and"),
        ("yatzy", card(fours=7), "impossible-card", "#/card/boxes/fours", "0, 4, 8, 12, 16 or 20"),
        ("yahtzee", card(chance=0), "impossible-card", "#/card/boxes/chance", "hold 5 to 30"),
        ("yahtzee", card(ones=1e30), "impossible-card", "#/card/boxes/ones", "0 to 5"),
        ("yahtzee", card(1, fours=20), "impossible-card", BONUSES, "needs 50 in yahtzee"),
        ("yahtzee", card(1, fours=20, yahtzee=0), "impossible-card", BONUSES, "needs 50"),
        ("yahtzee", card(2, fours=20, yahtzee=50), "impossible-card", BONUSES, "at most 1, not 2"),
        ("yatzy", card(1, fours=20, yatzy=50), "impossible-card", BONUSES, "no Yahtzee bonuses"),
    ],
)
def test_a_bad_card(client, ruleset, bad, name, pointer, words):
    status = 400 if name == "invalid-request" else 422
    refusal = problem(move(client, bad, "twos", ruleset), status, name, pointer)
    assert words in refusal["detail"]
    for route, rest in ("totals", {}), ("options", {"dice": FOURS}), ("advice", {}):
        reply = client.post(
            f"/v1/scorecards/{route}", json={"ruleset": ruleset, "card": bad} | rest
        )
        assert reply.json == refusal


@pytest.mark.parametrize("route", ["totals", "options", "moves", "advice"])
def test_forgetting_the_card_does_not_restart_the_game(client, route):
    reply = client.post(f"/v1/scorecards/{route}", json={"ruleset": "yacht"})
    problem(reply, 400, "invalid-request", "#/card")


def test_dice_with_a_full_card(client):
    refusal = problem(move(client, FULL_CARD, "ones"), 422, "game-over", "#/dice")
    body = {"ruleset": "yahtzee", "card": FULL_CARD, "dice": FOURS}
    assert client.post("/v1/scorecards/options", json=body).json == refusal
    assert client.post("/v1/scorecards/advice", json=body | {"rerolls_left": 1}).json == refusal


@pytest.mark.parametrize("bad", [card(fours=7), FULL_CARD])
def test_an_unknown_box_is_reported_before_the_cards_faults(client, bad):
    problem(move(client, bad, "choice"), 422, "unknown-box", "#/box")


@pytest.mark.parametrize(
    ("boxes", "box", "name", "legal", "words"),
    [
        ({"yahtzee": 50}, "yahtzee", "box-filled", ["fours"], "already holds 50"),
        ({"yahtzee": 0}, "chance", "joker-rule", ["fours"], "upper box of its face"),
        (
            {box: 0 for box in LOWER_FILLED if box != "chance"} | {"fours": 4},
            "ones",
            "joker-rule",
            ["chance"],
            "a lower box",
        ),
        (
            LOWER_FILLED | {"fours": 4, "ones": 0, "twos": 2},
            "ones",
            "box-filled",
            ["threes", "fives", "sixes"],
            "in threes, fives or sixes",
        ),
    ],
)
def test_an_illegal_move_lists_the_legal_boxes(client, boxes, box, name, legal, words):
    refusal = problem(move(client, card(**boxes), box), 422, name, "#/box")
    assert refusal["legal_boxes"] == legal
    assert words in refusal["detail"]


def turn(box, *throws):
    """Each throw is "dice" or "dice/keep"."""
    parts = [[list(map(int, part)) for part in throw.split("/")] for throw in throws]
    return {"box": box, "throws": [dict(zip(("dice", "keep"), p, strict=False)) for p in parts]}


@pytest.mark.parametrize(
    ("turns", "name", "pointer"),
    [
        ([turn("choice", "12345")], "unknown-box", "0/box"),
        ([turn("ones", "12345")] * 2, "box-filled", "1/box"),
        ([turn("yahtzee", "44444"), turn("chance", "44444")], "joker-rule", "1/box"),
        ([*FULL_LOG, turn("ones", "12345")], "game-over", "13"),
        (FULL_LOG * 20, "game-over", "13"),
        ([turn("ones", "12345/11", "11345")], "illegal-keep", "0/throws/0/keep"),
        ([turn("ones", "12345/", "11345/11", "12345")], "illegal-keep", "0/throws/1/keep"),
        ([turn("ones", "12345", "12345")], "illegal-keep", "0/throws/0/keep"),
        ([turn("ones", "12345/")], "illegal-keep", "0/throws/0/keep"),
        ([turn("ones", "11111/111111", "11111")], "invalid-request", "0/throws/0/keep"),
        ([turn("ones", "12345/", "12345/", "12345/", "12345")], "invalid-request", "0/throws"),
        ([turn("ones")], "invalid-request", "0/throws"),
    ],
)
def test_the_first_illegal_turn_is_pointed_at(client, turns, name, pointer):
    later_fault = [turn("nope", "12345")]
    body = game("yahtzee", FULL_LOG, turns + later_fault, later_fault)
    status = 400 if name == "invalid-request" else 422
    reply = client.post("/v1/scorecards/games", json=body)
    refusal = problem(reply, status, name, f"#/players/1/turns/{pointer}")
    assert client.post("/v1/scorecards/reviews", json=body).json == refusal


@pytest.mark.parametrize(
    ("route", "logs", "pointer"),
    [
        ("games", [], "#/players"),
        ("games", [[]] * 17, "#/players"),
        ("games", [[{"box": "ones"}]], "#/players/0/turns/0"),
        ("games", [[turn("fours", "44444") | {"dice": FOURS}]], "#/players/0/turns/0"),
        ("reviews", [[{"box": "ones"}]], "#/players/0/turns/0"),
        ("reviews", [[{"box": "ones", "dice": FOURS[1:]}]], "#/players/0/turns/0/dice"),
    ],
)
def test_logs_that_break_the_schema(client, route, logs, pointer):
    reply = client.post(f"/v1/scorecards/{route}", json=game("yacht", *logs))
    problem(reply, 400, "invalid-request", pointer)
