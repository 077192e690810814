"""Cards with columns or a difference: worked figures, refusals, announcements and limits."""

import pickle

import pytest

import fivedice
from fivedice import Card, Game, Turn
from fivedice.app import Catalogue, Settings, create_app
from tests.actions import log_of, seats
from tests.columns import LARGEST, largest_game
from tests.house_rules import save
from tests.support import ROOT, asker, problem

TRIPLE = {"single.chance": 20, "double.fours": 8, "double.fives": 25, "double.sixes": 30}
TRIPLE |= {"triple.yahtzee": 50}
WITH_BONUSES = {"extra_yahtzee": {"bonus": 100, "joker": "forced"}}
ONLY_ANNOUNCED = {"columns": [{"id": "announced", "announced": True}]}


@pytest.fixture
def send(client):
    def send(path, ruleset="yamb", **body):
        return client.post(f"/v1/scorecards/{path}", json={"ruleset": ruleset} | body)

    return send


@pytest.mark.parametrize(
    ("ruleset", "boxes", "total"),
    [
        ("yamb", {"free.ones": 4, "free.max": 28}, 4),
        ("yamb", {"free.ones": 4, "free.max": 28, "free.min": 7}, 88),
        ("yamb", {"free.ones": 4, "free.max": 10, "free.min": 20, "up.yamb": 80}, 84),
        ("yamb", {"free.max": 28, "free.min": 7, "announced.ones": 4}, 4),
        ("yamb", {"free.fours": 20, "free.fives": 10, "free.sixes": 30}, 90),
        ("yamb", {"free.fours": 4, "free.fives": 25, "free.sixes": 30}, 59),
        ("triple_yahtzee", TRIPLE, 366),
    ],
)
def test_a_worked_total(send, ruleset, boxes, total):
    assert send("totals", ruleset, card={"boxes": boxes}).json["totals"]["total"] == total


def test_every_figure_of_the_totals_is_multiplied(send):
    totals = send("totals", "triple_yahtzee", card={"boxes": TRIPLE}).json["totals"]
    parts = "upper", "upper_bonus", "lower", "yahtzee_bonus", "difference", "total"
    assert [totals[part] for part in parts] == [126, 70, 170, 0, 0, 366]
    assert [totals["columns"]["double"][part] for part in parts] == [126, 70, 0, 0, 0, 196]


@pytest.mark.parametrize(
    ("dice", "points"),
    [
        ([1, 2, 3, 4, 5], [15, 15, 0, 35, 0, 0, 0]),
        ([2, 3, 4, 5, 6], [20, 20, 0, 45, 0, 0, 0]),
        ([2, 2, 5, 5, 5], [19, 19, 25, 0, 49, 0, 0]),
        ([1, 4, 4, 4, 4], [17, 17, 22, 0, 0, 56, 0]),
        ([6, 6, 6, 6, 6], [30, 30, 28, 0, 0, 64, 80]),
    ],
)
def test_the_lower_boxes_of_yamb(send, dice, points):
    options = send("options", card={}, dice=dice).json["options"]
    assert [option["box"] for option in options[:3]] == ["down.ones", "up.yamb", "free.ones"]
    assert [option["points"] for option in options[8:15]] == points


def test_yams_scores_its_last_column_only_on_the_first_throw():
    ask = asker(create_app(Settings(Catalogue(ROOT / "examples/rulesets"))).test_client())
    move = {"ruleset": "yams", "card": {}, "dice": [6] * 5, "box": "sec.yams"}
    moves = [ask("scorecards/moves", move | {"rerolls_left": n})["move"] for n in (2, 1, 0)]
    assert [move["gain"] for move in moves] == [80, 0, 0]


def test_a_joker_and_its_bonus_stay_in_their_column(send):
    asked = {"rules": WITH_BONUSES, "card": {"boxes": {"triple.yahtzee": 50}}, "dice": [4] * 5}
    options = send("options", "triple_yahtzee", **asked).json["options"]
    assert [option["yahtzee_bonus"] for option in options] == [0] * 26 + [100]
    moved = send("moves", "triple_yahtzee", box="triple.fours", **asked).json
    assert (moved["move"]["points"], moved["move"]["gain"]) == (20, 360)
    assert moved["card"]["column_bonus_counts"] == {"triple": moved["card"]["yahtzee_bonus_count"]}
    refused = problem(
        send("moves", "triple_yahtzee", box="triple.ones", **asked), 422, "joker-rule"
    )
    assert "upper box of its face" in refused["detail"]


