"""Playing to win: how long the advice takes, how much it gains, and how accurate it is."""

import random
from contextlib import closing
from statistics import fmean, median, stdev

import numpy as np

from fivedice.app import Settings
from fivedice.dice import hand_of
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.strategy import goal as goals
from fivedice.strategy.advice import TurnEvaluator
from fivedice.strategy.forecast import Forecast, win_shares
from fivedice.strategy.keep_rows import ROW
from fivedice.strategy.survival import SURE, all_layers, exact_survival
from fivedice.strategy.turn import values_of_keeps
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
    """The probability of winning if both play for points, from 16-bit survival functions.

    The packed table would flatter a bot that chooses by that table's own errors.
    """

    def __init__(self, solution):
        self.solution, self.graph = solution, solution.graph
        self.functions = np.zeros((self.graph.states.count + 1, 900), np.uint16)
        self.functions[:, 0] = SURE
        for layer in all_layers(solution):
            self.functions[layer.states, : layer.functions.shape[1]] = layer.functions[:, :900]

    def values(self, card, other):
        """A function of a hand, the rerolls left and an action."""
        theirs = self.functions[self.graph.states.of(other)] / SURE
        shares = win_shares([Forecast(np.append(np.ones(other.totals().total), theirs))])
        transitions = self.graph.transitions_of(card)
        probabilities = -np.diff(self.functions[transitions.next_states[:, 0]] / SURE, append=0)
        finals = card.totals().total + transitions.gain + np.arange(900)
        wins = (probabilities * shares.take(finals, mode="clip")).sum(axis=1)
        # The probability is added to the points with a weight too small to change a choice.
        points = self.solution.move_values(transitions)[:, 0]
        weight = 1e-6
        moves = self.graph.moves
        both = np.column_stack([points, points + weight * wins])
        written = moves.written_values(both, transitions.open_boxes)
        keeps = [(values[:, 1] - values[:, 0]) / weight for values in values_of_keeps(written)]

        def value(hand, rerolls_left, action):
            if isinstance(action, Box):
                return wins[moves.made_by(hand, 3 - rerolls_left)[moves.box_index[action.id]]]
            return keeps[rerolls_left - 1][ROW[action]]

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
    for ruleset in [*RULESET_IDS, "generala"]:
        tables, _ = _tables(ruleset)
        for state in rng.choices(tables.graph.states.layer(5), k=200):
            functions = (
                exact_survival(tables.solution(), np.array([state]))[0],
                tables.survival_functions(np.array([state]))[0],
            )
            exact, stored = (np.pad(function, (0, 2000 - len(function))) for function in functions)
            worst.append(100 * abs(exact - stored).max())
    row("a stored survival function's largest error", worst, "pp")
