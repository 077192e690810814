from functools import cache

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
UPPER_BONUS = {"yahtzee": 35, "yahtzee_free_joker": 35, "yatzy": 50, "yacht": 0}
UPPER_BONUS |= {"yahtzee_no_extras": 35, "yacht_clubhouse": 35}
WITH_EXTRAS = ("yahtzee", "yahtzee_free_joker")


def points(ruleset, dice):
    """What the dice score in every box, in card order, jokers aside."""
    return dict(_points(ruleset, tuple(sorted(dice))))


@cache
def _points(ruleset, dice):
    a, b, c, d, e = dice
    total, faces = sum(dice), "".join(sorted(set(map(str, dice))))
    house = a != e and ((a == c and d == e) or (a == b and c == e))
    three, four, five = a == c or b == d or c == e, a == d or b == e, a == e
    pairs = sorted({die for die in dice if dice.count(die) > 1})
    card = {box: sum(die for die in dice if die == UPPER.index(box) + 1) for box in UPPER}
    if ruleset == "yatzy":
        return card | {
            "one_pair": 2 * pairs[-1] if pairs else 0,
            "two_pairs": 2 * sum(pairs) if len(pairs) == 2 else 0,
            "three_of_a_kind": 3 * c if three else 0,
            "four_of_a_kind": 4 * c if four else 0,
            "small_straight": 15 if faces == "12345" else 0,
            "large_straight": 20 if faces == "23456" else 0,
            "full_house": total if house else 0,
            "chance": total,
            "yatzy": 50 if five else 0,
        }
    if ruleset == "yacht":
        return card | {
            "full_house": total if house else 0,
            "four_of_a_kind": 4 * c if four else 0,
            "little_straight": 30 if faces == "12345" else 0,
            "big_straight": 30 if faces == "23456" else 0,
            "choice": total,
            "yacht": 50 if five else 0,
        }
    run = "1234" in faces or "2345" in faces or "3456" in faces
    if ruleset == "yacht_clubhouse":
        return card | {
            "choice": total,
            "four_of_a_kind": total if four else 0,
            "full_house": total if house or five else 0,
            "small_straight": 15 if run else 0,
            "large_straight": 30 if faces in ("12345", "23456") else 0,
            "yacht": 50 if five else 0,
        }
    return card | {
        "three_of_a_kind": total if three else 0,
        "four_of_a_kind": total if four else 0,
        "full_house": 25 if house else 0,
        "small_straight": 30 if run else 0,
        "large_straight": 40 if faces in ("12345", "23456") else 0,
        "yahtzee": 50 if five else 0,
        "chance": total,
    }


def boxes(ruleset):
    return list(points(ruleset, [1, 1, 1, 1, 1]))


def legal_points(ruleset, filled, dice):
    legal = {box: score for box, score in points(ruleset, dice).items() if box not in filled}
    if ruleset not in WITH_EXTRAS or "yahtzee" not in filled or len(set(dice)) > 1:
        return legal
    own = UPPER[dice[0] - 1]
    if own in legal:
        return {own: legal[own]} if ruleset == "yahtzee" else legal
    for box, score in ("full_house", 25), ("small_straight", 30), ("large_straight", 40):
        if box in legal:
            legal[box] = score
    lower = {box: score for box, score in legal.items() if box not in UPPER}
    return lower if lower and ruleset == "yahtzee" else legal


def total(ruleset, scores, bonus_count):
    upper = sum(scores.get(box, 0) for box in UPPER)
    return sum(scores.values()) + 100 * bonus_count + (UPPER_BONUS[ruleset] if upper >= 63 else 0)
