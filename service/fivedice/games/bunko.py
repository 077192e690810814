"""The rules of Bunko-Poker.

The player throws all five dice for a *target* face, starting with ones. A throw that shows the
target scores, and is followed by another for the same target. A miss moves on to the next face,
and a miss on sixes ends the game.
"""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Literal

from fivedice.dice import (
    FACES,
    Hand,
    five_alike,
    full_house,
    hand_of,
    longest_run,
    pattern,
    seeded_dice,
)
from fivedice.errors import GameOverError

Scoring = Literal["sum", "count"]


def straight(hand: Hand) -> bool:
    return longest_run(hand) == 5


def small_straight(hand: Hand) -> bool:
    return longest_run(hand) == 4


def four_of_a_kind(hand: Hand) -> bool:
    return pattern(hand) == (4, 1)


def three_of_a_kind(hand: Hand) -> bool:
    return pattern(hand) == (3, 1, 1)


def two_pair(hand: Hand) -> bool:
    return pattern(hand) == (2, 2, 1)


def pair(hand: Hand) -> bool:
    return pattern(hand) == (2, 1, 1, 1)


def all_different(hand: Hand) -> bool:
    return pattern(hand) == (1, 1, 1, 1, 1)


@dataclass(frozen=True)
class PokerHand:
    """A kind of hand: which dice fit it, and the bonus that it pays."""

    id: str
    name: str
    fits: Callable[[Hand], bool]
    bonus: Callable[[Hand], int]


# A throw is the first row that fits; bonuses do not stack.
POKER_HANDS = (
    PokerHand("five_of_a_kind", "Five of a Kind", five_alike, lambda _: 100),
    PokerHand("straight", "Straight", straight, lambda _: 80),
    PokerHand("small_straight", "Small Straight", small_straight, lambda _: 70),
    PokerHand("four_of_a_kind", "Four of a Kind", four_of_a_kind, lambda _: 60),
    PokerHand("full_house", "Full House", full_house, lambda _: 50),
    PokerHand("three_of_a_kind", "Three of a Kind", three_of_a_kind, lambda _: 30),
    PokerHand("two_pair", "Two Pair", two_pair, lambda _: 20),
    PokerHand("pair", "Pair", pair, lambda _: 10),
    PokerHand("nothing", "Nothing", all_different, max),
)


@dataclass(frozen=True)
class Throw:
    """A scored throw. `matches` counts the dice that show the target."""

    dice: Hand
    target: int
    hand: PokerHand
    matches: int
    match_points: int
    bonus: int

    @property
    def points(self) -> int:
        return self.match_points + self.bonus


@cache
def score(dice: Hand, target: int, scoring: Scoring) -> Throw:
    """Scores one throw. A miss still names its hand, but earns no bonus.

    >>> throw = score((1, 1, 1, 4, 4), target=4, scoring="sum")
    >>> throw.hand.id, throw.match_points, throw.bonus
    ('full_house', 8, 50)
    """
    hand = next(row for row in POKER_HANDS if row.fits(dice))
    matches = dice.count(target)
    match_points = matches * target if scoring == "sum" else matches
    return Throw(dice, target, hand, matches, match_points, hand.bonus(dice) if matches else 0)


@dataclass
class Game:
    """A game in progress, with every throw so far."""

    scoring: Scoring
    target: int | None = FACES[0]  # None once the game is over
    total: int = 0
    trace: list[tuple[Throw, int]] = field(default_factory=list)  # with the running total

    def throw(self, dice: Iterable[int]) -> None:
        """Scores the dice, and moves on to the next target if they miss."""
        if self.target is None:
            raise GameOverError(
                f"The game ended with throw {len(self.trace)}, the first for sixes that showed "
                "no six. Leave out the throws after it.",
                len(self.trace),
            )
        throw = score(hand_of(dice), self.target, self.scoring)
        self.total += throw.points
        self.trace.append((throw, self.total))
        if not throw.matches:
            self.target = self.target + 1 if self.target < FACES[-1] else None


def score_throws(throws: Iterable[Iterable[int]], scoring: Scoring) -> Game:
    """Referees a game, finished or not."""
    game = Game(scoring)
    for dice in throws:
        game.throw(dice)
    return game


def play(seed: str, scoring: Scoring) -> Game:
    """Plays the one whole game that a seed stands for.

    >>> play("lucky", "sum").total
    109
    """
    game = Game(scoring)
    dice = seeded_dice(seed)
    while game.target is not None:
        game.throw(islice(dice, 5))
    return game


def fresh_seed() -> str:
    """A seed of 128 unpredictable bits."""
    return secrets.token_hex(16)
