"""`also`, `times`, `needs` and the steps of the upper bonus, on known games and inputs."""

import tomllib

import pytest

from fivedice.app import Catalogue
from fivedice.dice import HANDS
from fivedice.errors import InvalidRulesError
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.moves import legal_moves
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.strategy.coaching.survival import exact_survival
from fivedice.strategy.solver.graph import Graph
from fivedice.strategy.solver.solver import solve
from tests.reference import scorecard as naive
from tests.support import ROOT, game, problem

KISMET_FILE = tomllib.loads((ROOT / "examples/rulesets/kismet.toml").read_text())
KISMET = {"ruleset": "yacht", "rules": KISMET_FILE | {"without": naive.boxes("yacht")}}
GENERALA = {"ruleset": "generala"}
STEPS = [{"threshold": 71, "points": 55}, {"threshold": 78, "points": 75}]
FULL_HOUSE = [2, 2, 5, 5, 5]


def box(box_id, **keys):
    return {"boxes": [{"id": box_id, **keys}]}


def changed(ruleset, rules):
    return Catalogue().find(ruleset, Rules.model_validate(rules))


def move(ask, rules, dice, written, boxes=None, **fields):
    body = rules | {"card": {"boxes": boxes or {}}, "dice": dice, "box": written} | fields
    return ask("scorecards/moves", body)["move"]


def on_throws(*points):
    return [{"throw": throw, "points": paid} for throw, paid in enumerate(points, 1)]


DOUBLED = [{"throw": 1, "times": 2}]
PLAIN_GENERALA = {
    "without": ["double_generala"],
    "boxes": [{"id": "straight", "fits": ["12345", "23456"]}, {"id": "generala", "also": []}],
}


@pytest.mark.parametrize(
    ("ruleset", "rules", "score"),
    [
        ("generala", {}, 162.433970),
        ("generala", PLAIN_GENERALA, 148.912698),
        pytest.param(
            "yacht_clubhouse", {"upper_bonus": {"steps": STEPS}}, 195.991050, marks=pytest.mark.slow
        ),
        ("yacht", box("big_straight", points=46, also=on_throws(66, 56)), 185.023752),
        (
            "yacht",
            {
                "boxes": [
                    {"id": b, "also": DOUBLED} for b in ("full_house", "four_of_a_kind", "choice")
                ]
            },
            185.858119,
        ),
    ],
)
def test_expected_scores_from_another_solver(ruleset, rules, score):
    graph = Graph(changed(ruleset, rules))
    empty_card = graph.states.of(Card(graph.ruleset))
    assert solve(graph).to_come[empty_card] == pytest.approx(score, abs=1e-6)


def test_every_hand_of_generala_after_every_throw():
    card = Card(Catalogue().find("generala"))
    for hand in HANDS:
        counts = sorted(map(hand.count, set(hand)))
        is_straight = "".join(map(str, hand)) in ("12345", "23456", "13456")
        fits = [is_straight, counts == [2, 3], counts == [1, 4], counts == [5], False]
        for throw in 1, 2, 3:
            pays = [25, 35, 45, 60, 100] if throw == 1 else [20, 30, 40, 50, 100]
            lower = [option.points for option in legal_moves(card, hand, throw)[6:]]
            assert lower == [points * fit for points, fit in zip(pays, fits, strict=True)], hand


def test_every_hand_of_kismet():
    card = Card(Catalogue(ROOT / "examples/rulesets").find("kismet"))
    for hand in HANDS:
        counts = sorted(map(hand.count, set(hand)))
        is_flush = len({min(die, 7 - die) for die in hand}) == 1
        has_pairs = any(hand.count(die) > 1 and hand.count(7 - die) > 1 for die in hand)
        total = sum(hand)
        assert [option.points for option in legal_moves(card, hand)[6:]] == [
            total * (has_pairs or counts[-1] >= 4),
            total * (counts[-1] >= 3),
            30 * (len(counts) == 5 and hand[-1] - hand[0] == 4),
            35 * is_flush,
            (15 + total) * (counts == [2, 3]),
            (20 + total) * (counts == [2, 3] and is_flush),
            (25 + total) * (counts[-1] >= 4),
            total,
            (50 + total) * (counts == [5]),
        ], hand


