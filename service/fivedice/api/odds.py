"""The probability of scoring in each box within one turn."""

from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.fields import Exact, ShownHand, ShownKeep, ShownReroll, exact
from fivedice.api.operation import Router
from fivedice.api.rulesets import RULES_PROBLEMS
from fivedice.api.service import Service
from fivedice.dice import Hand, hand_of, keeps
from fivedice.fields import Dice
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.fields import BoxId, HouseRules, RerollsLeft, RulesetId
from fivedice.schema.models import NotNull, RequestModel
from fivedice.strategy.induction import odds

router = Router(tags.COACH)


DICE_WITH_REROLLS: Any = {"dependentRequired": {"dice": ["rerolls_left"], "rerolls_left": ["dice"]}}


class AtAThrow(RequestModel):
    """The fields of a question that is asked either just after a throw or before the turn."""

    model_config = ConfigDict(json_schema_extra=DICE_WITH_REROLLS)

    ruleset: RulesetId
    dice: Annotated[Dice | None, NotNull] = None
    rerolls_left: Annotated[RerollsLeft | None, NotNull] = Field(
        None, description="The number of rerolls left is 0, 1 or 2."
    )

    @model_validator(mode="after")
    def _dice_with_rerolls_left(self) -> Self:
        if (self.dice is None) != (self.rerolls_left is None):
            raise ValueError(
                'Give "dice" and "rerolls_left" together, or neither to ask before the first throw.'
            )
        return self


class OddsRequest(AtAThrow):
    """Without `dice` and `rerolls_left`, the question is asked before the turn's first throw."""

    rules: HouseRules = None


class BoxOdds(TypedDict):
    """The probability of scoring in one box and, if dice were given, how to play for it."""

    box: BoxId
    probability: Exact
    keep: ShownKeep | None
    reroll: ShownReroll | None


class Odds(TypedDict):
    """The odds of every box of a ruleset."""

    ruleset: RulesetId
    dice: ShownHand | None
    boxes: Annotated[list[BoxOdds], Field(description="In card order.")]


def _box_odds(box: Box, hand: Hand | None, rerolls_left: int) -> BoxOdds:
    if hand is None:
        probability = odds.opening_probability(box)
        return {"box": box.id, "probability": exact(probability), "keep": None, "reroll": None}
    probability, keep = odds.best_probability(box, hand, rerolls_left)
    reroll = keeps(hand)[keep]
    return {"box": box.id, "probability": exact(probability), "keep": keep, "reroll": reroll}


@router.route("POST", "/v1/scorecards/odds", problems=RULES_PROBLEMS)
def list_odds(body: OddsRequest, service: Service) -> Odds:
    """Give the probability of scoring in each box

    For each box, this is the exact probability of scoring more than 0 in it this turn when playing
    for that box alone, and a keep that attains it. There is no card, so jokers do not apply and
    every `needs` is taken as met.
    """
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    hand = hand_of(body.dice) if body.dice else None
    boxes = [_box_odds(box, hand, body.rerolls_left or 0) for box in ruleset.boxes]
    return {"ruleset": body.ruleset, "dice": hand, "boxes": boxes}
