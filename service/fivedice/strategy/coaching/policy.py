"""Finds the probability of each way a turn can end, if the advice for points is always followed.

A backward pass finds the best choice with each hand after each throw. A forward pass then follows
those choices, and carries the probability of each hand along.

Choices are numbered in the order in which advice breaks ties: first the moves, and then the keeps
that reroll something. NumPy's maximum does not say which item was the highest, so a choice's value
and its number are packed into one *key*. The highest key has the best value and, in a tie, the
lowest number.
"""

from itertools import islice

import numpy as np

from fivedice.games.scorecard.boxes import THROWS
from fivedice.strategy.arrays import Expectations, Indices, Probabilities
from fivedice.strategy.induction import keep_rows
from fivedice.strategy.induction.keep_rows import FIRST_THROW, HAND_ROWS, KEEPS, REROLL_ROWS, ROW
from fivedice.strategy.induction.turn import in_units, values_of_keeps
from fivedice.strategy.solver.graph import Transitions
from fivedice.strategy.solver.solver import Solution

_REROLLS_IN_TIE_ORDER = sorted(KEEPS[REROLL_ROWS], key=lambda keep: (len(keep), keep), reverse=True)
# For each of REROLL_ROWS, its index in that order.
_TIE_RANK = np.argsort([ROW[keep] for keep in _REROLLS_IN_TIE_ORDER])

# The low bits of a key, which hold a choice's number. No ruleset has as many as 3,000 choices.
_CHOICE_BITS = 12
_CHOICE_MASK = 2**_CHOICE_BITS - 1


def move_probabilities(
    solution: Solution,
    transitions: Transitions,
    by_hand: Probabilities = FIRST_THROW,
    rerolls_left: int = THROWS - 1,
) -> Probabilities:
    """The probability that the turn ends with each move. The shape is (moves, states).

    Play starts just after a throw. `by_hand` has the probability of each hand at that point, and
    the shape (hands,). By default that is the first throw of the turn.
    """
    move_count, state_count = transitions.gain.shape
    reroll_numbers = move_count + _TIE_RANK
    best_choices = _best_choices(solution, transitions, reroll_numbers, rerolls_left)

    by_move = np.zeros((move_count, state_count))
    by_keep = keep_rows.from_hands(np.outer(by_hand, np.ones(state_count)))
    for rerolls in reversed(range(rerolls_left + 1)):
        chosen = _sum_by_choice(by_keep[HAND_ROWS], best_choices[rerolls], move_count)
        by_move += chosen[:move_count]
        if rerolls:
            by_keep[REROLL_ROWS] = chosen.take(reroll_numbers, axis=0)
            by_keep[HAND_ROWS] = 0
            keep_rows.spread_probabilities(by_keep)
    return by_move


def _best_choices(
    solution: Solution, transitions: Transitions, reroll_numbers: Indices, most_rerolls: int
) -> list[Indices]:
    """The number of the best choice with no reroll left, then one, and so on.

    Each array has the shape (hands, states).
    """
    assert reroll_numbers.max() <= _CHOICE_MASK, "A choice's number must fit in a key."
    moves = solution.graph.moves
    move_values = solution.move_values(transitions)
    move_keys = _keys(move_values, np.arange(moves.count))
    written_keys = moves.written_values(move_keys, transitions.open_boxes)
    induction = values_of_keeps(moves.written_values(move_values, transitions.open_boxes))

    best_move_keys = written_keys[THROWS]
    best = [_choice_numbers(best_move_keys)]
    for rerolls, values in enumerate(islice(induction, most_rerolls), 1):
        best_move_keys = written_keys.get(THROWS - rerolls, best_move_keys)
        # A hand's own row stands for writing it, so the best of its keeps is its best choice.
        keys = keep_rows.from_hands(best_move_keys)
        keys[REROLL_ROWS] = _keys(values[REROLL_ROWS], reroll_numbers)
        keep_rows.choose_best_keeps(keys)
        best.append(_choice_numbers(keys[HAND_ROWS]))
    return best


def _keys(values: Expectations, numbers: Indices) -> Expectations:
    """The keys for `values` of shape (choices, states), given the number of each choice."""
    keys = in_units(values)
    keys *= 2**_CHOICE_BITS
    keys += (_CHOICE_MASK - numbers)[:, np.newaxis]
    return keys


def _choice_numbers(keys: Expectations) -> Indices:
    # The low bits hold _CHOICE_MASK minus the number, which is the number with its bits inverted.
    numbers: Indices = ~keys.astype(int) & _CHOICE_MASK
    return numbers


def _sum_by_choice(by_hand: Probabilities, choices: Indices, move_count: int) -> Probabilities:
    """The probability of each choice, with the shape (choices, states).

    The arguments give each hand's probability and its choice, with the shape (hands, states).
    """
    state_count = by_hand.shape[1]
    flat_indices = choices * state_count + np.arange(state_count)
    size = (move_count + len(_TIE_RANK)) * state_count
    sums = np.bincount(flat_indices.ravel(), weights=by_hand.ravel(), minlength=size)
    return np.asarray(sums, float).reshape(-1, state_count)
