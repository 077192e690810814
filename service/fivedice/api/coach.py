"""The coach for scorecard games: odds, advice and reviews."""

from typing import Annotated, Literal, Self

from flask import current_app
from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from fivedice.api.cards import (
    CARD_PROBLEMS,
    LOG_PROBLEMS,
    BoxId,
    CardJson,
    Name,
    ReviewRequest,
    RulesetId,
    replay_all,
    require_open,
)
from fivedice.api.fields import Dice, Exact, ShownHand, ShownKeep, ShownReroll, exact
from fivedice.dice import Hand, hand_of, keeps
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rulesets import THROWS, Ruleset, find_ruleset
from fivedice.schema.models import NotNull, RequestModel, Whole
from fivedice.strategy import odds, review
from fivedice.strategy.advice import POINT, Choice, Outlook
from fivedice.strategy.rerolls import Values
from fivedice.strategy.tables import InstalledTable
from fivedice.web.routing import MIB, Resource, always

resource = Resource("Coach", "Exact odds, optimal advice and reviews for scorecard games.")

RerollsLeft = Annotated[int, Whole(0, THROWS - 1)]


class OddsRequest(RequestModel):
    """Without `dice` and `rerolls_left`, the question is asked before the turn's first throw."""

    model_config = ConfigDict(
        json_schema_extra={
            "dependentRequired": {"dice": ["rerolls_left"], "rerolls_left": ["dice"]}
        }
    )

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


class BoxOdds(TypedDict):
    box: BoxId
    probability: Exact
    keep: ShownKeep | None
    reroll: ShownReroll | None


class Odds(TypedDict):
    ruleset: RulesetId
    dice: ShownHand | None
    boxes: Annotated[list[BoxOdds], Field(description="In card order.")]


def _box_odds(box: Box, hand: Hand | None, rerolls_left: int) -> BoxOdds:
    if hand is None:
        chance, keep, reroll = odds.opening_chance(box), None, None
    else:
        chance, keep = odds.best_chance(box, hand, rerolls_left)
        reroll = keeps(hand)[keep]
    return {"box": box.id, "probability": exact(chance), "keep": keep, "reroll": reroll}


@resource.route("POST", "/v1/scorecards/odds", problems=["unknown-ruleset"])
def list_odds(body: OddsRequest) -> Odds:
    """Give the best chance of each box

    The exact chance of scoring more than zero in each box this turn, jokers aside, when playing
    for that box alone, and a keep that attains it.
    """
    hand = hand_of(body.dice) if body.dice else None
    boxes = [_box_odds(b, hand, body.rerolls_left or 0) for b in find_ruleset(body.ruleset).boxes]
    return {"ruleset": body.ruleset, "dice": hand, "boxes": boxes}


class AdviceRequest(OddsRequest):
    """Without `dice` and `rerolls_left`, the reply has the expected total and no choices."""

    card: CardJson


ExpectedTotal = Annotated[
    float, Field(description="The expected final score, with best play afterwards.")
]
Loss = Annotated[float, Field(description="Expected points given up against the best choice.")]
Luck = Annotated[float, Field(description="How far the dice moved the expected total.")]


class ScoreChoice(TypedDict):
    action: Literal["score"]
    box: BoxId
    points: int
    expected_total: ExpectedTotal
    loss: Loss


class RerollChoice(TypedDict):
    action: Literal["reroll"]
    keep: ShownKeep
    reroll: ShownReroll
    expected_total: ExpectedTotal
    loss: Loss


ShownChoice = Annotated[ScoreChoice | RerollChoice, Field(discriminator="action")]


class Advice(TypedDict):
    ruleset: RulesetId
    dice: ShownHand | None
    expected_total: ExpectedTotal
    choices: Annotated[list[ShownChoice], Field(description="Best first.")]


def _choice(choice: Choice, best: int, hand: Hand) -> ShownChoice:
    total, action, points = choice
    if isinstance(action, Box):
        return {
            "action": "score",
            "box": action.id,
            "points": points,
            "expected_total": total / POINT,
            "loss": (best - total) / POINT,
        }
    return {
        "action": "reroll",
        "keep": action,
        "reroll": keeps(hand)[action],
        "expected_total": total / POINT,
        "loss": (best - total) / POINT,
    }


def _table(ruleset: Ruleset) -> Values:
    installed: InstalledTable = current_app.extensions["tables"][ruleset]
    return installed.values()


@resource.route(
    "POST", "/v1/scorecards/advice", problems=[*CARD_PROBLEMS, "game-over", "tables-unavailable"]
)
def advise_move(body: AdviceRequest) -> Advice:
    """Rank every legal choice

    Each legal box and, while a reroll is left, each distinct keep of fewer than five dice, by
    expected final score to four decimals. In a tie, boxes come first, in card order; then more
    dice kept; then the higher keep. Best expected score is not always the best chance to win.
    """
    ruleset = find_ruleset(body.ruleset)
    card = body.card.read(ruleset)
    if body.dice is None:
        hand, best, shown = None, Outlook(card, _table(ruleset)).expected_total(), []
    else:
        require_open(card)
        hand = hand_of(body.dice)
        choices = Outlook(card, _table(ruleset)).choices(hand, body.rerolls_left or 0)
        best = choices[0].expected_total
        shown = [_choice(choice, best, hand) for choice in choices]
    return {"ruleset": ruleset.id, "dice": hand, "expected_total": best / POINT, "choices": shown}


class DecisionJson(TypedDict):
    """One throw, and what was done with it. Turns and throws count from 1."""

    turn: int
    throw: int
    dice: ShownHand
    luck: Luck
    played: ShownChoice
    best: ShownChoice


class PlayerReview(TypedDict):
    """`expected_total = expected_start + luck - loss`: on a full card, the final score."""

    name: Name
    expected_start: ExpectedTotal
    luck: Luck
    loss: Loss
    expected_total: ExpectedTotal
    decisions: list[DecisionJson]


class ReviewJson(TypedDict):
    ruleset: RulesetId
    players: Annotated[list[PlayerReview], Field(description="In the order of the request.")]


def _player_review(name: str, reviewed: review.Review) -> PlayerReview:
    return {
        "name": name,
        "expected_start": reviewed.expected_start / POINT,
        "luck": sum(decision.luck for decision in reviewed.decisions) / POINT,
        "loss": sum(decision.loss for decision in reviewed.decisions) / POINT,
        "expected_total": reviewed.expected_total / POINT,
        "decisions": [
            {
                "turn": turn,
                "throw": throw,
                "dice": hand,
                "luck": luck / POINT,
                "played": _choice(played, best.expected_total, hand),
                "best": _choice(best, best.expected_total, hand),
            }
            for turn, throw, hand, luck, played, best in reviewed.decisions
        ],
    }


@resource.route(
    "POST",
    "/v1/scorecards/reviews",
    body_limit=MIB,
    long=always,
    problems=[*LOG_PROBLEMS, "tables-unavailable"],
)
def review_game(body: ReviewRequest) -> ReviewJson:
    """Review a played game

    One decision for each throw, with luck told apart from mistakes. A logged keep of all five
    dice is valued as a reroll used up.
    """
    ruleset = find_ruleset(body.ruleset)
    games = replay_all(ruleset, body.players)
    table = _table(ruleset)
    players = [
        _player_review(player.name, review.review(game, table))
        for player, game in zip(body.players, games, strict=True)
    ]
    return {"ruleset": ruleset.id, "players": players}
