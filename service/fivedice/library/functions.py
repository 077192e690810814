"""The signature of each function of the library. Its arguments are the fields of its request."""

# mypy: disable-error-code="empty-body"
# The decorator supplies each function's body.

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fivedice.api.advice import Advice
from fivedice.api.bunko import BunkoGame, BunkoHand
from fivedice.api.forecasts import Forecasts
from fivedice.api.game_state import GameState
from fivedice.api.odds import Odds
from fivedice.api.one_turn import Batch, TurnAdvice, TurnBatch, TurnVerdict, VerdictJson
from fivedice.api.reviews import ReviewJson
from fivedice.api.rulesets import RulesetJson, Rulesets
from fivedice.api.scorecards import Options, PlayedMove, Standings, TotalledCard
from fivedice.games.bunko import Scoring
from fivedice.library.calling import calls_operation

Integer = int | np.integer[Any]
Integers = Sequence[Integer] | NDArray[np.integer[Any]]
IntegerRows = Sequence[Integers] | NDArray[np.integer[Any]]
# A card, a turn, a player, an action or house rules, with the keys that the contract gives it.
JsonObject = Mapping[str, object]
PlayFor = Literal["points", "win"]


@calls_operation
def score_hand(dice: Integers) -> VerdictJson:
    """Names and scores five dice in one-turn Yahtzee."""


@calls_operation
def score_hands(hands: IntegerRows) -> Batch:
    """Names and scores many hands, in order."""


@calls_operation
def replay_turn(rolls: Integers, *, rerolls: IntegerRows | None = None) -> TurnVerdict:
    """Replays a turn from 15 die values and the positions that each reroll replaces."""


@calls_operation
def replay_turns(turns: Sequence[JsonObject]) -> TurnBatch:
    """Replays many turns, each with its `rolls` and perhaps its `rerolls`."""


@calls_operation
def advise_turn(dice: Integers, *, rerolls_left: Integer) -> TurnAdvice:
    """Ranks every reroll in one-turn Yahtzee. For a game with a card, see `advise_move`."""


@calls_operation
def score_bunko_hand(
    dice: Integers, *, target: Integer, scoring: Scoring | None = None
) -> BunkoHand:
    """Scores one throw of Bunko-Poker for a target face."""


@calls_operation
def play_bunko_game(
    seed: str | None = None, *, throws: IntegerRows | None = None, scoring: Scoring | None = None
) -> BunkoGame:
    """Plays Bunko-Poker from a seed, or referees `throws`. With neither, it draws a seed."""


@calls_operation
def list_rulesets() -> Rulesets:
    """Lists the built-in rulesets, and those in the folder that FIVEDICE_RULESETS names."""


@calls_operation
def get_ruleset(id: str) -> RulesetJson:
    """Describes one ruleset: its boxes, its bonuses and its whole definition."""


@calls_operation
def list_options(
    ruleset: str,
    *,
    card: JsonObject,
    dice: Integers,
    rules: JsonObject | None = None,
    rerolls_left: Integer | None = None,
) -> Options:
    """Lists the boxes of a card in which the dice may be written, with their points."""


@calls_operation
def play_move(
    ruleset: str,
    *,
    card: JsonObject,
    dice: Integers,
    box: str,
    rules: JsonObject | None = None,
    rerolls_left: Integer | None = None,
) -> PlayedMove:
    """Writes the dice in a box, and returns the new card with its totals."""


@calls_operation
def total_card(ruleset: str, *, card: JsonObject, rules: JsonObject | None = None) -> TotalledCard:
    """Checks that a card is possible, and adds it up."""


@calls_operation
def check_game(
    ruleset: str, *, players: Sequence[JsonObject], rules: JsonObject | None = None
) -> Standings:
    """Replays each player's logged turns, and ranks the players."""


@calls_operation
def play_game(
    ruleset: str,
    *,
    players: Sequence[JsonObject],
    seed: str | None = None,
    actions: Sequence[JsonObject] | None = None,
    include: Sequence[str] | None = None,
    goal: PlayFor | None = None,
    rules: JsonObject | None = None,
    solve: bool | None = None,
) -> GameState:
    """Replays a game's actions, lets any bots move, and says whose turn it is."""


@calls_operation
def list_odds(
    ruleset: str,
    *,
    dice: Integers | None = None,
    rerolls_left: Integer | None = None,
    rules: JsonObject | None = None,
) -> Odds:
    """Gives the exact probability of scoring in each box this turn."""


@calls_operation
def advise_move(
    ruleset: str,
    *,
    dice: Integers | None = None,
    rerolls_left: Integer | None = None,
    card: JsonObject,
    rules: JsonObject | None = None,
    target: Integer | None = None,
    opponents: Sequence[JsonObject] | None = None,
    solve: bool | None = None,
) -> Advice:
    """Ranks every legal choice on a card: for points, for a `target` or against `opponents`."""


@calls_operation
def forecast_cards(
    ruleset: str,
    *,
    cards: Sequence[JsonObject],
    rules: JsonObject | None = None,
    solve: bool | None = None,
) -> Forecasts:
    """Gives each card's probability of every final total, and of finishing first."""


@calls_operation
def review_game(
    ruleset: str,
    *,
    players: Sequence[JsonObject],
    rules: JsonObject | None = None,
    goal: PlayFor | None = None,
    solve: bool | None = None,
) -> ReviewJson:
    """Reviews each decision of a logged game, telling luck from mistakes."""
