"""`Coach` on whole games: perfect ones, exact means, and the judge of a policy."""

import io
import pickle
import sys

import numpy as np
import pytest

from fivedice import Coach, FivediceError, Game
from fivedice.library import progress
from fivedice.strategy.batch import games as game_batches
from tests.library.test_coach import drawn_rules, seeds

# Yahtzee in little, with every kind of bonus common enough to measure.
SHORT = {
    "without": ["ones", "twos", "threes", "fours", "four_of_a_kind", "small_straight", "chance"],
    "upper_bonus": {"threshold": 33},
    "extra_yahtzee": {"box": "three_of_a_kind", "most_bonuses": 2},
}


@pytest.fixture
def coach(cache):
    return Coach("yahtzee", SHORT)


def first_box(turn):
    return turn.options()[0].box.id


def first_boxes(_observation, mask):
    return 31 + mask[:, 31:].argmax(axis=1)


def assert_near(mean, expected, standard_error):
    assert abs(mean - expected) <= 4 * standard_error + 1e-3


@pytest.mark.slow
def test_the_published_means():
    means = Coach("yahtzee_free_joker").box_means()
    published = {"ones": 1.8813, "sixes": 19.1889, "yahtzee": 16.8683, "upper_bonus": 23.8413}
    assert {name: means[name] for name in published} == pytest.approx(published, abs=0.002)
    assert sum(means.values()) == pytest.approx(254.589609, abs=1e-4)


@seeds(6, 40)
def test_perfect_games_and_exact_means_agree_with_the_expected_score(cache, seed):
    coach = Coach("yacht", drawn_rules(seed, most_boxes=7)[2])
    assert sum(coach.box_means().values()) == pytest.approx(coach.expected_total(), abs=1e-3)
    games = coach.simulate(5000, seed)
    assert_near(games.mean_score, coach.expected_total(), games.score_error)


def test_a_box_may_have_the_name_of_a_bonus(cache):
    box = {"id": "upper_bonus", "fits": ["?????"], "points": 7}
    coach = Coach("yatzy", {"order": "forced", "boxes": [box]})
    assert sum(coach.box_means().values()) == pytest.approx(coach.expected_total(), abs=1e-3)


def test_a_seed_gives_the_same_games(coach):
    for run in (
        lambda seed: coach.simulate(20, seed),
        lambda seed: coach.evaluate(first_box, 20, seed),
        lambda seed: coach.evaluate(first_boxes, 20, seed, batched=True),
    ):
        first, again, other, unseeded = (run(seed).scores.tolist() for seed in (1, 1, 2, None))
        assert first == again != other != unseeded


def test_many_games_are_played_a_batch_at_a_time(coach, monkeypatch):
    monkeypatch.setattr(game_batches, "_MOST_GAMES", 40)
    scores = coach.simulate(100, seed=1).scores
    assert scores[:40].tolist() == coach.simulate(40, seed=1).scores.tolist()
    assert len(scores) == 100
    assert scores[80:].min() > 0
    for report in (
        coach.evaluate(first_box, 100, 1),
        coach.evaluate(first_boxes, 100, 1, batched=True),
    ):
        assert len(report.scores) == len(report.losses) == 100
        assert sum(report.box_means.values()) == pytest.approx(report.mean_score)
        assert report.keep_loss + sum(report.box_losses.values()) == pytest.approx(report.mean_loss)


def test_best_play_loses_nothing_and_has_the_exact_means(coach):
    def best(observation, _mask):
        return coach.action_values(**observation).argmax(axis=1)

    report = coach.evaluate(best, 20_000, seed=1, batched=True)
    assert (report.mean_loss, report.mistakes) == (pytest.approx(0, abs=1e-9), ())
    assert report.estimate == pytest.approx(coach.expected_total(), abs=1e-4)
    assert coach.box_means()["yahtzee_bonus"] > 5
    assert report.box_means == pytest.approx(coach.box_means(), abs=1)
    assert coach.evaluate(coach.best, 20, seed=1).mean_loss < 1e-3


def test_each_loss_is_the_one_that_advice_gives(coach):
    rng = np.random.default_rng(1)
    decisions = []

    def at_random(turn):
        choices = coach.choices(turn)
        choice = choices[rng.integers(len(choices))]
        decisions.append((turn, choice))
        return choice.action

    report = coach.evaluate(at_random, 10, seed=1)
    by_keeps = sum(choice.loss for _, choice in decisions if isinstance(choice.action, tuple))
    assert report.keep_loss == pytest.approx(by_keeps / 10, abs=2e-3)
    for box, loss in report.box_losses.items():
        by_box = sum(choice.loss for _, choice in decisions if choice.action == box)
        assert loss == pytest.approx(by_box / 10, abs=2e-4)

    worst = sorted(decisions, key=lambda decision: -decision[1].loss)[:5]
    for mistake, (turn, choice) in zip(report.mistakes, worst, strict=True):
        assert (mistake.turn.card, mistake.turn.summary()) == (turn.card, turn.summary())
        assert mistake[1:] == (
            choice.action,
            coach.best(turn),
            pytest.approx(choice.loss, abs=2e-4),
        )


