"""Computer players at three levels. A bot's choices depend only on the game and its seed."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from fivedice.dice import Keep
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.game import Game, turn_seed
from fivedice.strategy.coaching.advice import TurnEvaluator, ValuedAction
from fivedice.strategy.coaching.contest import Contest
from fivedice.strategy.induction.turn import UNITS_PER_ONE

Level = Literal["easy", "medium", "perfect"]

# The most expected points that a bot of each lesser level gives up in one choice.
LARGEST_LOSS = {"easy": 5, "medium": 2}


def play_bots(game: Game, levels: Sequence[Level | None], contest: Contest) -> Game:
    """The game after the bots have moved, for as long as a bot is to move.

    `levels` has an item for each player, which is None for a person. The game must have a seed.
    """
    while not game.finished and (level := levels[game.player]):
        evaluator = (
            contest.evaluator(game.cards, game.player)
            if level == "perfect"
            else TurnEvaluator(game.turn.card, contest.tables.solution())
        )
        chosen: Box | Keep = ()
        while not isinstance(chosen, Box):
            choices = evaluator.choices(game.turn.hand, game.turn.rerolls_left)
            chosen = _choose(choices, level, game).action
            game = game.play(chosen.id if isinstance(chosen, Box) else chosen)
    return game


def _choose(choices: Sequence[ValuedAction], level: Level, game: Game) -> ValuedAction:
    """Picks, by the game's seed, one of the choices that lose no more than the level allows.

    Do not change how it picks: a seed that a caller has stored must replay the same game.
    """
    if level == "perfect":
        return choices[0]
    lowest = choices[0].expected_total - LARGEST_LOSS[level] * UNITS_PER_ONE
    close = [choice for choice in choices if choice.expected_total >= lowest]
    seed = turn_seed(game.seed, game.player, game.turn_number)
    digest = hashlib.sha256(f"{seed}/bot/{game.turn.throw}".encode()).digest()
    return close[int.from_bytes(digest, "big") % len(close)]
