"""Forecasts and goals: published figures, brute force, and games played out."""

import random
from functools import cache

import numpy as np
import pytest

from fivedice.games.scorecard.card import Card
from fivedice.strategy.coaching.advice import TurnEvaluator
from fivedice.strategy.coaching.forecast import forecast, win_probabilities
from fivedice.strategy.coaching.survival import exact_survival
from tests.games_played import play_on
from tests.house_rules import as_json, cases, drawn_game, random_cards, save
from tests.reference import endgame, house_rules, scorecard
from tests.solved import solved_client
from tests.strategy.solved_rules import built_in_tables
from tests.support import RULESET_IDS, asker, by_action, problem, throw

ROUNDING = 6e-5


def card_with(ruleset, open_boxes, upper=0, **scores):
    """Every other box holds as little as it can, but for an upper section of this total."""
    boxes = {box: 5 if box in ("chance", "choice") else 0 for box in scorecard.boxes(ruleset)}
    faces = [face for face, box in enumerate(scorecard.UPPER, 1) if box not in open_boxes.split()]
    counts = next(c for c in np.ndindex(*[6] * len(faces)) if np.dot(c, faces) == upper)
    boxes |= {scorecard.UPPER[face - 1]: face * n for face, n in zip(faces, counts, strict=True)}
    return {
        "boxes": {box: v for box, v in (boxes | scores).items() if box not in open_boxes.split()}
    }


def total_of(ruleset, card):
    return scorecard.total(ruleset, card["boxes"], 0)


@pytest.mark.parametrize(
    ("ruleset", "open_boxes", "held", "need", "best", "for_score"),
    [
        ("yahtzee", "chance", {}, 25, 0.4167133, 0.3923182),
        ("yahtzee", "large_straight", {"yahtzee": 50}, 40, 0.2653186, 0.2475451),
        ("yahtzee", "sixes chance", {"upper": 45}, 80, 0.1820082, 0.1623333),
        ("yahtzee", "ones chance", {"yahtzee": 50}, 120, 0.0740750, 0.0661547),
        ("yahtzee_free_joker", "ones chance", {"yahtzee": 50}, 120, 0.0811076, 0.0740402),
        ("yahtzee", "threes four_of_a_kind yahtzee", {"upper": 54}, 70, 0.1600303, 0.1238218),
        ("yatzy", "fives two_pairs yatzy", {"upper": 48}, 85, 0.4280371, 0.2959533),
        ("yacht", "full_house big_straight choice", {}, 70, 0.1584514, 0.1315353),
    ],
)
def test_known_endgames(ask, ruleset, open_boxes, held, need, best, for_score):
    card = card_with(ruleset, open_boxes, **held)
    target = total_of(ruleset, card) + need
    advice = ask("scorecards/advice", {"ruleset": ruleset, "card": card, "target": target})
    assert (advice["probability"], advice["estimated"], advice["choices"]) == (
        round(best, 4),
        False,
        [],
    )
    forecasts = ask("scorecards/forecasts", {"ruleset": ruleset, "cards": [card]})
    assert forecasts["cards"][0]["at_least"][target] == round(for_score, 4)


def test_a_known_duel(ask):
    card = card_with("yahtzee", "sixes chance", upper=45)
    other = card_with("yahtzee", "four_of_a_kind large_straight", upper=45, chance=20)
    assert total_of("yahtzee", other) - total_of("yahtzee", card) == 20
    advice = ask("scorecards/advice", {"ruleset": "yahtzee", "card": card, "opponents": [other]})
    assert advice["probability"] == 0.7345


def test_the_best_expected_score_can_be_a_sure_loss(ask):
    held = {"four_of_a_kind": 10, "large_straight": 40, "small_straight": 30, "full_house": 25}
    card = card_with("yahtzee", "chance", upper=66, three_of_a_kind=20, **held)
    assert total_of("yahtzee", card) == 226
    body = {"ruleset": "yahtzee", "card": card, "dice": [1, 2, 4, 4, 5], "rerolls_left": 1}
    plain, advice = ask("scorecards/advice", body), ask("scorecards/advice", body | {"target": 252})
    first = advice["choices"][0]
    assert (plain["choices"][0]["keep"], first["keep"]) == ([4, 4, 5], [5])
    assert by_action(advice, "probability")[4, 4, 5] == 0
    assert advice["probability"] == first["probability"] == 0.027
    assert advice["expected_total"] == plain["expected_total"]
    assert by_action(advice, "loss") == by_action(plain, "loss")
    assert "probability" not in str(plain)