@pytest.mark.parametrize(("box", "bonus"), [("ones", 100), ("fours", 100), ("chance", 0)])
def test_by_points_an_extra_yahtzee_earns_its_bonus_unless_it_must_have_been_late(box, bonus):
    rules = {"extra_yahtzee": {"joker": "free"}, "columns": [{"id": "a", "first_throw": True}]}
    game = Game.start(rules=rules).play("a.yahtzee", points=50)
    assert game.play(f"a.{box}", points=0, extra_yahtzee=True).cards[0].total == 50 + bonus


BONUSED = {"triple.yahtzee": 50, "triple.fours": 20}


@pytest.mark.parametrize(
    ("ruleset", "card", "pointer"),
    [
        ("yamb", {"boxes": {"down.twos": 4}}, "boxes/down.twos"),
        ("yamb", {"boxes": {"up.ones": 4}}, "boxes/up.ones"),
        ("yamb", {"boxes": {"free.max": 0}}, "boxes/free.max"),
        ("yamb", {"column_bonus_counts": {"free": 1}}, "column_bonus_counts/free"),
        ("yamb", {"column_bonus_counts": {"left": 0}}, "column_bonus_counts/left"),
        ("yahtzee", {"column_bonus_counts": {"triple": 1}}, "column_bonus_counts/triple"),
        ("triple_yahtzee", {"boxes": {"triple.yahtzee": 150}}, "boxes/triple.yahtzee"),
        ("triple_yahtzee", {"boxes": BONUSED, "yahtzee_bonus_count": 1}, "yahtzee_bonus_count"),
        *(
            ("triple_yahtzee", {"boxes": BONUSED, "column_bonus_counts": {id_: n}}, pointer)
            for id_, n in [("double", 1), ("triple", 2), ("triple", 10**30)]
            for pointer in [f"column_bonus_counts/{id_}"]
        ),
    ],
)
def test_an_impossible_card(send, ruleset, card, pointer):
    rules = {} if ruleset == "yamb" else WITH_BONUSES
    reply = send("totals", ruleset, card=card, rules=rules)
    problem(reply, 422, "impossible-card", f"#/card/{pointer}")


def test_the_count_of_bonuses_may_be_left_out_and_a_box_needs_its_column(send):
    card = {"boxes": BONUSED, "column_bonus_counts": {"triple": 1, "single": 0}}
    reply = send("totals", "triple_yahtzee", card=card, rules=WITH_BONUSES).json
    assert (reply["card"]["yahtzee_bonus_count"], reply["totals"]["total"]) == (1, 510)
    refused = problem(send("totals", card={"boxes": {"ones": 1}}), 422, "unknown-box")
    assert 'as in "down.ones". The columns are down, up, free and announced' in refused["detail"]


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ({"boxes": {"triple.yahtzee": 150}}, "before they are multiplied by 3"),
        ({"yahtzee_bonus_count": 1}, "no Yahtzee bonuses in triple_yahtzee"),
    ],
)
def test_a_card_copied_from_paper_is_told_its_mistake(send, card, words):
    assert words in send("totals", "triple_yahtzee", card=card).json["detail"]


def test_a_multiplied_column_prints_its_way_to_the_bonus_as_written():
    card = Card.from_dict("triple_yahtzee", {"boxes": {"double.fours": 8, "double.fives": 25}})
    assert "bonus 33/63" in str(card.columns["double"])


def test_five_alike_earn_no_bonus_after_a_reroll_in_a_column_for_first_throws():
    rules = {"extra_yahtzee": {"joker": "free"}, "columns": [{"id": "a", "first_throw": True}]}
    card = Card.from_dict("yahtzee", {"boxes": {"a.yahtzee": 50}}, rules=rules)
    gains = [Turn.at(card, [1] * 5, left).options()[0].gain for left in (2, 1, 0)]
    assert gains == [105, 0, 0]
    assert card.ruleset.throw_matters


def test_columns_share_the_scores_of_a_box():
    rules = Card.from_dict("yamb").ruleset
    down, up = rules.by_id["down.straight"], rules.by_id["up.straight"]
    assert down.scores_by_throw[1] is up.scores_by_throw[1]
    assert down.possible_scores is up.possible_scores


def difference(high, low, **times):
    return {"difference": {"high": high, "low": low} | times}


