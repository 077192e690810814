"""Bunko-Poker as an assignment. Only a game's total can be checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import NamedTuple, cast, get_args

from fivedice.cases.bunko import games_of_hands, games_of_misses, whole_games
from fivedice.cases.throws import Shuffler
from fivedice.games.bunko import POKER_HANDS, Scoring, score_throws
from fivedice.grading.assignment import (
    Assignment,
    CannotJudgeError,
    Case,
    Check,
    Judgement,
    Mismatch,
    Problem,
    Run,
    case_name,
)

_NOTE = """\
Where the rules of Bunko-Poker are open, we read them so:
- A missed throw is not used again for the next target.
- Bonuses do not stack: a throw earns only that of its best hand.
- Three matching fours are 12 points (sum) or 3 (count), and a miss may earn its bonus or not.
- The total is the last whole number printed, or the last on a line that says "total" or "score".
A program must keep to one reading. Its class Dice is replaced by ours, which has only roll() and
ordered(String): `fivedice cases DIR --game bunko` writes it."""

_MISSES = "Misses"
_WHOLE_GAMES = "Whole games"
_TOPICS = *(kind.name for kind in POKER_HANDS), _MISSES, _WHOLE_GAMES
_WEIGHTS = dict.fromkeys(_TOPICS, Fraction(100, len(_TOPICS)))
_MOST_SEPARATE_MISTAKES = 3  # wrong totals in more topics than this most likely have one cause
# A right program may throw once more before it sees that the game is over.
_SPARE_THROW = "66666"
_ENTER_FOR_EACH_THROW = ("",) * 50  # for a program that pauses, although it should read nothing
_NUMBER = re.compile(r"(?:(?<!\S)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")
# Where a total may be, and what marks the lines to look in.
_PLACES = {
    "the last whole number": re.compile(""),
    'the last whole number on a line with "total" or "score"': re.compile("total|score", re.I),
}


class _Reading(NamedTuple):
    """One way to settle what the rules leave open."""

    scoring: Scoring
    misses_earn: bool
    place: str

    def __str__(self) -> str:
        bonus = "its bonus" if self.misses_earn else "no bonus"
        return f"{self.scoring} scoring, {bonus} for a miss, and the total as {self.place}"


@dataclass(frozen=True, kw_only=True)
class BunkoCase(Case):
    """One game, with its total under each scoring."""

    totals: dict[Scoring, int]
    bonus_of_misses: int

    def saved(self) -> dict[str, str]:
        totals = "".join(f"{scoring} {total}\n" for scoring, total in self.totals.items())
        dice = self.variables["FIVEDICE_DICE"]
        return {f"{self.name}.dice": f"{dice}\n", f"{self.name}.totals": totals}


def assignment() -> Assignment:
    """The same cases on every call."""
    of_hands = {kind.name: games for kind, games in games_of_hands().items()}
    games = {**of_hands, _MISSES: games_of_misses(), _WHOLE_GAMES: whole_games()}
    shuffled = Shuffler()  # `Dice.roll` does not sort
    cases = [
        _case(topic, number, [shuffled(hand) for hand in throws])
        for topic in games
        for number, throws in enumerate(games[topic], 1)
    ]
    supplied = {"Dice.java": Path(__file__).with_name("Dice.java").read_text()}
    return Assignment(cases, _WEIGHTS, _judge, supplied, _NOTE, _refuse_other_dice)


def _case(topic: str, number: int, throws: list[list[int]]) -> Case:
    groups = ["".join(map(str, throw)) for throw in throws]
    games = {scoring: score_throws(throws, scoring) for scoring in get_args(Scoring)}
    return BunkoCase(
        name=case_name(topic, number),
        topic=topic,
        variables={"FIVEDICE_DICE": " ".join([*groups, _SPARE_THROW])},
        answers=_ENTER_FOR_EACH_THROW,
        totals={scoring: game.total for scoring, game in games.items()},
        bonus_of_misses=sum(t.hand.bonus(t.dice) for t, _ in games["sum"].trace if not t.matches),
    )


def _judge(runs: Sequence[tuple[Case, Run]]) -> Judgement:
    """The judgement under the reading that suits the program best. Of equals, ours comes first."""
    readings = (
        _Reading(*choices) for choices in product(get_args(Scoring), (False, True), _PLACES)
    )
    return max((_judge_under(reading, runs) for reading in readings), key=lambda found: found.mark)


def _judge_under(reading: _Reading, runs: Sequence[tuple[Case, Run]]) -> Judgement:
    checks, wrong = [], []
    for case, run in runs:
        game = cast(BunkoCase, case)
        total = game.totals[reading.scoring] + reading.misses_earn * game.bonus_of_misses
        printed, line = _total_in(run, reading.place)
        fault = run.fault or ("waited for input" if len(run.output) > 1 else "")
        if printed != total:
            wrong.append((case, run, Mismatch(f"{total} as {reading.place}", line)))
            continue
        checks.append(Check(case, case.topic))
        if fault:  # its scoring is right, and only the game as a whole is not
            checks.append(Check(case, _WHOLE_GAMES, [Problem(fault, output=run.output[-1])]))

    # A whole game has hands of many kinds, so it only repeats any mistake that the others show.
    topics = list(dict.fromkeys(case.topic for case, _, _ in wrong if case.topic != _WHOLE_GAMES))
    for case, run, lines in wrong:
        if run.fault:
            problem = Problem(run.fault, lines, run.output[-1])
        else:
            is_separate = case.topic in topics[1:] and len(topics) <= _MOST_SEPARATE_MISTAKES
            problem = Problem("printed a wrong total", lines, cause=is_separate and case.topic)
        checks.append(Check(case, case.topic, [problem]))
    return Judgement(_WEIGHTS, checks, str(reading))


def _total_in(run: Run, place: str) -> tuple[float | None, str]:
    """The total that a program printed, and its line."""
    for line in filter(_PLACES[place].search, reversed("\n".join(run.output).splitlines())):
        for number in reversed(_NUMBER.findall(line)):
            if (value := float(number.replace(",", ""))).is_integer():
                return value, line.strip()
    return None, ""


def _refuse_other_dice(repeats: Sequence[tuple[Run, Run]]) -> None:
    """A program may also print the time, so it is enough that one place holds a steady total."""
    differences = [
        [first != second for first, second in pairs]
        for place in _PLACES
        if (pairs := _totals_of_repeats(repeats, place))
    ]
    if differences and all(map(any, differences)):
        raise CannotJudgeError(
            "it gives different totals for the same dice, so it is not using ours"
        )


def _totals_of_repeats(repeats: Sequence[tuple[Run, Run]], place: str) -> list[tuple[float, float]]:
    totals = ((_total_in(one, place)[0], _total_in(other, place)[0]) for one, other in repeats)
    return [(first, second) for first, second in totals if first is not None and second is not None]
