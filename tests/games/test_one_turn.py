from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fivedice.dice import hand_of
from fivedice.games.one_turn import CATEGORIES, deal_turn, judge
from tests.reference import THROWS
from tests.reference import one_turn as naive


def test_every_throw_agrees_with_the_naive_scorer():
    for dice in THROWS:
        verdict, expected = judge(hand_of(dice)), naive.verdict(dice)
        found = verdict.category.id, verdict.category.name, verdict.points
        assert found == (expected["hand"], expected["name"], expected["points"]), dice


def test_counts_over_all_throws():
    verdicts = [judge(hand_of(dice)) for dice in THROWS]
    counts = Counter(verdict.category for verdict in verdicts)
    assert [counts[category] for category in CATEGORIES] == [6, 240, 960, 150, 300, 1200, 4920]
    assert sum(verdict.points for verdict in verdicts) == 155_925


@pytest.mark.parametrize(
    ("hand", "name", "points"),
    [
        pytest.param((3, 4, 4, 6, 6), "Chance", 23, id="a gap in a run"),
        pytest.param((1, 2, 3, 4, 6), "Small straight", 30, id="a stray die"),
        pytest.param((1, 2, 2, 3, 4), "Small straight", 30, id="a doubled die"),
        pytest.param((1, 4, 4, 4, 4), "4 of a kind", 17, id="two faces are no full house"),
    ],
)
def test_mistakes_that_other_scorers_have_shipped(hand, name, points):
    assert (judge(hand).category.name, judge(hand).points) == (name, points)


@given(
    rolls=st.lists(st.integers(1, 6), min_size=15, max_size=15),
    rerolls=st.lists(st.lists(st.integers(1, 5), unique=True), max_size=2),
)
def test_a_turn_agrees_with_the_naive_replay(rolls, rerolls):
    turn = deal_turn(rolls, rerolls)
    assert [list(hand) for hand in turn.history] == naive.history(rolls, rerolls)
    assert turn.rolls_used == 5 + sum(map(len, rerolls))
