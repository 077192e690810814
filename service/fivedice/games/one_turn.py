"""One-turn Yahtzee, in which a hand has one of seven categories, and 15 values deal a turn."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

from fivedice.dice import Hand, five_alike, full_house, hand_of, longest_run, pattern

DICE_PER_TURN = 15  # the length of a roll sequence, which is enough to reroll every die twice
REROLLS = 2


@dataclass(frozen=True)
class Category:
    """A kind of hand, with the test for it and what it scores."""

    id: str
    name: str
    fits: Callable[[Hand], bool]
    points: Callable[[Hand], int]


# A hand belongs to the first category that it fits.
CATEGORIES = (
    Category("yahtzee", "Yahtzee", five_alike, lambda _: 50),
    Category("large_straight", "Large straight", lambda h: longest_run(h) == 5, lambda _: 40),
    Category("small_straight", "Small straight", lambda h: longest_run(h) == 4, lambda _: 30),
    Category("four_of_a_kind", "4 of a kind", lambda h: pattern(h) == (4, 1), sum),
    Category("full_house", "Full house", full_house, lambda _: 25),
    Category("three_of_a_kind", "3 of a kind", lambda h: pattern(h) == (3, 1, 1), sum),
    Category("chance", "Chance", lambda _: True, sum),
)


@dataclass(frozen=True)
class Verdict:
    """A hand, with its category and its points."""

    dice: Hand
    category: Category
    points: int


@cache
def judge(hand: Hand) -> Verdict:
    """Finds a hand's category and points.

    >>> verdict = judge((3, 3, 3, 5, 5))
    >>> verdict.category.name, verdict.points
    ('Full house', 25)
    """
    category = next(category for category in CATEGORIES if category.fits(hand))
    return Verdict(hand, category, category.points(hand))


class DealtTurn:
    """A turn in progress. Its dice come from the left of a roll sequence, each used once."""

    def __init__(self, rolls: Sequence[int]) -> None:
        self._rolls = rolls
        self.rolls_used = 5
        self.history = [hand_of(rolls[:5])]

    @property
    def hand(self) -> Hand:
        return self.history[-1]

    def reroll(self, positions: Collection[int]) -> None:
        """Replaces the dice at these distinct positions of the ascending hand."""
        dice = [*self.history[-1]]
        used = self.rolls_used
        for position in positions:
            dice[position - 1] = self._rolls[used]
            used += 1
        self.rolls_used = used
        dice.sort()
        self.history.append(tuple(dice))


def deal_turn(rolls: Sequence[int], rerolls: Sequence[Collection[int]]) -> DealtTurn:
    """Plays a whole turn. Each reroll lists positions, and a missing one is a pass.

    >>> deal_turn([4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3], [[5]]).history
    [(2, 3, 4, 5, 5), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5)]
    """
    turn = DealtTurn(rolls)
    for positions in (*rerolls, (), ())[:REROLLS]:
        turn.reroll(positions)
    return turn
