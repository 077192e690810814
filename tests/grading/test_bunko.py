"""The games of the Bunko-Poker assignment, played by a naive scorer with and without mistakes."""

import pytest

from fivedice.dice import HANDS
from fivedice.grading import bunko
from tests.reference.bunko import classify, score

CASES = bunko.assignment().cases


def scored_throws(case, reuses_misses=False):
    """Each throw of a game, with its target."""
    throws = ([int(die) for die in group] for group in case.variables["FIVEDICE_DICE"].split())
    dice, target = next(throws), 1
    while target <= 6:
        yield dice, target
        is_miss = target not in dice
        target += is_miss
        if not (is_miss and reuses_misses):
            dice = next(throws)  # also after the last miss, as many right programs do


def lost_topics(points, scoring="sum", **how):
    def fails(case):
        total = sum(points(dice, target) for dice, target in scored_throws(case, **how))
        return case.difference([f"Total: {total}"], scoring)

    return {case.topic for case in CASES if fails(case)}


def right(dice, target, scoring="sum"):
    return score(dice, target, scoring)["points"]


@pytest.mark.parametrize("scoring", ["sum", "count"])
def test_a_right_program_passes(scoring):
    assert lost_topics(lambda dice, target: right(dice, target, scoring), scoring) == set()


def test_every_hand_scores_for_every_target_that_it_shows():
    met = {(*sorted(dice), target) for case in CASES for dice, target in scored_throws(case)}
    assert met >= {(*hand, target) for hand in HANDS for target in hand}


def test_no_total_could_be_printed_with_a_comma():
    assert max(case.totals["sum"] for case in CASES) < 1000


def test_usual_mistakes_fail():
    assert "Misses" in lost_topics(right, reuses_misses=True)
    assert "Misses" in lost_topics(lambda dice, target: right(dice, target) or classify(dice)[2])

    def stacking(dice, target):  # 1 2 2 3 4 is a small straight and a pair
        is_both = classify(dice)[0] == "small_straight" and len(set(dice)) == 4
        return right(dice, target) + 10 * (is_both and target in dice)

    def unsorted(dice, target):
        return right(dice, target) - 80 * (sorted(dice) == [2, 3, 4, 5, 6] != dice)

    assert lost_topics(stacking) - {"Whole games"} == {"Small Straight"}
    assert "Straight" in lost_topics(unsorted)


@pytest.mark.parametrize(
    ("printed", "passes"),
    [
        ("Throw 13 missed.\nYou scored 109.\nBye!\n", True),
        ("Total-109", True),
        ("Total: 109.0, or 8.4 a throw", True),
        ("109 points in 13 throws", False),
        ("Total: -109", False),
        ("Total: 0.109", False),
        ("9" * 5000, False),
        ("", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_total_is_the_last_whole_number(printed, passes):
    (lucky,) = (case for case in CASES if case.name == "whole_games_1")
    assert (lucky.difference([printed], "sum") is None) == passes
