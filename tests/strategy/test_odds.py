from fractions import Fraction
from functools import cache

import pytest

from fivedice.dice import HANDS, hand_of, keeps
from fivedice.games.scorecard.rulesets.catalogue import built_in
from fivedice.strategy.induction import odds
from fivedice.strategy.induction.odds import best_probability, opening_probability, rank_rerolls
from tests.reference import THROWS, one_turn, scorecard


@pytest.mark.parametrize("rerolls", [1, 2])
def test_every_ranking_agrees_with_exact_recursion_ties_included(rerolls):
    for hand in HANDS:
        ranked = [
            (keep, points, {category.id: chance for category, chance in chances.items()})
            for keep, points, chances in rank_rerolls(hand, rerolls)
        ]
        assert ranked == one_turn.ranked_keeps(hand, rerolls), hand


def test_the_expected_points_of_a_whole_turn():
    best = {hand: rank_rerolls(hand, 2)[0].expected_points for hand in HANDS}
    expected = sum(best[hand_of(dice)] for dice in THROWS) / len(THROWS)
    assert expected == Fraction(371332489345, 13060694016)


@pytest.mark.parametrize("ruleset", ["yahtzee", "yatzy", "yacht"])
def test_every_best_chance_agrees_with_exact_recursion_ties_included(ruleset):
    @cache
    def chance(box, keep, rerolls):
        if len(keep) < 5:
            return sum(chance(box, hand_of((*keep, f)), rerolls) for f in range(1, 7)) / 6
        if rerolls == 1:
            return Fraction(scorecard.points(ruleset, keep)[box] > 0)
        return max(chance(box, again, rerolls - 1) for again in keeps(keep))

    for box in built_in()[ruleset].boxes:
        for hand in HANDS:
            for rerolls in 1, 2:
                best, _, keep = max((chance(box.id, k, rerolls), len(k), k) for k in keeps(hand))
                assert best_probability(box, hand, rerolls) == (best, keep), (box.id, hand)


@pytest.mark.parametrize(("ways", "words"), [(6**3, "not a whole number"), (6**20, "too large")])
@pytest.mark.parametrize(
    "ask",
    [
        lambda _: rank_rerolls((1, 2, 3, 4, 6), 1),
        lambda box: best_probability(box, (1, 2, 3, 4, 6), 1),
        opening_probability,
    ],
)
def test_a_scale_that_is_not_exact_gives_no_answer(monkeypatch, ask, ways, words):
    monkeypatch.setattr(odds, "_WAYS", ways)
    for cached in "_ways_to_score", "_one_turn_values":
        monkeypatch.setattr(odds, cached, getattr(odds, cached).__wrapped__)
    with pytest.raises(AssertionError, match=words):
        ask(built_in()["yahtzee"].box("yahtzee"))


def test_the_first_throw_is_exact_too():
    yahtzee = built_in()["yahtzee"].box("yahtzee")
    assert opening_probability(yahtzee) == Fraction(2_783_176, 6**10)
