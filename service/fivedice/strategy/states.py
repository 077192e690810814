"""A ruleset as the solver sees it: the states between turns, and the entries that link them.

state   all that matters to the rest of a game: the filled boxes (a bit each), whether an
        extra Yahtzee would earn its bonus, and the upper total, capped where the bonus is earned
entry   some points written in some box
table   for each state, the expected points still to come plus the upper bonus, earned or not.
        Counting that bonus at the end of the game keeps it out of every step before.
"""

from functools import cache
from typing import Any

import numpy as np

from fivedice.dice import HANDS, five_alike
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rulesets import Ruleset
from fivedice.strategy.rerolls import Values

FIVE_ALIKE = [(index, hand) for index, hand in enumerate(HANDS) if five_alike(hand)]


class StateSpace:
    def __init__(self, ruleset: Ruleset) -> None:
        extra = ruleset.extra_yahtzee
        self.ruleset = ruleset
        self.cap = ruleset.upper_bonus.threshold if ruleset.upper_bonus else 0
        self.shape = (1 << len(ruleset.boxes), 2 if extra else 1, self.cap + 1)
        self.bit = {box.id: 1 << place for place, box in enumerate(ruleset.boxes)}

        entries = [(box, p) for box in ruleset.boxes for p in sorted({0, *box.possible_scores})]
        self.entry = {entry: index for index, entry in enumerate(entries)}
        self.entry_of_hand = np.array(
            [[self.entry[box, box.points[hand]] for hand in HANDS] for box in ruleset.boxes]
        )
        self.entry_points = np.array([points for _, points in entries], dtype=float)

        def step(box: Box, points: int) -> tuple[int, bool, int]:
            earns_extras = bool(extra and box.id == extra.box and points)
            return self.bit[box.id], earns_extras, points if box.face else 0

        # Most entries in a lower box lead to the same state, so steps are fewer than entries.
        steps, step_of_entry = np.unique([step(*e) for e in entries], axis=0, return_inverse=True)
        self.step_of_entry = step_of_entry.ravel()
        self.steps = steps.T.copy()

    def state(self, card: Card) -> tuple[int, int, int]:
        filled = sum(map(self.bit.__getitem__, card.scores))
        return filled, int(card.holds_yahtzee), min(card.upper_total, self.cap)

    def after(self, table: Values, state: Any, step: Any) -> Values:
        """The table's value one step on; minus infinity where the step's box is filled.

        Either the state or the step may be a triple of arrays.
        """
        (filled, extras, upper), (bit, earns_extras, gain) = state, step
        _, flags, uppers = self.shape
        row = (filled | bit) * flags + (extras | earns_extras)
        values = table.take(row * uppers + np.minimum(upper + gain, self.cap))
        return np.where(filled & bit, -np.inf, values)


@cache
def state_space(ruleset: Ruleset) -> StateSpace:
    return StateSpace(ruleset)
