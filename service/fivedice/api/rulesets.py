"""The rulesets of this service, and the `ruleset` and `rules` that scorecard requests name."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.operation import Router
from fivedice.api.service import Service
from fivedice.errors import UnknownRulesetError
from fivedice.games.scorecard.boxes import Alternative, Box
from fivedice.games.scorecard.columns import Difference
from fivedice.games.scorecard.fields import BoxId, RulesetId
from fivedice.games.scorecard.rules import Ruleset, UpperBonus

router = Router(tags.SCORECARDS)

RULES_PROBLEMS = ("unknown-ruleset", "invalid-rules")


class BoxJson(TypedDict):
    """What is needed to draw a box on a card."""

    id: BoxId
    name: str
    section: Literal["upper", "lower"]
    scores: Annotated[Sequence[int], Field(description="Every score that it can hold, ascending.")]
    column: NotRequired[Annotated[str, Field(description="The id of its column, if it has one.")]]


class BonusStepJson(TypedDict):
    """A higher upper total, and the whole upper bonus of a card that reaches it."""

    threshold: int
    points: int


class UpperBonusJson(TypedDict):
    """Earned as soon as the upper section totals `threshold` or more."""

    threshold: int
    points: int
    steps: NotRequired[
        Annotated[
            list[BonusStepJson],
            Field(description="Further steps, if any. Only the highest one reached is paid."),
        ]
    ]


ShownAdds = Annotated[str, Field(description="`nothing`, `all` or `matched`.")]


class AlternativeDefinition(TypedDict, total=False):
    """A further way to score in a lower box. Whatever is left out is taken from the box."""

    throw: Annotated[int, Field(description="It applies only after at most this many throws.")]
    fits: list[str]
    points: int
    adds: ShownAdds
    times: int


class BoxDefinition(TypedDict):
    """An upper box has a `face`, and a lower one `fits`, `points` and `adds`.

    `times`, `also` and `needs` are left out where they have their defaults.
    """

    id: BoxId
    name: str
    face: NotRequired[int]
    fits: NotRequired[list[str]]
    points: NotRequired[int]
    adds: NotRequired[ShownAdds]
    times: NotRequired[int]
    also: NotRequired[list[AlternativeDefinition]]
    needs: NotRequired[BoxId]


class ExtraYahtzeeDefinition(TypedDict):
    """What five alike earn when the lower box `box` is already filled."""

    box: NotRequired[BoxId]
    bonus: int
    joker: Annotated[str, Field(description="`none`, `free`, `forced` or `wild`.")]
    after_zero: Annotated[bool, Field(description="Whether there is a joker when `box` holds 0.")]
    most_bonuses: Annotated[int, Field(description="How often the bonus is paid; 0 is no limit.")]
    bonus_after_zero: Annotated[bool, Field(description="Whether it is paid when `box` holds 0.")]
    bonus_needs_points: Annotated[
        bool, Field(description="Whether it is paid only for dice that score more than 0.")
    ]


class ColumnDefinition(TypedDict):
    """One column of the card, which has all the `boxes`."""

    id: str
    name: str
    order: Annotated[str, Field(description="`free`, `forced` from the top down, or `upward`.")]
    times: Annotated[int, Field(description="It multiplies all that the column adds.")]
    first_throw: Annotated[bool, Field(description="Whether only a first throw scores.")]
    announced: Annotated[bool, Field(description="Whether a reroll must announce its box.")]


class DifferenceDefinition(TypedDict):
    """Two lower boxes that count only by `high` less `low`, multiplied by what `times` holds."""

    high: BoxId
    low: BoxId
    times: NotRequired[BoxId]


class Definition(TypedDict):
    """A whole ruleset in the keys of `Rules`, fit to be saved as a file."""

    name: str
    boxes: list[BoxDefinition]
    order: Annotated[str, Field(description="`free` or `forced`.")]
    upper_bonus: UpperBonusJson
    extra_yahtzee: ExtraYahtzeeDefinition
    columns: NotRequired[list[ColumnDefinition]]
    difference: NotRequired[DifferenceDefinition]


class RulesetJson(TypedDict):
    """One scorecard game: what is needed to draw its card, and its whole definition."""

    id: RulesetId
    name: str
    joker: Annotated[
        str | None, Field(description="`forced`, `free` or `wild`; null if there is none.")
    ]
    upper_bonus: UpperBonusJson | None
    boxes: Annotated[list[BoxJson], Field(description="In card order.")]
    rules: Definition
    solvable: NotRequired[
        Annotated[
            bool,
            Field(
                description="False for rules with columns or a difference, which get no advice, "
                "forecasts, reviews or bots. It is left out for the others."
            ),
        ]
    ]


class Rulesets(TypedDict):
    """The built-in rulesets, and then the operator's in alphabetical order."""

    rulesets: list[RulesetJson]


