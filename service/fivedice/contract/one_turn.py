"""The checks of one-turn Yahtzee: as JSON, in batches, as text and as files."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from urllib.parse import urlencode

from fivedice.cases.one_turn import TurnCase, every_turn, turns_of_every_hand
from fivedice.cases.throws import every_throw, shuffled
from fivedice.contract.case import Batch, Case
from fivedice.contract.check import Check
from fivedice.dice import HANDS, spaced

Turns = Callable[[], Sequence[TurnCase]]


def checks() -> Iterator[Check]:
    yield Check("/v1/hands", "Every throw", _throws)
    yield Check("/v1/hands/batch", "Every throw", _batch_of_throws)
    for subject, turns in ("Every hand", turns_of_every_hand), ("Every two rerolls", every_turn):
        yield Check("/v1/turns", subject, partial(_turns, turns))
        yield Check("/v1/turns/batch", subject, partial(_batch_of_turns, turns))
        yield Check("/v1/verdict", subject, partial(_turns_as_text, turns))
        yield Check("/v1/verdicts", subject, partial(_file_of_turns, turns))
    yield Check("/v1/verdict", "Every hand as five values", _hands_as_text)
    yield Check("/v1/verdicts", "Every hand as five values", _file_of_hands)
    yield Check("/v1/turns/advice", "Every hand", _advice)


def _throws() -> Iterator[Case]:
    return (Case("/v1/hands", {"dice": dice}) for dice in every_throw())


def _batch_of_throws() -> list[Case]:
    return [Batch(list(every_throw()), lambda some: ("/v1/hands/batch", {"hands": some})).case()]


def _turns(turns: Turns) -> Iterator[Case]:
    return (Case("/v1/turns", body) for turn in turns() for body in _bodies(turn))


def _batch_of_turns(turns: Turns) -> list[Case]:
    bodies = [body for turn in turns() for body in _bodies(turn)]
    return [Batch(bodies, lambda some: ("/v1/turns/batch", {"turns": some})).case()]


def _bodies(turn: TurnCase) -> Iterator[dict[str, object]]:
    """The turn's request and, since a missing reroll is a pass, the same without those."""
    first, second = turn.rerolls
    yield {"rolls": turn.rolls, "rerolls": [first, second]}
    if not second:
        yield {"rolls": turn.rolls, "rerolls": [first]}
    if not (first or second):
        yield {"rolls": turn.rolls, "rerolls": []}
        yield {"rolls": turn.rolls}


def _turns_as_text(turns: Turns) -> Iterator[Case]:
    for turn, separator in zip(turns(), cycle(",, ")):
        query = {
            f"reroll{number}": separator.join(map(str, positions))
            for number, positions in enumerate(turn.rerolls, 1)
            if positions or separator == " "  # a pass may be empty or absent
        }
        path = f"/v1/verdict?{urlencode(query, safe=',')}".removesuffix("?")
        yield Case(path, spaced(turn.rolls))


def _hands_as_text() -> Iterator[Case]:
    return (Case("/v1/verdict", spaced(dice)) for dice in shuffled(HANDS))


def _file_of_turns(turns: Turns) -> list[Case]:
    rows = [",".join(map(spaced, [turn.rolls, *turn.rerolls])) for turn in turns()]
    return [_file(rows)]


def _file_of_hands() -> list[Case]:
    return [_file(list(map(spaced, shuffled(HANDS))), header="dice")]


def _file(rows: Sequence[str], header: str = "rolls,reroll1,reroll2") -> Case:
    return Batch(rows, lambda some: ("/v1/verdicts", "\n".join([header, *some, ""]))).case()


def _advice() -> Iterator[Case]:
    for dice, rerolls_left in zip(shuffled(HANDS), cycle([1, 2])):
        yield Case("/v1/turns/advice", {"dice": dice, "rerolls_left": rerolls_left})
