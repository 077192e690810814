"""How well the bots play, and how accurate the forecast table is. Every figure is seeded."""

import random
from statistics import fmean, stdev

import numpy as np

from fivedice.app import Settings
from fivedice.dice import hand_of
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card, card_after
from fivedice.games.scorecard.game import new_game
from fivedice.games.scorecard.moves import move_in
from fivedice.strategy.coaching import goal as goals
from fivedice.strategy.coaching.advice import TurnEvaluator
from fivedice.strategy.coaching.bots import play_bots
from fivedice.strategy.coaching.contest import Contest
from fivedice.strategy.coaching.forecast import Forecast, win_shares
from fivedice.strategy.coaching.survival import SURE, all_layers, exact_survival
from fivedice.strategy.induction.keep_rows import ROW
from fivedice.strategy.induction.turn import values_of_keeps
from tests.benchmarks.report import row
from tests.games_played import play_on
from tests.support import RULESET_IDS, throw

DUELS = 600
GAMES_A_LEVEL = 2000


def _tables(ruleset="yahtzee"):
    tables = Settings().table_store().by_id[ruleset]
    return tables, lambda card: TurnEvaluator(card, tables.solution())


def levels():
    """The mean score of each lesser level of bot."""
    tables, _ = _tables()
    for level in "easy", "medium":
        games = (new_game(tables.ruleset, 1, str(seed)) for seed in range(GAMES_A_LEVEL))
        contest = Contest(tables, to_win=False)
        scores = [play_bots(game, [level], contest).cards[0].total for game in games]
        row(f"mean score of the {level} bot", [fmean(scores)], "")
        row("  its standard error", [stdev(scores) / len(scores) ** 0.5], "")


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
            card = card_after(card, move_in(card, hand, action))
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
