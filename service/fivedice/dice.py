"""What every game here shares: five six-sided dice, and a fair way to deal them from a seed.

hand      five dice, ascending
pattern   how many dice show each face, most first: 3 3 3 5 5 is (3, 2)
run       consecutive faces: 1 2 2 3 6 holds a run of three
keep      the dice held back from a reroll, ascending
position  the place of a die in a hand, 1 to 5
"""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, count

Hand = tuple[int, ...]
Keep = tuple[int, ...]

FACES = range(1, 7)
POSITIONS = range(1, 6)
HANDS: tuple[Hand, ...] = tuple(combinations_with_replacement(FACES, 5))
HAND_INDEX = {hand: index for index, hand in enumerate(HANDS)}
FIVE_ALIKE: tuple[Hand, ...] = tuple((face,) * 5 for face in FACES)

LONGEST_SEED = 256

_FACE_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))
# 252 is a multiple of six, so no face is favoured once these are dropped.
_SPARE_BYTES = bytes(range(252, 256))


def hand_of(dice: Iterable[int]) -> Hand:
    return tuple(sorted(dice))


def spaced(dice: Iterable[int]) -> str:
    """The dice as messages show them, such as "3 3 5"."""
    return " ".join(map(str, dice))


def pattern(hand: Hand) -> tuple[int, ...]:
    """How many dice show each face, most first.

    >>> pattern((3, 3, 5, 5, 5))
    (3, 2)
    """
    return tuple(sorted(map(hand.count, set(hand)), reverse=True))


def five_alike(hand: Hand) -> bool:
    return hand[0] == hand[-1]


def full_house(hand: Hand) -> bool:
    return pattern(hand) == (3, 2)


def longest_run(hand: Hand) -> int:
    """The number of faces in the longest run.

    >>> longest_run((1, 2, 2, 3, 6))
    3
    """
    longest = 0
    run = 0
    for face in FACES:
        run = run + 1 if face in hand else 0
        longest = max(longest, run)
    return longest


def holds(hand: Hand, keep: Keep) -> bool:
    """Whether every kept die is in the hand, counting repeats.

    >>> holds((2, 3, 3, 5, 6), (3, 3)), holds((2, 3, 3, 5, 6), (5, 5))
    (True, False)
    """
    return keep in keeps(hand)


@cache
def keeps(hand: Hand) -> dict[Keep, tuple[int, ...]]:
    """Each distinct keep of a hand, with the positions that it rerolls.

    Advice breaks ties in this order: more dice before fewer, and then the higher keep. Of equal
    dice, the later ones are rerolled.

    >>> keeps((2, 3, 4, 5, 5))[2, 3, 4, 5]
    (5,)
    """
    hand = tuple(map(int, hand))  # NumPy's integers hash alike, and would be cached for everyone
    rerolls: dict[Keep, tuple[int, ...]] = {}
    for size in range(6):
        for kept in combinations(POSITIONS, size):
            keep = tuple(hand[position - 1] for position in kept)
            rerolls.setdefault(keep, tuple(p for p in POSITIONS if p not in kept))
    order = sorted(rerolls, key=lambda keep: (len(keep), keep), reverse=True)
    return {keep: rerolls[keep] for keep in order}


def seeded_dice(seed: str) -> Iterator[int]:
    """The endless, fair dice that a text stands for. Callers store seeds, so this never changes.

    >>> dice = seeded_dice("lucky")
    >>> [next(dice) for _ in range(5)]
    [1, 4, 4, 6, 4]
    """
    for block in count():
        digest = hashlib.sha256(f"{seed}:{block}".encode()).digest()
        yield from digest.translate(_FACE_OF_BYTE, _SPARE_BYTES)