@pytest.mark.parametrize(
    ("ruleset", "rules", "pointer", "words"),
    [
        ("yacht", {"columns": [{"id": "a"}, {"id": "a"}]}, "columns/1/id", "its own id"),
        ("yahtzee", {"columns": [{"id": "a", "order": "upward"}]}, "columns/0/order", '"joker"'),
        ("yahtzee", {"columns": [{"id": "a", "order": "forced"}]}, "columns/0/order", '"joker"'),
        ("yahtzee", ONLY_ANNOUNCED, "columns/0/announced", '"joker"'),
        ("yahtzee", {"columns": [{"id": "a"}], "order": "forced"}, "order", '"joker"'),
        (
            "yamb",
            {"extra_yahtzee": {"box": "yamb", "joker": "forced"}},
            "extra_yahtzee/joker",
            "down",
        ),
        ("yamb", {"without": ["ones"]}, "without/0", "not on this card"),
        ("yamb", {"without": ["straight", "min"]}, "without/1", "not on this card"),
        ("yamb", {"without": ["max"], "boxes": [{"id": "max", "face": 1}]}, "boxes/0/face", "face"),
        ("yamb", {"difference": {"high": "max"}}, "difference", 'both "high" and "low"'),
        ("yamb", difference("max", "max"), "difference/low", "names already"),
        ("yamb", difference("sixes", "min"), "difference/high", "upper box"),
        ("yamb", difference("max", "min", times="min"), "difference/times", "names already"),
        ("yacht", difference("max", "choice"), "difference/high", "Name full_house"),
    ],
)
def test_rules_that_make_no_game(send, ruleset, rules, pointer, words):
    reply = send("totals", ruleset, card={}, rules=rules)
    assert words in problem(reply, 422, "invalid-rules", f"#/rules/{pointer}")["detail"]


def test_both_keys_can_be_removed_and_replies_then_have_neither(send):
    rules = {"columns": [], "difference": {}}
    reply = send("moves", card={"boxes": {"max": 28}}, dice=[1] * 5, box="min", rules=rules).json
    assert reply["totals"] == {
        "upper": 0,
        "upper_bonus": 0,
        "lower": 33,
        "yahtzee_bonus": 0,
        "total": 33,
    }
    assert "gain" not in reply["move"]
    assert "column_bonus_counts" not in reply["card"]
    advice = send("advice", "triple_yahtzee", card={}, rules={"columns": []})
    assert (
        advice.json["expected_total"]
        == send("advice", "yahtzee_no_extras", card={}).json["expected_total"]
    )


def test_a_listed_definition_can_be_saved_as_a_file(client, tmp_path):
    listed = client.get("/v1/rulesets/yamb").json
    saved = create_app(Settings(Catalogue(save(tmp_path, ours=listed["rules"])))).test_client()
    assert saved.get("/v1/rulesets/ours").json == listed | {"id": "ours"}
    assert (listed["solvable"], len(listed["boxes"])) == (False, 52)
    assert listed["boxes"][13] == {
        "id": "up.ones",
        "name": "Ones",
        "section": "upper",
        "scores": [0, 1, 2, 3, 4, 5],
        "column": "up",
    }


def after(send, *actions, **fields):
    """The reply of a seeded game whose first throw is 3 3 4 6 6."""
    return send("play", seed="lucky", players=seats(None), actions=actions, **fields)


ANNOUNCE = {"keep": [6, 6], "announce": "announced.sixes"}


def test_an_announcement_leaves_one_box(send):
    before, turn = after(send).json["turn"], after(send, ANNOUNCE, {"keep": []}).json["turn"]
    assert (before["announced"], len(before["announceable"])) == (None, 13)
    assert (turn["announced"], turn["announceable"]) == ("announced.sixes", [])
    assert [option["box"] for option in turn["options"]] == ["announced.sixes"]
    state = after(send, ANNOUNCE, {"box": "announced.sixes"}, {"box": "announced.max"}).json
    assert state["actions"][0] == ANNOUNCE
    assert state["players"][0]["column_next_bonuses"]["announced"]["missing"] == 48


@pytest.mark.parametrize(
    ("actions", "name", "pointer"),
    [
        ([ANNOUNCE, {"box": "free.sixes"}], "box-order", "1/box"),
        ([{"keep": []}, {"box": "announced.sixes"}], "box-order", "1/box"),
        ([{"box": "down.twos"}], "box-order", "0/box"),
        ([{"box": "up.ones"}], "box-order", "0/box"),
        ([{"keep": []}, ANNOUNCE], "illegal-action", "1/announce"),
        ([ANNOUNCE, ANNOUNCE], "illegal-action", "1/announce"),
        ([{"announce": "announced.max"}], "illegal-action", "0/announce"),
        ([{"announce": "announced.max", "box": "announced.max"}], "illegal-action", "0/announce"),
        ([ANNOUNCE | {"announce": "free.sixes"}], "illegal-action", "0/announce"),
        ([ANNOUNCE | {"announce": "sixes"}], "unknown-box", "0/announce"),
        ([ANNOUNCE | {"keep": [1]}], "illegal-keep", "0/keep"),
        ([{"box": "announced.sixes"}, ANNOUNCE | {"keep": []}], "box-filled", "1/announce"),
    ],
)
def test_an_illegal_action(send, actions, name, pointer):
    problem(after(send, *actions), 422, name, f"#/actions/{pointer}")


