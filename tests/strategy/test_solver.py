import random

import pytest

from fivedice.app import Catalogue
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.strategy.solver.graph import Graph
from fivedice.strategy.solver.solver import solve
from tests.reference import best_play
from tests.strategy.solved_rules import built_in_tables
from tests.support import RULESET_IDS, by_action, random_position

EXPECTED_SCORES = [254.587729, 254.589609, 248.439989, 166.955068, 245.870775, 191.774369]


def expected_score(solution):
    return solution.to_come[solution.graph.states.of(Card(solution.graph.ruleset))]


def agrees_with_brute_force(ask, position):
    ruleset, card, dice, rerolls_left = position.values()
    expected = best_play.choices(ruleset, *card.values(), dice, rerolls_left)
    return by_action(ask("scorecards/advice", position)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("ruleset", "score"), list(zip(RULESET_IDS, EXPECTED_SCORES, strict=True)))
def test_expected_scores(ruleset, score):
    assert expected_score(built_in_tables(ruleset).solution()) == pytest.approx(score, abs=1e-6)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def full_house(*shapes):
    return {"boxes": [{"id": "full_house", "fits": list(shapes)}]}


@pytest.mark.parametrize(
    ("ruleset", "rules", "score"),
    [
        ("yahtzee_no_extras", {"upper_bonus": {"points": 0}}, 229.638500),
        ("yatzy", {"order": "forced"}, 122.558527),
        ("yatzy", {"order": "forced", "upper_bonus": {"threshold": 42}}, 150.216797),
        slow("yahtzee", {"extra_yahtzee": {"joker": "none"}}, 253.970241),
        slow("yahtzee_free_joker", {"extra_yahtzee": {"bonus": 0}}, 246.087290),
        slow("yahtzee", {"extra_yahtzee": {"after_zero": False}}, 254.484846),
        slow("yahtzee", {"extra_yahtzee": {"joker": "wild"}}, 254.711273),
        slow("yahtzee", {"extra_yahtzee": {"joker": "none", "most_bonuses": 1}}, 252.956913),
        slow("yahtzee", {"extra_yahtzee": {"most_bonuses": 3}}, 254.579968),
        slow("yahtzee", {"extra_yahtzee": {"bonus_after_zero": True}}, 276.170472),
        slow("yahtzee", {"extra_yahtzee": {"bonus_needs_points": True}}, 254.468908),
        slow("yacht_clubhouse", full_house("aaabb"), 191.760880),
        slow("yatzy", full_house("aaabb", "aaaaa"), 248.468091),
    ],
)
def test_expected_scores_under_house_rules(ruleset, rules, score):
    graph = Graph(Catalogue().find(ruleset, Rules.model_validate(rules)))
    assert expected_score(solve(graph)) == pytest.approx(score, abs=1e-6)


def test_a_forced_order_has_a_state_for_each_turn():
    assert Graph(Catalogue().find("yacht", Rules(order="forced"))).states.count == 13


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_endgames_agree_with_brute_force(ask, ruleset):
    rng = random.Random(ruleset)
    for open_boxes in [1] * 20 + [2] * 12 + [3] * 3:
        position = random_position(rng, ruleset, open_boxes)
        assert agrees_with_brute_force(ask, position), position


@pytest.mark.slow
def test_the_whole_of_yacht_agrees_with_brute_force(ask):
    expected = best_play.expected_score("yacht")
    assert expected_score(built_in_tables("yacht").solution()) == pytest.approx(expected, abs=1e-9)
    rng = random.Random("yacht")
    for _ in range(2000):
        position = random_position(rng, "yacht")
        assert agrees_with_brute_force(ask, position), position
