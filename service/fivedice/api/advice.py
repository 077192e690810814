"""The best move on a card: for the expected score, for a target, or against opponents."""

from typing import Annotated, Literal, NotRequired, Self

from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from fivedice.api import odds, tags
from fivedice.api.cards import CARD_PROBLEMS
from fivedice.api.deferral import long_request
from fivedice.api.fields import Estimated, Probability, ShownHand, ShownKeep, ShownReroll
from fivedice.api.operation import Router
from fivedice.api.service import TABLE_PROBLEMS, Service, Solve
from fivedice.dice import Hand, hand_of, keeps
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card, CardJson
from fivedice.games.scorecard.fields import BoxId, HouseRules, RulesetId
from fivedice.games.scorecard.moves import require_open
from fivedice.schema.models import JsonInteger, NotNull
from fivedice.strategy.coaching import goal as goals
from fivedice.strategy.coaching.advice import TurnEvaluator, ValuedAction, expected_total
from fivedice.strategy.coaching.forecast import is_estimated
from fivedice.strategy.induction.turn import UNITS_PER_ONE
from fivedice.tables.store import Tables

router = Router(tags.COACH)

Target = Annotated[int, JsonInteger(0, 100_000)]
Opponents = Annotated[list[CardJson], Field(min_length=1, max_length=7, fail_fast=True)]


class AdviceRequest(odds.AtAThrow):
    """Without `dice` and `rerolls_left`, the reply has no choices. A goal is optional."""

    model_config = ConfigDict(
        json_schema_extra=odds.DICE_WITH_REROLLS | {"not": {"required": ["target", "opponents"]}}
    )

    card: CardJson
    rules: HouseRules = None
    target: Annotated[Target | None, NotNull] = Field(
        None, description="A target is a final total from 0 to 100,000. The goal is to reach it."
    )
    opponents: Annotated[Opponents | None, NotNull] = Field(
        None,
        description="The opponents are a list of 1 to 7 cards. The goal is to finish ahead of "
        "them. They are between turns, and are taken to play for expected score.",
    )
    solve: Solve = False

    @model_validator(mode="after")
    def _one_goal(self) -> Self:
        if self.target is not None and self.opponents is not None:
            raise ValueError('The goal is a "target" or to beat "opponents". Give only one.')
        return self


ExpectedTotal = Annotated[
    float, Field(description="The expected final score, with best play afterwards.")
]
Loss = Annotated[float, Field(description="Expected points given up against the highest choice.")]
GoalProbability = Annotated[
    Probability, Field(description="With a goal: the probability of meeting it.")
]


class ScoreChoice(TypedDict):
    """Write the dice in a box, which ends the turn."""

    action: Literal["score"]
    box: BoxId
    points: int
    expected_total: ExpectedTotal
    loss: Loss
    probability: NotRequired[GoalProbability]


class RerollChoice(TypedDict):
    """Keep some dice, and throw the rest again."""

    action: Literal["reroll"]
    keep: ShownKeep
    reroll: ShownReroll
    expected_total: ExpectedTotal
    loss: Loss
    probability: NotRequired[GoalProbability]


ShownChoice = Annotated[ScoreChoice | RerollChoice, Field(discriminator="action")]


class Advice(TypedDict):
    """What a position is worth, and every legal choice in it."""

    ruleset: RulesetId
    dice: ShownHand | None
    expected_total: ExpectedTotal
    choices: Annotated[list[ShownChoice], Field(description="Best first.")]
    probability: NotRequired[GoalProbability]
    estimated: NotRequired[Estimated]


def shown_choice(choice: ValuedAction, best: int, hand: Hand) -> ShownChoice:
    """A choice as a reply gives it. `best` is the highest expected total, times UNITS_PER_ONE."""
    total, action, points, _ = choice
    if isinstance(action, Box):
        return {
            "action": "score",
            "box": action.id,
            "points": points,
            "expected_total": total / UNITS_PER_ONE,
            "loss": (best - total) / UNITS_PER_ONE,
        }
    return {
        "action": "reroll",
        "keep": action,
        "reroll": keeps(hand)[action],
        "expected_total": total / UNITS_PER_ONE,
        "loss": (best - total) / UNITS_PER_ONE,
    }


@router.route(
    "POST",
    "/v1/scorecards/advice",
    problems=[*CARD_PROBLEMS, "game-over", *TABLE_PROBLEMS],
)
def advise_move(body: AdviceRequest, service: Service) -> Advice:
    """Rank every legal choice

    Each legal box and, while a reroll is left, each distinct keep of fewer than five dice, by
    expected final score to four decimals. In a tie, boxes come first, in card order; then more
    dice kept; then the higher keep.

    With a `target` or `opponents`, the probability of meeting that goal comes before all of
    those. A shared win counts by its share.
    """
    if body.target is not None or body.opponents:
        long_request()
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    card = body.card.read(ruleset)
    opponents = [c.read(ruleset, ("opponents", n)) for n, c in enumerate(body.opponents or ())]
    if body.dice:
        require_open(card, "dice")
    tables = service.find_tables(ruleset, solve=body.solve)
    goal = _goal(card, body.target, opponents, tables)
    if body.dice:
        hand = hand_of(body.dice)
        evaluator = (
            goals.evaluator(card, goal, tables) if goal else TurnEvaluator(card, tables.solution())
        )
        choices = evaluator.choices(hand, body.rerolls_left or 0)
        best = max(choice.expected_total for choice in choices)
        probability = choices[0].probability
        shown = [shown_choice(choice, best, hand) for choice in choices]
    else:
        hand = None
        choices = []
        shown = []
        best = expected_total(card, tables.solution())
        probability = goals.probability(card, goal, tables) if goal else 0
    advice = Advice(
        ruleset=ruleset.id, dice=hand, expected_total=best / UNITS_PER_ONE, choices=shown
    )
    if goal:
        advice["probability"] = probability / UNITS_PER_ONE
        advice["estimated"] = is_estimated(card, *opponents)
        for choice, described in zip(choices, shown, strict=True):
            described["probability"] = choice.probability / UNITS_PER_ONE
    return advice


def _goal(
    card: Card, target: int | None, opponents: list[Card], tables: Tables
) -> goals.Goal | None:
    if target is None and not opponents:
        return None
    tables.require_forecasts(card, *opponents)
    return goals.beating(opponents, tables) if target is None else goals.reaching(target)
