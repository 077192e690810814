"""`rules` on the scorecard routes."""

import pytest

from fivedice.app import Catalogue
from fivedice.games.scorecard.rulesets.language import Rules
from tests.reference import scorecard as naive
from tests.support import RULESET_IDS, game, problem

FORCED = {"order": "forced"}
WILD = {"extra_yahtzee": {"joker": "wild"}}
FOURS = [4] * 5
ROUTES = {
    "totals": {"card": {}},
    "options": {"card": {}, "dice": FOURS},
    "moves": {"card": {}, "dice": FOURS, "box": "ones"},
    "games": game("yahtzee", []),
    "odds": {},
    "advice": {"card": {}},
    "forecasts": {"cards": [{}]},
    "reviews": game("yahtzee", []),
}


def send(client, route, rules, **fields):
    body = {"ruleset": "yahtzee", "rules": rules} | ROUTES[route] | fields
    return client.post(f"/v1/scorecards/{route}", json=body)


def box(box_id, **keys):
    return {"boxes": [{"id": box_id, **keys}]}


@pytest.mark.parametrize(
    ("ruleset", "rules", "boxes", "dice", "written", "points", "bonus"),
    [
        (
            "yahtzee",
            {"extra_yahtzee": {"after_zero": False}},
            {"yahtzee": 0},
            FOURS,
            "full_house",
            0,
            0,
        ),
        ("yahtzee", WILD, {"yahtzee": 50}, [3] * 5, "large_straight", 40, 100),
        (
            "yahtzee",
            box("full_house", points=0, adds="all"),
            {},
            [2, 2, 6, 6, 6],
            "full_house",
            22,
            0,
        ),
        (
            "yatzy",
            box("three_of_a_kind", fits=["aaa--"]),
            {},
            [3, 3, 3, 3, 1],
            "three_of_a_kind",
            0,
            0,
        ),
    ],
)
def test_moves_that_people_have_asked_for(
    client, ruleset, rules, boxes, dice, written, points, bonus
):
    reply = send(
        client, "moves", rules, ruleset=ruleset, card={"boxes": boxes}, dice=dice, box=written
    ).json
    assert (reply["move"]["points"], reply["move"]["yahtzee_bonus"]) == (points, bonus)
    assert reply["ruleset"] == ruleset


def test_boxes_change_in_place_and_new_or_dropped_ones_go_last(client):
    boxes = [
        {"id": "pair", "fits": ["aa???"], "points": 9},
        {"id": "ones", "face": 1},
        {"id": "yahtzee", "points": 70},
    ]
    options = send(client, "options", {"without": ["ones"], "boxes": boxes}).json["options"]
    assert [(o["box"], o["points"]) for o in options[-4:]] == [
        ("yahtzee", 70),
        ("chance", 20),
        ("pair", 9),
        ("ones", 0),
    ]


@pytest.mark.parametrize(
    ("rules", "status", "pointer", "words"),
    [
        ({"joker": "wild"}, 400, "joker", "only name, without, boxes"),
        ({"extends": "yatzy"}, 400, "extends", 'no field "extends"'),
        ({"order": None}, 400, "order", "leave it out"),
        ({"upper_bonus": {"threshold": 106}}, 400, "upper_bonus/threshold", "1 to 105, not 106"),
        ({"extra_yahtzee": {"after_zero": 0}}, 400, "extra_yahtzee/after_zero", "true or false"),
        (box("Pair", fits=["aa???"]), 400, "boxes/0/id", "lower-case letters"),
        (box("pair", fits=["aa??"]), 400, "boxes/0/fits/0", "five symbols"),
        (box("pair", fits=["aa66?"]), 400, "boxes/0/fits/0", "either the digits"),
        (box("pair", fits=["aa???\n"]), 400, "boxes/0/fits/0", "five symbols"),
        (box("pair", fits=[]), 400, "boxes/0/fits", "1 to 32 shapes"),
        ({"boxes": [{"id": "a"}] * 17}, 400, "boxes", "up to 16, not a list of 17"),
        ({"without": ["ones", "choice"]}, 422, "without/1", "no box choice to drop"),
        ({"without": naive.boxes("yahtzee")}, 422, "without", "needs a box"),
        ({"without": ["chance", "yahtzee"]}, 422, "without/1", "needs a lower box"),
        ({"extra_yahtzee": {"box": "ones"}}, 422, "extra_yahtzee/box", "ones is no lower box"),
        (box("ful_house", points=30), 422, "boxes/0", "ful_house is new"),
        (box("ones", points=5), 422, "boxes/0/points", "would have both"),
        (box("chance", face=1), 422, "boxes/0/face", "would have both"),
        (box("aces", face=1), 422, "boxes/0/face", "ones and aces have the same face"),
        ({"boxes": [{"id": "ones"}] * 2}, 422, "boxes/1/id", "listed twice"),
        ({"boxes": [{"id": n, "fits": ["?????"]} for n in "abcd"]}, 422, "boxes", "not 17"),
        (FORCED, 422, "order", "forced joker cannot go"),
    ],
)
def test_bad_rules_are_refused_alike_on_every_route(client, rules, status, pointer, words):
    name = "invalid-request" if status == 400 else "invalid-rules"
    for route in ROUTES:
        assert (
            words
            in problem(send(client, route, rules), status, name, f"#/rules/{pointer}")["detail"]
        )


