"""The ruleset language, read word for word. A game is a whole definition, as a dictionary."""

from functools import cache
from itertools import permutations


@cache
def matched_sum(shape, dice):
    """The best over every order of the dice, or None if the shape does not fit."""
    sums = []
    for order in set(permutations(dice)):
        pairs = list(zip(shape, order, strict=True))
        matched = [die for symbol, die in pairs if symbol not in "?-"]
        letters = {(symbol, die) for symbol, die in pairs if symbol in "abcde"}
        if (
            all(int(symbol) == die for symbol, die in pairs if symbol in "123456")
            and len(letters) == len(dict(letters)) == len(set(dict(letters).values()))
            and not any(symbol == "-" and die in matched for symbol, die in pairs)
        ):
            sums.append(sum(matched))
    return max(sums, default=None)


def points(box, dice, joker=False, throw=3):
    if "face" in box:
        return box["face"] * dice.count(box["face"])
    ways = [box | way for way in box.get("also", []) if throw <= way.get("throw", 3)]
    return max(_points_one_way(way, dice, joker) for way in [box, *ways])


def _points_one_way(box, dice, joker):
    sums = [found for shape in box["fits"] if (found := matched_sum(shape, dice)) is not None]
    if not sums and not joker:
        return 0
    added = {"nothing": 0, "all": sum(dice), "matched": max(sums, default=sum(dice))}
    return box["points"] + box.get("times", 1) * added[box["adds"]]


def moves(game, scores, dice, throw=3, bonuses=0):
    """Each legal box with its points, and the boxes in which the dice earn a Yahtzee bonus."""
    extra, dice = game["extra_yahtzee"], tuple(sorted(dice))
    boxes = [box for box in game["boxes"] if box["id"] not in scores]
    is_extra = len(set(dice)) == 1 and extra.get("box") in scores
    holds_zero = is_extra and scores[extra["box"]] == 0
    rule = extra["joker"] if is_extra and (extra["after_zero"] or not holds_zero) else "none"
    own = [box for box in boxes if box.get("face") == dice[0]]
    lower = [box for box in boxes if "face" not in box]
    joker = rule == "wild" or (rule != "none" and not own)
    if game["order"] == "forced":
        boxes = boxes[:1]
    elif rule == "forced" and (own or lower):
        boxes = own or lower
    legal = {box["id"]: points(box, dice, joker, throw) for box in boxes}
    unmet = [box["id"] for box in boxes if "needs" in box and scores.get(box["needs"], 0) == 0]
    legal |= dict.fromkeys(unmet, 0)
    earning = [
        box
        for box in legal
        if is_extra
        and extra["bonus"] > 0
        and (not holds_zero or extra.get("bonus_after_zero"))
        and (legal[box] > 0 or not extra.get("bonus_needs_points"))
        and (not extra.get("most_bonuses") or bonuses < extra["most_bonuses"])
    ]
    return legal, earning


def cards_after(game, card, dice, throw=3):
    """For each legal box, the card once the dice are written there. A card is (scores, bonuses)."""
    scores, bonuses = card
    legal, earning = moves(game, scores, dice, throw, bonuses)
    return {box: (scores | {box: legal[box]}, bonuses + (box in earning)) for box in legal}


def upper_total(game, scores):
    return sum(scores.get(box["id"], 0) for box in game["boxes"] if "face" in box)


def total(game, scores, bonuses):
    upper = upper_total(game, scores)
    steps = [game["upper_bonus"], *game["upper_bonus"].get("steps", [])]
    earned = max(step["points"] if upper >= step["threshold"] else 0 for step in steps)
    return sum(scores.values()) + earned + bonuses * game["extra_yahtzee"]["bonus"]
