"""The keys of a ruleset file, and of a request's `rules`. An absent key is inherited."""

from typing import Annotated

from pydantic import Field

from fivedice.games.scorecard.boxes import THROWS, Adds
from fivedice.games.scorecard.columns import ColumnOrder
from fivedice.games.scorecard.rules import HIGHEST_UPPER_TOTAL, Joker, Order
from fivedice.schema.models import JsonInteger, NotNull, RequestModel

MOST_BOXES = 16  # in one column
_MOST_COLUMNS = 8
MOST_TURNS = MOST_BOXES * _MOST_COLUMNS  # of one player
_MOST_SHAPES = 32
_MOST_ALTERNATIVES = 4
_MOST_STEPS = 3
_MOST_POINTS = 1000
_MOST_TIMES = 10
_HIGHEST_BONUS_LIMIT = 3  # the solver counts the bonuses, and each more adds to its states
_LONGEST_ID = 40
_LONGEST_NAME = 100

ID_PATTERN = rf"^[a-z0-9_]{{1,{_LONGEST_ID}}}$"
ID_RULE = f"An id is 1 to {_LONGEST_ID} lower-case letters, digits or underscores."
_THRESHOLD_RULE = f"The threshold is an upper total from 1 to {HIGHEST_UPPER_TOTAL}."
_FITS_RULE = f"A box fits a list of 1 to {_MOST_SHAPES} shapes. A hand that fits none scores 0."
_ADDS_RULE = 'A box adds "nothing", "all" or "matched". Those dice go on its points.'
_TIMES_RULE = (
    f"The multiplier is a whole number, 1 to {_MOST_TIMES}. It applies to the dice that `adds` "
    "names, and not to `points`."
)

Id = Annotated[str, Field(pattern=ID_PATTERN, description=ID_RULE)]
Name = Annotated[
    str,
    Field(
        min_length=1,
        max_length=_LONGEST_NAME,
        description=f"A name is a text of 1 to {_LONGEST_NAME} characters.",
    ),
]
Points = Annotated[
    int,
    JsonInteger(0, _MOST_POINTS),
    Field(description=f"Points are a whole number, 0 to {_MOST_POINTS:,}."),
]
Face = Annotated[int, JsonInteger(1, 6)]
Threshold = Annotated[int, JsonInteger(1, HIGHEST_UPPER_TOTAL)]
Times = Annotated[int, JsonInteger(1, _MOST_TIMES)]
BonusLimit = Annotated[int, JsonInteger(0, _HIGHEST_BONUS_LIMIT)]
EarlyThrow = Annotated[int, JsonInteger(1, THROWS - 1)]
IdOrEmpty = Annotated[str, Field(pattern=rf"^[a-z0-9_]{{0,{_LONGEST_ID}}}$")]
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
Shapes = Annotated[list[Shape], Field(min_length=1, max_length=_MOST_SHAPES, fail_fast=True)]


class AlternativeRules(RequestModel):
    """A further way to score in a lower box. Whatever is left out is taken from the box."""

    throw: Annotated[EarlyThrow | None, NotNull] = Field(
        None,
        description="The throw is 1 or 2. This way then applies only to a hand that is written "
        "after at most that many throws.",
    )
    fits: Annotated[Shapes | None, NotNull] = Field(None, description=_FITS_RULE)
    points: Annotated[Points | None, NotNull] = None
    adds: Annotated[Adds | None, NotNull] = Field(None, description=_ADDS_RULE)
    times: Annotated[Times | None, NotNull] = Field(None, description=_TIMES_RULE)


Alternatives = Annotated[
    list[AlternativeRules], Field(max_length=_MOST_ALTERNATIVES, fail_fast=True)
]


class BoxRules(RequestModel):
    """An upper box has a `face`. A lower box has `fits`, and may have the keys after it."""

    id: Id
    name: Annotated[Name | None, NotNull] = None
    face: Annotated[Face | None, NotNull] = Field(
        None, description="A face is 1 to 6. The box scores the sum of the dice that show it."
    )
    fits: Annotated[Shapes | None, NotNull] = Field(None, description=_FITS_RULE)
    points: Annotated[Points | None, NotNull] = None
    adds: Annotated[Adds | None, NotNull] = Field(None, description=_ADDS_RULE)
    times: Annotated[Times | None, NotNull] = Field(None, description=_TIMES_RULE)
    also: Annotated[Alternatives | None, NotNull] = Field(
        None,
        description=f"The further ways to score are a list of up to {_MOST_ALTERNATIVES}. The "
        "best way that fits a hand counts. The list replaces an inherited one.",
    )
    needs: Annotated[IdOrEmpty | None, NotNull] = Field(
        None,
        description='A box needs the id of another lower box, or "" for none. It scores 0 unless '
        "that box holds more than 0.",
    )


class BonusStepRules(RequestModel):
    """A higher upper total, and the whole upper bonus of a card that reaches it."""

    threshold: Threshold = Field(description=_THRESHOLD_RULE)
    points: Points


BonusSteps = Annotated[list[BonusStepRules], Field(max_length=_MOST_STEPS, fail_fast=True)]


