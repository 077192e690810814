"""Checks a card that a caller kept: first each score, then its order and its bonuses."""

from collections.abc import Mapping

from fivedice.errors import ImpossibleCardError, Location
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rules import Ruleset, Scores
from fivedice.wording import listed, quote, shorten, spans

_NO_BONUSES = "There are no Yahtzee bonuses in {}. The count must be 0."


def check_card(
    ruleset: Ruleset, scores: Scores, bonus_count: int | None, column_counts: Mapping[str, int]
) -> None:
    """Raises ImpossibleCardError, with a location within the card, if it fails a check.

    Passing does not prove that a game leads to the whole card, which only its log can show.
    `bonus_count` is None if it was left out.
    """
    for column_id in column_counts:
        if column_id not in ruleset.column_rules:
            has = f"only {listed(ruleset.column_rules)}" if ruleset.columns else "nor any other"
            detail = f"There is no column {quote(column_id)} in {ruleset.id}, {has}."
            raise ImpossibleCardError(detail, "column_bonus_counts", column_id)
    if not ruleset.columns:
        _check_column(ruleset, scores, bonus_count or 0, ("yahtzee_bonus_count",))
        return
    for column_id, rules in ruleset.column_rules.items():
        count, location = column_counts.get(column_id, 0), ("column_bonus_counts", column_id)
        _check_column(rules, rules.own_scores(scores), count, location)
    if bonus_count not in (None, total := sum(column_counts.values())):
        detail = (
            f"The count of Yahtzee bonuses is the sum of column_bonus_counts, which is {total}, "
            f"not {shorten(str(bonus_count))}. Count each bonus there, under its column."
        )
        if not ruleset.extra_yahtzee.bonus:
            detail = _NO_BONUSES.format(ruleset.id)
        raise ImpossibleCardError(detail, "yahtzee_bonus_count")


def _check_column(rules: Ruleset, scores: Scores, bonus_count: int, counted_at: Location) -> None:
    for box_id, score in scores.items():
        box = rules.by_id[box_id]
        if box.needs or score not in box.possible_scores:
            _require_possible_score(rules, scores, box)
    if rules.order != "free":
        _require_no_gap(rules, scores)
    if bonus_count and (detail := _bonus_count_error(rules, scores, bonus_count)):
        raise ImpossibleCardError(detail, *counted_at)


def _require_possible_score(rules: Ruleset, scores: Scores, box: Box) -> None:
    """Checks a score that may depend on the other boxes, through a joker or `needs`."""
    score = scores[box.id]
    possible = rules.possible_scores(box, scores)
    if score in possible:
        return
    shown = shorten(str(score))
    if box.needs and possible == {0}:
        detail = (
            f"The box {box.id} scores only after {box.needs} holds more than 0, so on this "
            f"card it can hold only 0, not {shown}."
        )
    else:
        detail = f"No hand scores {shown} in {box.id}. It can hold {spans(possible)}."
    extra = rules.extra_yahtzee
    if (times := box.column.times) > 1:
        detail += f" Give its points before they are multiplied by {times}."
    if extra.bonus and box.id == extra.box and score > max(box.possible_scores):
        field = "column_bonus_counts" if box.column.id else "yahtzee_bonus_count"
        detail += f" Count each further Yahtzee in {field} instead."
    raise ImpossibleCardError(detail, "boxes", box.id)


def _require_no_gap(rules: Ruleset, scores: Scores) -> None:
    boxes = rules.boxes_as_filled
    for late in boxes[len(scores) :]:
        if late.id in scores:
            gap = next(box for box in boxes if box.id not in scores)
            raise ImpossibleCardError(
                f"{rules.order_in_words}, so {late.id} cannot be filled while {gap.id} is open.",
                "boxes",
                late.id,
            )


def _bonus_count_error(rules: Ruleset, scores: Scores, bonus_count: int) -> str | None:
    """Why the card cannot have earned its Yahtzee bonuses, or None if it can."""
    extra = rules.extra_yahtzee
    if not (extra.bonus and extra.box):
        return _NO_BONUSES.format(rules.id)
    if not extra.bonus_is_due(scores, bonus_count=0):
        scoring = rules.box(extra.box).possible_scores - {0}
        points = max(scoring) if len(scoring) == 1 else "more than 0"
        needed = "a score" if extra.bonus_after_zero else points
        return f"A Yahtzee bonus needs {needed} in {extra.box}. Without it the count must be 0."
    count = shorten(str(bonus_count))
    if extra.most_bonuses and bonus_count > extra.most_bonuses:
        return (
            f"These rules limit the count of Yahtzee bonuses to {extra.most_bonuses}, not {count}."
        )
    most = sum(
        rules.may_follow(rules.box(other), extra.box) and extra.bonus_with(held) > 0
        for other, held in scores.items()
    )
    if bonus_count > most:
        fills = "scores more than 0 in a box" if extra.bonus_needs_points else "fills a box"
        return (
            f"Each Yahtzee bonus {fills} after {extra.box} is filled, so this card can have "
            f"at most {most}, not {count}."
        )
    return None
