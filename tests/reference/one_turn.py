from fractions import Fraction
from functools import cache
from itertools import product

POINTS = {"yahtzee": 50, "large_straight": 40, "small_straight": 30, "full_house": 25}
NAMES = {
    "yahtzee": "Yahtzee",
    "large_straight": "Large straight",
    "small_straight": "Small straight",
    "four_of_a_kind": "4 of a kind",
    "full_house": "Full house",
    "three_of_a_kind": "3 of a kind",
    "chance": "Chance",
}


def classify(dice):
    a, b, c, d, e = sorted(dice)
    if a == e:
        return "yahtzee"
    if [a, b, c, d, e] in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6]):
        return "large_straight"
    if any(run <= set(dice) for run in ({1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6})):
        return "small_straight"
    if a == d or b == e:
        return "four_of_a_kind"
    if (a == c and d == e) or (a == b and c == e):
        return "full_house"
    if a == c or b == d or c == e:
        return "three_of_a_kind"
    return "chance"


def verdict(dice):
    hand = classify(dice)
    points = POINTS.get(hand, sum(dice))
    return {"dice": sorted(dice), "hand": hand, "name": NAMES[hand], "points": points}


def history(rolls, rerolls):
    unused = list(rolls)
    hands = [sorted(unused.pop(0) for _ in range(5))]
    for positions in [*rerolls, [], []][:2]:
        dice = list(hands[-1])
        for position in positions:
            dice[position - 1] = unused.pop(0)
        hands.append(sorted(dice))
    return hands


def ranked_keeps(dice, rerolls):
    """(keep, expected points, odds) for each keep, best first."""
    masks = product([False, True], repeat=5)
    keeps = {tuple(d for d, kept in zip(dice, mask, strict=True) if kept) for mask in masks}
    rows = [(keep, *_after_keeping(keep, rerolls)) for keep in keeps]
    return sorted(rows, key=lambda row: (row[1], len(row[0]), row[0]), reverse=True)


@cache
def _after_keeping(keep, rerolls):
    if len(keep) == 5:
        if rerolls > 1:
            return ranked_keeps(keep, rerolls - 1)[0][1:]
        odds = {hand: Fraction(hand == classify(keep)) for hand in NAMES}
        return Fraction(verdict(keep)["points"]), odds
    ends = [_after_keeping(tuple(sorted((*keep, face))), rerolls) for face in range(1, 7)]
    odds = {hand: sum(end[1][hand] for end in ends) / 6 for hand in NAMES}
    return sum(end[0] for end in ends) / 6, odds
