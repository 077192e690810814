"""Playing to win: how long the advice takes, how much it gains, and how to give some away."""

import random
from contextlib import closing
from statistics import fmean, median, stdev

import numpy as np

from fivedice.app import Settings
from fivedice.dice import hand_of
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.strategy import goal as goals
from fivedice.strategy import turn
from fivedice.strategy.advice import TurnEvaluator, expected_total
from fivedice.strategy.forecast import Forecast, win_shares
from fivedice.strategy.survival import SURE, all_layers, exact_survival
from tests.benchmarks.bodies import reviews
from tests.benchmarks.load import Bench, Caller
from tests.benchmarks.report import row
from tests.games_played import play_on
from tests.house_rules import as_json
from tests.support import RULESET_IDS, throw

DUELS = 600
ADVICE, REVIEWS = "/v1/scorecards/advice", "/v1/scorecards/reviews"


def _tables(ruleset="yahtzee"):
    tables = Settings().table_store().by_id[ruleset]
    return tables, lambda card: TurnEvaluator(card, tables.solution())


def _positions(ruleset, games, rng):
    """Each turn of both players, in whole games."""
    tables, for_score = _tables(ruleset)
    for _ in range(games):
        cards = [Card(tables.ruleset)] * 2
        while not cards[0].finished:
            own, other = (as_json((card.scores, card.bonus_count)) for card in cards)
            position = {"card": own, "dice": throw(rng), "rerolls_left": 2, "opponents": [other]}
            yield {"ruleset": ruleset} | position
            cards = [cards[1], play_on(cards[0], for_score, rng, turns=1)]


def goal_advice():
    rng, medians, worsts, times = random.Random(6), [], [], []
    with Bench() as bench, closing(Caller(bench.ours)) as caller:
        for ruleset in RULESET_IDS:  # each table is checked at its first use
            caller.seconds(ADVICE, {"ruleset": ruleset, "card": {}, "target": 200})
        for _ in range(7):
            positions = [p for name in ("yahtzee", "yatzy") for p in _positions(name, 5, rng)]
            # The better of two tries, lest the worst case be the machine's and not the position's.
            seconds = [min(caller.seconds(ADVICE, body) for _ in range(2)) for body in positions]
            two, sixteen = (
                median(caller.seconds(REVIEWS, body) for body in reviews(players)[:9])
                for players in (2, 16)
            )
            medians.append(median(seconds) / two)
            worsts.append(max(seconds) / sixteen)
            times += seconds
    row("advice against an opponent, median", [median(times) * 1000], "ms")
    row("  worst", [max(times) * 1000], "ms")
    row("  median / a review of 2 players", medians, at_most=1)
    row("  worst of each round / a review of 16", worsts)
    row("  worst of all / a review of 16", [max(worsts)], at_most=2)


class _Judge:
    """The chance to win if both go on for expected score, from curves at their full 16 bits.

    The packed table would flatter a bot that chooses by that table's own errors.
    """

    def __init__(self, solution):
        self.solution, self.graph = solution, solution.graph
        self.curves = np.zeros((self.graph.states.count + 1, 900), np.uint16)
        self.curves[:, 0] = SURE
        for layer in all_layers(solution):
            self.curves[layer.states, : layer.curves.shape[1]] = layer.curves[:, :900]

    def values(self, card, other):
        """A function of a hand, the rerolls left and an action."""
        theirs = self.curves[self.graph.states.of(other)] / SURE
        shares = win_shares([Forecast(np.append(np.ones(other.totals().total), theirs))])
        transitions = self.graph.transitions_of(card)
        chances = -np.diff(self.curves[transitions.after[:, 0]] / SURE, append=0)
        finals = card.totals().total + transitions.gain + np.arange(900)
        wins = (chances * shares.take(finals, mode="clip")).sum(axis=1)
        # A hair of the win chance rides on the expected score, too little to change a choice.
        worth, hair = self.solution.worth(transitions)[:, 0], 1e-6
        rows, keeps = (
            self.graph.score(np.column_stack([worth, worth + hair * wins]), transitions.boxes),
            [],
        )
        for _ in range(2):
            turn.throw(rows)
            keeps.append((rows[:, 1] - rows[:, 0]) / hair)
            turn.keep_best(rows)

        def value(hand, rerolls_left, action):
            if isinstance(action, Box):
                return wins[
                    self.graph.entry[self.graph.place[action.id], turn.ROW_HANDS.index(hand)]
                ]
            return keeps[rerolls_left - 1][turn.ROW[action]]

        return value


def winning():
    """Equals win half their games. Each choice that differs adds its gain to that half."""
    (tables, for_score), rng, shares = _tables(), random.Random(7), []
    judge = _Judge(tables.solution())
    for duel in range(DUELS):
        card, other, share = Card(tables.ruleset), Card(tables.ruleset), 0.5
        while not card.finished:
            if duel % 2 or card.scores:  # who starts alternates
                other = play_on(other, for_score, rng, turns=1)
            evaluator = goals.evaluator(card, goals.beating([other], tables), tables)
            plain, value, action = for_score(card), judge.values(card, other), ()
            for left in 2, 1, 0:
                hand = hand_of(throw(rng, action))
                action, usual = (view.choices(hand, left)[0].action for view in (evaluator, plain))
                share += value(hand, left, action) - value(hand, left, usual)
                if isinstance(action, Box):
                    break
            card = card.write(card.move(hand, action))
        shares.append(100 * share)
    row("games won against the expected-score bot", [fmean(shares)], "%", at_least=51.3)
    row("  its standard error", [stdev(shares) / DUELS**0.5], "pp")


def errors():
    rng, worst = random.Random(8), []
    for ruleset in RULESET_IDS:
        tables, _ = _tables(ruleset)
        for state in rng.choices(tables.graph.states.layer(5), k=200):
            curves = (
                exact_survival(tables.solution(), state),
                tables.survival_functions(np.array([state]))[0],
            )
            exact, stored = (np.pad(curve, (0, 2000 - len(curve))) for curve in curves)
            worst.append(100 * abs(exact - stored).max())
    row("a stored curve's largest error", worst, "pp")


def easier():
    """A bot that picks at random among the choices that lose no more than it tolerates."""
    (tables, for_score), rng, games = _tables(), random.Random(9), 500
    start = Card(tables.ruleset)
    for tolerated in 1, 2, 5, 10, 20:
        losses = []

        def choose(choices, most=tolerated * turn.UNIT, losses=losses):
            best = choices[0].expected_total
            choice = rng.choice([c for c in choices if best - c.expected_total <= most])
            losses.append(best - choice.expected_total)
            return choice

        for _ in range(games):
            play_on(start, for_score, rng, choose=choose)
        mean = (expected_total(start, tables.solution()) - sum(losses) / games) / turn.UNIT
        row(f"mean score, tolerating a loss of {tolerated}", [mean], "")
