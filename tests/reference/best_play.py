"""Best play by plain recursion over every throw, keep and box."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations, product

from tests.reference import scorecard


def choices(ruleset, scores, bonus_count, dice, rerolls_left):
    """The expected final score of each box, and of each keep of fewer than five dice."""
    upper = sum(scores.get(box, 0) for box in scorecard.UPPER)
    state = ruleset, frozenset(scores), _capped(ruleset, upper), scores.get("yahtzee") == 50
    to_come = _choices(state, tuple(sorted(dice)), rerolls_left)
    so_far = scorecard.total(ruleset, scores, bonus_count)
    return {choice: so_far + value for choice, value in to_come.items()}


def expected_score(ruleset):
    return _turn((ruleset, frozenset(), 0, False))


def _capped(ruleset, upper):
    return min(upper, 63) if scorecard.UPPER_BONUS[ruleset] else 0


@cache
def _turn(state):
    ruleset, filled, _, _ = state
    return 0 if len(filled) == len(scorecard.boxes(ruleset)) else _keep(state, (), 3)


@lru_cache(maxsize=200_000)
def _keep(state, keep, throws):
    return sum(chance * _hand(state, hand, throws - 1) for hand, chance in _outcomes(keep))


@lru_cache(maxsize=200_000)
def _hand(state, hand, rerolls_left):
    return max(_choices(state, hand, rerolls_left).values())


def _choices(state, hand, rerolls_left):
    ruleset, filled, upper, has_50 = state
    values = {}
    for box, points in scorecard.legal_points(ruleset, filled, hand).items():
        new_upper = _capped(ruleset, upper + points * (box in scorecard.UPPER))
        bonus = scorecard.UPPER_BONUS[ruleset] * (upper < 63 == new_upper)
        bonus += 100 * (has_50 and hand[0] == hand[4] and ruleset in scorecard.WITH_EXTRAS)
        after = ruleset, filled | {box}, new_upper, has_50 or (box, points) == ("yahtzee", 50)
        values[box] = points + bonus + _turn(after)
    if rerolls_left:
        for keep in {keep for size in range(5) for keep in combinations(hand, size)}:
            values[keep] = _keep(state, keep, rerolls_left)
    return values


@cache
def _outcomes(keep):
    hands = Counter(tuple(sorted(keep + d)) for d in product(range(1, 7), repeat=5 - len(keep)))
    return [(hand, ways / hands.total()) for hand, ways in hands.items()]
