"""A referee for five-dice games, with exact odds and optimal advice.

A `Game` is played by actions, and a `Coach` knows the best of them:

>>> import fivedice
>>> game = fivedice.Game.start("yahtzee", seed="lucky")
>>> game.play((6, 6)).play("sixes").cards[0].total
12

Each JSON operation of the service is a function too, which returns the reply as plain data:

>>> fivedice.score_hand([5, 3, 5, 3, 3])
{'dice': [3, 3, 3, 5, 5], 'hand': 'full_house', 'name': 'Full house', 'points': 25}

The Flask app is in `fivedice.app`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fivedice.errors import FivediceError, TablesUnavailableError

__version__ = "3.0.0"

__all__ = [
    "Card",
    "Choice",
    "Coach",
    "FivediceError",
    "Game",
    "Observation",
    "Report",
    "Simulation",
    "TablesUnavailableError",
    "Turn",
    "advise_move",
    "advise_turn",
    "check_game",
    "forecast_cards",
    "get_ruleset",
    "list_odds",
    "list_options",
    "list_rulesets",
    "play_bunko_game",
    "play_game",
    "play_move",
    "replay_turn",
    "replay_turns",
    "review_game",
    "score_bunko_hand",
    "score_hand",
    "score_hands",
    "total_card",
]

# Where each public class is defined. The functions are in `library.functions`.
_MODULES = {
    "Card": "games.scorecard.card",
    "Choice": "library.reports",
    "Coach": "library.coach",
    "Game": "games.scorecard.game",
    "Observation": "strategy.batch.games",
    "Report": "library.reports",
    "Simulation": "library.reports",
    "Turn": "games.scorecard.turn",
}

if TYPE_CHECKING:
    from fivedice.games.scorecard.card import Card
    from fivedice.games.scorecard.game import Game
    from fivedice.games.scorecard.turn import Turn
    from fivedice.library.coach import Coach
    from fivedice.library.functions import (
        advise_move,
        advise_turn,
        check_game,
        forecast_cards,
        get_ruleset,
        list_odds,
        list_options,
        list_rulesets,
        play_bunko_game,
        play_game,
        play_move,
        replay_turn,
        replay_turns,
        review_game,
        score_bunko_hand,
        score_hand,
        score_hands,
        total_card,
    )
    from fivedice.library.reports import Choice, Report, Simulation
    from fivedice.strategy.batch.games import Observation
else:
    # The names are loaded on first use, so that the commands need not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'fivedice' has no attribute {name!r}")
        module = import_module(f"fivedice.{_MODULES.get(name, 'library.functions')}")
        return globals().setdefault(name, getattr(module, name))  # so that this runs only once

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
