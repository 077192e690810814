"""Whole games through /v1/scorecards/play: what a step costs, and how well each bot scores."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import fmean, median, quantiles, stdev

import fivedice
from fivedice.app import Settings
from fivedice.dice import keeps
from fivedice.games.scorecard.actions import Action
from fivedice.games.scorecard.game import start
from fivedice.strategy import recent
from fivedice.strategy.advice import TurnEvaluator
from fivedice.strategy.bots import play_bots
from fivedice.strategy.contest import Contest
from tests.actions import log_of, seats
from tests.benchmarks.load import Bench, Caller, rates, ratio
from tests.benchmarks.report import ROUNDS, interleaved, row

PLAY = "/v1/scorecards/play"
GAMES_A_ROUND = 5
GAMES_A_LEVEL = 2000
GAMES_WITH_FORESIGHT = 500


def _ask(client, route, body):
    return client.post(f"/v1/scorecards/{route}", json=body).raise_for_status().json()


def _two_player_game(client, seed):
    """A request in which two people make every move of two perfect bots."""
    body = {"ruleset": "yahtzee", "seed": seed}
    actions = _ask(client, "play", body | {"players": seats("perfect", "perfect")})["actions"]
    return body | {"players": seats(None, None), "actions": actions}


def last_step():
    """The last step replays the whole game, as /games does with its log."""
    with Bench() as bench:
        with bench.ours.client() as client:
            steps = [_two_player_game(client, f"last {number}") for number in range(40)]
            logs = [log_of(_ask(client, "play", step), step) for step in steps]
        rounds = bench.compare(
            play=(bench.ours, PLAY, steps), games=(bench.ours, "/v1/scorecards/games", logs)
        )
    rates("a whole two-player game", rounds)
    ratio("time of the last step / of /games", rounds, "games", "play", at_most=2)


def _both_ways(client, seed):
    """One game as steps of /play, and as the separate calls that a client would make without it.

    Those are /options and /advice for each throw, and /moves and /forecasts for each turn. They
    give less than /play does, since their win probability moves only once a turn.
    """
    game = _two_player_game(client, seed)
    actions = game["actions"]
    prefixes = [game | {"actions": actions[:length]} for length in range(len(actions) + 1)]
    states = [_ask(client, "play", prefix) for prefix in prefixes]
    ruleset = {"ruleset": game["ruleset"]}
    separate = [("forecasts", ruleset | {"cards": [{}, {}]})]
    for action, before, after in zip(actions, states, states[1:], strict=False):
        turn = before["turn"]
        position = ruleset | {
            "card": before["players"][turn["player"]]["card"],
            "dice": turn["dice"],
        }
        separate.append(("options", position))
        separate.append(("advice", position | {"rerolls_left": turn["rerolls_left"]}))
        if "box" in action:
            cards = [player["card"] for player in after["players"]]
            separate += [("moves", position | action), ("forecasts", ruleset | {"cards": cards})]
    return [("play", prefix | {"include": ["advice", "win"]}) for prefix in prefixes], separate


def _server_seconds(server, games):
    """The worker's CPU time for each game, over the next round of games."""
    (worker,) = server.workers()
    calls = [call for _ in range(GAMES_A_ROUND) for call in next(games)]
    with closing(Caller(server)) as caller:
        before = sum(worker.cpu_times()[:2])
        for route, body in calls:
            caller.seconds(f"/v1/scorecards/{route}", body)
        return (sum(worker.cpu_times()[:2]) - before) / GAMES_A_ROUND