def test_empty_cards(ask):
    reply = ask("scorecards/forecasts", {"ruleset": "yahtzee", "cards": [{}]})
    (card,) = reply["cards"]
    assert (reply["estimated"], card["expected_total"], card["win"]) == (True, 254.5877, 1)
    assert [card["at_least"][t] for t in (0, 200, 250, 300, 400)] == [
        1,
        0.8636,
        0.4837,
        0.1433,
        0.0383,
    ]
    # The chance of 474 or more is 0.0100006, which 16 bits cannot tell from 1%.
    assert list(card["percentiles"].values()) == [151, 180, 217, 248, 272, 388, 474]
    assert card["at_least"][-1] == 0.0001
    cards = ask("scorecards/forecasts", {"ruleset": "yacht", "cards": [{}] * 4})["cards"]
    assert [cards[0]["at_least"][t] for t in (150, 200)] == [0.6839, 0.1668]
    assert [card["win"] for card in cards] == [0.25] * 4
    assert ask("scorecards/advice", {"ruleset": "yahtzee", "card": {}, "target": 250})[
        "probability"
    ] == pytest.approx(0.485, abs=0.002)


def check_an_endgame(ask, ruleset, game, rng, open_boxes):
    def late_card(boxes):
        return random_cards(rng, game, five_alike=0.25)[0][-1 - boxes :][0]

    card, for_score = late_card(open_boxes), endgame.Player(game)
    # One opponent is a twin, for ties. Another has finished on a total within reach.
    middle = round(for_score.value(card))
    finished = min(
        (late_card(0) for _ in range(30)), key=lambda c: abs(house_rules.total(game, *c) - middle)
    )
    cards = [card, card, finished, late_card(1)]
    finals = [for_score.finals(c) for c in cards]

    sent = list(map(as_json, cards))
    forecasts = ask("scorecards/forecasts", {"ruleset": ruleset, "cards": sent})
    assert forecasts["estimated"] is False
    for n, own in enumerate(forecasts["cards"]):
        at_least = [
            sum(p for t, p in finals[n].items() if t >= low)
            for low in range(len(own["at_least"]) + 1)
        ]
        assert [*own["at_least"], 0] == pytest.approx(at_least, abs=ROUNDING)
        others = finals[:n] + finals[n + 1 :]
        win = sum(chance * endgame.win_share(total, others) for total, chance in finals[n].items())
        assert own["win"] == pytest.approx(win, abs=ROUNDING)
        for name, total in own["percentiles"].items():
            below, up_to = (sum(p for t, p in finals[n].items() if t < total + d) for d in (0, 1))
            assert below < int(name[1:]) / 100 <= up_to + 1e-9

    goals = [
        ({"target": t}, lambda total, t=t: float(total >= t)) for t in (middle + 5, middle + 100)
    ]
    for some in slice(1, 2), slice(1, None):
        utility = cache(lambda total, some=some: endgame.win_share(total, finals[some]))
        goals.append(({"opponents": sent[some]}, utility))
    for goal, utility in goals:
        player, body = (
            endgame.Player(game, utility),
            {"ruleset": ruleset, "card": as_json(card)} | goal,
        )
        dice, left = throw(rng, five_alike=0.4), rng.randint(0, 2)
        advice = ask("scorecards/advice", body | {"dice": dice, "rerolls_left": left})
        assert by_action(advice, "probability") == pytest.approx(
            player.choices(card, dice, left), abs=ROUNDING
        )
        ranks = [(choice["probability"], choice["expected_total"]) for choice in advice["choices"]]
        assert ranks == sorted(ranks, reverse=True)
        assert ask("scorecards/advice", body)["probability"] == pytest.approx(
            player.value(card), abs=ROUNDING
        )


