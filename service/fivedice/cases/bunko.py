"""Throws, games and seeds of Bunko-Poker. A game is the list of its throws."""

import hashlib
from collections.abc import Iterator
from itertools import cycle

from fivedice.dice import FACES, HANDS, LONGEST_SEED, Hand
from fivedice.games.bunko import POKER_HANDS, PokerHand, play, score

# Few enough to check by hand, and to keep totals under 1,000, which some print with a comma.
_MOST_SCORING_THROWS = 10
_PLAIN_SEEDS = "lucky", "bunko", "poker", "five", "dice"
# A seed is its exact text: not trimmed, folded, normalized or read as a number, and in UTF-8.
_ODD_SEEDS = (
    *("a", "Lucky", " lucky ", "two words", "007", "1.0", "a:0", '"\\/%20+&'),
    *("caf\u00e9", "cafe\u0301", "\u9ab0\u5b50", "\U0001f3b2", "x" * LONGEST_SEED),
)
_LONG_GAME = "long 179574"  # of 50 throws, for a program that hashes a fixed number of blocks


def games_of_hands() -> dict[PokerHand, list[list[Hand]]]:
    """Games, by kind of hand, that between them score every hand for every target in it.

    Each scores one kind for one target, and misses the other targets at once. So a wrong total
    shows which rule is wrong.
    """
    misses = [cycle([h for h in HANDS if face not in h]) for face in FACES]
    games: dict[PokerHand, list[list[Hand]]] = {}
    for kind in POKER_HANDS:
        for target in FACES:
            hands = [h for h in HANDS if target in h and score(h, target, "sum").hand is kind]
            for start in range(0, len(hands), _MOST_SCORING_THROWS):
                throws = [next(miss) for miss in misses]
                throws[target - 1 : target - 1] = hands[start : start + _MOST_SCORING_THROWS]
                games.setdefault(kind, []).append(throws)
    return games


def games_of_misses() -> Iterator[list[Hand]]:
    """Games that score nothing, although each throw would score for the next target."""
    misses = [[h for h in HANDS if face not in h and face % 6 + 1 in h] for face in FACES]
    for index in 0, 30, -1:
        yield [hands[index] for hands in misses]


def games_of_every_miss() -> Iterator[list[Hand]]:
    """Games that score nothing, and between them miss every target with every hand without it."""
    misses = [[h for h in HANDS if face not in h] for face in FACES]
    return map(list, zip(*misses, strict=True))


def whole_games() -> Iterator[list[Hand]]:
    """A few games as chance deals them."""
    for seed in _PLAIN_SEEDS:
        yield [throw.dice for throw, _ in play(seed, "sum").trace]


def seeds() -> list[str]:
    """Seeds whose games reach each corner of how a seed becomes dice."""
    found: dict[str, str] = {}
    for seed in map(str, range(400)):
        for corner in _corners(seed):
            found.setdefault(corner, seed)
    return list(dict.fromkeys([*_PLAIN_SEEDS, *_ODD_SEEDS, *found.values(), _LONG_GAME]))


def _corners(seed: str) -> Iterator[str]:
    """What is special about the bytes that a seed's game uses, in SHA-256's blocks of 32."""
    dice_left = 5 * len(play(seed, "sum").trace)
    previous = 0
    for block in range(dice_left // 32 + 1):
        for index, byte in enumerate(hashlib.sha256(f"{seed}:{block}".encode()).digest()):
            if not dice_left:
                return
            if byte in (0, 127, 128) or byte >= 251:
                yield f"the byte {byte}"
            if byte < 252:
                dice_left -= 1
            elif index in (0, 31):
                yield f"byte {index} of block {min(block, 1)} is dropped"
            elif previous >= 252:
                yield "two bytes in a row are dropped"
            previous = byte
