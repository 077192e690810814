"""Checks a card that a caller kept: first each score, then its order and its bonuses."""

from fivedice.errors import ImpossibleCardError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rules import Ruleset, Scores
from fivedice.wording import shorten, spans


def check_card(rules: Ruleset, scores: Scores, bonus_count: int) -> None:
    """Raises ImpossibleCardError, with a location within the card, if no game leads to it."""
    for box_id, score in scores.items():
        box = rules.by_id[box_id]
        if box.needs or score not in box.possible_scores:
            _require_possible_score(rules, scores, box)
    if rules.order == "forced":
        _require_no_gap(rules, scores)
    if bonus_count and (detail := _bonus_count_error(rules, scores, bonus_count)):
        raise ImpossibleCardError(detail, "yahtzee_bonus_count")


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
    if extra.bonus and box.id == extra.box and score > max(box.possible_scores):
        detail += " Count each further Yahtzee in yahtzee_bonus_count instead."
    raise ImpossibleCardError(detail, "boxes", box.id)


def _require_no_gap(rules: Ruleset, scores: Scores) -> None:
    boxes = rules.boxes
    for late in boxes[len(scores) :]:
        if late.id in scores:
            gap = next(box for box in boxes if box.id not in scores)
            raise ImpossibleCardError(
                f"Boxes are filled in card order, so {late.id} cannot be filled while {gap.id} "
                "is open.",
                "boxes",
                late.id,
            )


def _bonus_count_error(rules: Ruleset, scores: Scores, bonus_count: int) -> str | None:
    """Why the card cannot have earned its Yahtzee bonuses, or None if it can."""
    extra = rules.extra_yahtzee
    if not (extra.bonus and extra.box):
        return f"There are no Yahtzee bonuses in {rules.id}. The count must be 0."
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
