"""The keys that say when an extra Yahtzee earns its bonus."""

import pytest

from tests.support import problem

ONCE = {"joker": "none", "most_bonuses": 1}
AFTER_ZERO = {"bonus_after_zero": True}
NEEDS_POINTS = {"joker": "wild", "bonus_needs_points": True}


def request(extra, boxes, bonuses=0):
    card = {"boxes": boxes, "yahtzee_bonus_count": bonuses}
    return {"ruleset": "yahtzee", "rules": {"extra_yahtzee": extra}, "card": card}


@pytest.mark.parametrize(
    ("extra", "key", "boxes", "bonuses", "box", "total", "without_key"),
    [
        (ONCE, "most_bonuses", {"yahtzee": 50, "ones": 5}, 1, "twos", 165, 265),
        (AFTER_ZERO, "bonus_after_zero", {"yahtzee": 0}, 0, "twos", 110, 10),
        (NEEDS_POINTS, "bonus_needs_points", {"yahtzee": 50}, 0, "ones", 50, 150),
    ],
)
def test_five_twos(ask, extra, key, boxes, bonuses, box, total, without_key):
    others = {name: value for name, value in extra.items() if name != key}
    for rule, expected in (extra, total), (others, without_key):
        move = request(rule, boxes, bonuses) | {"dice": [2] * 5, "box": box}
        assert ask("scorecards/moves", move)["totals"]["total"] == expected


def test_the_joker_goes_on_after_the_last_bonus(ask):
    card = request({"most_bonuses": 1}, {"yahtzee": 50, "twos": 10}, bonuses=1)
    move = ask("scorecards/moves", card | {"dice": [2] * 5, "box": "large_straight"})["move"]
    assert (move["points"], move["yahtzee_bonus"]) == (40, 0)


@pytest.mark.parametrize(
    ("extra", "boxes", "most", "says"),
    [
        (ONCE, {"yahtzee": 50, "ones": 5, "twos": 10}, 1, "limit the count"),
        (AFTER_ZERO, {"yahtzee": 0, "ones": 5}, 1, "at most 1, not 2"),
        (AFTER_ZERO, {"ones": 5}, 0, "needs a score in yahtzee"),
        (NEEDS_POINTS, {"yahtzee": 50, "ones": 0, "twos": 10}, 1, "scores more than 0"),
    ],
)
def test_a_card_has_no_more_bonuses_than_the_rules_pay(client, ask, extra, boxes, most, says):
    totals = ask("scorecards/totals", request(extra, boxes, most))["totals"]
    assert totals["yahtzee_bonus"] == 100 * most
    reply = client.post("/v1/scorecards/totals", json=request(extra, boxes, most + 1))
    assert says in problem(reply, 422, "impossible-card", "#/card/yahtzee_bonus_count")["detail"]


@pytest.mark.parametrize("limit", [-1, 4, True])
def test_the_limit_is_0_to_3(client, limit):
    reply = client.post("/v1/scorecards/totals", json=request({"most_bonuses": limit}, {}))
    problem(reply, 400, "invalid-request", "#/rules/extra_yahtzee/most_bonuses")
