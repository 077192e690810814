"""Scorecard games as Gymnasium environments. Importing this module registers `Scorecard-v0`.

An episode is a one-player game, and a reward is what the action adds to the total. An illegal
action ends the episode with no reward. Observations and action numbers are those of
`Coach.action_values`.
"""

import sys
from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("Install fivedice with its extra for Gymnasium: fivedice[gym].")
    raise
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from fivedice.dice import FACES, POSITIONS
from fivedice.errors import InvalidRequestError
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.card import CardJson
from fivedice.games.scorecard.moves import require_open
from fivedice.games.scorecard.rules import HIGHEST_UPPER_TOTAL
from fivedice.library.arguments import read_integer, read_integers, read_seed, read_solvable_rules
from fivedice.schema.python_values import Arguments, as_json_value
from fivedice.schema.validation import read_model
from fivedice.strategy.arrays import Flags, Indices
from fivedice.strategy.batch.action_numbers import HOLDS
from fivedice.strategy.batch.games import GameBatch, Generators
from fivedice.strategy.solver.graph import Graph

__all__ = ["ScorecardEnv", "ScorecardVectorEnv"]

Arrays = dict[str, Any]
Rules = Mapping[str, Any] | None

_METADATA = {"render_modes": ["ansi"], "render_fps": 1}
_MOST_ENVS = 1_000_000


class _RenderModeError(InvalidRequestError, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and does without it only after a TypeError."""


class _ResetOptions(Arguments):
    card: CardJson = CardJson(yahtzee_bonus_count=0)


class _Episodes:
    """The episodes of both environments. Every array has a leading axis of games."""

    def __init__(self, count: int, ruleset: str, rules: Rules, render_mode: str | None) -> None:
        # The games move along the solver's graph, so they need rules that it can take.
        self._ruleset = read_solvable_rules(ruleset, rules)
        if render_mode not in (None, "ansi"):
            raise _RenderModeError(
                'The only render_mode is "ansi", which gives text.', "render_mode"
            )
        self._count = count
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

    def __deepcopy__(self, memo: dict[int, object]) -> "_Episodes":
        """Shares the rules, which never change. A search makes a copy for each of its trials."""
        memo |= {id(self._ruleset): self._ruleset, id(self._graph): self._graph}
        twin = copy(self)
        twin.__dict__ = deepcopy(vars(self), memo)
        return twin

    @property
    def batch(self) -> GameBatch:
        if not self._batch:
            raise gymnasium.error.ResetNeeded("Call reset before anything else.")
        return self._batch

    def reset(self, rng: Generators, options: Arrays | None) -> None:
        given = read_model(_ResetOptions, as_json_value("options", options or {}))
        card = given.card.read(self._ruleset)
        require_open(card, "card")
        self._batch = batch = GameBatch(self._graph, self._count, rng, card)
        self._legal = batch.legal_actions(batch.games)
        self._was_illegal[:] = False

    def step(self, actions: Indices, rng: Generators, restarts: Flags) -> NDArray[np.float64]:
        """Returns the rewards. The games in `restarts` begin anew, and ignore their actions."""
        batch = self.batch
        batch.rng = rng  # the caller may have set np_random since the last step
        plays = self._legal[batch.games, actions] & ~restarts
        self._was_illegal = ~plays & ~restarts
        if restarts.any():
            batch.restart(batch.games[restarts])
        totals_before = batch.totals.copy()
        batch.play(batch.games[plays], actions[plays])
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
        """Starts from `options["card"]`, in the API's form, or else from an empty card."""
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, options)
        return self._observation_and_info()

    def step(self, action: np.int64 | int) -> tuple[Arrays, float, bool, bool, Arrays]:
        episodes = self._episodes
        actions = read_integers("action", action, (), 0, episodes.last_action).reshape(1)
        reward = episodes.step(actions, self.np_random, restarts=np.zeros(1, bool)).item()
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
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = read_integer("num_envs", num_envs, 1, _MOST_ENVS)
        self._episodes = _Episodes(self.num_envs, ruleset, rules, render_mode)
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = self._episodes.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = render_mode
        if max_episode_steps is None or max_episode_steps == -1:  # `gymnasium.make` takes either
            max_episode_steps = sys.maxsize
        self._most_steps = read_integer("max_episode_steps", max_episode_steps, 1, sys.maxsize)
        self._steps = np.zeros(self.num_envs, int)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Arrays | None = None
    ) -> tuple[Arrays, Arrays]:
        """With a seed for each game, each has the dice that a single environment would have."""
        if np.iterable(seed):
            self.np_random = self._generators(list(seed))
        else:
            super().reset(seed=seed)
        self._episodes.reset(self.np_random, options)
        self._steps[:] = 0
        return self._episodes.observation(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[np.float64], Flags, Flags, Arrays]:
        episodes = self._episodes
        numbers = read_integers("actions", actions, (self.num_envs,), 0, episodes.last_action)
        restarts = episodes.terminated() | (self._steps == self._most_steps)
        rewards = episodes.step(numbers, self.np_random, restarts)
        self._steps = np.where(restarts, 0, self._steps + 1)
        truncated = self._steps == self._most_steps
        return episodes.observation(), rewards, episodes.terminated(), truncated, self._info()

    def action_masks(self) -> Flags:
        """Whether each action is legal in each game. None is, in an episode that has terminated."""
        return self._episodes.legal_actions()

    def render(self) -> Any:
        """The card and the dice of each game as text."""
        return self._episodes.render() if self.render_mode else None

    def _generators(self, seeds: Sequence[int | None]) -> Any:
        """A tuple, as in Gymnasium's own vector environments. A seed of None keeps a generator."""
        if len(seeds) != self.num_envs:
            detail = f"Give one seed, or {self.num_envs:,}, one for each game, not {len(seeds):,}."
            raise InvalidRequestError(detail, "seed")
        own: Generators = self.np_random
        kept = own if isinstance(own, Sequence) else [own] * self.num_envs
        return tuple(kept[n] if seed is None else read_seed(seed) for n, seed in enumerate(seeds))

    def _info(self) -> Arrays:
        # By Gymnasium's convention, "_key" says which games have a value for "key".
        info = self._episodes.info()
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}


gymnasium.register(
    "Scorecard-v0", f"{__name__}:ScorecardEnv", vector_entry_point=f"{__name__}:ScorecardVectorEnv"
)
