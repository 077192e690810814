"""The chance of each final total, and of finishing first, when all play for expected score."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivedice.dice import Hand
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import THROWS
from fivedice.strategy.policy import entry_chances
from fivedice.strategy.solved import EXACT_BOXES, Solved
from fivedice.strategy.survival import exact_survival, exact_survival_functions
from fivedice.strategy.turn import ROW_HANDS, Values


class Forecast(NamedTuple):
    at_least: Values  # by total; it is 0 beyond its end

    def percentile(self, percent: int) -> int:
        """The lowest t for which a total of at most t has at least this chance."""
        at_most = 1 - np.append(self.at_least[1:], 0)
        return int(np.argmax(at_most >= percent / 100 - 1e-12))

    def exactly(self, totals: int) -> Values:
        """The chance of each of so many totals, from 0."""
        return -np.diff(np.pad(self.at_least, (0, totals + 1 - len(self.at_least))))


def is_estimated(*cards: Card) -> bool:
    return any(card.open_boxes > EXACT_BOXES for card in cards)


def forecast(card: Card, tables: Solved) -> Forecast:
    solution = tables.solution()
    state = solution.graph.states.of(card)
    curve = (
        tables.survival_functions(np.array([state]))[0]
        if is_estimated(card)
        else exact_survival(solution, state)
    )
    return Forecast(np.concatenate([np.ones(card.totals().total), curve]))


def forecast_in_turn(card: Card, hand: Hand, rerolls_left: int, tables: Solved) -> Forecast:
    """The forecast of an unfinished card from the middle of a turn, with this hand just thrown."""
    solution = tables.solution()
    transitions = solution.graph.transitions_of(card)
    hands = np.array([other == hand for other in ROW_HANDS], dtype=float)
    chances = entry_chances(solution, transitions, hands, THROWS - rerolls_left)[:, 0]
    entries = np.flatnonzero(chances)
    states, rows = np.unique(transitions.after[entries, 0], return_inverse=True)
    if is_estimated(card):
        curves = tables.survival_functions(states)
    else:
        curves = exact_survival_functions(solution, states)
    totals = card.totals().total + transitions.gain[entries, 0]
    at_least = np.zeros(totals.max() + curves.shape[1])
    for chance, total, curve in zip(chances[entries], totals, curves[rows], strict=True):
        at_least[:total] += chance
        at_least[total : total + len(curve)] += chance * curve
    return Forecast(at_least)


def win_shares(opponents: Sequence[Forecast], totals: int = 0) -> Values:
    """For each final total, the share of the win that it can expect. The last is a sure win."""
    totals = max(totals, *(len(opponent.at_least) + 1 for opponent in opponents), 1)
    # Row k: the chance that exactly k of the opponents so far tie, and none is ahead.
    ties = np.zeros((len(opponents) + 1, totals))
    ties[0] = 1
    for opponent in opponents:
        tie = opponent.exactly(totals)
        behind = np.cumsum(tie) - tie
        ties[1:], ties[0] = ties[1:] * behind + ties[:-1] * tie, ties[0] * behind
    shares: Values = 1 / np.arange(1, len(ties) + 1) @ ties
    return shares


def win_probabilities(forecasts: Sequence[Forecast]) -> list[float]:
    totals = max(len(own.at_least) for own in forecasts) + 1
    return [
        float(own.exactly(totals) @ win_shares([*forecasts[:n], *forecasts[n + 1 :]], totals))
        for n, own in enumerate(forecasts)
    ]
