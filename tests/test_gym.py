"""The Gymnasium environments. `test_batch.py` compares the game behind them with the referee."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from fivedice import Coach, FivediceError

ID = "fivedice.gym:Scorecard-v0"
SHORT = {"ruleset": "yacht", "rules": {"without": ["ones", "twos", "threes", "fours", "fives"]}}


def at_random(rng, mask):
    return (rng.random(mask.shape) * mask).argmax(axis=-1)


@pytest.mark.parametrize("keywords", [{}, {"ruleset": "generala"}, SHORT])
def test_check_env_passes_without_a_table(cache, keywords):
    check_env(gymnasium.make(ID, render_mode="ansi", **keywords).unwrapped)
    assert not list(cache.iterdir())


def test_an_episode_is_a_game():
    env = gymnasium.make(ID, ruleset="yatzy", render_mode="ansi")
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    dice = " ".join(map(str, observation["dice"]))
    assert env.render().endswith(f"{dice}, 2 rerolls left")
    total, terminated = 0, False
    while not terminated:
        assert (env.unwrapped.action_masks() == info["action_mask"]).all()
        action = env.action_space.sample(info["action_mask"])
        observation, reward, terminated, truncated, info = env.step(action)
        assert observation in env.observation_space
        assert (truncated, info["illegal_action"]) == (False, False)
        total += reward
    assert observation["filled"].tolist() == [1] * 15
    assert not info["action_mask"].any()
    assert env.render().split("total")[1].split()[0] == f"{total:.0f}"


def test_an_illegal_action_ends_the_episode_with_no_reward():
    env = gymnasium.make(ID)
    env.reset(seed=1)
    before, reward, terminated, _, _ = env.step(43)
    assert (reward >= 5, terminated) == (True, False)
    after, reward, terminated, _, info = env.step(43)
    assert (reward, terminated, info["illegal_action"]) == (0, True, True)
    assert data_equivalence(before, after)
    assert env.step(31)[1:3] == (0, True)
    assert not env.reset()[1]["illegal_action"]


def test_the_vector_environment_steps_as_gymnasiums_own_does():
    """With one game, both draw the same dice, so even their restarts must be equal."""
    native, wrapped = (
        gymnasium.make_vec(ID, 1, mode, **SHORT) for mode in ("vector_entry_point", "sync")
    )
    assert native.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    result = native.reset(seed=3)
    assert data_equivalence(result, wrapped.reset(seed=3), exact=True)
    rng, endings = np.random.default_rng(1), []
    for _ in range(300):
        actions = at_random(rng, result[-1]["action_mask"] | (rng.random() < 0.1))
        result = native.step(actions)
        assert data_equivalence(result, wrapped.step(actions), exact=True)
        assert result[0] in native.observation_space
        endings += result[-1]["illegal_action"][result[2]].tolist()
    assert set(endings) == {False, True}


def test_a_seed_gives_the_same_games_and_a_copy_goes_on_alike():
    def play(envs):
        rng = np.random.default_rng(1)
        return [envs.step(at_random(rng, envs.action_masks())) for _ in range(60)]

    envs = gymnasium.make_vec(ID, 8)
    runs = []
    for seed in 1, 1, 2:
        envs.reset(seed=seed)
        runs.append(play(envs))
    assert data_equivalence(tuple(runs[0]), tuple(runs[1]), exact=True)
    assert not data_equivalence(tuple(runs[0]), tuple(runs[2]))
    assert data_equivalence(tuple(play(copy.deepcopy(envs))), tuple(play(envs)), exact=True)


def test_the_coachs_actions_earn_the_expected_score(cache):
    coach = Coach(**SHORT)
    envs = RecordEpisodeStatistics(gymnasium.make_vec(ID, 500, **SHORT))
    observation, info = envs.reset(seed=1)
    totals = []
    for _ in range(100):
        values = coach.action_values(**observation)
        assert (np.isfinite(values) == info["action_mask"]).all()
        observation, _, terminated, _, info = envs.step(values.argmax(axis=1))
        totals += info["episode"]["r"][terminated].tolist() if terminated.any() else []
    standard_error = np.std(totals) / np.sqrt(len(totals))
    assert abs(np.mean(totals) - coach.expected_total()) < 4 * standard_error < 3


def started(env):
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gymnasium.make(ID, ruleset="poker"), "poker"),
        (lambda: gymnasium.make_vec(ID, 2, rules={"order": 1}), "order"),
        (lambda: gymnasium.make_vec(ID, 0), "num_envs is 0"),
        (lambda: gymnasium.make_vec(ID, 2, render_mode="human"), "ansi"),
        (lambda: gymnasium.make_vec(ID, 2).reset(options={"reset_mask": [1, 0]}), "no options"),
        (lambda: gymnasium.make(ID).reset(options={"dice": [6] * 5}), "no options"),
        (lambda: started(gymnasium.make(ID)).step(44), "from 0 to 43"),
        (lambda: started(gymnasium.make(ID)).step("sixes"), "not 'sixes'"),
        (lambda: started(gymnasium.make_vec(ID, 2)).step([0]), r"the shape \(2,\)"),
        (lambda: started(gymnasium.make_vec(ID, 2)).step([0, -1]), r"actions\[1\] is -1"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(FivediceError, match=words):
        call()


def test_a_reset_comes_first():
    envs = gymnasium.make_vec(ID, 2)
    for call in envs.action_masks, lambda: envs.step([0, 0]):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()
