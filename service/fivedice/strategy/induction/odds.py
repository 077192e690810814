"""Exact answers about a single turn, as fractions.

Every value is multiplied by _WAYS, the number of ways in which all the dice of a turn can fall.
That makes it a whole number, and one small enough for a float to hold exactly.
`_average_exactly`, which does all the arithmetic, asserts both.
"""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fivedice.dice import FACES, HAND_INDEX, POSITIONS, Hand, Keep, keeps
from fivedice.games.one_turn import CATEGORIES, Category, judge
from fivedice.games.scorecard.boxes import THROWS, Box, HandScores
from fivedice.strategy.arrays import Expectations
from fivedice.strategy.induction import keep_rows
from fivedice.strategy.induction.keep_rows import HAND_ROWS, HANDS_IN_ROW_ORDER, ROW
from fivedice.strategy.induction.turn import Steps, WrittenValues, values_of_keeps

_WAYS = len(FACES) ** (len(POSITIONS) * THROWS)
_LARGEST_EXACT = 2**53  # a float holds every whole number below this
_HAND_INDEX_OF_ROW = np.array([HAND_INDEX[hand] for hand in HANDS_IN_ROW_ORDER])


class RatedKeep(NamedTuple):
    """A keep in one-turn Yahtzee, with the probability of ending the turn in each category."""

    keep: Keep
    expected_points: Fraction
    odds: dict[Category, Fraction]


def rank_rerolls(hand: Hand, rerolls_left: int) -> list[RatedKeep]:
    """Every distinct keep in one-turn Yahtzee, best first, with best play afterwards."""
    values = _one_turn_values(rerolls_left)
    rated = []
    for keep in _best_first(hand, values[:, 0]):
        points, *odds = map(_as_fraction, values[ROW[keep]])
        rated.append(RatedKeep(keep, points, dict(zip(CATEGORIES, odds, strict=True))))
    return rated


def best_probability(box: Box, hand: Hand, rerolls_left: int) -> tuple[Fraction, Keep]:
    """The highest probability of scoring more than 0 in a box, and a keep that attains it.

    The keep is the whole hand if the hand already scores.
    """
    scores_now = box.score(hand, throw=THROWS - rerolls_left) > 0
    if scores_now or not rerolls_left:
        return Fraction(scores_now), hand
    ways = _ways_to_score(_scores_as_cache_key(box), rerolls_left)
    keep = _best_first(hand, ways)[0]
    return _as_fraction(ways[ROW[keep]]), keep


def opening_probability(box: Box) -> Fraction:
    """The highest probability of scoring more than 0 in a box, before the turn's first throw."""
    return _as_fraction(_ways_to_score(_scores_as_cache_key(box), THROWS)[ROW[()]])


def _as_fraction(scaled: float) -> Fraction:
    return Fraction(int(scaled), _WAYS)


def _average_exactly(values: Expectations) -> None:
    """The usual step, which adds six values and divides by six, with a check that none rounds."""
    keep_rows.average_throws(values)
    assert values.max() * len(FACES) < _LARGEST_EXACT, "A sum is too large to be exact."
    assert (values == np.floor(values)).all(), "An average is not a whole number."


def _exact_values(written: WrittenValues, throws_to_come: int, steps: Steps) -> Expectations:
    """The value of holding each keep with this many throws to come."""
    induction = values_of_keeps(written, steps._replace(average_throws=_average_exactly))
    values = next(islice(induction, throws_to_come - 1, None))
    if throws_to_come == THROWS:
        _average_exactly(values)  # the induction weighs the first throw by rounded probabilities
    return values


def _best_first(hand: Hand, values: Expectations) -> list[Keep]:
    """The hand's keeps, sorted by `values` of shape (keeps,). Ties stay in the order of `keeps`."""
    return sorted(keeps(hand), key=lambda keep: -values[ROW[keep]])


def _scores_as_cache_key(box: Box) -> tuple[tuple[int, HandScores], ...]:
    """The box's scores after each throw that matters, in a form that can be a cache's key."""
    if box.throw_matters:
        return tuple(box.scores_by_throw.items())
    return ((THROWS, box.scores_by_throw[THROWS]),)


@lru_cache(maxsize=192)
def _ways_to_score(
    scores_by_throw: tuple[tuple[int, HandScores], ...], throws_to_come: int
) -> Expectations:
    """For each keep, the number of ways out of _WAYS in which the turn scores more than 0."""
    written = {
        throw: _WAYS * (np.take(scores, _HAND_INDEX_OF_ROW) > 0)
        for throw, scores in scores_by_throw
    }
    return _exact_values(written, throws_to_come, Steps())


@cache
def _one_turn_values(rerolls_left: int) -> Expectations:
    """For each keep, its expected points and then its probability of each category, times _WAYS.

    The shape is (keeps, 1 + categories).
    """
    endings = [
        [verdict.points, *(verdict.category is category for category in CATEGORIES)]
        for verdict in map(judge, HANDS_IN_ROW_ORDER)
    ]
    steps = Steps(choose_best_keeps=_choose_keeps_for_points)
    return _exact_values({THROWS: _WAYS * np.array(endings)}, rerolls_left, steps)


def _choose_keeps_for_points(values: Expectations) -> None:
    """Gives each hand the whole row of its keep with the most points.

    The usual step would maximise each column separately, but one keep must decide them all.
    """
    best_rows = [ROW[_best_first(hand, values[:, 0])[0]] for hand in HANDS_IN_ROW_ORDER]
    values[HAND_ROWS] = values[best_rows]
