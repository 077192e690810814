"""An action is one step of a game: a throw, a keep, a box, or a whole turn at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from fivedice.dice import Hand, Keep
from fivedice.games.scorecard.turn import PlayedTurn, Turn


class ActionDict(TypedDict, total=False):
    """An action as the API has it."""

    keep: Sequence[int]
    dice: Sequence[int]
    box: str
    points: int
    extra_yahtzee: bool


class Action(NamedTuple):
    """An action whose values are in range. `Game.apply` says which of them go together."""

    dice: Hand | None = None
    keep: Keep | None = None
    box: str | None = None
    points: int | None = None
    extra_yahtzee: bool = False


def actions_of_throws(turn: Turn, seeded: bool) -> Iterator[ActionDict]:
    """The actions that made a turn's throws. With a seed, they hold no dice."""
    if turn.hands and not seeded:
        yield {"dice": list(turn.hands[0])}
    for keep, hand in zip(turn.keeps, turn.hands[1:], strict=True):
        yield {"keep": list(keep)} if seeded else {"keep": list(keep), "dice": list(hand)}


def actions_of_turn(played: PlayedTurn, seeded: bool) -> list[ActionDict]:
    """The actions that made a finished turn."""
    if action := single_action(played):
        return [action]
    return [*actions_of_throws(played.turn, seeded), {"box": played.move.box.id}]


def single_action(played: PlayedTurn) -> ActionDict | None:
    """The one action of a turn that was given by its points or its final dice, or else None."""
    turn, move, extra_yahtzee = played
    if not turn.hands:
        by_points: ActionDict = {"box": move.box.id, "points": move.points}
        return {**by_points, "extra_yahtzee": True} if extra_yahtzee else by_points
    if turn.unknown_throws:
        return {"dice": list(turn.hand), "box": move.box.id}
    return None
