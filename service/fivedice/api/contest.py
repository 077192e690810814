"""What playing a game and reviewing one share: the goal, and the choices that are ranked for it."""

from typing import Annotated, Literal

from pydantic import Field

from fivedice.api.advice import ShownChoice, shown_choice
from fivedice.dice import Hand
from fivedice.strategy.coaching.advice import ValuedAction
from fivedice.strategy.induction.turn import UNITS_PER_ONE

PlayFor = Annotated[
    Literal["points", "win"],
    Field(
        description='The goal is "points" or "win". Choices are ranked by the expected total, or '
        'by the probability of finishing ahead of the other players. Left out, it is "points".'
    ),
]


def shown_for_goal(choice: ValuedAction, highest: int, hand: Hand, to_win: bool) -> ShownChoice:
    """A choice as advice shows it. `highest` is the highest expected total of any choice."""
    shown = shown_choice(choice, highest, hand)
    if to_win:
        shown["probability"] = choice.probability / UNITS_PER_ONE
    return shown
