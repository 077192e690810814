"""Values every choice in one turn of a card, looking ahead through the solved table."""

from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fivedice.dice import Hand, Keep, keeps
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.strategy.rerolls import KEEP_INDEX, WAYS, Values, after_reroll, with_best_keep
from fivedice.strategy.states import FIVE_ALIKE, state_space

# Expected totals are whole ten-thousandths of a point: ties are exact, and reviews add up.
POINT = 10_000


class Choice(NamedTuple):
    """Scores `points` in a box, or holds a keep and rerolls the rest."""

    expected_total: int
    action: Box | Keep
    points: int = 0


class Outlook:
    """The turn that a card is about to play, with best play from there to the end."""

    def __init__(self, card: Card, table: Values) -> None:
        self._card, self._table = card, table
        self._space = state_space(card.ruleset)
        self._state = self._space.state(card)
        totals = card.totals()
        self._banked = totals.total - totals.upper_bonus  # the table counts that bonus
        after = self._space.after(table, self._state, self._space.steps)
        self._entry_worth = after.take(self._space.step_of_entry) + self._space.entry_points
        self._keep_worth: list[Values] = []  # with one reroll left, then two

    def expected_total(self) -> int:
        """Before the turn's first throw; on a full card, the final score."""
        return self._totals(self._table[self._state][np.newaxis])[0]

    def choices(self, hand: Hand, rerolls_left: int) -> list[Choice]:
        """Every legal choice on an unfinished card, best first. Ties: boxes, then larger keeps."""
        boxes, worth = self._boxes(hand)
        choices = list(map(Choice, self._totals(worth), boxes, boxes.values()))
        if rerolls_left:
            rerolls, indexes = _rerolls(hand)
            choices += map(Choice, self._totals(self._keeps(rerolls_left).take(indexes)), rerolls)
        return sorted(choices, key=itemgetter(0), reverse=True)  # stable, even in reverse

    def reroll(self, keep: Keep, rerolls_left: int) -> Choice:
        """Any keep. Keeping all five uses up a reroll, which `choices` never offers."""
        return Choice(self._totals(self._keeps(rerolls_left)[[KEEP_INDEX[keep]]])[0], keep)

    def _boxes(self, hand: Hand) -> tuple[dict[Box, int], Values]:
        """The points in each legal box, and what writing them is worth."""
        boxes = self._card.ruleset.legal_points(self._card.scores, hand)
        worth = self._entry_worth.take([self._space.entry[entry] for entry in boxes.items()])
        return boxes, worth + self._card.yahtzee_bonus(hand)

    def _keeps(self, rerolls_left: int) -> Values:
        while len(self._keep_worth) < rerolls_left:
            hands = with_best_keep(self._keep_worth[-1]) if self._keep_worth else self._scored()
            self._keep_worth.append(after_reroll(hands) / WAYS)
        return self._keep_worth[rerolls_left - 1]

    def _scored(self) -> Values:
        """What each hand is worth in its best box."""
        hands: Values = self._entry_worth.take(self._space.entry_of_hand).max(axis=0)
        for index, hand in FIVE_ALIKE:
            if self._card.ruleset.extra_rule(self._card.scores, hand):
                hands[index] = self._boxes(hand)[1].max()
        return hands

    def _totals(self, worth: Values) -> list[int]:
        # A hair over one half, so that float noise cannot split equal values at a midpoint.
        rounded = (worth * POINT + (self._banked * POINT + 0.50001)).astype(np.int64)
        totals: list[int] = rounded.tolist()
        return totals


@cache
def _rerolls(hand: Hand) -> tuple[list[Keep], Values]:
    rerolls = [keep for keep in keeps(hand) if keep != hand]
    return rerolls, np.array([KEEP_INDEX[keep] for keep in rerolls])
