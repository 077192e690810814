from collections import Counter
from fractions import Fraction
from itertools import islice, product
from statistics import fmean, stdev

import pytest

from fivedice.dice import hand_of
from fivedice.games.bunko import POKER_HANDS, play, score, seeded_dice
from tests.reference import THROWS
from tests.reference import bunko as naive

EXPECTED_TOTALS = [("sum", 289.4976), ("count", 258.3936)]


@pytest.mark.parametrize(("target", "scoring"), list(product(range(1, 7), ["sum", "count"])))
def test_every_throw_agrees_with_the_naive_scorer(target, scoring):
    for dice in THROWS:
        throw = score(hand_of(dice), target, scoring)
        named = {"dice": list(throw.dice), "hand": throw.hand.id, "name": throw.hand.name}
        assert vars(throw) | named | {"points": throw.points} == naive.score(dice, target, scoring)


def test_counts_over_all_throws():
    counts = Counter(score(hand_of(dice), 1, "sum").hand for dice in THROWS)
    assert [counts[hand] for hand in POKER_HANDS] == [6, 240, 960, 150, 300, 1200, 1800, 2880, 240]


@pytest.mark.parametrize(("scoring", "expected"), EXPECTED_TOTALS)
def test_the_exact_expected_total(scoring, expected):
    total = 0
    for target in range(1, 7):
        throws = [score(hand_of(dice), target, scoring) for dice in THROWS]
        # A target lasts 1 / P(miss) throws on average, each worth the mean of all throws.
        total += Fraction(sum(t.points for t in throws), sum(not t.matches for t in throws))
    assert round(float(total), 4) == expected


@pytest.mark.parametrize(("scoring", "expected"), EXPECTED_TOTALS)
def test_seeded_games_average_the_expected_total(scoring, expected):
    totals = [play(f"game {number}", scoring).total for number in range(5000)]
    assert abs(fmean(totals) - expected) < 4 * stdev(totals) / len(totals) ** 0.5


@pytest.mark.parametrize(("scoring", "total"), [("sum", 109), ("count", 106)])
def test_the_lucky_seed(scoring, total):
    game = play("lucky", scoring)
    assert (len(game.trace), game.total) == (13, total)
    assert list(islice(seeded_dice("lucky"), 10)) == [1, 4, 4, 6, 4, 1, 1, 4, 2, 6]


@pytest.mark.parametrize("seed", ["lucky", " ", "a:1", "W\xfcrfel \U0001f3b2"])
def test_seeded_dice_follow_the_rule_across_blocks(seed):
    expected = naive.seeded_dice(seed, blocks=40)
    assert len(expected) < 40 * 32  # some byte was skipped
    assert list(islice(seeded_dice(seed), len(expected))) == expected
