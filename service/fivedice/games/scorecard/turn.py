"""The rules of one turn on a card, which the game, the log referee and the coach all follow.

A turn has up to three throws. Each reroll holds a keep from the throw before it, and the turn ends
when the last hand is written in a box.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from fivedice.dice import Hand, Keep, holds, keeps, spaced
from fivedice.errors import IllegalActionError, IllegalKeepError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card, Move
from fivedice.games.scorecard.points import move_by_points
from fivedice.games.scorecard.rules import THROWS
from fivedice.wording import counted


@dataclass(frozen=True, repr=False)
class Turn:
    """A turn in progress, with all that a player can see. It never changes.

    Take one from a game, or make one with `at`. The constructor and the methods that are marked
    as internal trust their arguments. To play a turn, use `Game.play`.

    >>> turn = Turn.at(Card.from_dict("yahtzee"), [6, 2, 6, 3, 6], rerolls_left=1)
    >>> turn, turn.options()[5]
    (<Turn: 2 3 6 6 6, 1 reroll left>, Move(box=<Box sixes>, points=18, ...))
    """

    card: Card  # as it stood before the turn
    hands: tuple[Hand, ...] = ()  # one for each known throw so far
    keeps: tuple[Keep, ...] = ()  # one for each reroll between those
    unknown_throws: int = 0  # how many came before the first of `hands`

    def __post_init__(self) -> None:
        # This catches Turn(card, dice), which would take each die for a hand.
        if not isinstance(self.card, Card) or len(self.hands) > THROWS:
            raise TypeError("Make a turn with Turn.at(card, dice, rerolls_left).")

    @staticmethod
    def at(card: Card, dice: Collection[int], rerolls_left: int = 2) -> "Turn":
        """The turn in which these dice lie on the table. Bad input raises `FivediceError`."""
        from fivedice.library import reading

        return reading.read_turn(card, dice, rerolls_left)

    def __repr__(self) -> str:
        return f"<Turn: {self.summary()}>"

    def __str__(self) -> str:
        return f"{self.card}\n{self.summary()}"

    def summary(self) -> str:
        """The dice and the rerolls left, as a phrase."""
        if not self.hands:
            return "no dice thrown"
        return f"{spaced(self.hand)}, {counted(self.rerolls_left, 'reroll')} left"

    @property
    def hand(self) -> Hand:
        """The dice as they lie, ascending. There are none before the first throw."""
        return self.hands[-1] if self.hands else ()

    @property
    def throw(self) -> int:
        """The number of the latest throw, counted from 1, or 0 before the first."""
        return self.unknown_throws + len(self.hands)

    @property
    def rerolls_left(self) -> int:
        return THROWS - (self.throw or 1)

    def options(self) -> list[Move]:
        """Every legal way to write the hand, in card order. Before a throw there is none."""
        return self.card.options(self.hand, self.throw) if self.hands else []

    def actions(self) -> list[str | Keep]:
        """The id of each legal box and, while a reroll is left, each keep of fewer than five."""
        if not self.hands:
            return []
        boxes = self.card.ruleset.legal_boxes(self.card.scores, self.hand)
        actions: list[str | Keep] = [box.id for box in boxes]
        if self.rerolls_left:
            _all_five, *rerolls = keeps(self.hand)
            actions += rerolls
        return actions

    def begin(self, hand: Hand, final_only: bool = False) -> "Turn":
        """Internal: makes the first throw or, with `final_only`, skips to the last.

        A final hand counts as the third throw, so that it never earns the points of an earlier one.
        """
        if self.hands:
            raise IllegalActionError("The first throw of this turn has been made already.")
        return Turn(self.card, (hand,), (), THROWS - 1 if final_only else 0)

    def check_keep(self, keep: Keep) -> None:
        """Internal: raises unless these dice may be held for a reroll."""
        self._require_dice("keep")
        if not self.rerolls_left:
            raise IllegalActionError(f"No reroll is left: a turn has {THROWS} throws.")
        if not holds(self.hand, keep):
            raise IllegalKeepError(
                f"Cannot keep {spaced(keep)} from {spaced(self.hand)}. "
                "Keep only dice that were thrown."
            )

    def reroll(self, keep: Keep, hand: Hand) -> "Turn":
        """Internal: holds a keep and throws the rest. `hand` is all five dice as they then lie."""
        self.check_keep(keep)
        if not holds(hand, keep):
            raise IllegalKeepError(
                f"Kept {spaced(keep)}, but the next throw shows {spaced(hand)}. "
                "A throw lists all five dice, the kept ones included."
            )
        return Turn(self.card, (*self.hands, hand), (*self.keeps, keep), self.unknown_throws)

    def write(self, box: Box) -> "PlayedTurn":
        """Internal: ends the turn by writing its hand in a box."""
        self._require_dice("write")
        return PlayedTurn(self, self.card.move(self.hand, box, self.throw))

    def write_points(self, box: Box, points: int, extra_yahtzee: bool) -> "PlayedTurn":
        """Internal: ends a turn that is known only by its box and its points."""
        if self.hands:
            raise IllegalActionError('This turn has its dice already, so it takes no "points".')
        move = move_by_points(self.card, box, points, extra_yahtzee)
        return PlayedTurn(self, move, extra_yahtzee)

    def _require_dice(self, verb: str) -> None:
        if not self.hands:
            raise IllegalActionError(f"There are no dice to {verb} before the turn's first throw.")


def turn_at(card: Card, hand: Hand, rerolls_left: int) -> Turn:
    """The turn with this hand, whose earlier throws are not known. It trusts its arguments."""
    return Turn(card, (hand,), unknown_throws=THROWS - 1 - rerolls_left)


class PlayedTurn(NamedTuple):
    """A finished turn: its throws, which are none if it was given by its points, and its move."""

    turn: Turn
    move: Move
    extra_yahtzee: bool = False  # as the caller said of a turn given by its points

    def card_after(self) -> Card:
        return self.turn.card.write(self.move)
