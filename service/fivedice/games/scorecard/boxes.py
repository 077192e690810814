"""A box on a card, and the ways in which boxes score a hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from fivedice.dice import FACES, HANDS, Hand, longest_run, pattern

Fits = Callable[[Hand], bool]
Rule = Callable[[Hand], int]


@dataclass(frozen=True, eq=False)
class Box:
    id: str
    name: str
    rule: Rule
    face: int | None = None  # set in the upper section only
    joker_points: int | None = None  # what a joker pays here, where the rule would give zero

    @cached_property
    def points(self) -> dict[Hand, int]:
        return {hand: self.rule(hand) for hand in HANDS}

    @cached_property
    def possible_scores(self) -> frozenset[int]:
        jokers = [] if self.joker_points is None else [self.joker_points]
        return frozenset([*self.points.values(), *jokers])


def alike(count: int) -> Fits:
    """At least this many of one face."""
    return lambda hand: pattern(hand)[0] >= count


def run_of(length: int) -> Fits:
    """A run at least this long."""
    return lambda hand: longest_run(hand) >= length


def exactly(*dice: int) -> Fits:
    return lambda hand: hand == dice


def fixed(points: int, fits: Fits) -> Rule:
    return lambda hand: points if fits(hand) else 0


def sum_if(fits: Fits) -> Rule:
    return lambda hand: sum(hand) if fits(hand) else 0


def sum_of_face(face: int) -> Rule:
    return lambda hand: face * hand.count(face)


def sum_of_sets(sets: int, size: int) -> Rule:
    """Only the dice of the highest sets of `size` alike, each set of a different face."""

    def rule(hand: Hand) -> int:
        faces = [face for face in FACES if hand.count(face) >= size]
        return size * sum(faces[-sets:]) if len(faces) >= sets else 0

    return rule
