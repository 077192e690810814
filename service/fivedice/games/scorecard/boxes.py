"""A box on a card, and what each hand scores in it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress
from typing import Literal

from fivedice.dice import FACES, HAND_INDEX, HANDS, POSITIONS, Hand, five_alike
from fivedice.games.scorecard.columns import NO_COLUMN, Column
from fivedice.games.scorecard.shapes import NO_FIT, matched_sums

THROWS = 3  # in a turn, at most
THROW_NUMBERS = range(1, THROWS + 1)
HIGHEST_SUM = len(POSITIONS) * max(FACES)

Adds = Literal["nothing", "all", "matched"]
HandScores = tuple[int, ...]  # a score for each of HANDS
_NOTHING: HandScores = (0,) * len(HANDS)
_IS_MIXED = [not five_alike(hand) for hand in HANDS]


@dataclass(frozen=True)
class Alternative:
    """A further way to score in a lower box. A field that is None is taken from the box.

    With a `throw`, it applies only to a hand that is written after at most that many throws.
    """

    throw: int | None = None
    fits: tuple[str, ...] | None = None
    points: int | None = None
    adds: Adds | None = None
    times: int | None = None


@dataclass(frozen=True, repr=False)
class Box:
    """One line of a card, in which one hand of the game is written.

    An upper box has a `face`, and scores the sum of the dice that show it. A lower box scores a
    hand that fits one of the shapes in `fits`: its `points`, plus `times` the sum of the dice that
    `adds` names. Where an alternative in `also` scores more, that counts instead.

    `needs` is the id of a box that must hold more than 0 before this one scores. That depends on
    the card, so only `can_score` reads it.

    >>> served = Alternative(throw=1, points=35)
    >>> box = Box("full_house", "Full house", fits=("aaabb",), points=30, also=(served,))
    >>> [box.score((2, 2, 5, 5, 5), throw=throw) for throw in (1, 2, 3)]
    [35, 30, 30]
    >>> box.score((1, 2, 5, 5, 5))
    0
    """

    id: str
    name: str
    face: int | None = None
    fits: tuple[str, ...] = ()
    points: int = 0
    adds: Adds = "nothing"
    times: int = 1
    also: tuple[Alternative, ...] = ()
    needs: str | None = None
    column: Column = NO_COLUMN

    def __repr__(self) -> str:
        return f"<Box {self.id}>"

    @cached_property
    def scores_by_throw(self) -> dict[int, HandScores]:
        """What each hand scores after throw 1, 2 and 3, without a joker.

        A hand never scores more after a later throw than after an earlier one.
        """
        by_throw = _scores_by_throw(replace(self, id="", name="", column=NO_COLUMN))
        is_late = self.column.is_too_late
        return {throw: _NOTHING if is_late(throw) else by_throw[throw] for throw in by_throw}

    @cached_property
    def throw_matters(self) -> bool:
        """Whether some hand scores more after an earlier throw."""
        return self.scores_by_throw[1] != self.scores_by_throw[THROWS]

    @cached_property
    def possible_scores(self) -> frozenset[int]:
        """Every score that some hand gets after some throw, without a joker."""
        return _distinct(*self.scores_by_throw.values())

    @cached_property
    def scores_of_mixed_hands(self) -> frozenset[int]:
        """The same for the hands that are not five alike."""
        return _distinct(*(tuple(compress(s, _IS_MIXED)) for s in self.scores_by_throw.values()))

    def can_score(self, card_scores: Mapping[str, int]) -> bool:
        """Whether the box that this one needs, if any, holds more than 0 on a card."""
        return not self.needs or bool(card_scores.get(self.needs))

    def score(self, hand: Hand, joker: bool = False, throw: int = THROWS) -> int:
        """What a hand scores when it is written after this throw.

        A joker fits every lower box. Where it fits no shape, all five dice count as matched.
        """
        index = HAND_INDEX[hand]
        if joker and self.fits and all(matched_sums(shape)[index] == NO_FIT for shape in self.fits):
            points = self.points + self.times * self._added_sum(hand, sum(hand))
            return 0 if self.column.is_too_late(throw) else points
        return self.scores_by_throw[throw][index]

    def _own_scores(self) -> HandScores:
        """What each hand scores if `also` is ignored."""
        if self.face:
            return tuple(self.face * hand.count(self.face) for hand in HANDS)
        # Hands with equal scores share one int object, which saves memory.
        score_of_sum = [self.points + self.times * added for added in range(HIGHEST_SUM + 1)]
        best_matches = map(max, zip(*map(matched_sums, self.fits), strict=True))
        return tuple(
            0 if matched == NO_FIT else score_of_sum[self._added_sum(hand, matched)]
            for hand, matched in zip(HANDS, best_matches, strict=True)
        )

    def _added_sum(self, hand: Hand, matched_sum: int) -> int:
        if self.adds == "nothing":
            return 0
        return sum(hand) if self.adds == "all" else matched_sum

    def _as_box(self, alternative: Alternative) -> "Box":
        return Box(
            self.id,
            self.name,
            fits=alternative.fits or self.fits,
            points=self.points if alternative.points is None else alternative.points,
            adds=alternative.adds or self.adds,
            times=alternative.times or self.times,
        )


# These two are cached so that the copies of a box in a card's columns share their results.
@lru_cache(maxsize=64)
def _distinct(*scores: HandScores) -> frozenset[int]:
    return frozenset().union(*scores)


@lru_cache(maxsize=64)
def _scores_by_throw(box: Box) -> dict[int, HandScores]:
    scores = box._own_scores()
    by_throw = {}
    for throw in reversed(THROW_NUMBERS):
        for alternative in box.also:
            if (alternative.throw or THROWS) == throw:
                scores = tuple(map(max, scores, box._as_box(alternative)._own_scores()))
        by_throw[throw] = scores
    return by_throw
