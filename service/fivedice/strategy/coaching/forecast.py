"""The probability of each final total, and of finishing first, when everyone plays for points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fivedice.dice import Hand
from fivedice.games.scorecard.card import Card
from fivedice.strategy.arrays import Indices, Probabilities, SurvivalFunctions
from fivedice.strategy.coaching.policy import move_probabilities
from fivedice.strategy.coaching.survival import exact_survival
from fivedice.strategy.induction.keep_rows import HANDS_IN_ROW_ORDER
from fivedice.strategy.solver.solver import Solution
from fivedice.strategy.solver.table_source import EXACT_BOXES, TableSource

_ROUNDING_ERROR = 1e-12

# `exact_survival`, or a caller's version of it that remembers recent results.
ExactSurvival = Callable[[Solution, Indices], SurvivalFunctions]


class Forecast(NamedTuple):
    """The distribution of one card's final total.

    Item t of `at_least` is the probability of a total of t or more. Past its end, that is 0.
    """

    at_least: Probabilities

    def __repr__(self) -> str:
        low, median, high = map(self.percentile, (5, 50, 95))
        return f"<Forecast: median {median}, 5th to 95th percentile {low} to {high}>"

    def percentile(self, percent: float) -> int:
        """The lowest t for which a total of at most t has at least this probability."""
        if not 0 <= percent <= 100:
            raise ValueError(f"A percentile is 0 to 100, not {percent}.")
        at_most = 1 - np.append(self.at_least[1:], 0)
        return int(np.argmax(at_most >= percent / 100 - _ROUNDING_ERROR))

    def exactly(self, length: int) -> Probabilities:
        """The probability of each total below `length`, which must cover all of `at_least`."""
        return -np.diff(np.pad(self.at_least, (0, length + 1 - len(self.at_least))))


def is_estimated(*cards: Card) -> bool:
    """Whether any card has so many open boxes that it needs the forecast table, which is lossy."""
    return any(card.open_boxes > EXACT_BOXES for card in cards)


def forecast(card: Card, tables: TableSource, exact: ExactSurvival = exact_survival) -> Forecast:
    """The forecast of a card between turns."""
    state = tables.solution().graph.states.of(card)
    (to_come,) = _survival_functions(card, np.array([state]), tables, exact)
    return Forecast(np.concatenate([np.ones(card.total), to_come]))


def forecast_in_turn(
    card: Card,
    hand: Hand,
    rerolls_left: int,
    tables: TableSource,
    exact: ExactSurvival = exact_survival,
) -> Forecast:
    """The forecast of an unfinished card in the middle of a turn, with this hand just thrown."""
    solution = tables.solution()
    transitions = solution.graph.transitions_of(card)
    hands = np.zeros(len(HANDS_IN_ROW_ORDER))
    hands[HANDS_IN_ROW_ORDER.index(hand)] = 1
    probabilities = move_probabilities(solution, transitions, hands, rerolls_left)[:, 0]
    moves = np.flatnonzero(probabilities)

    states, rows = np.unique(transitions.next_states[moves, 0], return_inverse=True)
    functions = _survival_functions(card, states, tables, exact)[rows]
    totals = card.total + transitions.gain[moves, 0]
    at_least = np.zeros(totals.max() + functions.shape[1])
    for probability, total, to_come in zip(probabilities[moves], totals, functions, strict=True):
        at_least[:total] += probability
        at_least[total : total + len(to_come)] += probability * to_come
    return Forecast(at_least)


def _survival_functions(
    card: Card, states: Indices, tables: TableSource, exact: ExactSurvival
) -> SurvivalFunctions:
    """The functions of a card's state, or of states that follow it: exact if the card allows."""
    if is_estimated(card):
        return tables.survival_functions(states)
    return exact(tables.solution(), states)


def win_shares(opponents: Sequence[Forecast], min_length: int = 1) -> Probabilities:
    """For each final total, its expected share of the win against these opponents.

    A win that n players tie for gives each a share of 1 / n. The shape is (totals,), and the last
    total is high enough to win for certain.
    """
    length = max([min_length, *(len(opponent.at_least) + 1 for opponent in opponents)])
    # Row k has the probability that exactly k of the opponents so far tie, and none is ahead.
    ties = np.zeros((len(opponents) + 1, length))
    ties[0] = 1
    for opponent in opponents:
        tie_probability = opponent.exactly(length)
        behind_probability = np.cumsum(tie_probability) - tie_probability
        ties[1:] = ties[1:] * behind_probability + ties[:-1] * tie_probability
        ties[0] *= behind_probability
    shares: Probabilities = 1 / np.arange(1, len(ties) + 1) @ ties
    return shares


def win_probabilities(forecasts: Sequence[Forecast]) -> list[float]:
    """Each player's probability of finishing first, where a tie counts by its share."""
    length = max(len(own.at_least) for own in forecasts) + 1
    return [
        float(own.exactly(length) @ win_shares([*forecasts[:n], *forecasts[n + 1 :]], length))
        for n, own in enumerate(forecasts)
    ]
