"""Runs a whole scorecard game for the caller, who keeps nothing but a list of actions."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from fivedice.api import tags
from fivedice.api.advice import ShownChoice
from fivedice.api.cards import LOG_PROBLEMS
from fivedice.api.contest import PlayFor, shown_for_goal
from fivedice.api.deferral import long_request
from fivedice.api.game_state import GameState, shown_game
from fivedice.api.operation import MIB, Router
from fivedice.api.service import TABLE_PROBLEMS, Service, Solve
from fivedice.errors import InvalidRequestError
from fivedice.fields import SEED_RULE, Seed
from fivedice.games.scorecard.actions import ActionJson
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.fields import HouseRules, RulesetId
from fivedice.games.scorecard.game import MOST_PLAYERS, Game, new_game, play_actions
from fivedice.games.scorecard.rulesets.language import MOST_TURNS, Name
from fivedice.schema.models import NotNull, RequestModel
from fivedice.strategy.coaching.bots import LARGEST_LOSS, Level, play_bots
from fivedice.strategy.coaching.contest import Contest
from fivedice.strategy.coaching.forecast import is_estimated
from fivedice.strategy.coaching.survival_cache import recent_survival
from fivedice.strategy.induction.turn import UNITS_PER_ONE

router = Router(tags.SCORECARDS)

# The longest turn has three throws and a box.
MOST_ACTIONS = MOST_PLAYERS * MOST_TURNS * (THROWS + 1)
_CHOICES_SHOWN = 3


class Seat(RequestModel):
    """A player: a person, or a bot that the service moves for."""

    name: Name
    bot: Annotated[Level | None, NotNull] = Field(
        None,
        description='A bot is "easy", "medium" or "perfect". The first two give up as much as '
        f"{LARGEST_LOSS['easy']} and {LARGEST_LOSS['medium']} expected points in a choice.",
    )


Extra = Annotated[
    Literal["advice", "win"], Field(description='An item to include is "advice" or "win".')
]


class PlayRequest(RequestModel):
    """A game so far. Only `ruleset` and `players` are required, and a bot needs a `seed`."""

    model_config = ConfigDict(
        json_schema_extra={
            "if": {"properties": {"players": {"contains": {"required": ["bot"]}}}},
            "then": {"required": ["seed"]},
        }
    )

    ruleset: RulesetId
    players: list[Seat] = Field(
        min_length=1,
        max_length=MOST_PLAYERS,
        fail_fast=True,
        description=f"A game has a list of 1 to {MOST_PLAYERS} players. They move in that order.",
    )
    seed: Annotated[Seed | None, NotNull] = Field(
        None, description=f"{SEED_RULE} It deals the dice. Without one, the caller throws."
    )
    actions: list[ActionJson] = Field(
        default_factory=list,
        max_length=MOST_ACTIONS,
        fail_fast=True,
        description=f"The actions are a list of up to {MOST_ACTIONS:,}. Send those of the last "
        "reply, and one more.",
    )
    include: list[Extra] = Field(
        default_factory=list,
        fail_fast=True,
        description='What to include is a list such as ["advice", "win"].',
    )
    goal: PlayFor = "points"
    rules: HouseRules = None
    solve: Solve = False


@router.route(
    "POST",
    "/v1/scorecards/play",
    body_limit=MIB,
    problems=[*LOG_PROBLEMS, "illegal-action", *TABLE_PROBLEMS],
)
def play_game(body: PlayRequest, service: Service) -> GameState:
    """Play a whole game, one action at a time

    The service stores nothing. Keep the reply's `actions`, and send them again with one more. The
    service replays them, moves for any bots, and returns the cards and the turn in progress.

    With a `seed`, turn t of player p, both counted from 1, is dealt from the first 15 seeded dice
    of the text `seed/p/t`. Anyone who knows the seed can foresee the dice, so keep it secret.
    """
    names = [seat.name for seat in body.players]
    levels = [seat.bot for seat in body.players]
    _require_seed_for_bots(body)
    if any(levels) or body.goal == "win" or "win" in body.include:
        long_request()
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    game = play_actions(new_game(ruleset, len(levels), body.seed), body.actions)
    if any(levels):
        service.tables.require_solvable(ruleset)  # now, and not when a bot first moves
    bot_to_move = not game.finished and levels[game.player]
    if not (bot_to_move or body.include):
        return shown_game(game, names)

    # Only the advice and a perfect bot follow the goal. Without either, "win" needs no forecasts.
    goal_matters = "perfect" in levels or "advice" in body.include
    to_win = body.goal == "win" and len(levels) > 1 and goal_matters
    tables = service.find_tables(ruleset, solve=body.solve)
    if to_win or "win" in body.include:
        tables.require_forecasts(*game.cards)
    contest = Contest(tables, to_win, exact=recent_survival)
    game = play_bots(game, levels, contest)
    state = shown_game(game, names)
    if "advice" in body.include and state["turn"]:
        state["turn"]["advice"] = _advice(game, contest)
    if "win" in body.include:
        for player, win in zip(state["players"], contest.win_probabilities_now(game), strict=True):
            player["win"] = win / UNITS_PER_ONE
    if "win" in body.include or (to_win and "advice" in body.include):
        state["estimated"] = is_estimated(*game.cards)
    return state


def _require_seed_for_bots(body: PlayRequest) -> None:
    for index, seat in enumerate(body.players):
        if seat.bot and body.seed is None:
            detail = 'A bot needs a "seed" to deal its dice. Add one, or leave out "bot".'
            raise InvalidRequestError(detail, "players", index, "bot")


def _advice(game: Game, contest: Contest) -> list[ShownChoice]:
    """The best few choices of the player to move. There are none before the first throw."""
    turn = game.turn
    if not turn.hands:
        return []
    choices = contest.evaluator(game.cards, game.player).choices(turn.hand, turn.rerolls_left)
    highest = max(choice.expected_total for choice in choices)
    best = choices[:_CHOICES_SHOWN]
    return [shown_for_goal(choice, highest, turn.hand, contest.to_win) for choice in best]