def test_the_estimate_is_the_policys_expected_score(coach):
    rng = np.random.default_rng(1)

    def at_random(_observation, mask):
        return (rng.random(mask.shape) * mask).argmax(axis=1)

    report = coach.evaluate(at_random, 10_000, seed=1, batched=True)
    assert_near(report.estimate, report.mean_score, report.score_error + report.estimate_error)
    assert report.estimate == report.best_mean - report.mean_loss
    assert report.estimate_error == pytest.approx(report.losses.std() / 100, rel=1e-3)
    for mistake in report.mistakes:
        losses = {choice.action: choice.loss for choice in coach.choices(mistake.turn)}
        assert mistake.loss == pytest.approx(losses[mistake.action], abs=2e-4)


def test_holding_all_five_dice_only_uses_up_a_throw(coach):
    def dawdling(turn):
        return turn.hand if turn.rerolls_left else first_box(turn)

    slow, quick = coach.evaluate(dawdling, 30, seed=1), coach.evaluate(first_box, 30, seed=1)
    assert slow.losses == pytest.approx(quick.losses)
    assert slow.keep_loss > quick.keep_loss == 0


@pytest.mark.parametrize(
    ("policy", "batched", "name", "words"),
    [
        (lambda _: "sixes", False, "box-filled", r"'sixes' with( \d){5}, 2 .* card of sixes \d+\."),
        (lambda _: (), False, "illegal-action", r"\(\) with .* 0 rerolls left and an empty card"),
        (lambda _: 31, False, "invalid-request", "chose 31 with"),
        (lambda _: None, False, "illegal-action", "chose None with"),
        (lambda _, mask: [31] * 3, True, "illegal-action", r"31 \(write fives\) .* of fives \d+\."),
        (lambda _, mask: [44] * 3, True, "invalid-request", "from 0 to 36"),
        (lambda _, mask: mask, True, "invalid-request", "type bool"),
        (lambda _, mask: 0, True, "invalid-request", r"the shape \(3,\)"),
    ],
)
def test_an_illegal_action_names_its_position(coach, policy, batched, name, words):
    with pytest.raises(FivediceError, match=words) as raised:
        coach.evaluate(policy, 3, seed=1, batched=batched)
    assert raised.value.type == f"/problems/{name}"


def test_a_policy_may_write_to_its_arguments(coach):
    def scribbling(observation, mask):
        actions = first_boxes(observation, mask)
        for array in *observation.values(), mask:
            array[...] = 0
        return actions

    reports = [coach.evaluate(policy, 9, 1, batched=True) for policy in (scribbling, first_boxes)]
    assert str(reports[0]) == str(reports[1])


def test_a_report_is_a_value(coach):
    report = coach.evaluate(first_box, 1, seed=1)
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    assert repr(report) == f"<Report of 1 game: mean score {report.scores[0]}.00>"
    with pytest.raises(ValueError, match="read-only"):
        report.losses[0] = 0


@pytest.mark.parametrize(("quiet_seconds", "is_shown"), [(0, True), (600, False)])
def test_only_a_long_run_shows_a_progress_bar(coach, monkeypatch, quiet_seconds, is_shown):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    coach.expected_total()
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "_QUIET_SECONDS", quiet_seconds)
    coach.evaluate(first_box, 4)
    assert all(text in sys.stderr.getvalue() for text in ("Playing", "50%", "100%")) == is_shown


def test_a_bot_is_judged_alike_through_play_and_reviews(ask):
    """The guide's steps for a bot in another language."""
    request = {"ruleset": "yacht", "seed": "a", "players": [{"name": "Bot"}], "actions": []}
    coach, game, loss = Coach("yacht"), Game.start("yacht", seed="a"), 0
    while not (state := ask("scorecards/play", request))["finished"]:
        turn = state["turn"]
        keep, box = turn["dice"][-2:], turn["options"][0]["box"]
        request["actions"].append({"keep": keep} if turn["rerolls_left"] else {"box": box})
        action = tuple(keep) if turn["rerolls_left"] else box
        loss += next(choice.loss for choice in coach.choices(game.turn) if choice.action == action)
        game = game.play(action)
    players = [{"name": "Bot", "turns": state["players"][0]["turns"]}]
    (review,) = ask("scorecards/reviews", {"ruleset": "yacht", "players": players})["players"]
    assert review["expected_start"] == coach.expected_total()
    assert review["loss"] == pytest.approx(loss)
