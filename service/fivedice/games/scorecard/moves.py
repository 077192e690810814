"""What may be written on a card, and the card that results."""

from collections.abc import Iterable

from fivedice.dice import Hand, five_alike, spaced
from fivedice.errors import (
    BoxFilledError,
    BoxOrderError,
    FivediceError,
    GameOverError,
    JokerRuleError,
)
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card, Move
from fivedice.wording import listed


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
    return _moves_of(card, hand, card.ruleset.legal_boxes(card.scores, hand), throw)


def move_in(card: Card, hand: Hand, box: Box, throw: int = THROWS) -> Move:
    """The move that writes a hand in a box after this throw (1 to 3).

    If the box is not legal, it raises an error that lists the boxes that are.
    """
    require_open(card)
    legal = card.ruleset.legal_boxes(card.scores, hand)
    if box.id not in [other.id for other in legal]:
        raise refusal(card, box, legal, spaced(hand))
    return _moves_of(card, hand, [box], throw)[0]


def card_after(card: Card, move: Move) -> Card:
    """The card after one of its legal moves."""
    scores = {**card.scores, move.box.id: move.points}
    return Card(card.ruleset, scores, card.bonus_count + bool(move.yahtzee_bonus))


def refusal(card: Card, box: Box, legal: list[Box], written: str) -> FivediceError:
    """The error for writing something in `box`, when it must go in one of `legal`."""
    ids = [other.id for other in legal]
    fix = f"Write {written} in {listed(ids, 'or')}."
    if box.id in card.scores:
        reason = f"The box {box.id} already holds {card.scores[box.id]}."
        return BoxFilledError(f"{reason} {fix}", legal_boxes=ids)
    if card.ruleset.order == "forced":
        reason = f"Boxes are filled in card order, and {box.id} is not next."
        return BoxOrderError(f"{reason} {fix}", legal_boxes=ids)
    must_go = (
        "the upper box of its face while that is open"
        if legal[0].face
        else "a lower box while one is open"
    )
    reason = f"An extra Yahtzee must go in {must_go}, not in {box.id}."
    return JokerRuleError(f"{reason} {fix}", legal_boxes=ids)


def with_bonuses(card: Card, entries: Iterable[tuple[Box, int]], is_five_alike: bool) -> list[Move]:
    """The move for each box and its points, which are taken to be legal."""
    bonus = card.ruleset.upper_bonus
    upper = card.upper_total
    bonus_so_far = bonus.at(upper)
    extra = card.ruleset.extra_yahtzee
    bonus_is_due = is_five_alike and extra.bonus_is_due(card.scores, card.bonus_count)
    moves = []
    for box, points in entries:
        upper_bonus = bonus.at(upper + points) - bonus_so_far if box.face else 0
        yahtzee_bonus = extra.bonus_with(points) if bonus_is_due else 0
        moves.append(Move(box, points, upper_bonus, yahtzee_bonus))
    return moves


def _moves_of(card: Card, hand: Hand, boxes: list[Box], throw: int) -> list[Move]:
    points = card.ruleset.points(card.scores, hand, boxes, throw)
    return with_bonuses(card, zip(boxes, points, strict=True), five_alike(hand))
