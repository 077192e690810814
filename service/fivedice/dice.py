"""What every game here shares: five six-sided dice.

hand      five dice, ascending
pattern   how many dice show each face, most first: 3 3 3 5 5 is (3, 2)
run       consecutive faces: 1 2 2 3 6 holds a run of three
keep      the dice held back from a reroll, ascending
position  the place of a die in a hand, 1 to 5
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

Hand = tuple[int, ...]
Keep = tuple[int, ...]

FACES = range(1, 7)
POSITIONS = range(1, 6)
HANDS: tuple[Hand, ...] = tuple(combinations_with_replacement(FACES, 5))
HAND_INDEX = {hand: index for index, hand in enumerate(HANDS)}
FIVE_ALIKE: tuple[Hand, ...] = tuple((face,) * 5 for face in FACES)


def hand_of(dice: Iterable[int]) -> Hand:
    return tuple(sorted(dice))


def spaced(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def pattern(hand: Hand) -> tuple[int, ...]:
    return tuple(sorted(map(hand.count, set(hand)), reverse=True))


def five_alike(hand: Hand) -> bool:
    return hand[0] == hand[-1]


def full_house(hand: Hand) -> bool:
    return pattern(hand) == (3, 2)


def longest_run(hand: Hand) -> int:
    longest = run = 0
    for face in FACES:
        run = run + 1 if face in hand else 0
        longest = max(longest, run)
    return longest


def holds(hand: Hand, keep: Keep) -> bool:
    """Whether every kept die is in the hand, counting repeats."""
    return all(keep.count(face) <= hand.count(face) for face in keep)


@cache
def keeps(hand: Hand) -> dict[Keep, tuple[int, ...]]:
    """Each distinct keep of a hand, with the positions that it rerolls.

    The order breaks ties: more dice before fewer, then the higher keep.
    Of equal dice, the later ones are rerolled.
    """
    rerolls: dict[Keep, tuple[int, ...]] = {}
    for size in range(6):
        for kept in combinations(POSITIONS, size):
            keep = tuple(hand[position - 1] for position in kept)
            rerolls.setdefault(keep, tuple(p for p in POSITIONS if p not in kept))
    order = sorted(rerolls, key=lambda keep: (len(keep), keep), reverse=True)
    return {keep: rerolls[keep] for keep in order}
