"""Scorecard games as Gymnasium environments. Importing this module registers `Scorecard-v0`.

An episode is a one-player game, and a reward is what the action adds to the total. An illegal
action ends the episode with no reward. Observations and action numbers are those of
`Coach.action_values`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fivedice.errors import InvalidRequestError
from fivedice.games.scorecard.fields import find_ruleset

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("Install fivedice with its extra for Gymnasium: fivedice[gym].")
    raise
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from fivedice.dice import FACES, POSITIONS
from fivedice.games.scorecard.rules import HIGHEST_UPPER_TOTAL, THROWS
from fivedice.library.arguments import read_integer, read_integers
from fivedice.strategy.arrays import Flags, Indices
from fivedice.strategy.batch.action_numbers import HOLDS
from fivedice.strategy.batch.games import GameBatch
from fivedice.strategy.solver.graph import Graph

__all__ = ["ScorecardEnv", "ScorecardVectorEnv"]

Arrays = dict[str, Any]
Rules = Mapping[str, Any] | None

_METADATA = {"render_modes": ["ansi"], "render_fps": 1}
_MOST_ENVS = 1_000_000


class _Episodes:
    """The episodes of both environments. Every array has a leading axis of games."""

    def __init__(self, count: int, ruleset: str, rules: Rules, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise InvalidRequestError(
                'The only render_mode is "ansi", which gives text.', "render_mode"
            )
        self._count = count
        self._ruleset = find_ruleset(ruleset, rules)
        self._graph = Graph(self._ruleset)
        boxes = len(self._ruleset.boxes)
        self._batch: GameBatch | None = None
        self._legal = np.zeros((count, HOLDS + boxes), bool)
        self._was_illegal = np.zeros(count, bool)

        self.last_action = HOLDS + boxes - 1
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(HOLDS + boxes)
        self.observation_space = spaces.Dict(
            dice=spaces.Box(min(FACES), max(FACES), (len(POSITIONS),), np.int64),
            rerolls_left=spaces.Discrete(THROWS),
            filled=spaces.MultiBinary(boxes),
            scored=spaces.MultiBinary(boxes),
            upper_total=spaces.Discrete(HIGHEST_UPPER_TOTAL + 1),
            bonus_count=spaces.Discrete(boxes),
        )

    @property
    def batch(self) -> GameBatch:
        if not self._batch:
            raise gymnasium.error.ResetNeeded("Call reset before anything else.")
        return self._batch

    def reset(self, rng: np.random.Generator, options: Arrays | None) -> None:
        if options:
            raise InvalidRequestError(
                "reset takes no options. Every game starts afresh.", "options"
            )
        self._batch = batch = GameBatch(self._graph, self._count, rng)
        self._legal = batch.legal_actions(batch.games)
        self._was_illegal[:] = False

    def step(self, actions: Indices, autoreset: bool) -> NDArray[np.float64]:
        """Returns the rewards. With `autoreset`, an episode that is over restarts instead."""
        batch = self.batch
        restarts = self.terminated() & autoreset
        is_legal = self._legal[batch.games, actions]
        self._was_illegal = ~is_legal & ~restarts
        if restarts.any():
            batch.restart(batch.games[restarts])
        totals_before = batch.totals.copy()
        batch.play(batch.games[is_legal], actions[is_legal])
        self._legal = batch.legal_actions(batch.games)
        self._legal[self._was_illegal] = False
        return (batch.totals - totals_before).astype(np.float64)

    def terminated(self) -> Flags:
        return self.batch.finished | self._was_illegal

    def observation(self) -> Arrays:
        return dict(self.batch.observe(self.batch.games))

    def legal_actions(self) -> Flags:
        return self._legal[self.batch.games]  # a copy, and an error before the first reset

    def info(self) -> Arrays:
        # The mask has the type that `action_space.sample` takes.
        return {
            "action_mask": self._legal.astype(np.int8),
            "illegal_action": self._was_illegal.copy(),
        }

    def render(self) -> tuple[str, ...]:
        return tuple(str(self.batch.turn(game, self._ruleset)) for game in range(self._count))


class ScorecardEnv(gymnasium.Env[Arrays, np.int64 | int]):
    """One game at a time. For speed, use `gymnasium.make_vec`."""

    metadata = _METADATA

    def __init__(
        self, ruleset: str = "yahtzee", rules: Rules = None, render_mode: str | None = None
    ) -> None:
        self._episodes = _Episodes(1, ruleset, rules, render_mode)
        self.observation_space = self._episodes.observation_space
        self.action_space = self._episodes.action_space
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: Arrays | None = None
    ) -> tuple[Arrays, Arrays]:
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, options)
        return self._observation_and_info()

    def step(self, action: np.int64 | int) -> tuple[Arrays, float, bool, bool, Arrays]:
        episodes = self._episodes
        actions = read_integers("action", action, (), 0, episodes.last_action).reshape(1)
        reward = episodes.step(actions, autoreset=False).item()
        observation, info = self._observation_and_info()
        return observation, reward, episodes.terminated().item(), False, info

    def action_masks(self) -> Flags:
        """Whether each action is legal. None is, once the episode is over."""
        return self._episodes.legal_actions().ravel()

    def render(self) -> Any:
        """The card and the dice as text."""
        return self._episodes.render()[0] if self.render_mode else None

    def _observation_and_info(self) -> tuple[Arrays, Arrays]:
        observation = {key: rows[0] for key, rows in self._episodes.observation().items()}
        info = {key: rows[0] for key, rows in self._episodes.info().items()}
        return observation, info | {"illegal_action": bool(info["illegal_action"])}


class ScorecardVectorEnv(VectorEnv[Arrays, ArrayLike, NDArray[Any]]):
    """Many games in one set of arrays. The step after an episode's end begins a new one."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        ruleset: str = "yahtzee",
        rules: Rules = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = read_integer("num_envs", num_envs, 1, _MOST_ENVS)
        self._episodes = _Episodes(self.num_envs, ruleset, rules, render_mode)
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = self._episodes.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: Arrays | None = None
    ) -> tuple[Arrays, Arrays]:
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, options)
        return self._episodes.observation(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[np.float64], Flags, Flags, Arrays]:
        episodes = self._episodes
        numbers = read_integers("actions", actions, (self.num_envs,), 0, episodes.last_action)
        rewards = episodes.step(numbers, autoreset=True)
        truncated = np.zeros(self.num_envs, bool)
        return episodes.observation(), rewards, episodes.terminated(), truncated, self._info()

    def action_masks(self) -> Flags:
        """Whether each action is legal in each game. None is, in an episode that is over."""
        return self._episodes.legal_actions()

    def render(self) -> Any:
        """The card and the dice of each game as text."""
        return self._episodes.render() if self.render_mode else None

    def _info(self) -> Arrays:
        # By Gymnasium's convention, "_key" says which games have a value for "key".
        info = self._episodes.info()
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}


gymnasium.register(
    "Scorecard-v0", f"{__name__}:ScorecardEnv", vector_entry_point=f"{__name__}:ScorecardVectorEnv"
)
