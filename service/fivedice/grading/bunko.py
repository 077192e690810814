"""Bunko-Poker as an assignment.

Only a game's total can be checked, so most games score one kind of hand for one target, and miss
the other targets at once. A wrong total then shows which rule is wrong.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, permutations
from pathlib import Path
from typing import get_args

from fivedice.dice import FACES, HANDS, Hand
from fivedice.games.bunko import POKER_HANDS, Scoring, play, score, score_throws
from fivedice.grading.assignment import Assignment, Case, Difference, case_name

_NOTE = """\
Where the rules of Bunko-Poker are open, we read them so:
- A miss earns no bonus.
- A missed throw is not used again for the next target.
- Bonuses do not stack: a throw earns only that of its best hand.
- Three matching fours are 12 points (sum) or 3 (count). A program must keep to one scoring.
The total is the last whole number printed. `fivedice cases DIR --game bunko` writes Dice.java."""

# Few enough to check by hand, and to keep totals under 1,000, which some print with a comma.
_MOST_SCORING_THROWS = 10
# A right program may throw once more before it sees that the game is over.
_SPARE_THROW = "66666"
_NUMBER = re.compile(r"(?:(?<!\S)-)?\d+(?:\.\d+)?")


@dataclass(frozen=True, kw_only=True)
class BunkoCase(Case):
    """One game, with its total under each scoring."""

    totals: Mapping[str, int]

    def difference(self, output: Sequence[str], scoring: str) -> Difference | None:
        total = self.totals[scoring]
        whole_numbers = [
            (float(number), line.strip())
            for line in output[0].splitlines()
            for number in _NUMBER.findall(line)
            if float(number).is_integer()
        ]
        last, line = whole_numbers[-1] if whole_numbers else (None, "")
        return None if last == total else Difference(f"{total} as the last whole number", line)

    def saved(self) -> dict[str, str]:
        totals = "".join(f"{scoring} {total}\n" for scoring, total in self.totals.items())
        dice = self.variables["FIVEDICE_DICE"]
        return {f"{self.name}.dice": f"{dice}\n", f"{self.name}.totals": totals}


def assignment() -> Assignment:
    """The same cases on every call."""
    games = {**_games_of_hands(), "Misses": _games_of_misses(), "Whole games": _whole_games()}
    orders = cycle(permutations(range(5)))  # `Dice.roll` does not sort
    cases = [
        _case(topic, number, [[hand[i] for i in next(orders)] for hand in throws])
        for topic in games
        for number, throws in enumerate(games[topic], 1)
    ]
    supplied = {"Dice.java": Path(__file__).with_name("Dice.java").read_text()}
    return Assignment(cases, supplied, get_args(Scoring), _NOTE)


def _games_of_hands() -> dict[str, list[list[Hand]]]:
    """Games, by kind of hand, that between them score every hand for every target in it."""
    misses = [cycle([h for h in HANDS if face not in h]) for face in FACES]
    games: dict[str, list[list[Hand]]] = {}
    for kind in POKER_HANDS:
        for target in FACES:
            hands = [h for h in HANDS if target in h and score(h, target, "sum").hand is kind]
            for start in range(0, len(hands), _MOST_SCORING_THROWS):
                throws = [next(miss) for miss in misses]
                throws[target - 1 : target - 1] = hands[start : start + _MOST_SCORING_THROWS]
                games.setdefault(kind.name, []).append(throws)
    return games


def _games_of_misses() -> Iterator[list[Hand]]:
    """Games that score nothing, although each throw would score for the next target."""
    misses = [[h for h in HANDS if face not in h and face % 6 + 1 in h] for face in FACES]
    for index in 0, 30, -1:
        yield [hands[index] for hands in misses]


def _whole_games() -> Iterator[list[Hand]]:
    for seed in "lucky", "bunko", "poker", "five", "dice":
        yield [throw.dice for throw, _ in play(seed, "sum").trace]


def _case(topic: str, number: int, throws: list[list[int]]) -> Case:
    groups = ["".join(map(str, throw)) for throw in throws]
    return BunkoCase(
        name=case_name(topic, number),
        topic=topic,
        variables={"FIVEDICE_DICE": " ".join([*groups, _SPARE_THROW])},
        totals={scoring: score_throws(throws, scoring).total for scoring in get_args(Scoring)},
    )
