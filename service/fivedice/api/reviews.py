"""Reviews a played game, and tells its luck apart from its mistakes."""

from typing import Annotated, NotRequired

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.advice import ExpectedTotal, Loss, ShownChoice
from fivedice.api.cards import LOG_PROBLEMS, PLAYERS, Player, replay_all
from fivedice.api.contest import PlayFor, shown_for_goal
from fivedice.api.deferral import long_request
from fivedice.api.fields import Probability, ShownHand
from fivedice.api.operation import MIB, Router
from fivedice.api.service import TABLE_PROBLEMS, Service, Solve
from fivedice.errors import InvalidRequestError, inside
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.fields import HouseRules, RulesetId
from fivedice.games.scorecard.game import MOST_PLAYERS
from fivedice.games.scorecard.log import check_turn_order
from fivedice.games.scorecard.rulesets.language import Name
from fivedice.schema.models import RequestModel
from fivedice.strategy.coaching import review
from fivedice.strategy.coaching.contest import Contest
from fivedice.strategy.induction.turn import UNITS_PER_ONE

router = Router(tags.COACH)


class ReviewRequest(RequestModel):
    """The request of `/v1/scorecards/games`, with an optional `goal`."""

    model_config = ConfigDict(
        json_schema_extra={
            "if": {"required": ["goal"], "properties": {"goal": {"const": "win"}}},
            "then": {"properties": {"players": {"minItems": 2, "maxItems": MOST_PLAYERS}}},
        }
    )

    ruleset: RulesetId
    players: Annotated[list[Player], PLAYERS]
    rules: HouseRules = None
    goal: PlayFor = "points"
    solve: Solve = False


Luck = Annotated[float, Field(description="How far the dice moved the expected total.")]
Unknown = Annotated[
    float,
    Field(
        description="How far the expected total moved where throws were not entered, so that luck "
        "cannot be told from bad keeps."
    ),
]
WinLoss = Annotated[
    float,
    Field(description="With the goal `win`: the probability of winning given up against `best`."),
]


class DecisionJson(TypedDict):
    """One throw, and what was done with it. Turns and throws count from 1.

    Only the decision of a turn given by its final `dice` has `unknown`, and its `luck` is 0.
    """

    turn: int
    throw: int
    dice: ShownHand
    luck: Luck
    played: ShownChoice
    best: ShownChoice
    win_loss: NotRequired[WinLoss]
    unknown: NotRequired[Unknown]


class PlayerReview(TypedDict):
    """One player's decisions, and their sums.

    `expected_total` is `expected_start + luck + unknown - loss`. On a full card, it is the final
    score.
    """

    name: Name
    expected_start: ExpectedTotal
    luck: Luck
    loss: Loss
    expected_total: ExpectedTotal
    decisions: list[DecisionJson]
    win_loss: NotRequired[WinLoss]
    unknown: Unknown


class ReviewJson(TypedDict):
    """A reviewed game."""

    ruleset: RulesetId
    players: Annotated[list[PlayerReview], Field(description="In the order of the request.")]
    wins: NotRequired[
        Annotated[
            list[list[Probability]],
            Field(
                description="With the goal `win`: a row for the start and one after each turn, "
                "with every player's `win` as a forecast gives it."
            ),
        ]
    ]


@router.route(
    "POST",
    "/v1/scorecards/reviews",
    body_limit=MIB,
    problems=[*LOG_PROBLEMS, "illegal-action", *TABLE_PROBLEMS],
)
def review_game(body: ReviewRequest, service: Service) -> ReviewJson:
    """Review a played game

    There is one decision for each throw, with luck told apart from mistakes. A keep of all five
    dice is valued as a reroll used up. A turn given by its final `dice` is one decision, on the
    third throw. A turn given by its `points` has no decision, and all of it is `unknown`.

    With the goal `win`, the players are taken to have moved in the order of the request. Each
    decision is judged by the probability of winning, against the other cards as they then stood.
    """
    long_request()
    to_win = body.goal == "win"
    if to_win and not 2 <= len(body.players) <= MOST_PLAYERS:
        detail = f'The goal "win" needs 2 to {MOST_PLAYERS} players, not {len(body.players)}.'
        raise InvalidRequestError(detail, "players")
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    logs = replay_all(ruleset, body.players)
    if to_win:
        with inside("players"):
            check_turn_order(logs)
    tables = service.find_tables(ruleset, solve=body.solve)
    if to_win:
        tables.require_forecasts(Card(ruleset))
    reviewed = review.review(logs, Contest(tables, to_win))
    players = [
        _player_review(player.name, own, to_win)
        for player, own in zip(body.players, reviewed.players, strict=True)
    ]
    reply: ReviewJson = {"ruleset": ruleset.id, "players": players}
    if to_win:
        reply["wins"] = [[win / UNITS_PER_ONE for win in row] for row in reviewed.win_probabilities]
    return reply


def _player_review(name: str, reviewed: review.PlayerReview, to_win: bool) -> PlayerReview:
    decisions = reviewed.decisions
    shown: PlayerReview = {
        "name": name,
        "expected_start": reviewed.expected_start / UNITS_PER_ONE,
        "luck": sum(decision.luck for decision in decisions) / UNITS_PER_ONE,
        "loss": sum(decision.loss for decision in decisions) / UNITS_PER_ONE,
        "expected_total": reviewed.expected_total / UNITS_PER_ONE,
        "decisions": [_shown_decision(decision, to_win) for decision in decisions],
        "unknown": reviewed.unknown / UNITS_PER_ONE,
    }
    if to_win:
        shown["win_loss"] = sum(decision.win_loss for decision in decisions) / UNITS_PER_ONE
    return shown


def _shown_decision(decision: review.Decision, to_win: bool) -> DecisionJson:
    shown: DecisionJson = {
        "turn": decision.turn,
        "throw": decision.throw,
        "dice": decision.hand,
        "luck": decision.luck / UNITS_PER_ONE,
        "played": shown_for_goal(decision.played, decision.highest, decision.hand, to_win),
        "best": shown_for_goal(decision.best, decision.highest, decision.hand, to_win),
    }
    if to_win:
        shown["win_loss"] = decision.win_loss / UNITS_PER_ONE
    if decision.final_only:
        shown["unknown"] = decision.unknown / UNITS_PER_ONE
    return shown
