"""Dice as they fall, for programs that forget to sort them or sort them wrongly."""

from collections.abc import Iterable, Iterator
from itertools import cycle, permutations, product

from fivedice.dice import FACES, Hand


def every_throw() -> Iterator[list[int]]:
    """All 7,776 ways in which five dice can fall."""
    return map(list, product(FACES, repeat=5))


class Shuffler:
    """Puts each hand that it is given in the next of the 120 orders of five dice."""

    def __init__(self) -> None:
        self._orders = cycle(permutations(range(5)))

    def __call__(self, hand: Hand) -> list[int]:
        return [hand[index] for index in next(self._orders)]


def shuffled(hands: Iterable[Hand]) -> list[list[int]]:
    """The hands, with the dice of each in another order."""
    return list(map(Shuffler(), hands))
