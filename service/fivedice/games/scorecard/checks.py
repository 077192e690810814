"""Checks a card that a caller kept: first its boxes, then each score, its order and its bonuses."""

from collections.abc import Mapping

from fivedice.errors import ImpossibleCardError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.wording import shorten, spans


def read_card(ruleset: Ruleset, entries: Mapping[str, int | None], bonus_count: int) -> Card:
    """The card with these entries, or a FivediceError whose location is within the card.

    A box whose entry is None is open.
    """
    boxes = [ruleset.box(box_id, "boxes", box_id) for box_id in entries]
    scores = {box_id: score for box_id, score in entries.items() if score is not None}
    card = Card(ruleset, scores, bonus_count)
    for box in boxes:
        if box.id in scores and (box.needs or scores[box.id] not in box.possible_scores):
            _require_possible_score(card, box)
    if ruleset.order == "forced":
        _require_no_gap(card)
    if bonus_count and (detail := _bonus_count_error(card)):
        raise ImpossibleCardError(detail, "yahtzee_bonus_count")
    return card


def _require_possible_score(card: Card, box: Box) -> None:
    """Checks a score that may depend on the other boxes, through a joker or `needs`."""
    rules = card.ruleset
    score = card.scores[box.id]
    possible = rules.possible_scores(box, card.scores)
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


def _require_no_gap(card: Card) -> None:
    boxes = card.ruleset.boxes
    for late in boxes[len(card.scores) :]:
        if late.id in card.scores:
            gap = next(box for box in boxes if box.id not in card.scores)
            raise ImpossibleCardError(
                f"Boxes are filled in card order, so {late.id} cannot be filled while {gap.id} "
                "is open.",
                "boxes",
                late.id,
            )


def _bonus_count_error(card: Card) -> str | None:
    """Why the card cannot have earned its Yahtzee bonuses, or None if it can."""
    rules = card.ruleset
    extra = rules.extra_yahtzee
    if not (extra.bonus and extra.box):
        return f"There are no Yahtzee bonuses in {rules.id}. The count must be 0."
    if not extra.bonus_is_due(card.scores, bonus_count=0):
        scoring = rules.box(extra.box).possible_scores - {0}
        points = max(scoring) if len(scoring) == 1 else "more than 0"
        needed = "a score" if extra.bonus_after_zero else points
        return f"A Yahtzee bonus needs {needed} in {extra.box}. Without it the count must be 0."
    count = shorten(str(card.bonus_count))
    if extra.most_bonuses and card.bonus_count > extra.most_bonuses:
        return (
            f"These rules limit the count of Yahtzee bonuses to {extra.most_bonuses}, not {count}."
        )
    most = sum(
        rules.may_follow(rules.box(other), extra.box) and extra.bonus_with(held) > 0
        for other, held in card.scores.items()
    )
    if card.bonus_count > most:
        fills = "scores more than 0 in a box" if extra.bonus_needs_points else "fills a box"
        return (
            f"Each Yahtzee bonus {fills} after {extra.box} is filled, so this card can have "
            f"at most {most}, not {count}."
        )
    return None
