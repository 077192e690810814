"""Referees a turn that is given as a paper card has it: a box and its points, with no dice.

Such a turn is legal if some dice, on some throw, give those points in that box of that card. Five
alike may earn a bonus or be a joker, and the points do not show whether they did. So the caller
says whether the dice were an extra Yahtzee.
"""

from collections.abc import Sequence

from fivedice.dice import FIVE_ALIKE
from fivedice.errors import ImpossibleCardError, inside
from fivedice.games.scorecard.boxes import THROW_NUMBERS, Box
from fivedice.games.scorecard.card import Card, Move, column_of
from fivedice.games.scorecard.moves import refusal, require_open, with_bonuses
from fivedice.wording import shorten, spans

_FLAG = '"extra_yahtzee": true'


def move_by_points(card: Card, box: Box, points: int, extra_yahtzee: bool) -> Move:
    """The move that writes these points, or a FivediceError whose location is within the turn."""
    require_open(card)
    legal = [other.id for other in card.ruleset.next_boxes(card.scores)]
    if box.id not in legal:
        with inside("box"):
            raise refusal(card, box, legal, "Write the points in")
    column = column_of(card, box.column.id)
    if extra_yahtzee:
        _check_extra_yahtzee(column, box, points)
    else:
        _check_other_dice(column, box, points)
    # A 0 that only a later throw explains was written too late for a bonus.
    is_late = box.column.first_throw and points not in _scores_of_five_alike(column, box, [1])
    return with_bonuses(column, [(box, points)], extra_yahtzee and not is_late)[0]


def _check_extra_yahtzee(card: Card, box: Box, points: int) -> None:
    yahtzee_box = card.ruleset.extra_yahtzee.box
    if yahtzee_box not in card.ruleset.by_id:
        raise ImpossibleCardError(f"These rules have no extra Yahtzees, so leave out {_FLAG}.")
    if yahtzee_box not in card.scores:
        raise ImpossibleCardError(
            f"Five alike are an extra Yahtzee only once {yahtzee_box} is filled, so leave out "
            f"{_FLAG}."
        )
    possible = _scores_of_five_alike(card, box)
    if not possible:
        raise ImpossibleCardError(
            f"On this card the forced joker lets no extra Yahtzee go in {box.id}. Choose the box "
            f"that it went in, or leave out {_FLAG}."
        )
    if points not in possible:
        raise ImpossibleCardError(
            f"On this card an extra Yahtzee scores {spans(possible)} in {box.id}, not "
            f"{shorten(str(points))}. Give its points without the bonus, or leave out {_FLAG}."
        )


def _check_other_dice(card: Card, box: Box, points: int) -> None:
    """Checks a turn without the flag, which may be five alike only if the rules do not care."""
    possible = box.scores_of_mixed_hands if box.can_score(card.scores) else frozenset({0})
    if points in possible:
        return
    of_five_alike = _scores_of_five_alike(card, box)
    if not _five_alike_are_special(card):
        possible |= of_five_alike
        if points in possible:
            return
    elif points in of_five_alike:
        raise ImpossibleCardError(
            f"On this card only an extra Yahtzee scores {points} in {box.id}. If the dice were "
            f"five alike, add {_FLAG}. Any others score {spans(possible)}."
        )
    raise ImpossibleCardError(
        f"No dice score {shorten(str(points))} in {box.id} on this card. "
        f"It can take {spans(possible)}."
    )


def _five_alike_are_special(card: Card) -> bool:
    """Whether five alike would now earn a bonus or fall under a joker rule."""
    rules = card.ruleset
    return (
        rules.extra_yahtzee.bonus_is_due(card.scores, card.bonus_count)
        or rules.joker_rule(card.scores, FIVE_ALIKE[0]) != "none"
    )


def _scores_of_five_alike(card: Card, box: Box, throws: Sequence[int] = THROW_NUMBERS) -> set[int]:
    """What five alike of any face can score in this box, after any of these throws."""
    rules = card.ruleset
    return {
        points
        for hand in FIVE_ALIKE
        if box in rules.legal_boxes(card.scores, hand)
        for throw in throws
        for points in rules.points(card.scores, hand, [box], throw)
    }