def _box_definition(box: Box) -> BoxDefinition:
    named: BoxDefinition = {"id": box.id, "name": box.name}
    if box.face:
        return {**named, "face": box.face}
    shown: BoxDefinition = {**named, "fits": list(box.fits), "points": box.points, "adds": box.adds}
    if box.times != 1:
        shown["times"] = box.times
    if box.also:
        shown["also"] = [_alternative_definition(alternative) for alternative in box.also]
    if box.needs:
        shown["needs"] = box.needs
    return shown


def _alternative_definition(alternative: Alternative) -> AlternativeDefinition:
    given = _without_none(alternative)
    if alternative.fits:
        given["fits"] = list(alternative.fits)
    return cast(AlternativeDefinition, given)


def _without_none(value: Alternative | Difference) -> dict[str, Any]:
    return {key: item for key, item in asdict(value).items() if item is not None}


def _shown_box(box: Box, ruleset: Ruleset) -> BoxJson:
    shown: BoxJson = {
        "id": box.id,
        "name": box.name,
        "section": "upper" if box.face else "lower",
        "scores": ruleset.scores_by_box[box.id],
    }
    if box.column.id:
        shown["column"] = box.column.id
    return shown


def _shown_upper_bonus(bonus: UpperBonus) -> UpperBonusJson:
    shown = UpperBonusJson(threshold=bonus.threshold, points=bonus.points)
    if bonus.steps:
        shown["steps"] = [{"threshold": s.threshold, "points": s.points} for s in bonus.steps]
    return shown


def shown_ruleset(ruleset: Ruleset) -> RulesetJson:
    """A ruleset as replies show it."""
    extra = ruleset.extra_yahtzee
    bonus = _shown_upper_bonus(ruleset.upper_bonus)
    extras = ExtraYahtzeeDefinition(
        bonus=extra.bonus,
        joker=extra.joker,
        after_zero=extra.after_zero,
        most_bonuses=extra.most_bonuses,
        bonus_after_zero=extra.bonus_after_zero,
        bonus_needs_points=extra.bonus_needs_points,
    )
    shown: RulesetJson = {
        "id": ruleset.id,
        "name": ruleset.name,
        "joker": None if extra.joker == "none" else extra.joker,
        "upper_bonus": bonus if ruleset.upper_bonus.points else None,
        "boxes": [_shown_box(box, ruleset) for box in ruleset.by_id.values()],
        "rules": {
            "name": ruleset.name,
            "boxes": [_box_definition(box) for box in ruleset.boxes],
            "order": ruleset.order,
            "upper_bonus": bonus,
            "extra_yahtzee": {"box": extra.box, **extras} if extra.box else extras,
        },
    }
    if ruleset.columns:
        shown["rules"]["columns"] = [
            cast(ColumnDefinition, asdict(own.column)) for own in ruleset.column_rules.values()
        ]
    if ruleset.difference:
        shown["rules"]["difference"] = cast(DifferenceDefinition, _without_none(ruleset.difference))
    if not ruleset.solvable:
        shown["solvable"] = False
    return shown


@router.route("GET", "/v1/rulesets")
def list_rulesets(service: Service) -> Rulesets:
    """List the rulesets

    Each comes with its boxes in card order and its bonuses, which is enough to draw a card, and
    with its whole definition.
    """
    return {"rulesets": [shown_ruleset(ruleset) for ruleset in service.catalogue.rulesets.values()]}


class RulesetNotFoundError(UnknownRulesetError):
    """An unknown id in a body is a 422, but one in a path names a resource that is not there."""

    statuses = (404,)

    @property
    def errors(self) -> list[dict[str, str]]:
        return []


@router.route("GET", "/v1/rulesets/{id}", problems=[RulesetNotFoundError])
def get_ruleset(id: RulesetId, service: Service) -> RulesetJson:
    """Get one ruleset

    The reply is that ruleset's entry in `/v1/rulesets`.
    """
    try:
        return shown_ruleset(service.find_ruleset(id, None))
    except UnknownRulesetError as error:
        raise RulesetNotFoundError(error.detail) from None
