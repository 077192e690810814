"""How a turn goes on. The game, the referee of logs and the terminal coach all take these steps.

A turn has up to three throws. Each reroll holds a keep from the throw before it, and the turn ends
when the last hand is written in a box.
"""

from dataclasses import replace

from fivedice.dice import Hand, Keep, holds, spaced
from fivedice.errors import IllegalActionError, IllegalKeepError
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.moves import move_in, refusal
from fivedice.games.scorecard.points import move_by_points
from fivedice.games.scorecard.turn import PlayedTurn, Turn, boxes_of


def begin(turn: Turn, hand: Hand, final_only: bool = False) -> Turn:
    """Makes the first throw or, with `final_only`, skips to the last.

    A final hand counts as the third throw, so that it never earns the points of an earlier one.
    """
    if turn.hands:
        raise IllegalActionError("The first throw of this turn has been made already.")
    return Turn(turn.card, (hand,), (), THROWS - 1 if final_only else 0)


def check_keep(turn: Turn, keep: Keep) -> None:
    """Raises unless these dice may be held for a reroll."""
    _require_dice(turn, "keep")
    if not turn.rerolls_left:
        raise IllegalActionError(f"No reroll is left: a turn has {THROWS} throws.")
    if not holds(turn.hand, keep):
        raise IllegalKeepError(
            f"Cannot keep {spaced(keep)} from {spaced(turn.hand)}. Keep only dice that were thrown."
        )


def reroll(turn: Turn, keep: Keep, hand: Hand) -> Turn:
    """Holds a keep and throws the rest. `hand` is all five dice as they then lie."""
    check_keep(turn, keep)
    if not holds(hand, keep):
        raise IllegalKeepError(
            f"Kept {spaced(keep)}, but the next throw shows {spaced(hand)}. "
            "A throw lists all five dice, the kept ones included."
        )
    hands, keeps = (*turn.hands, hand), (*turn.keeps, keep)
    return Turn(turn.card, hands, keeps, turn.unknown_throws, turn.announced)


def announce(turn: Turn, box: Box) -> Turn:
    """Names the box in which the turn must end, just before its first reroll."""
    if turn.throw != 1:
        raise IllegalActionError("Only the first reroll of a turn can announce a box.")
    if not box.column.announced:
        raise IllegalActionError(f'{box.id} is in no announced column, so leave out "announce".')
    if box.id not in turn.announceable:
        raise refusal(turn.card, box, turn.announceable, "Announce")
    return replace(turn, announced=box.id)


def write(turn: Turn, box: Box) -> PlayedTurn:
    """Ends the turn by writing its hand in a box."""
    _require_dice(turn, "write")
    legal = [other.id for other in boxes_of(turn)]
    return PlayedTurn(turn, move_in(turn.card, turn.hand, box, turn.throw, legal))


def write_points(turn: Turn, box: Box, points: int, extra_yahtzee: bool) -> PlayedTurn:
    """Ends a turn that is known only by its box and its points."""
    if turn.hands:
        raise IllegalActionError('This turn has its dice already, so it takes no "points".')
    return PlayedTurn(turn, move_by_points(turn.card, box, points, extra_yahtzee), extra_yahtzee)


def _require_dice(turn: Turn, verb: str) -> None:
    if not turn.hands:
        raise IllegalActionError(f"There are no dice to {verb} before the turn's first throw.")
