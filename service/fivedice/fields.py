"""Dice and seeds, as the requests and the arguments of every game give them."""

from typing import Annotated

from pydantic import Field

from fivedice.dice import LONGEST_SEED
from fivedice.schema.models import JsonInteger

Die = Annotated[int, JsonInteger(1, 6), Field(description="A die shows 1 to 6.")]
Dice = Annotated[
    list[Die],
    Field(min_length=5, max_length=5, description="A hand is a list of five dice. Any order."),
]
Seed = Annotated[str, Field(min_length=1, max_length=LONGEST_SEED)]
SEED_RULE = f"A seed is a text of 1 to {LONGEST_SEED} characters."
