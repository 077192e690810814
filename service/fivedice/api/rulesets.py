"""The rulesets of this service, and the `ruleset` and `rules` that scorecard requests name."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.operation import Router
from fivedice.api.problem_types import PROBLEM_TYPES
from fivedice.api.problems import ProblemError
from fivedice.api.service import Service
from fivedice.errors import UnknownRulesetError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rules import Ruleset
from fivedice.rulesets import ORDER
from fivedice.rulesets.language import Rules
from fivedice.schema.models import NotNull

router = Router(tags.SCORECARDS)

RULES_PROBLEMS = ("unknown-ruleset", "invalid-rules")
# An unknown id in a body is a 422, but one in a path names a resource that is not there.
UNKNOWN_RULESET_IN_PATH = PROBLEM_TYPES["unknown-ruleset"]._replace(statuses=(404,))

# Open strings, not enums: generated clients raise on an enum value that they do not know.
RulesetId = Annotated[
    str, Field(description='A ruleset is an id such as "yahtzee".', examples=list(ORDER))
]
BoxId = Annotated[
    str, Field(description='A box is an id such as "ones".', examples=["ones", "full_house"])
]
HouseRules = Annotated[Rules | None, NotNull]


class BoxJson(TypedDict):
    id: BoxId
    name: str
    section: Literal["upper", "lower"]


class UpperBonusJson(TypedDict):
    """Earned as soon as the upper section totals `threshold` or more."""

    threshold: int
    points: int


class BoxDefinition(TypedDict):
    """An upper box has a `face`, and a lower one `fits`, `points` and `adds`."""

    id: BoxId
    name: str
    face: NotRequired[int]
    fits: NotRequired[list[str]]
    points: NotRequired[int]
    adds: NotRequired[Annotated[str, Field(description="`nothing`, `all` or `matched`.")]]


class ExtraYahtzeeDefinition(TypedDict):
    box: NotRequired[BoxId]
    bonus: int
    joker: Annotated[str, Field(description="`none`, `free`, `forced` or `wild`.")]
    after_zero: bool


class Definition(TypedDict):
    """A whole ruleset in the keys of `Rules`, fit to be saved as a file."""

    name: str
    boxes: list[BoxDefinition]
    order: Annotated[str, Field(description="`free` or `forced`.")]
    upper_bonus: UpperBonusJson
    extra_yahtzee: ExtraYahtzeeDefinition


class RulesetJson(TypedDict):
    id: RulesetId
    name: str
    joker: Annotated[
        str | None, Field(description="`forced`, `free` or `wild`; null if there is none.")
    ]
    upper_bonus: UpperBonusJson | None
    boxes: Annotated[list[BoxJson], Field(description="In card order.")]
    rules: Definition


class Rulesets(TypedDict):
    rulesets: list[RulesetJson]


def _box_definition(box: Box) -> BoxDefinition:
    named: BoxDefinition = {"id": box.id, "name": box.name}
    if box.face:
        return {**named, "face": box.face}
    return {**named, "fits": list(box.fits), "points": box.points, "adds": box.adds}


def shown_ruleset(ruleset: Ruleset) -> RulesetJson:
    upper, extra = ruleset.upper_bonus, ruleset.extra_yahtzee
    bonus = UpperBonusJson(threshold=upper.threshold, points=upper.points)
    extras = ExtraYahtzeeDefinition(
        bonus=extra.bonus, joker=extra.joker, after_zero=extra.after_zero
    )
    return {
        "id": ruleset.id,
        "name": ruleset.name,
        "joker": None if extra.joker == "none" else extra.joker,
        "upper_bonus": bonus if upper.points else None,
        "boxes": [
            {"id": box.id, "name": box.name, "section": "upper" if box.face else "lower"}
            for box in ruleset.boxes
        ],
        "rules": {
            "name": ruleset.name,
            "boxes": [_box_definition(box) for box in ruleset.boxes],
            "order": ruleset.order,
            "upper_bonus": bonus,
            "extra_yahtzee": {"box": extra.box, **extras} if extra.box else extras,
        },
    }


@router.route("GET", "/v1/rulesets")
def list_rulesets(service: Service) -> Rulesets:
    """List the rulesets

    Each comes with its boxes in card order and its bonuses, which is enough to draw a card, and
    with its whole definition.
    """
    return {"rulesets": [shown_ruleset(ruleset) for ruleset in service.catalogue.rulesets.values()]}


@router.route("GET", "/v1/rulesets/{id}", problems=[UNKNOWN_RULESET_IN_PATH])
def get_ruleset(id: RulesetId, service: Service) -> RulesetJson:
    """Get one ruleset

    The reply is that ruleset's entry in `/v1/rulesets`.
    """
    try:
        return shown_ruleset(service.find_ruleset(id, None))
    except UnknownRulesetError as error:
        raise ProblemError(UNKNOWN_RULESET_IN_PATH, error.detail) from None
