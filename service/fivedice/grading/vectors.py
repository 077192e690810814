"""Test vectors for a scorer of any ruleset: cards and dice, with the options that they give."""

from typing import Any

from fivedice.api.scorecards import shown_option
from fivedice.cases.scorecard import attempts, every_hand
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.moves import legal_moves
from fivedice.games.scorecard.rules import Ruleset


def vectors(ruleset: Ruleset) -> list[dict[str, Any]]:
    """Each has a request's `card`, `dice` and `rerolls_left`, and its reply's `options`."""
    at_each_rule = [(stage.card, hand, throw) for stage, hand, throw, *_ in attempts(ruleset)]
    positions = dict.fromkeys([*every_hand(ruleset, every_copy=True), *at_each_rule])
    return [
        {
            "card": card.to_dict(),
            "dice": hand,
            "rerolls_left": THROWS - throw,
            "options": [shown_option(move, ruleset) for move in legal_moves(card, hand, throw)],
        }
        for card, hand, throw in positions
    ]
