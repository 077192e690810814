"""`Coach` on single positions and on arrays of them."""

import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

import fivedice
from fivedice import Card, Coach, FivediceError, Game, Turn
from fivedice.strategy.induction import single_card_steps
from fivedice.strategy.induction.turn import Steps
from tests.house_rules import as_json, drawn_game, random_cards
from tests.reference import endgame, house_rules, scorecard
from tests.strategy.test_batch import action_of
from tests.support import by_action, throw

LUCKY = Game.start("yahtzee", players=2, seed="lucky").play((6, 6)).play("sixes")


def drawn_rules(seed, most_boxes):
    rng = random.Random(seed)
    game = drawn_game(rng, seed % 2, most_boxes)
    return rng, game, game | {"without": scorecard.boxes("yacht")}


def seeds(quick, total):
    marked = [
        pytest.param(seed, marks=[pytest.mark.slow] * (seed >= quick)) for seed in range(total)
    ]
    return pytest.mark.parametrize("seed", marked)


def observation(game, positions):
    """The arrays for some positions, each of which is (scores, bonuses), dice and rerolls left."""
    ids = [box["id"] for box in game["boxes"]]
    cards, dice, rerolls_left = zip(*positions, strict=True)
    return {
        "dice": np.sort(dice),
        "rerolls_left": rerolls_left,
        "filled": [[box in scores for box in ids] for scores, _ in cards],
        "scored": [[scores.get(box, 0) > 0 for box in ids] for scores, _ in cards],
        "upper_total": [house_rules.upper_total(game, scores) for scores, _ in cards],
        "bonus_count": [bonuses for _, bonuses in cards],
    }


def assert_values(values, so_far, expected, dice, ruleset):
    """Each action number has the expected total of its action, or minus infinity."""
    actions = [action_of(number, sorted(dice), ruleset) for number in range(len(values))]
    assert expected.keys() <= set(actions)
    totals = [expected.get(action, -np.inf) for action in actions]
    assert (values + so_far).tolist() == pytest.approx(totals, abs=6e-5)


def test_it_is_a_value():
    coach = Coach("yacht", rules={"order": "forced"})
    assert pickle.loads(pickle.dumps(coach)) == coach != Coach("yacht")
    assert len({coach, Coach("yacht", {"order": "forced"})}) == 1
    assert repr(coach) == "<Coach of yacht>"
    with pytest.raises(FrozenInstanceError):
        coach.ruleset = None
    used = Coach()
    assert used.best(LUCKY.turn) == pickle.loads(pickle.dumps(used.best))(LUCKY.turn) == (5,) * 4


def test_threads_may_ask_about_one_card(monkeypatch):
    """The second thread asks while the first is in the middle of the card's induction."""
    coach, both_inside = Coach(), threading.Barrier(2, timeout=10)
    expected = coach.choices(LUCKY.turn)
    average_throws, choose_best_keeps = single_card_steps.STEPS

    def choose_together(values):
        both_inside.wait()
        choose_best_keeps(values)

    monkeypatch.setattr(single_card_steps, "STEPS", Steps(average_throws, choose_together))
    coach = Coach()
    coach.best(Turn.at(LUCKY.turn.card, LUCKY.turn.hand, 0))  # this needs no induction
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(coach.choices, [LUCKY.turn] * 2)) == [expected] * 2


@pytest.mark.parametrize("open_boxes", [2, 9])
@pytest.mark.parametrize("goal", [None, "target", "opponents"])
def test_it_gives_the_services_advice(definitions, open_boxes, goal):
    rng = random.Random(open_boxes)
    sent, other = (
        as_json(random_cards(rng, definitions["yahtzee"])[0][-1 - open_boxes]) for _ in "ab"
    )
    coach, card = Coach("yahtzee"), Card.from_dict("yahtzee", sent)
    ours, theirs = {
        None: ({}, {}),
        "target": [{"target": round(coach.expected_total(card))}] * 2,
        "opponents": ({"opponents": [card]}, {"opponents": [sent]}),
    }[goal]
    dice = throw(rng)
    turn = Turn.at(card, dice, 1)
    advice = fivedice.advise_move("yahtzee", card=sent, dice=dice, rerolls_left=1, **theirs)
    assert coach.choices(turn, **ours) == [
        (action, choice["expected_total"], choice["loss"], choice.get("probability"))
        for action, choice in zip(by_action(advice), advice["choices"], strict=True)
    ]
    assert coach.best(turn, **ours) == next(iter(by_action(advice)))
    assert coach.expected_total(turn) == advice["expected_total"]
    before = fivedice.advise_move("yahtzee", card=sent, **theirs)
    assert (
        coach.expected_total(card) == coach.expected_total(Turn(card)) == before["expected_total"]
    )
    if goal:
        assert coach.probability(turn, **ours) == advice["probability"]
        assert coach.probability(card, **ours) == before["probability"]
    else:
        first, second = fivedice.forecast_cards("yahtzee", cards=[sent, other])["cards"]
        wins = coach.win_probabilities([card, Card.from_dict("yahtzee", other)])
        assert wins == [first["win"], second["win"]]
        assert coach.forecast(card).percentile(75) == first["percentiles"]["p75"]


