"""Judges many one-player games at once, as `coaching.review` judges a single game.

A decision's *loss* is the value of the best action less that of the action taken. A policy's mean
loss in a game is exactly what its expected score falls short of best play's.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from fivedice.dice import Keep
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.game import Game
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import Turn, turn_at
from fivedice.strategy.arrays import Expectations, Indices, Points
from fivedice.strategy.batch.action_numbers import (
    HAND_NUMBER,
    HOLD_ALL,
    HOLDS,
    action_of,
    hold_number,
)
from fivedice.strategy.batch.best_play import action_values
from fivedice.strategy.batch.games import GameBatch, card_of
from fivedice.strategy.induction.keep_rows import HANDS_IN_ROW_ORDER
from fivedice.strategy.solver.graph import Graph
from fivedice.strategy.solver.solver import Solution

_WORST = 5  # how many of the worst decisions are kept


class Decisions(NamedTuple):
    """Positions, and the action taken in each. Every array has the shape (decisions,)."""

    games: Indices
    states: Indices
    bonus_counts: Indices
    hands: Indices
    rerolls_left: Indices
    actions: Indices


class Recording:
    """The decisions and the final cards of some games, which are added as they are played."""

    def __init__(self, ruleset: Ruleset, graph: Graph, count: int) -> None:
        """The graph may be that of other rules, if they play the same."""
        self.ruleset = ruleset
        self.graph = graph
        self.count = count
        self._decisions: list[Indices] = []  # each has a row for each field of `Decisions`
        self.points = np.zeros((count, len(graph.ruleset.boxes)), int)
        self.bonus_counts = np.zeros(count, int)
        self.totals = np.zeros(count, int)

    def add_game(self, index: int, game: Game) -> None:
        """Adds a finished game of the referee's, all of whose throws are known."""
        decisions = []
        for played in game.played:
            turn = played.turn
            state, bonus_count = self.graph.states.of(turn.card), turn.card.bonus_count
            actions = [*map(hold_number, turn.hands, turn.keeps)]
            actions.append(HOLDS + self.graph.moves.box_index[played.move.box.id])
            for throw, (hand, action) in enumerate(zip(turn.hands, actions, strict=True), 1):
                decisions.append(
                    (index, state, bonus_count, HAND_NUMBER[hand], THROWS - throw, action)
                )
        self._decisions.append(np.transpose(decisions))
        (final,) = game.cards
        self.points[index] = [final.scores[box.id] for box in final.ruleset.boxes]
        self.bonus_counts[index] = final.bonus_count
        self.totals[index] = final.total

    def add_step(self, batch: GameBatch, games: Indices, actions: Indices) -> None:
        """Adds the actions that these games of a batch are about to take."""
        position = batch.states, batch.bonus_counts, batch.hands, batch.rerolls_left
        self._decisions.append(np.array([games, *(part[games] for part in position), actions]))

    def add_cards(self, batch: GameBatch) -> None:
        """Adds the cards of a finished batch."""
        self.points, self.bonus_counts, self.totals = batch.points, batch.bonus_counts, batch.totals

    def decisions(self) -> Decisions:
        return Decisions(*np.concatenate(self._decisions, axis=1))

    def turn_and_action(self, decisions: Decisions, index: int) -> tuple[Turn, Keep | str]:
        """One of the decisions as the referee holds it. A box keeps its points to the end."""
        game, state, bonus_count, hand, rerolls_left, action = (int(a[index]) for a in decisions)
        mask, _ = self.graph.states.decode(np.array([state]))
        filled = mask & self.graph.states.masks.box_bits > 0
        card = card_of(self.ruleset, filled, self.points[game], bonus_count)
        turn = turn_at(card, HANDS_IN_ROW_ORDER[hand], rerolls_left)
        return turn, action_of(action, turn.hand, self.ruleset)


class JudgedDecision(NamedTuple):
    """A position, the action taken in it, and the expected points that this lost."""

    turn: Turn
    action: Keep | str
    loss: float


class Judged(NamedTuple):
    """What some games scored and lost."""

    totals: Points  # (games,)
    losses: Expectations  # (games,)
    points: Points  # summed over the games: each box, the upper bonus and the Yahtzee bonuses
    losses_by_kind: Expectations  # summed over the games: by all keeps, and then by each box
    worst: list[JudgedDecision]  # the highest losses, highest first


def judge(recording: Recording, solution: Solution) -> Judged:
    decisions = recording.decisions()
    losses = _losses(decisions, solution)
    by_box = recording.points.sum(axis=0)
    yahtzee_bonus = recording.bonus_counts.sum() * recording.ruleset.extra_yahtzee.bonus
    upper_bonus = recording.totals.sum() - by_box.sum() - yahtzee_bonus
    kinds = np.maximum(decisions.actions - HOLDS + 1, 0)  # 0 for any hold, and 1 + n for box n
    worst = [
        JudgedDecision(*recording.turn_and_action(decisions, index), float(losses[index]))
        for index in np.argsort(-losses, kind="stable")[:_WORST]
    ]
    return Judged(
        totals=recording.totals,
        losses=np.bincount(decisions.games, losses).astype(float),
        points=np.append(by_box, [upper_bonus, yahtzee_bonus]),
        losses_by_kind=np.bincount(kinds, losses).astype(float),
        worst=worst,
    )


def combined(parts: Sequence[Judged]) -> Judged:
    """The verdict on all of these games together."""
    totals, losses, points, losses_by_kind, worst = zip(*parts, strict=True)
    by_loss = sorted(chain(*worst), key=lambda decision: -decision.loss)
    return Judged(
        np.concatenate(totals),
        np.concatenate(losses),
        np.sum(points, axis=0),
        np.sum(losses_by_kind, axis=0),
        by_loss[:_WORST],
    )


def _losses(decisions: Decisions, solution: Solution) -> Expectations:
    best, taken = np.empty((2, len(decisions.actions)))
    positions = decisions.states, decisions.hands, decisions.rerolls_left
    for some, values in action_values(solution, *positions):
        best[some] = values.max(axis=1)
        taken[some] = values[np.arange(len(some)), decisions.actions[some]]
    # Holding all five dice is worth what the same hand is worth after the next throw, which
    # `add_game` records next. No action of a batch holds them all.
    held_all = np.flatnonzero(decisions.actions == HOLD_ALL)
    taken[held_all] = best[held_all + 1]
    losses: Expectations = best - taken
    return losses
