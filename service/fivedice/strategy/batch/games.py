"""Many one-player games at once, as arrays with a row for each game.

What a box scores, and whether it is legal, is looked up in the solver's graph, so this module
has no copy of those rules. It needs no table. Methods take the indices of the games that they act
on, as `games`, and hands and actions are numbered as in `action_numbers`.
"""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import Turn, turn_at
from fivedice.strategy.arrays import Flags, Indices, Points, by_state, chunks
from fivedice.strategy.batch.action_numbers import DICE, FALLS, HOLDS, KEEP_ROWS, hands_after
from fivedice.strategy.induction.keep_rows import HANDS_IN_ROW_ORDER, ROW
from fivedice.strategy.solver.graph import Graph

# This bounds a batch's memory. A larger batch is faster, since more of its games share a state.
_MOST_GAMES = 25_000

# One generator that throws the dice of all games, or, far slower, one for each game.
Generators = np.random.Generator | Sequence[np.random.Generator]


class Observation(TypedDict):
    """What a player sees. With many games, each array has a leading axis of games."""

    dice: Indices  # the hand, ascending
    rerolls_left: Indices
    filled: NDArray[np.int8]  # 1 for each box that is filled, in card order
    scored: NDArray[np.int8]  # 1 for each box that holds more than 0
    upper_total: Points
    bonus_count: Indices


