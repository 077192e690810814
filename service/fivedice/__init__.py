"""A referee for five-dice games, with exact odds and optimal advice.

Each JSON operation of the service is a function here, which returns the reply as plain data:

>>> import fivedice
>>> fivedice.score_hand([5, 3, 5, 3, 3])
{'dice': [3, 3, 3, 5, 5], 'hand': 'full_house', 'name': 'Full house', 'points': 25}

The Flask app is in `fivedice.app`.
"""

from typing import TYPE_CHECKING

from fivedice.errors import FivediceError, TablesUnavailableError

__version__ = "1.2.0"

__all__ = [
    "FivediceError",
    "TablesUnavailableError",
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

if TYPE_CHECKING:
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
else:
    # The functions are loaded on first use, so that the commands need not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'fivedice' has no attribute {name!r}")
        from fivedice.library import functions

        return getattr(functions, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
