"""A played game, with luck told apart from mistakes."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.advice import ExpectedTotal, Loss, ShownChoice, shown_choice
from fivedice.api.cards import LOG_PROBLEMS, ReviewRequest, replay_all
from fivedice.api.fields import ShownHand
from fivedice.api.operation import MIB, Router, always
from fivedice.api.rulesets import RulesetId
from fivedice.api.service import TABLE_PROBLEMS, Service
from fivedice.rulesets.language import Name
from fivedice.strategy import review
from fivedice.strategy.turn import UNIT

router = Router(tags.COACH)

Luck = Annotated[float, Field(description="How far the dice moved the expected total.")]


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
        "expected_start": reviewed.expected_start / UNIT,
        "luck": sum(decision.luck for decision in reviewed.decisions) / UNIT,
        "loss": sum(decision.loss for decision in reviewed.decisions) / UNIT,
        "expected_total": reviewed.expected_total / UNIT,
        "decisions": [
            {
                "turn": turn,
                "throw": throw,
                "dice": hand,
                "luck": luck / UNIT,
                "played": shown_choice(played, best.expected_total, hand),
                "best": shown_choice(best, best.expected_total, hand),
            }
            for turn, throw, hand, luck, played, best in reviewed.decisions
        ],
    }


@router.route(
    "POST",
    "/v1/scorecards/reviews",
    body_limit=MIB,
    is_long=always,
    problems=[*LOG_PROBLEMS, *TABLE_PROBLEMS],
)
def review_game(body: ReviewRequest, service: Service) -> ReviewJson:
    """Review a played game

    One decision for each throw, with luck told apart from mistakes. A logged keep of all five
    dice is valued as a reroll used up.
    """
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    games = replay_all(ruleset, body.players)
    solution = service.find_tables(ruleset).solution()
    players = [
        _player_review(player.name, review.review(game, solution))
        for player, game in zip(body.players, games, strict=True)
    ]
    return {"ruleset": ruleset.id, "players": players}