def test_a_joker_without_a_box(client):
    reply = send(client, "totals", WILD, ruleset="yatzy")
    assert (
        "none is named" in problem(reply, 422, "invalid-rules", "#/rules/extra_yahtzee")["detail"]
    )


def test_a_box_that_is_ignored_may_be_dropped(client):
    reply = send(client, "totals", {"without": ["yahtzee"]}, ruleset="yahtzee_no_extras")
    assert reply.status_code == 200


def test_the_order_of_faults(client):
    bad_card, rules = {"boxes": {"nope": 1}}, FORCED | WILD
    problem(send(client, "advice", FORCED, ruleset="poker"), 422, "unknown-ruleset")
    problem(send(client, "advice", FORCED, card=bad_card), 422, "invalid-rules")
    problem(send(client, "advice", rules, card=bad_card), 422, "unknown-box")
    problem(send(client, "moves", rules, card={"boxes": {"ones": 1}}), 422, "box-filled")
    refusal = problem(send(client, "moves", rules, box="twos"), 422, "box-order", "#/box")
    assert refusal["legal_boxes"] == ["ones"]
    log = game("yahtzee", [{"throws": [{"dice": FOURS}], "box": "twos"}])
    problem(send(client, "reviews", rules, **log), 422, "box-order", "#/players/0/turns/0/box")


HOUSE_SUM = box("full_house", points=0, adds="all")
UPPER = dict.fromkeys(naive.UPPER, 0)


@pytest.mark.parametrize(
    ("rules", "boxes", "bonuses", "pointer"),
    [
        (FORCED | WILD, {"ones": 1, "threes": 3}, 0, "boxes/threes"),
        ({"extra_yahtzee": {"bonus": 0}}, {"yahtzee": 50, "ones": 5}, 1, "yahtzee_bonus_count"),
        (HOUSE_SUM, {"full_house": 30, "sixes": 0}, 0, "boxes/full_house"),
        (HOUSE_SUM, {"full_house": 30, "yahtzee": 50}, 0, "boxes/full_house"),
        (
            FORCED | {"extra_yahtzee": {"box": "three_of_a_kind", "joker": "none"}},
            UPPER | {"three_of_a_kind": 20},
            1,
            "yahtzee_bonus_count",
        ),
    ],
)
def test_cards_that_these_rules_cannot_give(client, rules, boxes, bonuses, pointer):
    reply = send(client, "totals", rules, card={"boxes": boxes, "yahtzee_bonus_count": bonuses})
    problem(reply, 422, "impossible-card", f"#/card/{pointer}")


@pytest.mark.parametrize(
    ("ruleset", "rules", "plays_as"),
    [
        ("yahtzee", {}, "yahtzee"),
        ("yahtzee", {"name": "Ours", **box("full_house", name="Boat", fits=["eecce"])}, "yahtzee"),
        ("yahtzee", box("chance", fits=["abcde", "aa???"]), "yahtzee"),
        ("yahtzee", {"extra_yahtzee": {"joker": "free"}}, "yahtzee_free_joker"),
        (
            "yahtzee",
            {"extra_yahtzee": {"joker": "none", "bonus": 0, "after_zero": False}},
            "yahtzee_no_extras",
        ),
        ("yacht", {"upper_bonus": {"threshold": 1}, "extra_yahtzee": {"box": "yacht"}}, "yacht"),
        ("yahtzee", WILD, None),
        ("yahtzee", {"extra_yahtzee": {"after_zero": False}}, None),
        ("yahtzee", {"extra_yahtzee": {"bonus": 99}}, None),
        ("yahtzee", {"upper_bonus": {"threshold": 62}}, None),
        ("yahtzee", {"without": ["ones"], **box("ones", face=1)}, None),
        ("yacht", box("yacht", points=51), None),
        ("yacht_clubhouse", FORCED, None),
    ],
)
def test_tables_serve_rules_that_play_the_same(client, ruleset, rules, plays_as):
    for route in "advice", "forecasts", "reviews":
        reply = send(client, route, rules, ruleset=ruleset)
        if plays_as:
            assert reply.json == send(client, route, {}, ruleset=plays_as).json | {
                "ruleset": ruleset
            }
        else:
            assert "--rulesets" in problem(reply, 422, "rules-not-solved", "#/rules")["detail"]
    assert send(client, "odds", rules, ruleset=ruleset).status_code == 200


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_listed_definition_is_valid_as_rules(client, definitions, ruleset):
    assert send(client, "advice", definitions[ruleset], ruleset=ruleset).status_code == 200


def test_rules_are_remembered_by_value_within_a_bound():
    catalogue = Catalogue()

    def find(points):
        return catalogue.find("yacht", Rules.model_validate({"upper_bonus": {"points": points}}))

    first = find(1)
    assert find(1.0) is first
    assert [find(points).upper_bonus.points for points in range(2, 500)] == list(range(2, 500))
    assert find(1) == first
    assert find(1) is not first