def test_a_reroll_must_announce_if_no_other_box_is_open(send):
    refused = problem(after(send, {"keep": []}, rules=ONLY_ANNOUNCED), 422, "illegal-action")
    assert 'must "announce"' in refused["detail"]
    card = Card.from_dict("yamb", rules=ONLY_ANNOUNCED)
    assert () not in Turn.at(card, [1] * 5).actions()
    unseen = Turn.at(card, [1] * 5, rerolls_left=1)
    assert (() in unseen.actions(), len(unseen.options())) == (True, 13)


def test_an_announcement_follows_the_order_of_its_column(send):
    rules = {"columns": [{"id": "announced", "announced": True, "order": "upward"}]}
    refused = problem(after(send, ANNOUNCE, rules=rules), 422, "box-order", "#/actions/0/announce")
    assert refused["legal_boxes"] == ["announced.yamb"]


def test_the_objects_print_their_columns_and_can_be_pickled():
    rules = {"without": ["twos", "threes", "fours", "fives", "sixes", "three_of_a_kind"]}
    rules["without"] += ["straight", "full_house", "four_of_a_kind"]
    rules["extra_yahtzee"] = {"box": "yamb", "bonus": 100}
    rules["columns"] = [{"id": "twice", "times": 2}, {"id": "said", "announced": True}]
    game = Game.start("yamb", rules=rules).play("twice.yamb", points=80).play("twice.min", points=7)
    game = game.play("twice.max", dice=[6] * 5).play("twice.ones", points=2)
    game = game.play(dice=[1, 1, 2, 3, 4]).play((), dice=[1] * 5, announce="said.yamb")
    assert str(game.turn).splitlines() == [
        "|              | twice x2 | said |",
        "| ones         |        2 |    . |",
        "| max          |       30 |    . |",
        "| min          |        7 |    . |",
        "| yamb         |       80 |    . |",
        "| upper bonus  |        0 |    0 |",
        "| extra bonus  |      100 |    0 |",
        "| difference   |       46 |    0 |",
        "| column total |      456 |    0 |",
        "| total        |          |  456 |",
        "1 1 1 1 1, 1 reroll left, for said.yamb",
    ]
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), copy.cards[0].columns["twice"].total) == (game, hash(game), 456)


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"ruleset": "yamb"}, "#/ruleset"),
        ({"ruleset": "triple_yahtzee", "solve": True}, "#/ruleset"),
        ({"ruleset": "yacht", "rules": {"columns": [{"id": "a"}]}, "solve": True}, "#/rules"),
        ({"ruleset": "yacht", "rules": difference("yacht", "choice"), "solve": True}, "#/rules"),
    ],
)
def test_every_route_for_advice_refuses_and_builds_nothing(cache, fields, pointer):
    client = create_app().test_client()
    for path, body in [
        ("advice", {"card": {}}),
        ("advice", {"card": {}, "dice": [1] * 5, "rerolls_left": 1, "target": 9}),
        ("forecasts", {"cards": [{}]}),
        ("reviews", {"players": [{"name": "North", "turns": []}]}),
        ("play", {"players": seats(None, "easy"), "seed": "a"}),
        ("play", {"players": seats(None), "include": ["advice"]}),
        ("play", {"players": seats(None), "include": ["win"]}),
    ]:
        reply = client.post(f"/v1/scorecards/{path}", json=fields | body)
        assert "too large to solve" in problem(reply, 422, "rules-not-solved", pointer)["detail"]
    assert not list(cache.iterdir())


def test_odds_ignore_both_keys():
    plain = fivedice.list_odds("yamb", rules={"columns": [], "difference": {}})
    assert fivedice.list_odds("yamb") == plain


def test_the_largest_game_fits_the_limits_and_one_more_action_does_not(send, definitions):
    actions, totals = largest_game(definitions["yamb"])
    fields = {"ruleset": "yamb", "rules": LARGEST}
    body = fields | {"players": seats(*[None] * 8)}
    state = send("play", actions=actions, **body).json
    assert (len(actions), state["finished"]) == (4096, True)
    assert state["players"][7]["totals"] == totals
    problem(send("play", actions=[*actions, {}], **body), 400, "invalid-request", "#/actions")
    log = log_of(state, fields)
    log["players"] *= 2
    assert send("games", **log).json["finished"]
    log["players"][0]["turns"] *= 2
    problem(send("games", **log), 422, "game-over", "#/players/0/turns/128")


def test_a_coach_refuses_a_card_with_columns_that_earn_yahtzee_bonuses():
    rules = {"extra_yahtzee": {"box": "yahtzee", "bonus": 100}}
    turn = Turn.at(Card.from_dict("triple_yahtzee", rules=rules), [1, 2, 3, 4, 5])
    with pytest.raises(fivedice.FivediceError):
        fivedice.Coach("yahtzee").best(turn)
