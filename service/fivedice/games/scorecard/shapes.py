"""Matches hands against shapes, with which a lower box says what it takes.

A shape is five symbols that the dice of a hand must fit, in any order.

1 to 6   that face
a to e   the same face for the same letter, and different faces for different letters
?        any die
-        a die that shows none of the matched faces

The dice that stand for digits or letters are the matched dice.
"""

from functools import cache
from itertools import combinations_with_replacement, permutations

from fivedice.dice import FACES, HAND_INDEX, HANDS, hand_of

NO_FIT = -1


def matched_sums(shape: str) -> tuple[int, ...]:
    """For each of HANDS, the highest sum of matched dice, or NO_FIT.

    >>> matched_sums("aa???")[HAND_INDEX[2, 2, 3, 5, 5]]
    10
    >>> matched_sums("aaa--")[HAND_INDEX[1, 3, 3, 3, 3]] == NO_FIT
    True
    """
    return _sums_of_sorted_shape("".join(sorted(shape)))


@cache  # there are about 1,250 sorted shapes
def _sums_of_sorted_shape(shape: str) -> tuple[int, ...]:
    digits = tuple(int(symbol) for symbol in shape if symbol.isdigit())
    groups = sorted(shape.count(letter) for letter in set(shape) if letter.isalpha())
    return _matched_sums(digits, tuple(groups), shape.count("-"))


@cache  # under 900 shapes differ in more than spelling
def _matched_sums(digits: tuple[int, ...], groups: tuple[int, ...], others: int) -> tuple[int, ...]:
    """`groups` has how often each letter occurs in the shape, and `others` how often "-" does."""
    sums = [NO_FIT] * len(HANDS)
    for matched in _matched_dice(digits, groups):
        for rest in combinations_with_replacement(FACES, 5 - len(matched)):
            if sum(die not in matched for die in rest) >= others:
                index = HAND_INDEX[hand_of(matched + rest)]
                sums[index] = max(sums[index], sum(matched))
    return tuple(sums)


def _matched_dice(digits: tuple[int, ...], groups: tuple[int, ...]) -> set[tuple[int, ...]]:
    """Every set of dice that the digits and letters of a shape can stand for."""
    return {
        digits
        + hand_of(face for face, size in zip(faces, groups, strict=True) for _ in range(size))
        for faces in permutations(FACES, len(groups))
    }
