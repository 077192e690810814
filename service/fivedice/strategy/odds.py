"""Exact answers about a single turn.

Values are scaled by the ways that the dice can fall, so they are whole numbers throughout, and
small enough for floats to hold exactly. They become fractions at the end.
"""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from fivedice.dice import HAND_INDEX, Hand, Keep, keeps
from fivedice.games.one_turn import CATEGORIES, Category, judge
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rules import THROWS
from fivedice.strategy.turn import ROW, ROW_HANDS, Values, keep_best, rows_for, throw

_WAYS = 6 ** (5 * THROWS)
_HAND_OF_ROW = np.array([HAND_INDEX[hand] for hand in ROW_HANDS])


class RatedKeep(NamedTuple):
    keep: Keep
    expected_points: Fraction
    odds: dict[Category, Fraction]


def rank_rerolls(hand: Hand, rerolls_left: int) -> list[RatedKeep]:
    """Every distinct keep in one-turn Yahtzee, best first, with best play afterwards."""
    rows = _one_turn(rerolls_left)
    rated = []
    for keep in _best_first(hand, rows[:, 0]):
        points, *odds = map(_exact, rows[ROW[keep]])
        rated.append(RatedKeep(keep, points, dict(zip(CATEGORIES, odds, strict=True))))
    return rated


def best_probability(box: Box, hand: Hand, rerolls_left: int) -> tuple[Fraction, Keep]:
    """The best chance of scoring more than zero in a box, and a keep that attains it."""
    if not rerolls_left:
        return Fraction(box.score(hand) > 0), hand
    chances = _chances(box.scores_by_throw[THROWS], rerolls_left)
    keep = _best_first(hand, chances)[0]
    return _exact(chances[ROW[keep]]), keep


def opening_probability(box: Box) -> Fraction:
    """The same chance before the turn's first throw."""
    return _exact(_chances(box.scores_by_throw[THROWS], THROWS)[ROW[()]])


def _exact(ways: float) -> Fraction:
    return Fraction(int(ways), _WAYS)


def _best_first(hand: Hand, keep_values: Values) -> list[Keep]:
    # The sort is stable, so ties stay in the order of `keeps`.
    return sorted(keeps(hand), key=lambda keep: -keep_values[ROW[keep]])


@lru_cache(maxsize=192)
def _chances(scores: tuple[int, ...], throws: int) -> Values:
    """For each keep, its ways to score with that many throws to come."""
    rows = rows_for(_WAYS * (np.take(scores, _HAND_OF_ROW) > 0))
    throw(rows)
    for _ in range(throws - 1):
        keep_best(rows)
        throw(rows)
    return rows


@cache
def _one_turn(rerolls: int) -> Values:
    """For each keep: its points, then its ways to end on each of the seven hands."""
    if rerolls == 1:
        verdicts = map(judge, ROW_HANDS)
        ends = [[v.points, *(v.category is category for category in CATEGORIES)] for v in verdicts]
        rows = rows_for(_WAYS * np.array(ends))
    else:
        later = _one_turn(rerolls - 1)
        rows = rows_for(later[[ROW[_best_first(hand, later[:, 0])[0]] for hand in ROW_HANDS]])
    throw(rows)
    return rows
