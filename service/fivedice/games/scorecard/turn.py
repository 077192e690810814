"""A turn on a card: its throws so far, and what may come next."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pydantic import Field

from fivedice.dice import Hand, Keep, hand_of, keeps, spaced
from fivedice.fields import Dice
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card, Move, card_after, require_card
from fivedice.games.scorecard.fields import RerollsLeft
from fivedice.games.scorecard.moves import legal_moves, require_open
from fivedice.schema.python_values import Arguments, read_arguments
from fivedice.wording import counted


@dataclass(frozen=True, repr=False)
class Turn:
    """A turn in progress, with all that a player can see. It never changes.

    Take one from a game, or make one with `at`. To play a turn, use `Game.play`.

    >>> turn = Turn.at(Card.from_dict("yahtzee"), [6, 2, 6, 3, 6], rerolls_left=1)
    >>> turn, turn.options()[5]
    (<Turn: 2 3 6 6 6, 1 reroll left>, Move(box=<Box sixes>, points=18, ...))
    """

    card: Card  # as it stood before the turn
    hands: tuple[Hand, ...] = ()  # one for each known throw so far
    keeps: tuple[Keep, ...] = ()  # one for each reroll between those
    unknown_throws: int = 0  # how many came before the first of `hands`
    announced: str | None = None  # the id of the box in which the turn must end

    def __post_init__(self) -> None:
        # This catches Turn(card, dice), which would take each die for a hand.
        if not isinstance(self.card, Card) or len(self.hands) > THROWS:
            raise TypeError("Make a turn with Turn.at(card, dice, rerolls_left).")

    @staticmethod
    def at(card: Card, dice: Collection[int], rerolls_left: int = 2) -> "Turn":
        """The turn in which these dice lie on the table. Bad input raises `FivediceError`."""
        card = require_card("card", card)
        given = read_arguments(_TurnArguments, dice=dice, rerolls_left=rerolls_left)
        require_open(card, "dice")
        return turn_at(card, hand_of(given.dice), given.rerolls_left)

    def __repr__(self) -> str:
        return f"<Turn: {self.summary()}>"

    def __str__(self) -> str:
        return f"{self.card}\n{self.summary()}"

    def summary(self) -> str:
        """The dice and the rerolls left, as a phrase."""
        if not self.hands:
            return "no dice thrown"
        announced = f", for {self.announced}" if self.announced else ""
        return f"{spaced(self.hand)}, {counted(self.rerolls_left, 'reroll')} left{announced}"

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

    @property
    def announceable(self) -> list[str]:
        """The ids of the boxes that the first reroll may announce, while that reroll comes next."""
        boxes = boxes_of(self) if self.throw == 1 else []
        return [box.id for box in boxes if box.column.announced]

    def options(self) -> list[Move]:
        """Every legal way to write the hand, in card order. Before a throw there is none."""
        moves = legal_moves(self.card, self.hand, self.throw) if self.hands else []
        if self.card.ruleset.columns:
            return [move for move in moves if _may_end_in(self, move.box)]
        return moves

    def actions(self) -> list[str | Keep]:
        """The id of each legal box and, while a reroll is left, each keep of fewer than five.

        There are no keeps if a reroll must announce a box.
        """
        if not self.hands:
            return []
        actions: list[str | Keep] = [box.id for box in boxes_of(self)]
        if self.rerolls_left and not must_announce(self):
            actions += islice(keeps(self.hand), 1, None)  # the first is all five
        return actions


def boxes_of(turn: Turn) -> list[Box]:
    """The boxes in which the turn's hand may be written, in card order."""
    rules = turn.card.ruleset
    boxes = rules.legal_boxes(turn.card.scores, turn.hand)
    return [box for box in boxes if _may_end_in(turn, box)] if rules.columns else boxes


def must_announce(turn: Turn) -> bool:
    """Whether the first reroll comes next, and would leave no box open unless it announced one."""
    if not turn.card.ruleset.columns or turn.throw != 1:
        return False
    return all(box.column.announced for box in boxes_of(turn))


def _may_end_in(turn: Turn, box: Box) -> bool:
    """A turn whose rerolls were not seen has no `keeps`, and is trusted to have announced."""
    if turn.announced:
        return box.id == turn.announced
    return not (box.column.announced and turn.keeps)


class _TurnArguments(Arguments):
    dice: Dice
    rerolls_left: RerollsLeft = Field(description="The number of rerolls left is 0, 1 or 2.")


def turn_at(card: Card, hand: Hand, rerolls_left: int) -> Turn:
    """The turn with this hand, whose earlier throws are not known."""
    return Turn(card, (hand,), unknown_throws=THROWS - 1 - rerolls_left)


class PlayedTurn(NamedTuple):
    """A finished turn: its throws, which are none if it was given by its points, and its move."""

    turn: Turn
    move: Move
    extra_yahtzee: bool = False  # as the caller said of a turn given by its points

    def card_after(self) -> Card:
        return card_after(self.turn.card, self.move)
