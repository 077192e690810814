"""Best play by plain recursion over every throw, keep and box."""

from functools import cache, lru_cache

from tests.reference import scorecard
from tests.reference.endgame import HANDS, KEEPS, KEEPS_OF, LEADS_TO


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
    return 0 if len(filled) == len(scorecard.boxes(ruleset)) else _keep_values(state, 3)[()]


@lru_cache(maxsize=1000)
def _keep_values(state, throws):
    """What each keep is worth with so many throws to come."""
    hands = [max(_choices(state, hand, throws - 1).values()) for hand in HANDS]
    return dict(zip(KEEPS, (LEADS_TO @ hands).tolist(), strict=True))


def _choices(state, hand, rerolls_left):
    if not rerolls_left:
        return _boxes(state, hand)
    values = _keep_values(state, rerolls_left)
    return _boxes(state, hand) | {keep: values[keep] for keep in KEEPS_OF[hand]}


@lru_cache(maxsize=50_000)
def _boxes(state, hand):
    ruleset, filled, upper, has_50 = state
    values = {}
    for box, points in scorecard.legal_points(ruleset, filled, hand).items():
        new_upper = _capped(ruleset, upper + points * (box in scorecard.UPPER))
        bonus = scorecard.UPPER_BONUS[ruleset] * (upper < 63 == new_upper)
        bonus += 100 * (has_50 and hand[0] == hand[4] and ruleset in scorecard.WITH_EXTRAS)
        after = ruleset, filled | {box}, new_upper, has_50 or (box, points) == ("yahtzee", 50)
        values[box] = points + bonus + _turn(after)
    return values