@pytest.mark.parametrize(
    ("when", "points"), [({"rerolls_left": 2}, 35), ({"rerolls_left": 1}, 30), ({}, 30)]
)
def test_a_full_house_by_its_throw(ask, when, points):
    assert move(ask, GENERALA, FULL_HOUSE, "full_house", **when)["points"] == points
    options = ask("scorecards/options", GENERALA | {"card": {}, "dice": FULL_HOUSE} | when)
    assert {o["box"]: o["points"] for o in options["options"]}["full_house"] == points
    position = {"card": {}, "dice": FULL_HOUSE, "rerolls_left": 0} | when
    choices = ask("scorecards/advice", GENERALA | position)["choices"]
    assert [c["points"] for c in choices if c.get("box") == "full_house"] == [points]


@pytest.mark.parametrize(
    ("turn", "points"),
    [
        ({"throws": [{"dice": FULL_HOUSE}]}, 35),
        ({"throws": [{"dice": FULL_HOUSE, "keep": FULL_HOUSE}, {"dice": FULL_HOUSE}]}, 30),
        ({"dice": FULL_HOUSE}, 30),
    ],
)
def test_only_a_logged_first_throw_earns_its_points(ask, turn, points):
    reply = ask("scorecards/games", game("generala", [turn | {"box": "full_house"}]))
    assert reply["players"][0]["totals"]["total"] == points


def test_keeping_all_five_gives_up_the_first_throws_points(ask):
    throws = [{"dice": FULL_HOUSE, "keep": FULL_HOUSE}, {"dice": FULL_HOUSE}]
    review = ask("scorecards/reviews", game("generala", [{"throws": throws, "box": "full_house"}]))
    losses = [decision["played"]["loss"] for decision in review["players"][0]["decisions"]]
    assert losses[0] > 4
    assert sum(losses) == pytest.approx(35 - 30)


@pytest.mark.parametrize(
    ("boxes", "points"), [({}, 0), ({"generala": 0}, 0), ({"generala": 50}, 100)]
)
def test_the_double_needs_a_generala(ask, boxes, points):
    assert move(ask, GENERALA, [3] * 5, "double_generala", boxes)["points"] == points


def test_the_odds_take_every_need_as_met(ask):
    odds = {box["box"]: box["probability"] for box in ask("scorecards/odds", GENERALA)["boxes"]}
    assert odds["double_generala"] == odds["generala"]
    assert odds["generala"]["exact"] == "347897/7558272"


def test_the_best_way_that_fits_counts(ask):
    straight = box("run", fits=["12345"], points=35, also=[{"fits": ["23456"], "points": 45}])
    rules = {"ruleset": "yacht", "rules": straight}
    assert move(ask, rules, [2, 3, 4, 5, 6], "run")["points"] == 45
    assert move(ask, rules, [1, 2, 3, 4, 5], "run")["points"] == 35
    rules = {"ruleset": "yatzy", "rules": box("one_pair", also=DOUBLED)}
    assert move(ask, rules, [1, 2, 4, 6, 6], "one_pair", rerolls_left=2)["points"] == 24
    assert move(ask, rules, [1, 2, 4, 6, 6], "one_pair", rerolls_left=1)["points"] == 12


def test_times_multiplies_the_dice_of_a_joker_but_not_its_points(ask):
    rules = {"ruleset": "yahtzee", "rules": box("full_house", adds="all", times=3)}
    assert move(ask, rules, [2] * 5, "full_house", {"yahtzee": 0, "twos": 0})["points"] == 55


@pytest.mark.parametrize(
    ("ones", "twos", "total"), [(2, 0, 62), (3, 0, 98), (4, 6, 105), (5, 6, 126)]
)
def test_the_first_steps_of_kismets_bonus(ask, ones, twos, total):
    card = {"boxes": {"sixes": 30, "fives": 10, "fours": 20, "ones": ones, "twos": twos}}
    assert ask("scorecards/totals", KISMET | {"card": card})["totals"]["total"] == total


def test_a_moves_bonus_is_the_rise_that_it_causes(ask):
    boxes = {"sixes": 30, "fives": 25, "fours": 8}
    body = KISMET | {"card": {"boxes": boxes}, "dice": [3] * 5, "box": "threes"}
    reply = ask("scorecards/moves", body)
    assert reply["move"]["upper_bonus"] == 75 - 35
    assert (reply["totals"]["upper"], reply["totals"]["total"]) == (78, 153)


ALWAYS_SCORES = box("choice", needs="full_house")


