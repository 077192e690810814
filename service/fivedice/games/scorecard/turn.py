"""The rules of one turn on a card, which the game, the log referee and the coach all follow.

A turn has up to three throws. Each reroll holds a keep from the throw before it, and the turn ends
when the last hand is written in a box.
"""

from typing import NamedTuple

from fivedice.dice import Hand, Keep, holds, spaced
from fivedice.errors import IllegalActionError, IllegalKeepError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card, Move
from fivedice.games.scorecard.points import move_by_points
from fivedice.games.scorecard.rules import THROWS


class Turn(NamedTuple):
    """A turn in progress. It never changes: each throw returns a new turn.

    >>> from fivedice.games.scorecard.rules import Ruleset
    >>> card = Card(Ruleset("tiny", "Tiny", (Box("sixes", "Sixes", face=6),)))
    >>> turn = Turn(card).begin((1, 2, 4, 6, 6)).reroll((6, 6), (2, 3, 6, 6, 6))
    >>> turn.rerolls_left, turn.options()[0].points
    (1, 18)
    """

    card: Card  # as it stood before the turn
    hands: tuple[Hand, ...] = ()  # one for each throw so far
    keeps: tuple[Keep, ...] = ()  # one for each reroll so far
    # Whether only the final hand is known. It counts as the third throw, so that it can never earn
    # the points of an earlier one.
    final_only: bool = False

    @property
    def hand(self) -> Hand:
        """The dice as they lie. There are none before the first throw."""
        return self.hands[-1]

    @property
    def throw(self) -> int:
        """The number of the latest throw, counted from 1, or 0 before the first."""
        return THROWS if self.final_only else len(self.hands)

    @property
    def rerolls_left(self) -> int:
        return THROWS - (self.throw or 1)

    def options(self) -> list[Move]:
        """Every legal way to write the hand, in card order. Before a throw there is none."""
        return self.card.options(self.hand, self.throw) if self.hands else []

    def begin(self, hand: Hand, final_only: bool = False) -> "Turn":
        """Makes the first throw or, with `final_only`, skips to the last."""
        if self.hands:
            raise IllegalActionError("The first throw of this turn has been made already.")
        return Turn(self.card, (hand,), (), final_only)

    def check_keep(self, keep: Keep) -> None:
        """Raises unless these dice may be held for a reroll."""
        self._require_dice("keep")
        if not self.rerolls_left:
            raise IllegalActionError(f"No reroll is left: a turn has {THROWS} throws.")
        if not holds(self.hand, keep):
            raise IllegalKeepError(
                f"Cannot keep {spaced(keep)} from {spaced(self.hand)}. "
                "Keep only dice that were thrown."
            )

    def reroll(self, keep: Keep, hand: Hand) -> "Turn":
        """Holds a keep and throws the rest. `hand` is all five dice as they then lie."""
        self.check_keep(keep)
        if not holds(hand, keep):
            raise IllegalKeepError(
                f"Kept {spaced(keep)}, but the next throw shows {spaced(hand)}. "
                "A throw lists all five dice, the kept ones included."
            )
        return Turn(self.card, (*self.hands, hand), (*self.keeps, keep))

    def write(self, box: Box) -> "PlayedTurn":
        """Ends the turn by writing its hand in a box."""
        self._require_dice("write")
        return PlayedTurn(self, self.card.move(self.hand, box, self.throw))

    def write_points(self, box: Box, points: int, extra_yahtzee: bool) -> "PlayedTurn":
        """Makes the whole turn one that is known only by its box and its points."""
        if self.hands:
            raise IllegalActionError('This turn has its dice already, so it takes no "points".')
        move = move_by_points(self.card, box, points, extra_yahtzee)
        return PlayedTurn(self, move, extra_yahtzee)

    def _require_dice(self, verb: str) -> None:
        if not self.hands:
            raise IllegalActionError(f"There are no dice to {verb} before the turn's first throw.")


class PlayedTurn(NamedTuple):
    """A finished turn: its throws, which are none if it was given by its points, and its move."""

    turn: Turn
    move: Move
    extra_yahtzee: bool = False  # as the caller said of a turn given by its points

    def card_after(self) -> Card:
        return self.turn.card.write(self.move)
