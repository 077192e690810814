"""Backward induction, from the full card to the empty one.

Cards with equally many boxes filled do not depend on each other, so they are solved in batches:
each keep has one row of values, with a column for every state, and NumPy works a row at a time.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from fivedice.dice import FACES, HANDS, hand_of
from fivedice.games.scorecard.rulesets import THROWS, Ruleset
from fivedice.strategy.rerolls import KEEP_INDEX, KEEPS, Values
from fivedice.strategy.states import FIVE_ALIKE, StateSpace, state_space

# Long enough to hide the cost of a NumPy call, short enough for the rows to stay in cache.
BATCH = 6144

_FIRST_HAND = len(KEEPS) - len(HANDS)
_ONE_MORE = [[KEEP_INDEX[hand_of((*keep, f))] for f in FACES] for keep in KEEPS[:_FIRST_HAND]]
_ONE_FEWER = [{KEEP_INDEX[k[:i] + k[i + 1 :]] for i in range(len(k))} for k in KEEPS]


def solve(ruleset: Ruleset, progress: Callable[[float], None] = lambda _: None) -> Values:
    """The ruleset's table. `progress` is told the share of the work done so far."""
    space = state_space(ruleset)
    bonus = np.array([ruleset.bonus_at(upper) for upper in range(space.cap + 1)], dtype=float)
    table = np.zeros(space.shape)
    table[-1] = bonus
    undecided = _bonus_undecided(space)
    to_solve = _states_to_solve(space, undecided)
    boxes_filled = np.bitwise_count(np.arange(len(table)))
    turn = _Turn(space)
    done, work = 0, np.count_nonzero(to_solve[:-1])

    for count in reversed(range(len(ruleset.boxes))):
        layer = np.flatnonzero(boxes_filled == count)
        which, extras, upper = np.nonzero(to_solve[layer])
        states = np.stack([layer[which], extras, upper])
        for batch in np.array_split(states, -(-len(which) // BATCH), axis=1):
            table[tuple(batch)] = turn.value(table, batch)
            done += batch.shape[1]
            progress(float(done / work))
        # Once the bonus is out of reach, play is the same as once it is earned.
        decided = table[layer, :, -1:] + (bonus - bonus[-1])
        table[layer] = np.where(undecided[layer, np.newaxis], table[layer], decided)
    return table


def _bonus_undecided(space: StateSpace) -> Values:
    """By filled boxes and upper total: whether it can occur, with the bonus still in doubt."""
    uppers = np.arange(space.cap + 1)
    can_occur = (uppers == 0)[np.newaxis]
    most_to_come = np.zeros(1, dtype=int)
    for box in space.ruleset.boxes:  # each box doubles the rows: without it, then with it
        gains = box.possible_scores if box.face else {0}
        with_box = np.zeros_like(can_occur)
        for gain in gains:
            with_box[:, gain:] |= can_occur[:, : max(len(uppers) - gain, 0)]
        can_occur = np.concatenate([can_occur, with_box])
        most_to_come = np.concatenate([most_to_come + max(gains), most_to_come])
    in_doubt = (uppers < space.cap) & (uppers + most_to_come[:, np.newaxis] >= space.cap)
    return np.asarray(can_occur & in_doubt)


def _states_to_solve(space: StateSpace, undecided: Values) -> Values:
    states = np.repeat(undecided[:, np.newaxis], space.shape[1], axis=1)
    states[:, :, -1] = True
    if extra := space.ruleset.extra_yahtzee:
        states[np.arange(len(states)) & space.bit[extra.box] == 0, 1] = False
    return states


class _Turn:
    """Values one turn of best play from each of a batch of states."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.keep_rows = _aligned_rows(len(KEEPS))
        self.entry_rows = _aligned_rows(len(space.entry))
        self.zeros = [space.entry[box, 0] for box in space.ruleset.boxes]
        self.scoring = [
            [entry for entry in entries if entry not in self.zeros]
            for entries in space.entry_of_hand.T.tolist()
        ]
        self.extra_entries = _extra_yahtzee_entries(space)

    def value(self, table: Values, states: Values) -> Values:
        space, width = self.space, states.shape[1]
        rows, worth = list(self.keep_rows[:, :width]), list(self.entry_rows[:, :width])
        after = [space.after(table, states, step) for step in space.steps.T.tolist()]
        for row, step, points in zip(worth, space.step_of_entry, space.entry_points, strict=True):
            np.add(after[step], points, out=row)
        self._score(rows[_FIRST_HAND:], worth)
        self._score_extra_yahtzees(rows[_FIRST_HAND:], worth, states)
        for _ in range(THROWS - 1):
            _throw(rows)
            _keep_best(rows)
        _throw(rows)
        return self.keep_rows[KEEP_INDEX[()], :width]

    def _score(self, hands: list[Values], worth: list[Values]) -> None:
        # Points never hurt, so every hand is worth at least the best zero.
        best_zero = np.max([worth[entry] for entry in self.zeros], axis=0)
        for row, (first, *others) in zip(hands, self.scoring, strict=True):
            np.maximum(best_zero, worth[first], out=row)
            for entry in others:
                np.maximum(row, worth[entry], out=row)

    def _score_extra_yahtzees(
        self, hands: list[Values], worth: list[Values], states: Values
    ) -> None:
        if not (extra := self.space.ruleset.extra_yahtzee):
            return
        filled, earns_bonus, _ = states
        for hand, entries in self.extra_entries.items():
            best = np.full(len(filled), -np.inf)
            for entry, legal in entries.items():
                np.maximum(best, worth[entry], out=best, where=legal.take(filled))
            np.add(best, extra.bonus * earns_bonus, out=hands[hand], where=best > -np.inf)


def _extra_yahtzee_entries(space: StateSpace) -> dict[int, dict[int, Values]]:
    """By hand and entry: the sets of filled boxes on which an extra Yahtzee may make it."""
    if not (extra := space.ruleset.extra_yahtzee):
        return {}
    cards = [{extra.box}]
    for box_id in space.bit.keys() - {extra.box}:
        cards += [card | {box_id} for card in cards]
    filled_bits = [sum(map(space.bit.__getitem__, card)) for card in cards]
    entries = {}
    for index, hand in FIVE_ALIKE:
        legal_on = defaultdict(list)
        for card, filled in zip(cards, filled_bits, strict=True):
            for entry in space.ruleset.legal_points(card, hand).items():
                legal_on[entry].append(filled)
        entries[index] = {
            space.entry[entry]: np.bincount(legal, minlength=space.shape[0]) > 0
            for entry, legal in legal_on.items()
        }
    return entries


def _aligned_rows(count: int) -> Values:
    """Rows that start on a cache line, where vector instructions run fastest."""
    memory = np.empty(count * BATCH + 8)
    start = -memory.ctypes.data % 64 // memory.itemsize
    return memory[start : start + count * BATCH].reshape(count, BATCH)


def _throw(rows: list[Values]) -> None:
    """From the value of each hand to that of each keep, throwing one die at a time."""
    for index in reversed(range(_FIRST_HAND)):
        row, (first, second, *others) = rows[index], _ONE_MORE[index]
        np.add(rows[first], rows[second], out=row)
        for larger in others:
            row += rows[larger]
        row *= 1 / len(FACES)


def _keep_best(rows: list[Values]) -> None:
    """From the value of each keep to that of the best keep within it."""
    for row, smaller_keeps in zip(rows, _ONE_FEWER, strict=True):
        for smaller in smaller_keeps:
            np.maximum(row, rows[smaller], out=row)