class GameBatch:
    """Games under one ruleset, which need not be at the same turn. Playing changes the arrays."""

    def __init__(self, graph: Graph, count: int, rng: Generators, card: Card | None = None) -> None:
        """Every game starts from `card`, which by default is empty."""
        self._graph = graph
        self.rng = rng
        boxes = graph.ruleset.boxes
        self._box_bits = graph.states.masks.box_bits

        self.games = np.arange(count)  # the indices of all of them
        self.hands = np.zeros(count, int)
        self.rerolls_left = np.zeros(count, int)
        self.filled = np.zeros((count, len(boxes)), bool)
        self.points = np.zeros((count, len(boxes)), int)
        self.upper_totals = np.zeros(count, int)
        self.bonus_counts = np.zeros(count, int)
        self.totals = np.zeros(count, int)
        self.finished = np.zeros(count, bool)
        self.states = np.zeros(count, int)
        self.restart(self.games, card)

    def restart(self, games: Indices, card: Card | None = None) -> None:
        """Gives these games a card, by default an empty one, and makes their first throw."""
        card = card or Card(self._graph.ruleset)
        self.filled[games] = [box_id in card.scores for box_id in card.ruleset.by_id]
        self.points[games] = [card.scores.get(box_id, 0) for box_id in card.ruleset.by_id]
        self.upper_totals[games] = card.upper_total
        self.bonus_counts[games] = card.bonus_count
        self.totals[games] = card.total
        self._begin_turn(games, np.full(len(games), self._graph.states.of(card)))

    def observe(self, games: Indices) -> Observation:
        return Observation(
            dice=DICE.take(self.hands[games], axis=0),
            rerolls_left=self.rerolls_left[games],
            filled=self.filled.take(games, axis=0).view(np.int8),
            scored=(self.points.take(games, axis=0) > 0).view(np.int8),
            upper_total=self.upper_totals[games],
            bonus_count=self.bonus_counts[games],
        )

    def legal_actions(self, games: Indices) -> Flags:
        """The shape is (games, actions). A finished game has no legal action."""
        graph, states, rerolls_left = self._graph, self.states[games], self.rerolls_left[games]
        masks, _ = graph.states.decode(states)
        legal = np.empty((len(games), HOLDS + len(self._box_bits)), bool)
        legal[:, :HOLDS] = rerolls_left[:, np.newaxis] > 0
        legal[:, HOLDS:] = ~graph.states.masks.is_closed(masks[:, np.newaxis], self._box_bits)
        # Only five alike may be kept out of an open box, so only they need their transitions.
        moves = graph.moves.by_position[rerolls_left, self.hands[games]]
        rows = np.flatnonzero(moves[:, 0] >= graph.moves.five_alike.start)
        for distinct, items, columns in by_state(states[rows]):
            made = moves[rows[items]], columns[:, np.newaxis]
            next_states = graph.transitions(distinct).next_states[made]
            legal[rows[items], HOLDS:] = next_states < graph.states.count
        return legal

    def play(self, games: Indices, actions: Indices) -> None:
        """Takes one action in each of these games. The caller makes sure that they are legal."""
        holds = actions < HOLDS
        if holds.any():
            self.hold(games[holds], actions[holds])
        if not holds.all():
            self.write(games[~holds], actions[~holds] - HOLDS)

    def hold(self, games: Indices, holds: Indices) -> None:
        """Keeps the dice that each hold names, and throws the rest."""
        self.hands[games] = self._throw(games, KEEP_ROWS[self.hands[games], holds])
        self.rerolls_left[games] -= 1

    def write(self, games: Indices, boxes: Indices) -> None:
        """Writes each hand in the box of this index, and begins the next turn."""
        moves = self._graph.moves.by_position[self.rerolls_left[games], self.hands[games], boxes]
        next_states, gain = np.empty((2, len(games)), int)
        earns_bonus = np.empty(len(games), bool)
        for states, items, columns in by_state(self.states[games]):
            transitions = self._graph.transitions(states)
            made = moves[items], columns
            next_states[items] = transitions.next_states[made]
            gain[items] = transitions.gain[made]
            earns_bonus[items] = transitions.earns_bonus[made]
        points = self._graph.parts_of_gain(moves, gain, earns_bonus).points
        self.filled[games, boxes] = True
        self.points[games, boxes] = points
        self.upper_totals[games] += points * self._graph.moves.is_upper[moves]
        self.bonus_counts[games] += earns_bonus
        self.totals[games] += gain
        self._begin_turn(games, next_states)

    def games_played(self) -> float:
        """How many whole games the filled boxes amount to."""
        return float(self.filled.sum() / self.filled.shape[1])

    def turn(self, game: int, ruleset: Ruleset) -> Turn:
        """One game's position as the referee holds it, under rules that play like the graph's."""
        card = card_of(ruleset, self.filled[game], self.points[game], self.bonus_counts[game])
        if card.finished:
            return Turn(card)
        return turn_at(card, HANDS_IN_ROW_ORDER[self.hands[game]], int(self.rerolls_left[game]))

    def _begin_turn(self, games: Indices, states: Indices) -> None:
        self.states[games] = states
        self.finished[games] = finished = self.filled.take(games, axis=0).all(axis=1)
        self.rerolls_left[games] = np.where(finished, 0, THROWS - 1)
        playing = games[~finished]
        self.hands[playing] = self._throw(playing, np.full(len(playing), ROW[()]))

    def _throw(self, games: Indices, keep_rows: Indices) -> Indices:
        if isinstance(self.rng, Sequence):
            return hands_after(
                keep_rows, np.array([self.rng[g].integers(FALLS) for g in games], int)
            )
        return hands_after(keep_rows, self.rng.integers(FALLS, size=len(games)))


def observation_of(turn: Turn) -> Observation:
    """What `GameBatch.observe` gives for one turn, without the axis of games."""
    card = turn.card
    held = np.array([card.scores.get(box_id, -1) for box_id in card.ruleset.by_id])
    rerolls_left, upper, bonuses = np.array([turn.rerolls_left, card.upper_total, card.bonus_count])
    return Observation(
        dice=np.array(turn.hand),
        rerolls_left=rerolls_left,
        filled=(held >= 0).view(np.int8),
        scored=(held > 0).view(np.int8),
        upper_total=upper,
        bonus_count=bonuses,
    )


def card_of(ruleset: Ruleset, filled: Flags, points: Points, bonus_count: int) -> Card:
    """The card that one row of a batch stands for. The arrays have the shape (boxes,)."""
    boxes = zip(ruleset.by_id, filled, points.tolist(), strict=True)
    scores = {box_id: held for box_id, is_filled, held in boxes if is_filled}
    return Card(ruleset, scores, int(bonus_count))


def game_batches(games: int) -> list[range]:
    """Splits the indices of this many games into batches."""
    return [range(games)[chunk] for chunk in chunks(games, _MOST_GAMES)]
