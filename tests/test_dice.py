import numpy as np

from fivedice.dice import HANDS, holds, keeps, longest_run, pattern
from tests.reference import THROWS


def test_the_hands_are_the_sorted_throws():
    assert sorted(HANDS) == sorted({tuple(sorted(dice)) for dice in THROWS})


def test_patterns_and_runs():
    assert pattern((3, 3, 3, 5, 5)) == (3, 2)
    assert longest_run((1, 2, 2, 3, 6)) == 3
    assert longest_run((1, 3, 4, 5, 6)) == 4


def test_holding_counts_repeats():
    assert holds((2, 3, 4, 5, 5), (5, 5))
    assert not holds((2, 3, 4, 5, 5), (4, 4))


def test_keeps_come_in_tie_order_and_reroll_the_later_of_equal_dice():
    assert list(keeps((1, 1, 1, 1, 2)).items())[:5] == [
        ((1, 1, 1, 1, 2), ()),
        ((1, 1, 1, 2), (4,)),
        ((1, 1, 1, 1), (5,)),
        ((1, 1, 2), (3, 4)),
        ((1, 1, 1), (4, 5)),
    ]


def test_rerolling_a_keeps_positions_leaves_that_keep():
    for hand in HANDS:
        for keep, positions in keeps(hand).items():
            assert keep == tuple(d for p, d in enumerate(hand, 1) if p not in positions)


def test_a_hand_of_numpy_integers_does_not_reach_the_cache_of_keeps():
    keeps.cache_clear()
    keeps(tuple(np.array([1, 2, 3, 4, 6])))
    assert {type(die) for keep in keeps((1, 2, 3, 4, 6)) for die in keep} == {int}
