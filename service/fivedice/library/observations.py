"""Reads a caller's arrays of positions, and values their actions."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from fivedice.dice import FACES, POSITIONS, spaced
from fivedice.errors import InvalidRequestError
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.rules import HIGHEST_UPPER_TOTAL, Ruleset
from fivedice.games.scorecard.rulesets.language import MOST_BOXES
from fivedice.library.arguments import read_integers
from fivedice.library.progress import progress_if_slow
from fivedice.strategy.arrays import Expectations, Indices
from fivedice.strategy.batch.action_numbers import HOLDS, hand_numbers
from fivedice.strategy.batch.best_play import action_values
from fivedice.strategy.solver.graph import Graph
from fivedice.strategy.solver.solver import Solution, solve
from fivedice.wording import listed


def values_of_actions(
    solution: Solution,
    dice: ArrayLike,
    rerolls_left: ArrayLike,
    filled: ArrayLike,
    upper_total: ArrayLike,
    scored: ArrayLike | None,
    bonus_count: ArrayLike | None,
) -> Expectations:
    """`Coach.action_values`. It checks shapes and ranges, but not that a game leads to a card."""
    graph = solution.graph
    hands = _read_hands(dice)
    by_game, by_box = hands.shape, (len(hands), len(graph.ruleset.boxes))
    layout = graph.states.masks
    if scored is None and layout.scored_bit:
        reason = f"These rules ask whether {listed(layout.scored_bit, 'or')} holds more than 0"
        raise InvalidRequestError(f"{reason}, so give scored.", "scored")
    if bonus_count is None and layout.most_bonuses:
        raise InvalidRequestError(
            "These rules limit the bonuses, so give bonus_count.", "bonus_count"
        )
    scored = np.zeros(by_box, int) if scored is None else scored
    bonus_count = np.zeros(by_game, int) if bonus_count is None else bonus_count

    masks = layout.of_arrays(
        read_integers("filled", filled, by_box, 0, 1) > 0,
        read_integers("scored", scored, by_box, 0, 1) > 0,
        read_integers("bonus_count", bonus_count, by_game, 0, MOST_BOXES),
    )
    upper_totals = read_integers("upper_total", upper_total, by_game, 0, HIGHEST_UPPER_TOTAL)
    upper_totals = np.minimum(upper_totals, graph.states.upper_cap)
    rerolls = read_integers("rerolls_left", rerolls_left, by_game, 0, THROWS - 1)

    if not graph.states.can_occur(masks, upper_totals).all():
        solution = _solution_for_any_card(graph.ruleset)
    states = solution.graph.states.encode(masks, upper_totals)
    values = np.empty((len(states), HOLDS + len(graph.ruleset.boxes)))
    for some, found in action_values(solution, states, hands, rerolls):
        values[some] = found
    return values


def _read_hands(dice: ArrayLike) -> Indices:
    dice = read_integers("dice", dice, (None, len(POSITIONS)), min(FACES), max(FACES))
    descends = (np.diff(dice) < 0).any(axis=1)
    if descends.any():
        row = descends.argmax()
        detail = f"Each hand must be ascending, but dice[{row}] is {spaced(dice[row])}."
        raise InvalidRequestError(f"{detail} Action numbers name the dice in that order.", "dice")
    return hand_numbers(dice)


@lru_cache(maxsize=2)
def _solution_for_any_card(ruleset: Ruleset) -> Solution:
    """A score table leaves out the cards that no game leads to, but random arrays have them."""
    with progress_if_slow("Solving the cards that no game leads to") as progress:
        return solve(Graph(ruleset, any_card=True), progress)
