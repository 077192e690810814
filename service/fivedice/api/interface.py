"""Every operation of the games, in the order of the contract."""

from fivedice.api import (
    advice,
    bunko,
    forecasts,
    odds,
    one_turn,
    play,
    reviews,
    roll_text,
    rulesets,
    scorecards,
)

_MODULES = one_turn, roll_text, bunko, rulesets, scorecards, play, odds, advice, forecasts, reviews
OPERATIONS = [operation for module in _MODULES for operation in module.router.operations]