@pytest.mark.parametrize(
    "sizes", [[1, 2], pytest.param([1, 1, 2, 2, 2, 3], marks=pytest.mark.slow)], ids=len
)
@pytest.mark.parametrize("ruleset", [*RULESET_IDS, "generala"])
def test_endgames_agree_with_brute_force(ask, definitions, ruleset, sizes):
    rng = random.Random(f"{ruleset}{sizes}")
    for open_boxes in sizes:
        check_an_endgame(ask, ruleset, definitions[ruleset], rng, open_boxes)


@cases(plain=(5, 50), varied=(0, 25))
def test_so_do_those_of_house_rules(tmp_path, is_varied, seed):
    rng = random.Random(seed)
    game = drawn_game(rng, is_varied, most_boxes=7)
    ask = asker(solved_client(save(tmp_path, house=game), forecasts=True))
    check_an_endgame(ask, "house", game, rng, 2)
    (empty,) = ask("scorecards/forecasts", {"ruleset": "house", "cards": [{}]})["cards"]
    assert sum(empty["at_least"][1:]) == pytest.approx(empty["expected_total"], abs=0.02)


@pytest.mark.parametrize("open_boxes", [0, 3, 5, 6, 13])
@pytest.mark.parametrize(("target", "chance"), [(0, 1), (100_000, 0)])
def test_a_sure_or_hopeless_goal_is_played_for_expected_score(
    ask, definitions, open_boxes, target, chance
):
    card = random_cards(random.Random(1), definitions["yahtzee"])[0][-1 - open_boxes]
    body = {"ruleset": "yahtzee", "card": as_json(card)}
    body |= {"dice": [1, 2, 4, 4, 5], "rerolls_left": 2} if open_boxes else {}
    plain, advice = (
        ask("scorecards/advice", body),
        ask("scorecards/advice", body | {"target": target}),
    )
    choices = [choice | {"probability": chance} for choice in plain["choices"]]
    assert advice == plain | {
        "choices": choices,
        "probability": chance,
        "estimated": open_boxes > 5,
    }


@pytest.mark.parametrize("ruleset", [*RULESET_IDS, "generala"])
def test_looking_ahead_values_each_box_by_the_forecast_of_its_card(ask, definitions, ruleset):
    rng = random.Random(ruleset)
    card = as_json(random_cards(rng, definitions[ruleset])[0][4])
    body = {"ruleset": ruleset, "card": card, "dice": throw(rng, five_alike=0.5)}
    target = round(ask("scorecards/advice", {"ruleset": ruleset, "card": card})["expected_total"])
    advice = ask("scorecards/advice", body | {"rerolls_left": 0, "target": target})
    for box, chance in by_action(advice, "probability").items():
        after = ask("scorecards/moves", body | {"box": box})["card"]
        at_least = ask("scorecards/forecasts", {"ruleset": ruleset, "cards": [after]})["cards"][0][
            "at_least"
        ]
        assert chance == pytest.approx(sum(at_least[target : target + 1]), abs=1.1e-4)
        assert at_least == sorted(at_least, reverse=True)


