"""The keys of a ruleset file, and of a request's `rules`. An absent key is inherited."""

from typing import Annotated

from pydantic import Field

from fivedice.games.scorecard.boxes import Adds
from fivedice.games.scorecard.rules import Joker, Order
from fivedice.schema.models import JsonInteger, NotNull, RequestModel

MOST_BOXES = 16
ID_PATTERN = r"^[a-z0-9_]{1,40}$"
ID_RULE = "An id is 1 to 40 lower-case letters, digits or underscores."

Id = Annotated[str, Field(pattern=ID_PATTERN, description=ID_RULE)]
Name = Annotated[
    str, Field(min_length=1, max_length=100, description="A name is a text of 1 to 100 characters.")
]
Points = Annotated[
    int, JsonInteger(0, 1000), Field(description="Points are a whole number, 0 to 1,000.")
]
Face = Annotated[int, JsonInteger(1, 6)]
Threshold = Annotated[int, JsonInteger(1, 105)]
Shape = Annotated[
    str,
    Field(
        pattern=r"^([1-6?-]{5}|[a-e?-]{5})$",
        description='A shape is five symbols, such as "aaa??" or "1234?": ? and - with either the '
        "digits 1 to 6 or the letters a to e. A digit is that face. The same letter is the same "
        "face, and different letters are different faces. Those dice are matched. ? is any die, "
        "and - is one that shows no matched face.",
    ),
]
Shapes = Annotated[list[Shape], Field(min_length=1, max_length=32, fail_fast=True)]


class BoxRules(RequestModel):
    """An upper box has a `face`. A lower box has `fits`, and may have `points` and `adds`."""

    id: Id
    name: Annotated[Name | None, NotNull] = None
    face: Annotated[Face | None, NotNull] = Field(
        None, description="A face is 1 to 6. The box scores the sum of the dice that show it."
    )
    fits: Annotated[Shapes | None, NotNull] = Field(
        None, description="A box fits a list of 1 to 32 shapes. A hand that fits none scores 0."
    )
    points: Annotated[Points | None, NotNull] = None
    adds: Annotated[Adds | None, NotNull] = Field(
        None, description='A box adds "nothing", "all" or "matched". Those dice go on its points.'
    )


class UpperBonusRules(RequestModel):
    """With 0 points there is no bonus."""

    threshold: Annotated[Threshold | None, NotNull] = Field(
        None, description="The threshold is an upper total from 1 to 105."
    )
    points: Annotated[Points | None, NotNull] = None


class ExtraYahtzeeRules(RequestModel):
    """Five alike, thrown when the lower box `box` is filled, earn `bonus` unless it holds 0."""

    box: Annotated[Id | None, NotNull] = None
    bonus: Annotated[Points | None, NotNull] = None
    joker: Annotated[Joker | None, NotNull] = Field(
        None,
        description='The joker is "none", "free", "forced" or "wild". A joker fits every lower '
        "box. They are a wild one always, and the others once the upper box of their face is "
        "filled. A forced one must go in that box, else in a lower one, else anywhere.",
    )
    after_zero: Annotated[bool | None, NotNull] = Field(
        None, description="This is true or false. If false, a 0 in the box means no joker."
    )


Ids = Annotated[list[Id], Field(max_length=MOST_BOXES, fail_fast=True)]
Boxes = Annotated[list[BoxRules], Field(max_length=MOST_BOXES, fail_fast=True)]


class Rules(RequestModel):
    """Changes to the `ruleset`, for this request. Whatever is left out is inherited."""

    name: Annotated[Name | None, NotNull] = None
    without: Annotated[Ids | None, NotNull] = Field(
        None, description="The boxes to drop are a list of up to 16 ids. They go before `boxes`."
    )
    boxes: Annotated[Boxes | None, NotNull] = Field(
        None,
        description="The boxes are a list of up to 16. A known id is changed in place, key by "
        "key, and a new one goes at the end.",
    )
    order: Annotated[Order | None, NotNull] = Field(
        None,
        description='The order is "free" or "forced". If forced, boxes are filled in card order.',
    )
    upper_bonus: Annotated[UpperBonusRules | None, NotNull] = None
    extra_yahtzee: Annotated[ExtraYahtzeeRules | None, NotNull] = None


class RulesFile(Rules):
    extends: Annotated[Id | None, NotNull] = None
