"""Play for points in many positions or games at once. `coaching.advice` does so for one."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.card import Card
from fivedice.strategy.arrays import CHUNK_SIZE, Expectations, Indices, Points, by_state, chunks
from fivedice.strategy.batch.action_numbers import HOLDS, KEEP_ROWS
from fivedice.strategy.batch.games import GameBatch, game_batches
from fivedice.strategy.coaching.policy import move_probabilities
from fivedice.strategy.induction.keep_rows import REROLL_ROWS
from fivedice.strategy.induction.turn import values_of_keeps
from fivedice.strategy.solver.solver import Progress, Solution

_KEEPS = REROLL_ROWS.stop


class _TurnValues:
    """The value of each choice in a turn, for one chunk of states at a time.

    Its table has a column for each state. Its rows are the keeps with no throw to come, which are
    illegal, then the keeps with one and with two, and then the moves.
    """

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        moves = solution.graph.moves
        self._table = np.full((THROWS * _KEEPS + moves.count, CHUNK_SIZE), -np.inf)
        holds = np.array([throws * _KEEPS + KEEP_ROWS for throws in range(THROWS)])
        rows = np.concatenate([holds, THROWS * _KEEPS + moves.by_position], axis=2)
        # Where each action's row starts. The shape is (rerolls left, hands, actions).
        self._row_starts = rows * CHUNK_SIZE

    def fill(self, states: Indices) -> None:
        graph = self._solution.graph
        transitions = graph.transitions(states)
        table = self._table[:, : len(states)]
        table[THROWS * _KEEPS :] = move_values = self._solution.move_values(transitions)
        # Full cards have no open box, and any box gives them minus infinity.
        written = graph.moves.written_values(move_values, transitions.open_boxes or [0])
        for throws, values in enumerate(islice(values_of_keeps(written), THROWS - 1), 1):
            table[throws * _KEEPS : (throws + 1) * _KEEPS] = values[REROLL_ROWS]

    def of_actions(self, columns: Indices, hands: Indices, rerolls_left: Indices) -> Expectations:
        """The shape is (positions, actions)."""
        indices: Indices = self._row_starts[rerolls_left, hands]
        indices += columns[:, np.newaxis]
        return self._table.take(indices)


def action_values(
    solution: Solution, states: Indices, hands: Indices, rerolls_left: Indices
) -> Iterator[tuple[Indices, Expectations]]:
    """Yields the values of these positions, a part at a time, each with its positions' indices.

    The arguments have the shape (positions,), and the values (indices, actions). An action's value
    is the expected points to come, counting its own, or minus infinity if it is illegal.
    """
    turn = _TurnValues(solution)
    for distinct, items, columns in by_state(states):
        turn.fill(distinct)
        yield items, turn.of_actions(columns, hands[items], rerolls_left[items])


def simulate(
    solution: Solution, games: int, rng: np.random.Generator, progress: Progress
) -> Points:
    """The final totals of games that are played for points."""
    turn = _TurnValues(solution)
    totals = []
    for part in game_batches(games):
        batch = GameBatch(solution.graph, len(part), rng)
        for _ in solution.graph.ruleset.boxes:
            _play_turn(batch, turn)
            progress((part.start + batch.games_played()) / games)
        totals.append(batch.totals)
    return np.concatenate(totals)


def _play_turn(batch: GameBatch, turn: _TurnValues) -> None:
    boxes = np.zeros_like(batch.games)
    for distinct, games, columns in by_state(batch.states):
        turn.fill(distinct)
        while len(games):
            values = turn.of_actions(columns, batch.hands[games], batch.rerolls_left[games])
            actions = values.argmax(axis=1)
            boxes[games] = actions - HOLDS  # each game's last action writes a box
            holds = actions < HOLDS
            games, columns = games[holds], columns[holds]
            batch.hold(games, actions[holds])
    batch.write(batch.games, boxes)


def mean_scores(solution: Solution, progress: Progress) -> Expectations:
    """The exact mean of each box, then of the upper bonus, and then of the Yahtzee bonuses.

    It carries the probability of each state forward, from the empty card to the full one.
    """
    graph = solution.graph
    moves = np.arange(graph.moves.count)
    reached = np.zeros(graph.states.count + 1)  # the last item is where illegal moves lead
    reached[graph.states.of(Card(graph.ruleset))] = 1
    points_by_move = np.zeros(graph.moves.count)
    upper_bonus = yahtzee_bonus = 0.0
    for open_boxes in range(len(graph.ruleset.boxes), 0, -1):
        layer = graph.states.layer(open_boxes)
        layer = layer[reached[layer] > 0]
        for chunk in chunks(len(layer)):
            transitions = graph.transitions(layer[chunk])
            next_states, gain, earns_bonus, _ = transitions
            made = move_probabilities(solution, transitions) * reached[layer[chunk]]
            np.add.at(reached, next_states.ravel(), made.ravel())
            parts = graph.parts_of_gain(moves[:, np.newaxis], gain, earns_bonus)
            points_by_move += np.vecdot(made, parts.points)
            upper_bonus += np.vecdot(made, parts.upper_bonus).sum()
            yahtzee_bonus += np.vecdot(made, parts.yahtzee_bonus).sum()
        progress(1 - layer[0] / graph.states.count)
    by_box = np.bincount(graph.moves.box_of_move, points_by_move)
    return np.append(by_box, [upper_bonus, yahtzee_bonus])
