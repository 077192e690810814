"""The games of the Bunko-Poker assignment, played by a naive scorer with and without mistakes."""

import pytest

from fivedice.dice import HANDS
from fivedice.grading import bunko
from fivedice.grading.assignment import CannotJudgeError, Run
from tests.reference.bunko import classify, score

ASSIGNMENT = bunko.assignment()
CASES = ASSIGNMENT.cases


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


def judged(points, form="Total: {}", **how):
    def run(case):
        total = sum(points(dice, target) for dice, target in scored_throws(case, **how))
        return Run([form.format(total)])

    return ASSIGNMENT.judge([(case, run(case)) for case in CASES])


def lost_topics(points, **how):
    marks = judged(points, **how).by_topic
    return {topic for topic, weight in ASSIGNMENT.weights.items() if marks[topic] < weight}


def right(dice, target, scoring="sum"):
    return score(dice, target, scoring)["points"]


@pytest.mark.parametrize("scoring", ["sum", "count"])
@pytest.mark.parametrize("miss", ["no bonus", "its bonus"])
def test_a_right_program_passes_under_its_own_reading(scoring, miss):
    def points(dice, target):
        return right(dice, target, scoring) or (miss == "its bonus") * classify(dice)[2]

    judgement = judged(points, "Your score is {}.\nThrows: 13")
    assert (judgement.mark, len(judgement.passed)) == (100, len(CASES))
    assert judgement.reading.startswith(f"{scoring} scoring, {miss} for a miss")
    assert judgement.reading.endswith('on a line with "total" or "score"')


def test_a_program_must_keep_to_one_reading():
    assert lost_topics(lambda dice, target: right(dice, target, "sum" if target < 6 else "count"))


def test_every_hand_scores_for_every_target_that_it_shows():
    met = {(*sorted(dice), target) for case in CASES for dice, target in scored_throws(case)}
    assert met >= {(*hand, target) for hand in HANDS for target in hand}


def test_no_total_could_be_printed_with_a_comma():
    assert max(case.totals["sum"] for case in CASES) < 1000


def test_usual_mistakes_fail():
    assert "Misses" in lost_topics(right, reuses_misses=True)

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
        ("TOTAL 109\nThrows: 13", True),
        ("109 points in 13 throws", False),
        ("Total: -109", False),
        ("Total: 0.109", False),
        ("9" * 5000, False),
        ("", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_total_is_the_last_whole_number_or_the_last_on_its_line(printed, passes):
    (lucky,) = (case for case in CASES if case.name == "whole_games_1")
    assert bool(ASSIGNMENT.judge([(lucky, Run([printed]))]).passed) == passes


def test_totals_that_change_cannot_be_judged_but_a_clock_may():
    ASSIGNMENT.compare([(Run(["Total: 7\nIn 31 ms"]), Run(["Total: 7\nIn 29 ms"]))])
    with pytest.raises(CannotJudgeError, match="different totals for the same dice"):
        ASSIGNMENT.compare([(Run(["Total: 7"]), Run(["Total: 8"]))])