@pytest.mark.parametrize(
    ("ruleset", "rules", "boxes", "words"),
    [
        ("generala", {}, {"full_house": 35, "generala": 60, "double_generala": 100}, None),
        ("generala", {}, {"full_house": 40}, "It can hold 0, 30 or 35."),
        ("generala", {}, {"double_generala": 100, "generala": 0}, "only after generala holds"),
        ("generala", {}, {"double_generala": 100}, "only after generala holds"),
        ("generala", {}, {"double_generala": 99, "generala": 50}, "It can hold 0 or 100."),
        ("yacht", ALWAYS_SCORES, {"choice": 0, "full_house": 28}, None),
        ("yahtzee", {}, {"yahtzee": 100}, "yahtzee_bonus_count"),
        ("yahtzee", {}, {"yahtzee": 150}, "yahtzee_bonus_count"),
    ],
)
def test_which_cards_are_possible(client, ruleset, rules, boxes, words):
    body = {"ruleset": ruleset, "rules": rules, "card": {"boxes": boxes}}
    reply = client.post("/v1/scorecards/totals", json=body)
    if words:
        pointer = f"#/card/boxes/{next(iter(boxes))}"
        assert words in problem(reply, 422, "impossible-card", pointer)["detail"]
    else:
        assert reply.status_code == 200


@pytest.mark.parametrize(
    ("needing", "boxes", "status"),
    [
        ("b", {"a": 5, "b": 0}, 422),
        ("b", {"a": 5, "b": 5}, 200),
        ("a", {"a": 5, "b": 5}, 422),
        ("a", {"a": 0, "b": 5}, 200),
    ],
)
def test_a_forced_order_decides_whether_a_need_was_met(client, needing, boxes, status):
    sums = [{"id": name, "fits": ["?????"], "adds": "all"} for name in "ab"]
    sums["ab".index(needing)]["needs"] = "b" if needing == "a" else "a"
    rules = {"without": naive.boxes("yacht"), "order": "forced", "boxes": sums}
    body = {"ruleset": "yacht", "rules": rules, "card": {"boxes": boxes}}
    assert client.post("/v1/scorecards/totals", json=body).status_code == status


def test_inherited_keys_can_be_removed_and_follow_their_box():
    assert (
        changed("generala", box("double_generala", needs="")).by_id["double_generala"].needs is None
    )
    assert changed("generala", box("straight", also=[])).by_id["straight"].possible_scores == {
        0,
        20,
    }
    narrower = changed("generala", box("straight", fits=["12345"])).by_id["straight"]
    assert narrower.score((2, 3, 4, 5, 6), throw=1) == 0
    kismet = Catalogue(ROOT / "examples/rulesets")
    for change, bonus in ({"points": 0}, 0), ({"steps": []}, 35), ({"points": 40}, 75):
        rules = Rules.model_validate({"upper_bonus": change})
        assert kismet.find("kismet", rules).upper_bonus.at(105) == bonus


def test_each_key_is_part_of_the_fingerprint():
    changes = [
        {},
        box("choice", times=2),
        box("choice", also=[{"times": 3}]),
        box("choice", also=DOUBLED),
        box("choice", also=[{"throw": 2, "times": 2}]),
        box("choice", needs="yacht"),
        box("choice", needs="full_house"),
        {"upper_bonus": {"steps": STEPS}},
        {"upper_bonus": {"steps": STEPS[:1]}},
    ]
    fingerprints = [changed("yacht_clubhouse", rules).fingerprint for rules in changes]
    assert len(set(fingerprints)) == len(changes)
    no_effect = box("yacht", times=5, also=[{"throw": 1, "points": 49}], needs="")
    assert changed("yacht_clubhouse", no_effect).fingerprint == fingerprints[0]


@pytest.mark.parametrize(
    ("rules", "best"),
    [
        ({}, 105 + 25 + 35 + 45 + 60 + 100),
        # Five alike then earn 100 in every other box, and 70 more in a first-throw straight.
        (
            box("straight", also=[{"throw": 1, "fits": ["aaaaa"], "points": 70}])
            | {"extra_yahtzee": {"box": "generala", "bonus": 100}},
            105 + 70 + 60 + 100 + 10 * 100,
        ),
    ],
)
def test_the_best_score_counts_first_throws(rules, best):
    assert changed("generala", rules).best_score == best