class UpperBonusRules(RequestModel):
    """The bonus for an upper total of `threshold` or more. 0 points remove it and its steps."""

    threshold: Annotated[Threshold | None, NotNull] = Field(None, description=_THRESHOLD_RULE)
    points: Annotated[Points | None, NotNull] = None
    steps: Annotated[BonusSteps | None, NotNull] = Field(
        None,
        description=f"The further steps are a list of up to {_MOST_STEPS}. Each has a higher "
        "threshold and more points than the one before, and only the highest one reached is paid.",
    )


class ExtraYahtzeeRules(RequestModel):
    """Five alike, thrown when the lower box `box` is filled, may earn `bonus` or be a joker."""

    box: Annotated[Id | None, NotNull] = None
    bonus: Annotated[Points | None, NotNull] = None
    joker: Annotated[Joker | None, NotNull] = Field(
        None,
        description='The joker is "none", "free", "forced" or "wild". A joker fits every lower '
        "box. With `wild`, an extra Yahtzee is always a joker. With `free` or `forced`, it is one "
        "once the upper box of its face is filled. With `forced`, it must go in that box if that "
        "is open, and otherwise in a lower box if one is open.",
    )
    after_zero: Annotated[bool | None, NotNull] = Field(
        None, description="This is true or false. If false, a 0 in the box means no joker."
    )
    most_bonuses: Annotated[BonusLimit | None, NotNull] = Field(
        None,
        description=f"The limit on bonuses is 1 to {_HIGHEST_BONUS_LIMIT}, or 0 for no limit. The "
        "bonus is paid at most this many times, and the joker goes on.",
    )
    bonus_after_zero: Annotated[bool | None, NotNull] = Field(
        None,
        description="This is true or false. If true, the bonus is paid even if the box holds 0.",
    )
    bonus_needs_points: Annotated[bool | None, NotNull] = Field(
        None,
        description="This is true or false. If true, the bonus is paid only if the dice score "
        "more than 0 where they are written.",
    )


class ColumnRules(RequestModel):
    """One column of the card. It is a whole card under the other rules, with its own bonuses."""

    id: Id
    name: Annotated[Name | None, NotNull] = None
    order: Annotated[ColumnOrder | None, NotNull] = Field(
        None,
        description='The order of a column is "free", "forced" or "upward". If forced, it is '
        "filled from the top down. Left out, it is the ruleset's.",
    )
    times: Annotated[Times | None, NotNull] = Field(
        None,
        description=f"The multiplier is a whole number, 1 to {_MOST_TIMES}. It applies to all that "
        "the column adds to the total.",
    )
    first_throw: Annotated[bool | None, NotNull] = Field(
        None,
        description="This is true or false. If true, a hand that is written after a reroll scores "
        "0 and earns no bonus.",
    )
    announced: Annotated[bool | None, NotNull] = Field(
        None,
        description="This is true or false. If true, a box must be announced before the first "
        "reroll, and the turn must then end in it.",
    )


class DifferenceRules(RequestModel):
    """Two lower boxes that count only by `high` less `low`, multiplied by what `times` holds.

    It is never below 0, and is 0 until all those boxes hold more than 0. It replaces an inherited
    difference as a whole, so `{}` removes one.
    """

    high: Annotated[Id | None, NotNull] = None
    low: Annotated[Id | None, NotNull] = None
    times: Annotated[Id | None, NotNull] = None


Columns = Annotated[list[ColumnRules], Field(max_length=_MOST_COLUMNS, fail_fast=True)]
Ids = Annotated[list[Id], Field(max_length=MOST_BOXES, fail_fast=True)]
Boxes = Annotated[list[BoxRules], Field(max_length=MOST_BOXES, fail_fast=True)]


class Rules(RequestModel):
    """Changes to the `ruleset`, for this request. Whatever is left out is inherited."""

    name: Annotated[Name | None, NotNull] = None
    without: Annotated[Ids | None, NotNull] = Field(
        None,
        description=f"The boxes to drop are a list of up to {MOST_BOXES} ids. They are dropped "
        "before `boxes` is applied.",
    )
    boxes: Annotated[Boxes | None, NotNull] = Field(
        None,
        description=f"The boxes are a list of up to {MOST_BOXES}. A known id is changed in place, "
        "key by key, and a new one goes at the end.",
    )
    order: Annotated[Order | None, NotNull] = Field(
        None,
        description='The order is "free" or "forced". If forced, boxes are filled in card order.',
    )
    upper_bonus: Annotated[UpperBonusRules | None, NotNull] = None
    extra_yahtzee: Annotated[ExtraYahtzeeRules | None, NotNull] = None
    columns: Annotated[Columns | None, NotNull] = Field(
        None,
        description=f"The columns are a list of up to {_MOST_COLUMNS}. A box is then called "
        "COLUMN.BOX. The list replaces an inherited one, so `[]` removes those.",
    )
    difference: Annotated[DifferenceRules | None, NotNull] = None


class RulesFile(Rules):
    """A ruleset file, which names the ruleset that it changes, if there is one."""

    extends: Annotated[Id | None, NotNull] = None