def test_the_dice_on_the_table_count_in_a_forecast():
    coach = Coach()
    to_come = coach.forecast(LUCKY.turn).at_least[1:].sum()
    assert to_come == pytest.approx(coach.expected_total(LUCKY.turn), abs=0.5)
    assert repr(coach.forecast()) == "<Forecast: median 248, 5th to 95th percentile 180 to 388>"
    assert to_come > coach.expected_total() + 10
    state = fivedice.play_game(
        "yahtzee",
        players=[{"name": "North"}, {"name": "South"}],
        seed="lucky",
        actions=LUCKY.actions,
        include=["win"],
    )
    assert coach.win_probabilities(LUCKY) == [player["win"] for player in state["players"]]


@pytest.mark.parametrize("percent", [-1, 150, float("nan")])
def test_a_percentile_is_0_to_100(percent):
    with pytest.raises(ValueError, match="0 to 100"):
        Coach().forecast().percentile(percent)


FULL = Card.from_dict(
    "yacht", {"boxes": dict.fromkeys(scorecard.boxes("yacht"), 0) | {"choice": 5}}
)
HUGE = {
    "boxes": [{"id": box, "points": 1000} for box in ("yacht", "full_house")],
    "order": "forced",
}


@pytest.mark.parametrize(
    ("call", "name", "words"),
    [
        (lambda _: Coach("poker"), "unknown-ruleset", "poker"),
        (lambda _: Coach("yacht", {"order": "any"}), "invalid-request", "free"),
        (lambda coach: coach.best(LUCKY), "invalid-request", "game.turn"),
        (lambda coach: coach.best(Game.start("yahtzee").turn), "illegal-action", "first throw"),
        (lambda _: Coach("yacht").best(Turn(FULL)), "game-over", "over"),
        (lambda _: Coach("yatzy").best(LUCKY.turn), "invalid-request", "other rules"),
        (lambda coach: coach.best(LUCKY.turn, target=-1), "invalid-request", "0 to 100,000"),
        (lambda coach: coach.best(LUCKY.turn, target=2.5), "invalid-request", r"not 2\.5"),
        (lambda coach: coach.simulate(10**30), "invalid-request", "not 1000000"),
        (lambda coach: coach.best(LUCKY.turn, opponents=[FULL]), "invalid-request", "other rules"),
        (lambda coach: coach.best(LUCKY.turn, opponents=[{}]), "invalid-request", "from_dict"),
        (lambda coach: coach.best(LUCKY.turn, opponents=LUCKY.cards[0]), "invalid-request", "list"),
        (lambda c: c.probability(target=1, opponents=LUCKY.cards), "invalid-request", "only one"),
        (lambda coach: coach.probability(), "invalid-request", "Give a goal"),
        (lambda coach: coach.win_probabilities([]), "invalid-request", "1 to 8 cards"),
        (lambda _: Coach("yacht", HUGE).probability(target=5), "rules-not-solved", "2,000"),
        (lambda coach: coach.observation(LUCKY), "invalid-request", "game.turn"),
        (lambda _: Coach("yatzy").observation(LUCKY.turn), "invalid-request", "other rules"),
        (lambda c: c.action_mask(Game.start("yahtzee").turn), "illegal-action", "first throw"),
        (lambda _: Coach("yacht").action(Turn(FULL), 0), "game-over", "over"),
        (lambda coach: coach.action(LUCKY.turn, 44), "invalid-request", "0 to 43"),
        (lambda coach: coach.action(LUCKY.turn, -1), "invalid-request", "0 to 43"),
        (lambda coach: coach.simulate(0), "invalid-request", "games is 0"),
        (lambda coach: coach.simulate(True), "invalid-request", "not True"),
        (lambda coach: coach.simulate(1, seed="lucky"), "invalid-request", "NumPy's"),
        (lambda coach: coach.evaluate("best", 1), "invalid-request", "is a function"),
    ],
)
def test_bad_input(call, name, words):
    with pytest.raises(FivediceError, match=words) as raised:
        call(Coach())
    assert raised.value.type == f"/problems/{name}"


@seeds(12, 80)
def test_action_values_agree_with_advice(cache, seed):
    rng, game, rules = drawn_rules(seed, most_boxes=8)
    coach = Coach("yacht", rules)
    cards = [card for _ in range(6) for card in random_cards(rng, game, any_throw=True)[0][:-1]]
    positions = [(card, throw(rng, five_alike=0.4), rng.randint(0, 2)) for card in cards]
    all_values = coach.action_values(**observation(game, positions))
    for (held, dice, rerolls_left), values in zip(positions, all_values, strict=True):
        card = Card.from_dict("yacht", as_json(held), rules=rules)
        turn = Turn.at(card, dice, rerolls_left)
        choices = coach.choices(turn)
        expected = {choice.action: choice.expected_total for choice in choices}
        assert_values(values, card.total, expected, dice, coach.ruleset)
        assert coach.best(turn) == choices[0].action
        legal = np.flatnonzero(coach.action_mask(turn))
        assert legal.tolist() == np.flatnonzero(np.isfinite(values)).tolist()
        assert {coach.action(turn, number) for number in legal} == expected.keys()