def test_the_most_varied_rules_fit_the_solver_and_the_forecasts():
    ways = [{"throw": 1, "points": 900}, {"throw": 2, "points": 600}, {"points": 300}]
    boxes = [{"id": f"b{n}", "fits": ["?????"], "adds": "all", "also": ways} for n in range(16)]
    graph = Graph(
        changed("yacht", {"without": naive.boxes("yacht"), "order": "forced", "boxes": boxes})
    )
    assert graph.moves.count > 1024
    solution = solve(graph)
    to_come = exact_survival(solution, graph.states.layer(2))[0]
    assert to_come[1:].sum() == pytest.approx(solution.to_come[graph.states.layer(2)[0]])


JOKER = {"extra_yahtzee": {"box": "generala", "joker": "wild"}}


def bonus(*steps, **keys):
    listed = [{"threshold": threshold, "points": points} for threshold, points in steps]
    return {"upper_bonus": {"steps": listed} | keys}


@pytest.mark.parametrize(
    ("ruleset", "rules", "status", "pointer", "words"),
    [
        ("yatzy", bonus((63, 60)), 422, "upper_bonus/steps/0/threshold", "more than 63"),
        ("yatzy", bonus((70, 50)), 422, "upper_bonus/steps/0/points", "more than 50"),
        ("yatzy", bonus((80, 60), (70, 70)), 422, "upper_bonus/steps/1/threshold", "70 follows 80"),
        ("yacht", bonus((70, 50)), 422, "upper_bonus/steps", 'Set upper_bonus\'s "points"'),
        ("yatzy", bonus(*[(70, 60)] * 4), 400, "upper_bonus/steps", "up to 3"),
        ("yatzy", bonus((106, 60)), 400, "upper_bonus/steps/0/threshold", "1 to 105"),
        ("yacht", box("ones", also=[{"points": 1}]), 422, "boxes/0/also", 'Leave out "also"'),
        ("yacht", box("ones", times=2), 422, "boxes/0/times", 'Leave out "times"'),
        ("yacht", box("ones", needs="yacht"), 422, "boxes/0/needs", 'Leave out "needs"'),
        ("yacht", box("yacht", times=11), 400, "boxes/0/times", "1 to 10"),
        ("yacht", box("yacht", also=[{}] * 5), 400, "boxes/0/also", "up to 4"),
        ("yacht", box("yacht", also=[{"throw": 3}]), 400, "boxes/0/also/0/throw", "1 or 2"),
        ("yacht", box("yacht", needs="Choice"), 400, "boxes/0/needs", "id of another lower box"),
        ("yacht", box("yacht", needs="yacht"), 422, "boxes/0/needs", "needs itself. Set its"),
        ("yacht", box("yacht", needs="poker"), 422, "boxes/0/needs", "not on this card. Set its"),
        ("yacht", box("yacht", needs="ones"), 422, "boxes/0/needs", "is an upper box. Set its"),
        ("generala", {"without": ["ones", "generala"]}, 422, "without/1", "not on this card"),
        ("generala", box("straight", needs="full_house"), 422, "boxes/0/needs", "Only one box"),
        ("generala", JOKER, 422, "extra_yahtzee/joker", 'cannot go with "also"'),
        ("yahtzee", box("chance", also=DOUBLED), 422, "boxes/0/also", '"joker" to "none"'),
        ("yahtzee", box("chance", needs="yahtzee"), 422, "boxes/0/needs", '"joker" to "none"'),
    ],
)
def test_bad_uses_are_refused_with_the_location_and_the_fix(
    client, ruleset, rules, status, pointer, words
):
    reply = client.post("/v1/scorecards/odds", json={"ruleset": ruleset, "rules": rules})
    name = "invalid-request" if status == 400 else "invalid-rules"
    assert words in problem(reply, status, name, f"#/rules/{pointer}")["detail"]


def test_a_first_step_may_not_overtake_inherited_steps():
    rules = Rules.model_validate({"upper_bonus": {"points": 60}})
    with pytest.raises(InvalidRulesError, match="less than 55, or replace") as raised:
        Catalogue(ROOT / "examples/rulesets").find("kismet", rules)
    assert raised.value.location == ("rules", "upper_bonus", "points")


def test_replies_leave_out_the_keys_that_have_their_defaults(definitions):
    for ruleset in "yahtzee", "yatzy", "yacht":
        assert "steps" not in definitions[ruleset]["upper_bonus"]
        assert not any(
            box.keys() & {"times", "also", "needs"} for box in definitions[ruleset]["boxes"]
        )
