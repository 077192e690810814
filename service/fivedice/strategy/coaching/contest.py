"""Advice and win probabilities for the players of one game, as their cards fill."""

from collections.abc import Sequence

import numpy as np

from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.game import Game
from fivedice.strategy.coaching import goal as goals
from fivedice.strategy.coaching.advice import TurnEvaluator
from fivedice.strategy.coaching.forecast import (
    ExactSurvival,
    Forecast,
    forecast,
    forecast_in_turn,
    win_probabilities,
    win_shares,
)
from fivedice.strategy.coaching.survival import exact_survival
from fivedice.strategy.induction.turn import in_units
from fivedice.strategy.solver.table_source import TableSource


class Contest:
    """Evaluates one game at any stage. Bots, advice and reviews share it, and so they agree.

    A turn changes only one card, so each player's forecast is kept until that card changes.
    """

    def __init__(
        self, tables: TableSource, to_win: bool, exact: ExactSurvival = exact_survival
    ) -> None:
        """With `to_win`, choices are ranked by the probability of winning, and not by points."""
        self.tables = tables
        self.to_win = to_win
        self._exact = exact
        self._forecasts: dict[int, tuple[Card, Forecast]] = {}

    def evaluator(self, cards: Sequence[Card], player: int) -> TurnEvaluator:
        """The turn that this player is about to play, against the other cards as they stand."""
        if not self.to_win:
            return TurnEvaluator(cards[player], self.tables.solution())
        others = [self._forecast(cards, other) for other in range(len(cards)) if other != player]
        return goals.evaluator(cards[player], goals.Goal(win_shares(others)), self.tables)

    def win_probabilities(self, cards: Sequence[Card]) -> list[int]:
        """Each player's probability of finishing first, in units, between two turns."""
        return _win_units([self._forecast(cards, player) for player in range(len(cards))])

    def win_probabilities_now(self, game: Game) -> list[int]:
        """The same at any point of a game, taking the dice that were last thrown into account."""
        turn = game.turn
        if not turn.hands:
            return self.win_probabilities(game.cards)
        own = forecast_in_turn(turn.card, turn.hand, turn.rerolls_left, self.tables, self._exact)
        players = range(len(game.cards))
        forecasts = [own if p == game.player else self._forecast(game.cards, p) for p in players]
        return _win_units(forecasts)

    def _forecast(self, cards: Sequence[Card], player: int) -> Forecast:
        card = cards[player]
        if player not in self._forecasts or self._forecasts[player][0] is not card:
            self._forecasts[player] = card, forecast(card, self.tables, self._exact)
        return self._forecasts[player][1]


def _win_units(forecasts: Sequence[Forecast]) -> list[int]:
    return [int(win) for win in in_units(np.array(win_probabilities(forecasts)))]
