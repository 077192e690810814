"""Checks both sides of each range and count: of dice, positions, targets and rerolls.

Each request has one fault at most, so that it has one right pointer. Nothing here is a limit on
size, or anything else that a later release might accept.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from fivedice.contract.case import Case
from fivedice.contract.check import Check
from fivedice.dice import spaced

_HAND = [2, 3, 3, 4, 5]
_ROLLS = [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3]
_YAHTZEE = {"ruleset": "yahtzee"}
_CARD = {**_YAHTZEE, "card": {}}
_MOVE = {**_CARD, "dice": _HAND, "box": "chance"}


def _varied(dice: Sequence[int]) -> list[list[float]]:
    """These dice with each in turn at and past both ends of its range, and too few or many."""
    changes = [(index, die) for index in range(len(dice)) for die in (0, 1, 6, 7)]
    changes += [(1, die) for die in (-1, 9, 11, 66, 2.5, 3.0)]  # type: ignore[misc]
    changed = [[*dice[:index], die, *dice[index + 1 :]] for index, die in changes]
    return [*changed, [], [*dice[:-1]], [*dice, 1], [6] * (len(dice) + 1)]  # type: ignore[list-item]


_HANDS = _varied(_HAND)
_KEEPS = [[], [0], [1], [6], [7], [3, 7], _HAND, [*_HAND, 3]]
_POSITIONS = [[0], [1], [5], [6], [-1], [2, 0], [2, 6], [3, 3], [1, 2, 1], [1, 2, 3, 4, 5, 1]]
_REROLLS = (
    [[p] for p in _POSITIONS] + [[[1], p] for p in _POSITIONS] + [[[], [], []], [[1], [2], [3]]]
)
_TURNS = [
    *({"rolls": rolls} for rolls in (*_varied(_ROLLS), _HAND)),
    *({"rolls": _ROLLS, "rerolls": rerolls} for rerolls in (*_REROLLS, [[1.5]])),
]
_REROLLS_LEFT = range(-1, 4)


def _log(turn: object) -> dict[str, object]:
    return {**_YAHTZEE, "players": [{"name": "A", "turns": [turn]}]}


def _play(*actions: object) -> dict[str, object]:
    return {**_YAHTZEE, "players": [{"name": "A"}], "actions": actions}


def _logs() -> Iterator[object]:
    for dice in _HANDS:
        yield _log({"dice": dice, "box": "chance"})
        yield _log({"throws": [{"dice": dice}], "box": "chance"})
    for keep in _KEEPS:
        yield _log({"throws": [{"dice": _HAND, "keep": keep}, {"dice": _HAND}], "box": "chance"})
    for count in range(5):
        throws = [*[{"dice": _HAND, "keep": []}] * (count - 1), {"dice": _HAND}]
        yield _log({"throws": throws[:count], "box": "chance"})
    for points in -1, 0:
        yield _log({"points": points, "box": "ones"})
    yield _log({"box": "chance"})
    yield _log({"box": "chance", "dice": _HAND, "throws": [{"dice": [6] * 5}]})


def _at_a_throw(body: dict[str, Any]) -> list[object]:
    return [
        *(body | {"dice": dice, "rerolls_left": 1} for dice in _HANDS),
        *(body | {"dice": _HAND, "rerolls_left": left} for left in _REROLLS_LEFT),
    ]


def _bodies() -> dict[str, Sequence[object]]:
    """The JSON requests of each route."""
    return {
        "/v1/hands": [{"dice": dice} for dice in _HANDS],
        "/v1/hands/batch": [
            {"hands": hands} for dice in _HANDS for hands in ([dice], [_HAND, dice, _HAND])
        ],
        "/v1/turns": _TURNS,
        "/v1/turns/batch": [{"turns": [{"rolls": _ROLLS}, turn]} for turn in _TURNS],
        "/v1/turns/advice": _at_a_throw({}),
        "/v1/bunko/hands": [
            *({"dice": dice, "target": 3} for dice in _HANDS),
            *({"dice": _HAND, "target": target} for target in (-1, 0, 1, 6, 7, 2.5)),
        ],
        "/v1/bunko/games": [
            *({"throws": [_HAND, dice]} for dice in _HANDS),
            {"throws": [_HAND], "seed": "lucky"},
        ],
        "/v1/scorecards/options": _at_a_throw(_CARD),
        "/v1/scorecards/moves": _at_a_throw(_MOVE),
        "/v1/scorecards/totals": [
            {**_YAHTZEE, "card": card}
            for n in (-1, 0)
            for card in ({"boxes": {"ones": n}}, {"yahtzee_bonus_count": n})
        ],
        "/v1/scorecards/games": list(_logs()),
        "/v1/scorecards/play": [
            *(_play({"dice": dice}) for dice in _HANDS),
            *(_play({"dice": _HAND}, {"keep": keep, "dice": _HAND}) for keep in _KEEPS),
            *(_play({"box": "ones", "points": points}) for points in (-1, 0)),
        ],
    }


def checks() -> Iterator[Check]:
    subject = "Both sides of each range and count"
    for path, bodies in _bodies().items():
        yield Check(path, subject, partial(_cases, path, bodies))
    yield Check("/v1/verdict", subject, _texts)
    yield Check("/v1/verdicts", subject, _files)
    # Only their refusals, since the coach's figures need solved tables or allow more than one keep.
    for path, like, bodies in (
        ("/v1/scorecards/odds", "/v1/scorecards/odds", _at_a_throw(_YAHTZEE)),
        ("/v1/scorecards/advice", "/v1/scorecards/options", _at_a_throw(_CARD)),
        ("/v1/scorecards/reviews", "/v1/scorecards/games", list(_logs())),
    ):
        cases = partial(_cases, like, bodies)
        yield Check(path, "Values past each range and count", partial(refused_alike, path, cases))


def _cases(path: str, bodies: Sequence[object]) -> list[Case]:
    return [Case(path, body) for body in bodies]


def refused_alike(path: str, cases: Callable[[], Sequence[Case]]) -> Iterator[Case]:
    """Those of another route's cases that it refuses, which this route must refuse alike."""
    for case in cases():
        if case.right_reply().status >= 400:
            yield Case(path, case.body, case.right_reply())


# As text, -1 and 2.5 could be read as a separator between dice, and 66 as two dice.
def _as_text(lists: Sequence[Sequence[Any]]) -> list[str]:
    return [
        spaced(values) for values in lists if values and all(str(v) in "0123456789" for v in values)
    ]


def _texts() -> Iterator[Case]:
    for text in _as_text([*_HANDS, *_varied(_ROLLS)]):
        yield Case("/v1/verdict", text)
    for positions in _as_text(_POSITIONS):
        for name in "reroll1", "reroll2":
            yield Case(f"/v1/verdict?{name}={positions.replace(' ', ',')}", spaced(_ROLLS))
    yield Case("/v1/verdict?reroll1=1", spaced(_HAND))


def _files() -> Iterator[Case]:
    """A bad row gets an error of its own, and the good row above it still gets its verdict."""
    rolls = spaced(_ROLLS)
    rows = [f"{text},," for text in _as_text([*_HANDS, *_varied(_ROLLS)])]
    for positions in _as_text(_POSITIONS):
        rows += [f"{rolls},{positions},", f"{rolls},1,{positions}"]
    for row in *rows, f"{spaced(_HAND)},1,":
        yield Case("/v1/verdicts", f"rolls,reroll1,reroll2\n{rolls},1,2\n{row}\n")
