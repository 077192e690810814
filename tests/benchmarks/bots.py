"""What bot authors use, beside yatzy-solver and pyhtzee. Rates are for each second of CPU time."""

import random
from functools import partial

import gymnasium
import numpy as np
from pyhtzee import Pyhtzee

import fivedice
from fivedice.dice import keeps
from tests.benchmarks.report import interleaved, row
from tests.benchmarks.solving import cpu_seconds, in_fresh_process, their_solver

_ROUNDS = 3
_COACH = "import fivedice; coach = fivedice.Coach('yahtzee'); coach.simulate(1)"


def _rates(**work):
    """Each piece of work returns how many items it got through."""

    def rate(function):
        counts = []
        seconds = cpu_seconds(lambda: counts.append(function()))
        return counts[0] / seconds

    rounds = interleaved(_ROUNDS, **{name: partial(rate, work[name]) for name in work})
    return {name: np.array([rates[name] for rates in rounds]) for name in work}


def _compare(work, ours, peer, theirs, at_least=None):
    row(work, ours.tolist(), "/s")
    row(f"  its speed / {peer}", (ours / theirs).tolist(), at_least=at_least)


def _random_actions(rng, mask):
    return (rng.random(mask.shape, np.float32) + mask).argmax(axis=1)


def perfect_games():
    coach, theirs = fivedice.Coach("yahtzee"), their_solver()
    coach.simulate(1)
    rates = _rates(
        ours=lambda: len(coach.simulate(10_000, seed=1).scores),
        theirs=lambda: len(theirs.simulate(10_000, seed=1)["scores"]),
    )
    _compare("10,000 perfect games", rates["ours"], "yatzy-solver", rates["theirs"], at_least=4)

    tenth, million = (in_fresh_process(_COACH, f"coach.simulate({n})") for n in (10**5, 10**6))
    row("a million perfect games", [million["seconds"]], "s")
    row(
        "  its time / ten times 100,000", [million["seconds"] / tenth["seconds"] / 10], at_most=1.25
    )
    row("  its peak memory", [million["mb"]], "MB", at_most=300)


def _random_observations(count):
    """Possible positions, spread over all turns, cards and hands so that few share a state."""
    rng = np.random.default_rng(1)
    turns = rng.integers(13, size=(count, 1))
    filled = rng.random((count, 13)).argsort(axis=1) < turns
    upper_scores = rng.integers(6, size=(count, 6)) * np.arange(1, 7)
    return {
        "dice": np.sort(rng.integers(1, 7, (count, 5))),
        "rerolls_left": rng.integers(3, size=count),
        "filled": filled,
        "scored": filled & (rng.random((count, 13)) < 0.5),
        "upper_total": (upper_scores * filled[:, :6]).sum(axis=1),
    }


def many_positions():
    coach, theirs, ours = fivedice.Coach("yahtzee"), their_solver(), _random_observations(50_000)
    arrays = (
        (ours["filled"] @ 2 ** np.arange(13)).astype(np.uint32),
        np.minimum(ours["upper_total"], 63).astype(np.uint16),
        ours["scored"][:, 11].copy(),
        ours["dice"].astype(np.uint8),
        ours["rerolls_left"].astype(np.uint8),
    )
    best = np.nanmax(theirs.option_values_batch(*arrays)[1], axis=1)
    assert abs(coach.action_values(**ours).max(axis=1) - best).max() < 1e-3
    rates = _rates(
        ours=lambda: len(coach.action_values(**ours)),
        theirs=lambda: len(theirs.option_values_batch(*arrays)[1]),
    )
    work = "the values of 50,000 random positions"
    _compare(work, rates["ours"], "yatzy-solver", rates["theirs"], at_least=1.5)


def _in_vector_environment():
    rng, envs = np.random.default_rng(1), gymnasium.make_vec("fivedice.gym:Scorecard-v0", 1024)
    _, info = envs.reset(seed=1)
    games = 0
    for _ in range(500):
        _, _, terminated, _, info = envs.step(_random_actions(rng, info["action_mask"]))
        games += np.count_nonzero(terminated)
    return games


def _in_pyhtzee(games=500):
    for seed in range(games):
        game = Pyhtzee(seed=seed)
        while not game.is_finished():
            game.take_action(game.sample_action())
    return games


def _through_game(games=300):
    rng = random.Random(1)
    for seed in range(games):
        game = fivedice.Game.start("yahtzee", seed=seed)
        while not game.finished:
            game = game.play(rng.choice(game.turn.actions()))
    return games


def _through_play_game(games=15):
    rng = random.Random(1)
    for seed in range(games):
        play = partial(fivedice.play_game, "yahtzee", players=[{"name": "North"}], seed=str(seed))
        state = play()
        while not state["finished"]:
            turn = state["turn"]
            actions = [{"box": option["box"]} for option in turn["options"]]
            rerolls = keeps(tuple(turn["dice"])) if turn["rerolls_left"] else ()
            actions += [{"keep": keep} for keep in rerolls if len(keep) < 5]
            state = play(actions=[*state["actions"], rng.choice(actions)])
    return games


def random_games():
    rates = _rates(
        vector=_in_vector_environment,
        pyhtzee=_in_pyhtzee,
        game=_through_game,
        play_game=_through_play_game,
    )
    vector, pyhtzee, game, play_game = rates.values()
    _compare(
        "random games in a vector environment of 1,024", vector, "pyhtzee", pyhtzee, at_least=10
    )
    _compare(
        "random games through Game", game, "stepping through play_game", play_game, at_least=10
    )
    row("  its speed / pyhtzee", (game / pyhtzee).tolist())