@pytest.mark.parametrize("order", ["free", "forced"])
def test_cards_that_no_game_leads_to_agree_with_brute_force(cache, order):
    first = {"id": "first", "fits": ["aaa??"], "points": 9, "adds": "nothing"}
    upper = [{"id": box, "face": face} for face, box in enumerate(scorecard.UPPER[3:], 4)]
    extra = {"box": "first", "bonus": 100, "joker": "free", "after_zero": True, "most_bonuses": 2}
    game = {
        "boxes": [first, *upper, first | {"id": "last"}],
        "order": order,
        "upper_bonus": {"threshold": 40, "points": 35},
        "extra_yahtzee": extra,
    }
    coach = Coach("yacht", game | {"without": scorecard.boxes("yacht")})
    # The fours cannot hold 23, and a bonus cannot come before the first box is filled.
    cards = [
        ({"first": 9, "fours": 23, "last": 0}, 0),
        ({"fours": 12, "fives": 15, "last": 0}, 2),
        ({"first": 9, "fours": 12, "fives": 15}, 1),
    ]
    positions = [(card, dice, 1) for card in cards for dice in ([5, 5, 6, 6, 6], [6] * 5)]
    player = endgame.Player(game)
    all_values = coach.action_values(**observation(game, positions))
    for (card, dice, rerolls_left), values in zip(positions, all_values, strict=True):
        expected = player.choices(card, dice, rerolls_left)
        assert_values(values, house_rules.total(game, *card), expected, dice, coach.ruleset)


def opening(**changes):
    filled = np.zeros((2, 13), bool)
    dice = [[1, 2, 3, 4, 6], [2, 2, 2, 5, 5]]
    arrays = {"dice": dice, "rerolls_left": [2, 0], "filled": filled, "scored": filled}
    return arrays | {"upper_total": [0, 0]} | changes


def test_full_cards_and_no_cards_have_no_values():
    coach, full = Coach(), np.ones((2, 13), int)
    assert np.isneginf(coach.action_values(**opening(filled=full))).all()
    values = coach.action_values(**opening(filled=full * [[1], [0]]))
    assert np.isfinite(values).sum(axis=1).tolist() == [0, 13]
    nothing = {key: np.asarray(rows)[:0] for key, rows in opening().items()}
    assert coach.action_values(**nothing).shape == (0, 44)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"dice": [1, 2, 3, 4, 6]},
            "dice must have the shape (games, 5), but it has the shape (5,)",
        ),
        ({"dice": [[1, 2, 3, 4, 6], [1]]}, "rows differ in length"),
        ({"dice": [[1] * 5, [0, 1, 2, 3, 4]]}, "from 1 to 6, but dice[1, 0] is 0"),
        ({"dice": [[1] * 5, [2, 1, 2, 3, 4]]}, "ascending, but dice[1] is 2 1 2 3 4"),
        ({"dice": np.ones((2, 5))}, "not values of the type float64"),
        ({"dice": np.ones((2, 5), bool)}, "not values of the type bool"),
        ({"rerolls_left": 2}, "must have the shape (2,)"),
        ({"rerolls_left": [3, 0]}, "from 0 to 2"),
        ({"filled": np.zeros((2, 12), int)}, "must have the shape (2, 13)"),
        ({"scored": np.full((2, 13), 50)}, "from 0 to 1"),
        ({"scored": None}, "whether yahtzee holds more than 0"),
        ({"upper_total": [0, 106]}, "from 0 to 105"),
        ({"bonus_count": [-1, 0]}, "bonus_count[0] is -1"),
    ],
)
def test_bad_arrays(changes, words):
    with pytest.raises(FivediceError) as raised:
        Coach().action_values(**opening(**changes))
    assert words in raised.value.detail
    assert raised.value.errors[0]["pointer"] == f"#/{next(iter(changes))}"


def test_only_what_the_rules_read_must_be_given(cache):
    def values(**extra_yahtzee):
        extra_yahtzee |= {"box": "full_house", "joker": "none", "bonus_after_zero": True}
        coach = Coach("yahtzee", {"order": "forced", "extra_yahtzee": extra_yahtzee})
        return coach.action_values(**opening(scored=None))

    assert np.isfinite(values()).sum(axis=1).tolist() == [31 + 1, 1]
    with pytest.raises(FivediceError, match="give bonus_count"):
        values(most_bonuses=1)
