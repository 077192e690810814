"""Columns and the difference, read word for word, over the naive referee of one card.

A sheet has a card for each column, by its id, and a card is (scores, bonuses). A game without
columns has one, whose id is "".
"""

from tests.reference import house_rules


def columns_of(game):
    defaults = {"order": game["order"], "times": 1, "first_throw": False, "announced": False}
    return [defaults | column for column in game.get("columns") or [{"id": ""}]]


def empty_sheet(game):
    return {column["id"]: ({}, 0) for column in columns_of(game)}


def box_id(column_id, box):
    return f"{column_id}.{box}" if column_id else box


def moves(game, sheet, dice, throw):
    """For each box that the sheet allows: the points, the Yahtzee bonus and the next sheet."""
    found = {}
    for column in columns_of(game):
        scores, bonuses = sheet[column["id"]]
        boxes = game["boxes"][::-1] if column["order"] == "upward" else game["boxes"]
        alone = game | {"boxes": boxes, "order": "free" if column["order"] == "free" else "forced"}
        legal, earning = house_rules.moves(alone, scores, dice, throw, bonuses)
        if column["first_throw"] and throw != 1:
            legal, earning = dict.fromkeys(legal, 0), []
        for box, points in legal.items():
            after = sheet | {column["id"]: (scores | {box: points}, bonuses + (box in earning))}
            bonus = game["extra_yahtzee"]["bonus"] if box in earning else 0
            found[box_id(column["id"], box)] = points, bonus, after
    return found


def needs_announcing(game, box):
    return any(c["announced"] and box.startswith(c["id"] + ".") for c in columns_of(game))


def column_totals(game, column, card):
    scores, bonuses = card
    rule = game.get("difference") or {}
    difference = 0
    if rule and all(box in scores for box in rule.values()):
        high, low = scores[rule["high"]], scores[rule["low"]]
        if high > low > 0:
            difference = (high - low) * (scores[rule["times"]] if "times" in rule else 1)
    upper = house_rules.upper_total(game, scores)
    lower = [box["id"] for box in game["boxes"] if "fits" in box]
    parts = {
        "upper": upper,
        "upper_bonus": house_rules.total(game, scores, 0) - sum(scores.values()),
        "lower": sum(
            scores.get(b, 0) for b in lower if b not in (rule.get("high"), rule.get("low"))
        ),
        "yahtzee_bonus": bonuses * game["extra_yahtzee"]["bonus"],
        "difference": difference,
    }
    parts["total"] = sum(parts.values())
    return {name: value * column["times"] for name, value in parts.items()}


def totals(game, sheet):
    each = {c["id"]: column_totals(game, c, sheet[c["id"]]) for c in columns_of(game)}
    names = next(iter(each.values()))
    sums = {name: sum(column[name] for column in each.values()) for name in names}
    return sums | {"columns": each} if game.get("columns") else sums


def as_json(game, sheet):
    boxes = {box_id(id_, box): n for id_, (held, _) in sheet.items() for box, n in held.items()}
    counts = {id_: bonuses for id_, (_, bonuses) in sheet.items() if bonuses}
    card = {"boxes": boxes, "yahtzee_bonus_count": sum(counts.values())}
    return card | {"column_bonus_counts": counts} if game.get("columns") else card
