"""The Gymnasium environments. `test_batch.py` compares the game behind them with the referee."""

import copy
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from fivedice import Card, Coach, FivediceError, Turn, play_move
from tests.reference import scorecard

ID = "fivedice.gym:Scorecard-v0"
SHORT = {"ruleset": "yacht", "rules": {"without": ["ones", "twos", "threes", "fours", "fives"]}}
FULL = {"boxes": dict.fromkeys(scorecard.boxes("yacht")[5:], 0) | {"choice": 5}}
# Both bonuses count already, and one box holds 0.
UNDER_WAY = {
    "boxes": {"ones": 0, "fours": 20, "fives": 20, "sixes": 24, "yahtzee": 50},
    "yahtzee_bonus_count": 1,
}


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


@pytest.mark.parametrize("max_episode_steps", [None, -1, 1, 9])
def test_with_a_seed_for_each_game_it_still_does(max_episode_steps):
    native, wrapped = (
        gymnasium.make_vec(ID, 3, mode, max_episode_steps=max_episode_steps, **SHORT)
        for mode in ("vector_entry_point", "sync")
    )
    rng, truncations = np.random.default_rng(1), 0
    card = {"card": {"boxes": {"sixes": 18}}}
    for seed, options in ([7, 3, 7], None), (None, card), ([None, 5, None], None):
        result = native.reset(seed=seed, options=options)
        assert data_equivalence(result, wrapped.reset(seed=seed, options=options), exact=True)
        for _ in range(35):
            actions = at_random(rng, result[-1]["action_mask"] | (rng.random() < 0.1))
            result = native.step(actions)
            assert data_equivalence(result, wrapped.step(actions), exact=True)
            truncations += result[3].sum()
    assert (truncations > 0) == (max_episode_steps in (1, 9))


@pytest.mark.parametrize("is_vector", [False, True])
def test_a_copy_with_its_own_generator_throws_other_dice(is_vector):
    env = gymnasium.make_vec(ID, 2) if is_vector else gymnasium.make(ID)
    env.reset(seed=[1, 2] if is_vector else 1)

    def rerolled(env, seed=None):
        if seed is not None:
            env.np_random = np.random.default_rng(seed)
        return env.step([0, 0] if is_vector else 0)[0]["dice"].tobytes()

    real = rerolled(copy.deepcopy(env))
    trials = [rerolled(copy.deepcopy(env), seed) for seed in (10, 11, 12, 10)]
    assert (len({real, *trials}), trials[0]) == (4, trials[-1])
    assert rerolled(env) == real


def test_a_render_mode_that_it_lacks_is_a_type_error():
    """Stable-Baselines3 tries "rgb_array" first, and catches nothing else."""
    with pytest.warns(UserWarning, match="rgb_array"), pytest.raises(TypeError, match="ansi"):
        gymnasium.make(ID, render_mode="rgb_array")


def test_an_episode_from_a_card_is_the_rest_of_its_game():
    env, coach = gymnasium.make(ID), Coach()
    observation, info = env.reset(seed=1, options={"card": UNDER_WAY})
    start = card = Card.from_dict("yahtzee", UNDER_WAY)
    gained, terminated = 0, False
    while not terminated:
        turn = Turn.at(card, observation["dice"], observation["rerolls_left"])
        assert data_equivalence(coach.observation(turn), observation, exact=True)
        assert data_equivalence(coach.action_mask(turn), env.unwrapped.action_masks(), exact=True)
        values = coach.action_values(**observation)
        assert values.max() + card.total == pytest.approx(coach.expected_total(turn), abs=6e-5)
        action = coach.action(turn, values.argmax())
        observation, reward, terminated, _, info = env.step(values.argmax())
        gained += reward
        if isinstance(action, str):
            move = {"card": card.to_dict(), "dice": turn.hand, "box": action}
            card = Card.from_dict("yahtzee", play_move("yahtzee", **move)["card"])
    assert (card.finished, info["illegal_action"]) == (True, False)
    assert gained == card.total - start.total
    assert not env.reset()[0]["filled"].any()


@pytest.mark.parametrize(
    "make", [Coach, partial(gymnasium.make, ID), partial(gymnasium.make_vec, ID)]
)
@pytest.mark.parametrize(
    ("ruleset", "rules", "pointer"),
    [
        ("yamb", None, "#/ruleset"),
        ("yamb", {"columns": []}, "#/ruleset"),
        ("yacht", {"columns": [{"id": "only"}]}, "#/rules"),
        ("yacht", {"difference": {"high": "yacht", "low": "choice"}}, "#/rules"),
    ],
)
def test_rules_that_cannot_be_solved_are_refused_at_once(make, ruleset, rules, pointer):
    with pytest.raises(FivediceError, match="too large to solve") as caught:
        make(ruleset=ruleset, rules=rules)
    assert caught.value.type == "/problems/rules-not-solved"
    assert caught.value.errors[0]["pointer"] == pointer
    make(ruleset=ruleset, rules={"columns": [], "difference": {}})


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
        (lambda: gymnasium.make_vec(ID, 2).reset(options={"reset_mask": [1, 0]}), "only card"),
        (lambda: gymnasium.make(ID).reset(options={"dice": [6] * 5}), "only card"),
        (lambda: gymnasium.make(ID).reset(options={"card": {"ones": 3}}), "only boxes"),
        (lambda: gymnasium.make(ID).reset(options={"card": {"boxes": {"ones": 7}}}), "0 to 5"),
        (lambda: gymnasium.make(ID, **SHORT).reset(options={"card": FULL}), "game is over"),
        (lambda: gymnasium.make_vec(ID, 2).reset(seed=[1]), "2, one for each game, not 1"),
        (lambda: gymnasium.make_vec(ID, 2).reset(seed=[1, -1]), "not -1"),
        (lambda: gymnasium.make_vec(ID, 2, max_episode_steps=0), "max_episode_steps is 0"),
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
