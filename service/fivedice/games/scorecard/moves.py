"""What may be written on a card. With columns, each is asked as a card of its own."""

from collections.abc import Collection, Iterable

from fivedice.dice import Hand, five_alike, spaced
from fivedice.errors import (
    BoxFilledError,
    BoxOrderError,
    FivediceError,
    GameOverError,
    JokerRuleError,
)
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card, Move, column_of
from fivedice.wording import listed_ids


def require_open(card: Card, *location: str) -> None:
    """Raises GameOverError, with the given location, if every box is filled."""
    if card.finished:
        raise GameOverError(
            f"The game is over: all {len(card.scores)} boxes are filled, so no more dice "
            "can be played. A new game starts from an empty card.",
            *location,
        )


def legal_moves(card: Card, hand: Hand, throw: int = THROWS) -> list[Move]:
    """Every legal move after this throw (1 to 3), in card order."""
    require_open(card)
    moves = []
    for column in card.columns.values() if card.ruleset.columns else [card]:
        moves += _moves_of(column, hand, column.ruleset.legal_boxes(column.scores, hand), throw)
    return moves


def move_in(
    card: Card, hand: Hand, box: Box, throw: int = THROWS, legal: Collection[str] = ()
) -> Move:
    """The move that writes a hand in a box after this throw (1 to 3).

    If the box is not legal, it raises an error that lists the boxes that are. Those are the
    card's, unless a turn gives its own as `legal`.
    """
    legal = legal or [other.id for other in card.ruleset.legal_boxes(card.scores, hand)]
    if box.id not in legal:
        require_open(card)
        raise refusal(card, box, legal, f"Write {spaced(hand)} in")
    return _moves_of(column_of(card, box.column.id), hand, [box], throw)[0]


def refusal(card: Card, box: Box, legal: Collection[str], instead: str) -> FivediceError:
    """The error for a box that is not one of `legal`. The advice to take one begins `instead`."""
    ids = list(legal)
    fix = f" {instead} {listed_ids(ids, 'or')}." if ids else ""
    if box.id in card.scores:
        reason = f"The box {box.id} already holds {card.scores[box.id]}."
        return BoxFilledError(reason + fix, legal_boxes=ids)
    rules = column_of(card, box.column.id).ruleset
    if box not in rules.next_boxes(card.scores):
        reason = f"{rules.order_in_words}, and {box.id} is not next."
        return BoxOrderError(reason + fix, legal_boxes=ids)
    if rules.extra_yahtzee.joker != "forced":  # which never stands beside an announced column
        reason = (
            "After a reroll, a turn ends in the box that it announced or, if it announced none, "
            f"in a column that needs no announcement. That rules out {box.id}."
        )
        return BoxOrderError(reason + fix, legal_boxes=ids)
    must_go = (
        "the upper box of its face while that is open"
        if any(box_id in legal for box_id in rules.upper_ids)
        else "a lower box while one is open"
    )
    reason = f"An extra Yahtzee must go in {must_go}, not in {box.id}."
    return JokerRuleError(reason + fix, legal_boxes=ids)


def with_bonuses(column: Card, entries: Iterable[tuple[Box, int]], may_earn: bool) -> list[Move]:
    """The move for each box of one column and its points, which are taken to be legal.

    With `may_earn`, the dice are five alike, which earn a Yahtzee bonus if one is due.
    """
    rules, scores = column.ruleset, column.scores
    bonus, extra, difference = rules.upper_bonus, rules.extra_yahtzee, rules.difference
    upper = column.upper_total
    bonus_so_far = bonus.at(upper)
    bonus_is_due = may_earn and extra.bonus_is_due(scores, column.bonus_count)
    moves = []
    for box, points in entries:
        upper_bonus = bonus.at(upper + points) - bonus_so_far if box.face else 0
        yahtzee_bonus = extra.bonus_with(points) if bonus_is_due else 0
        by_difference = difference.change(scores, box.id, points) if difference else 0
        moves.append(Move(box, points, upper_bonus, yahtzee_bonus, by_difference))
    return moves


def _moves_of(column: Card, hand: Hand, boxes: list[Box], throw: int) -> list[Move]:
    points = column.ruleset.points(column.scores, hand, boxes, throw)
    may_earn = five_alike(hand) and not column.ruleset.column.is_too_late(throw)
    return with_bonuses(column, zip(boxes, points, strict=True), may_earn)