@pytest.mark.parametrize("count", [10, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("ruleset", [*RULESET_IDS, "generala"])
def test_the_table_is_within_half_a_point_of_the_exact_method(ruleset, count):
    tables, rng = built_in_tables(ruleset), random.Random(ruleset)
    for state in rng.choices(tables.graph.states.layer(5), k=count):
        curves = (
            exact_survival(tables.solution(), np.array([state]))[0],
            tables.survival_functions(np.array([state]))[0],
        )
        exact, stored = (np.pad(curve, (0, 2000 - len(curve))) for curve in curves)
        assert abs(exact - stored).max() < 0.005
        assert stored[0] == 1


@pytest.mark.slow
def test_the_chances_come_true():
    tables, rng = built_in_tables("yahtzee"), random.Random(1)

    def for_score(card):
        return TurnEvaluator(card, tables.solution())

    halves = [play_on(Card(tables.ruleset), for_score, rng, turns=6) for _ in range(4000)]
    totals = [play_on(card, for_score, rng).total for card in halves]
    forecasts = [forecast(card, tables) for card in halves]

    def assert_honest(claims):
        chances, outcomes = np.array(claims).T
        assert len(claims) > 300
        assert abs(outcomes.sum() - chances.sum()) < 4 * np.sqrt((chances * (1 - chances)).sum())

    duels = [
        (
            win_probabilities([forecasts[n - 1], forecasts[n]])[1],
            (np.sign(totals[n] - totals[n - 1]) + 1) / 2,
        )
        for n in range(len(totals))
    ]
    for stated in 0.1, 0.5, 0.9:
        targets = [abs(own.at_least - stated).argmin() for own in forecasts]
        assert_honest(
            [
                (f.at_least[t], total >= t)
                for f, t, total in zip(forecasts, targets, totals, strict=True)
            ]
        )
        assert_honest([duel for duel in duels if abs(duel[0] - stated) < 0.07])


@pytest.mark.parametrize(
    ("route", "fields", "name", "pointer"),
    [
        ("advice", {"target": -1}, "invalid-request", "#/target"),
        ("advice", {"target": 100_001}, "invalid-request", "#/target"),
        ("advice", {"opponents": []}, "invalid-request", "#/opponents"),
        ("advice", {"opponents": [{}] * 8}, "invalid-request", "#/opponents"),
        ("advice", {"opponents": [{}], "target": 0}, "invalid-request", "#"),
        (
            "advice",
            {"opponents": [{}, {"boxes": {"fours": 7}}]},
            "impossible-card",
            "#/opponents/1/boxes/fours",
        ),
        (
            "advice",
            {"opponents": [{"boxes": {"yacht": 0}}]},
            "unknown-box",
            "#/opponents/0/boxes/yacht",
        ),
        ("forecasts", {"cards": []}, "invalid-request", "#/cards"),
        ("forecasts", {"cards": [{}] * 9}, "invalid-request", "#/cards"),
        (
            "forecasts",
            {"cards": [{}, {"yahtzee_bonus_count": 1}]},
            "impossible-card",
            "#/cards/1/yahtzee_bonus_count",
        ),
    ],
)
def test_bad_goals_and_cards(client, route, fields, name, pointer):
    body = {"ruleset": "yahtzee"} | ({"card": {}} if route == "advice" else {}) | fields
    reply = client.post(f"/v1/scorecards/{route}", json=body)
    problem(reply, 400 if name == "invalid-request" else 422, name, pointer)


def test_a_best_score_over_2000_gets_advice_but_no_chances(tmp_path):
    boxes = [{"id": name, "fits": ["aaa??"], "points": 1000} for name in "ab"]
    one_more = {"id": "c", "fits": ["?????"], "points": 1}
    client = solved_client(save(tmp_path, at={"boxes": boxes}, over={"boxes": [*boxes, one_more]}))
    for route, fields in ("advice", {"card": {}, "target": 1}), ("forecasts", {"cards": [{}]}):
        asker(client)(f"scorecards/{route}", {"ruleset": "at"} | fields)
        reply = client.post(f"/v1/scorecards/{route}", json={"ruleset": "over"} | fields)
        assert "2,000" in problem(reply, 422, "rules-not-solved")["detail"]
    asker(client)("scorecards/advice", {"ruleset": "over", "card": {}})


@pytest.mark.parametrize("boxes", ["a", "abcdefg"])
def test_a_game_in_which_nothing_scores(tmp_path, boxes):
    rules = {"boxes": [{"id": name, "fits": ["aaaaa"]} for name in boxes]}
    ask = asker(solved_client(save(tmp_path, nil=rules), forecasts=True))
    (card,) = ask("scorecards/forecasts", {"ruleset": "nil", "cards": [{}]})["cards"]
    assert (card["win"], card["at_least"]) == (1, [1])
    assert (
        ask("scorecards/advice", {"ruleset": "nil", "card": {}, "opponents": [{}]})["probability"]
        == 0.5
    )
