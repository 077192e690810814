"""An action is one step of a game: a throw, a keep, a box, or a whole turn at once.

This is its JSON form, in both directions. `game.apply` says which of its fields go together.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, TypedDict

from pydantic import Field

from fivedice.fields import Dice
from fivedice.games.scorecard.fields import BoxId, IsExtraYahtzee, KeptDice, TurnPoints
from fivedice.games.scorecard.turn import PlayedTurn, Turn
from fivedice.schema.models import NotNull, RequestModel


class ActionDict(TypedDict, total=False):
    """An action as the API has it."""

    keep: Sequence[int]
    dice: Sequence[int]
    box: str
    points: int
    extra_yahtzee: bool
    announce: str


class ActionJson(RequestModel):
    """One step of a game.

    With a seed, it is a `keep` or a `box`. Without one, it is the `dice` of a first throw, a `keep`
    with the `dice` that followed, a `box`, or a whole turn as a `box` with its final `dice` or its
    `points`.
    """

    keep: Annotated[KeptDice | None, NotNull] = Field(
        None, description="A keep is a list of up to five faces. The other dice are rerolled."
    )
    dice: Annotated[Dice | None, NotNull] = None
    box: Annotated[BoxId | None, NotNull] = None
    points: TurnPoints = None
    extra_yahtzee: IsExtraYahtzee = False
    announce: Annotated[str | None, NotNull] = Field(
        None,
        description='An announcement is the id of a box, such as "announced.yamb". It goes with '
        "the first `keep` of a turn, which must then end in that box.",
    )


def actions_of_throws(turn: Turn, seeded: bool) -> Iterator[ActionDict]:
    """The actions that made a turn's throws. With a seed, they hold no dice."""
    if turn.hands and not seeded:
        yield {"dice": list(turn.hands[0])}
    for index, keep in enumerate(turn.keeps):
        action: ActionDict = {"keep": list(keep)}
        if not seeded:
            action["dice"] = list(turn.hands[index + 1])
        if turn.announced and not index:
            action["announce"] = turn.announced
        yield action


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
