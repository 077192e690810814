"""Exact answers about a single turn: whole numbers throughout, and fractions at the end."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from fivedice.dice import HANDS, Hand, Keep, keeps
from fivedice.games.one_turn import CATEGORIES, Category, judge
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rulesets import THROWS
from fivedice.strategy.rerolls import KEEP_INDEX, WAYS, Values, after_reroll, with_best_keep


class RatedKeep(NamedTuple):
    keep: Keep
    expected_points: Fraction
    odds: dict[Category, Fraction]


def rank_rerolls(hand: Hand, rerolls_left: int) -> list[RatedKeep]:
    """Every distinct keep in one-turn Yahtzee, best first, with best play afterwards."""
    points, endings = _one_turn(rerolls_left)

    def exact(values: Values, keep: Keep) -> Fraction:
        return Fraction(int(values[KEEP_INDEX[keep]]), WAYS**rerolls_left)

    return [
        RatedKeep(keep, exact(points, keep), {c: exact(endings[c], keep) for c in CATEGORIES})
        for keep in _best_first(hand, points)
    ]


def best_chance(box: Box, hand: Hand, rerolls_left: int) -> tuple[Fraction, Keep]:
    """The best chance of scoring more than zero in a box, and a keep that attains it."""
    if not rerolls_left:
        return Fraction(box.points[hand] > 0), hand
    chances = _chances(box, rerolls_left)
    keep = _best_first(hand, chances)[0]
    return Fraction(int(chances[KEEP_INDEX[keep]]), WAYS**rerolls_left), keep


def opening_chance(box: Box) -> Fraction:
    """The same chance before the turn's first throw."""
    return Fraction(int(_chances(box, THROWS)[KEEP_INDEX[()]]), WAYS**THROWS)


def _best_first(hand: Hand, keep_values: Values) -> list[Keep]:
    # The sort is stable, so ties stay in the order of `keeps`.
    return sorted(keeps(hand), key=lambda keep: -keep_values[KEEP_INDEX[keep]])


@cache
def _chances(box: Box, throws: int) -> Values:
    """For each keep, its ways to score in the box, out of WAYS ** throws."""
    if throws == 1:
        return after_reroll(np.array([box.points[hand] > 0 for hand in HANDS]))
    return after_reroll(with_best_keep(_chances(box, throws - 1)))


@cache
def _one_turn(rerolls: int) -> tuple[Values, dict[Category, Values]]:
    """For each keep, its points and its ways to end on each hand, times WAYS ** rerolls."""
    if rerolls == 1:
        points = np.array([judge(hand).points for hand in HANDS])
        endings = {c: np.array([judge(hand).category is c for hand in HANDS]) for c in CATEGORIES}
    else:
        points, endings = _one_turn(rerolls - 1)
        played = [KEEP_INDEX[_best_first(hand, points)[0]] for hand in HANDS]
        points, endings = points[played], {c: ways[played] for c, ways in endings.items()}
    return after_reroll(points), {c: after_reroll(ways) for c, ways in endings.items()}
