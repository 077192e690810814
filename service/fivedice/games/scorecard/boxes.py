"""A box on a card, and what each hand scores in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fivedice.dice import HAND_INDEX, HANDS, Hand
from fivedice.games.scorecard.shapes import NO_FIT, matched_sums

Adds = Literal["nothing", "all", "matched"]


@dataclass(frozen=True)
class Box:
    """An upper box has a `face`. A lower one pays `points`, and what it `adds`, for a fit."""

    id: str
    name: str
    face: int | None = None
    fits: tuple[str, ...] = ()
    points: int = 0
    adds: Adds = "nothing"

    @cached_property
    def scores(self) -> tuple[int, ...]:
        """For each of HANDS, jokers aside."""
        if self.face:
            return tuple(self.face * hand.count(self.face) for hand in HANDS)
        pays = list(range(self.points, self.points + 31))  # shared objects, to save memory
        best = map(max, zip(*map(matched_sums, self.fits), strict=True))
        return tuple(
            0 if matched == NO_FIT else pays[self._added(hand, matched)]
            for hand, matched in zip(HANDS, best, strict=True)
        )

    @cached_property
    def possible_scores(self) -> frozenset[int]:
        return frozenset(self.scores)

    def score(self, hand: Hand, joker: bool = False) -> int:
        """A joker fits every lower box, with all five dice matched where no shape fits."""
        index = HAND_INDEX[hand]
        if joker and self.fits and all(matched_sums(s)[index] == NO_FIT for s in self.fits):
            return self.points + self._added(hand, sum(hand))
        return self.scores[index]

    def _added(self, hand: Hand, matched: int) -> int:
        if self.adds == "nothing":
            return 0
        return sum(hand) if self.adds == "all" else matched