def whole_game():
    """Each game is new to the server, but a step finds the endgames of the last one in a cache.

    The last row is for a step that does not, as on a worker that has not seen the game before.
    """
    with Bench() as bench, bench.ours.client() as client:
        count = (ROUNDS + 1) * GAMES_A_ROUND
        steps, separate = zip(
            *(_both_ways(client, f"whole {n}") for n in range(count)), strict=True
        )
        measures = {
            "steps": partial(_server_seconds, bench.ours, iter(steps)),
            "separate": partial(_server_seconds, bench.ours, iter(separate)),
        }
        interleaved(1, **measures)  # the first use of a table checks it
        rounds = interleaved(**measures)
    row("a game with advice and win, by /play", [r["steps"] * 1000 for r in rounds], "ms")
    row("  by the separate calls", [r["separate"] * 1000 for r in rounds], "ms")
    row("  /play / the separate calls", [r["steps"] / r["separate"] for r in rounds], at_most=2)
    uncached = [
        _uncached_seconds(a) / _uncached_seconds(b)
        for a, b in zip(steps, separate[:ROUNDS], strict=False)
    ]
    row("  the same in the library, with the cache emptied", uncached)


def _uncached_seconds(calls):
    functions = {
        "play": fivedice.play_game,
        "options": fivedice.list_options,
        "advice": fivedice.advise_move,
        "moves": fivedice.play_move,
        "forecasts": fivedice.forecast_cards,
    }
    started = time.process_time()
    for route, body in calls:
        recent.forget()
        functions[route](**body)
    return time.process_time() - started


def costliest_game():
    """Eight bots that play to win, their review, and how long a hand takes in the meantime."""
    with (
        Bench() as bench,
        bench.ours.client() as client,
        closing(Caller(bench.ours)) as caller,
        ThreadPoolExecutor(1) as pool,
    ):
        for ruleset in "yahtzee", "yatzy":
            _ask(client, "forecasts", {"ruleset": ruleset, "cards": [{}]})
            seconds = {"play": [], "reviews": []}
            hands = []
            for number in range(ROUNDS):
                body = {"ruleset": ruleset, "players": seats(*["perfect"] * 8), "goal": "win"}
                body |= {"seed": f"costliest {number}", "include": ["advice", "win"]}
                for route, times in seconds.items():
                    started = time.perf_counter()
                    pending = pool.submit(_ask, client, route, body)
                    while not pending.done():
                        hands.append(caller.seconds("/v1/hands", {"dice": [5, 3, 5, 3, 3]}) * 1000)
                        time.sleep(0.005)
                    times.append((time.perf_counter() - started) * 1000)
                    if route == "play":
                        body = log_of(pending.result(), body) | {"goal": "win"}
                pending.result()
            row(f"eight bots playing {ruleset} to win", seconds["play"], "ms")
            row("  their review", seconds["reviews"], "ms")
            row("  a hand meanwhile, median", [median(hands)], "ms")
            row("  a hand meanwhile, 99th percentile", [quantiles(hands, n=100)[-1]], "ms")


def _mean(work, scores):
    row(work, [fmean(scores)], "")
    row("  its standard error", [stdev(scores) / len(scores) ** 0.5], "")


def levels():
    """Each level's mean score, and that of a player who knows each turn's 15 dice."""
    tables = Settings().table_store().by_id["yahtzee"]
    for level in "easy", "medium", "perfect":
        games = (start(tables.ruleset, 1, str(seed)) for seed in range(GAMES_A_LEVEL))
        ends = (play_bots(game, [level], Contest(tables, to_win=False)) for game in games)
        _mean(f"mean score of the {level} bot", [end.cards[0].totals().total for end in ends])
    totals = [_with_foresight(tables, str(seed)) for seed in range(GAMES_WITH_FORESIGHT)]
    _mean("mean score, knowing each turn's dice", totals)


def _with_foresight(tables, seed):
    """Tries every pair of keeps, and writes the hand that leaves the best expected total."""
    game = start(tables.ruleset, 1, seed)
    while not game.finished:
        evaluator = TurnEvaluator(game.turn.card, tables.solution())
        reached = [game]
        for _ in range(2):  # keeping all five is among the keeps
            reached = [g.apply(Action(keep=keep)) for g in reached for keep in keeps(g.turn.hand)]
        by_hand = {option.turn.hand: option for option in reached}
        best = {hand: evaluator.choices(hand, 0)[0] for hand in by_hand}
        hand = max(best, key=lambda hand: best[hand].expected_total)
        game = by_hand[hand].apply(Action(box=best[hand].action.id))
    return game.cards[0].totals().total
