"""Plays a caller's policy for many games, and judges it."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fivedice.errors import FivediceError, IllegalActionError
from fivedice.games.scorecard.game import new_game
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import Turn
from fivedice.library.arguments import read_integers
from fivedice.library.reports import action_phrase, position_phrase
from fivedice.strategy.arrays import Flags
from fivedice.strategy.batch import losses
from fivedice.strategy.batch.action_numbers import action_of
from fivedice.strategy.batch.games import GameBatch, Observation, game_batches
from fivedice.strategy.batch.losses import Judged, Recording
from fivedice.strategy.solver.solver import Progress, Solution
from fivedice.wording import shorten

Policy = Callable[[Turn], Collection[int] | str]
BatchedPolicy = Callable[[Observation, Flags], ArrayLike]


def judge_policy(
    policy: Any,
    batched: bool,
    games: int,
    ruleset: Ruleset,
    solution: Solution,
    rng: np.random.Generator,
    progress: Progress,
) -> Judged:
    """Plays and judges the games in batches. With `batched`, `policy` is a `BatchedPolicy`."""
    play = _play_together if batched else _play_one_by_one
    parts = []
    for part in game_batches(games):
        recording = Recording(ruleset, solution.graph, len(part))
        for done in play(policy, recording, rng):
            progress((part.start + done) / games)
        parts.append(losses.judge(recording, solution))
    return losses.combined(parts)


def _play_one_by_one(
    policy: Policy, recording: Recording, rng: np.random.Generator
) -> Iterator[float]:
    """Plays whole games in turn, which suits a policy with a memory. Yields how many are done."""
    for index, seed in enumerate(rng.integers(2**63, size=recording.count)):
        game = new_game(recording.ruleset, players=1, seed=str(seed))
        while not game.finished:
            action = policy(game.turn)
            try:
                game = game.play(action)
            except FivediceError as error:
                error.detail = f"{_chose(shorten(repr(action)), game.turn)} {error.detail}"
                raise
        recording.add_game(index, game)
        yield index + 1


def _play_together(
    policy: BatchedPolicy, recording: Recording, rng: np.random.Generator
) -> Iterator[float]:
    """Steps all unfinished games at once. Yields how many games have been played."""
    batch = GameBatch(recording.graph, recording.count, rng)
    while len(games := batch.games[~batch.finished]):
        legal = batch.legal_actions(games)
        returned = policy(batch.observe(games), legal.copy())  # it may write to its arguments
        actions = read_integers("actions", returned, games.shape, 0, legal.shape[1] - 1)
        is_legal = legal[np.arange(len(games)), actions]
        if not is_legal.all():
            row = is_legal.argmin()
            _refuse(int(actions[row]), batch.turn(games[row], recording.ruleset))
        recording.add_step(batch, games, actions)
        batch.play(games, actions)
        yield batch.games_played()
    recording.add_cards(batch)


def _refuse(number: int, turn: Turn) -> None:
    action = f"{number} ({action_phrase(action_of(number, turn.hand, turn.card.ruleset))})"
    raise IllegalActionError(f"{_chose(action, turn)} Choose only what the mask allows.")


def _chose(action: str, turn: Turn) -> str:
    return f"The policy chose {action} with {position_phrase(turn)}."
