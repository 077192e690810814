"""Dice and fractions, as replies carry them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.fields import Die

# Replies are typed dictionaries: mypy checks them, and they cost nothing to build. They are the
# library's return types too, so a tuple that becomes a JSON list is declared as a Sequence.
ShownHand = Annotated[
    Sequence[Die], Field(min_length=5, max_length=5, description="The dice, ascending.")
]
ShownKeep = Annotated[
    Sequence[Die], Field(max_length=5, description="The faces to keep, ascending.")
]
ShownReroll = Annotated[
    Sequence[Annotated[int, Field(ge=1, le=5)]],
    Field(max_length=5, description="The positions to reroll, 1 to 5 on the ascending hand."),
]


Probability = Annotated[float, Field(ge=0, le=1)]
Estimated = Annotated[
    bool,
    Field(description="False if the probabilities are exact: no card has over five boxes open."),
]


class Exact(TypedDict):
    """A number, with the fraction that it approximates."""

    value: float
    exact: Annotated[str, Field(pattern=r"^[0-9]+/[0-9]+$", description="In lowest terms.")]


def exact(fraction: Fraction) -> Exact:
    return {"value": float(fraction), "exact": f"{fraction.numerator}/{fraction.denominator}"}
