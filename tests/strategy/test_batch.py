"""The batched game, against the referee."""

import random
from collections import Counter

import numpy as np
import pytest

from fivedice.dice import FIVE_ALIKE, holds
from fivedice.games.scorecard import steps
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.games.scorecard.turn import Turn
from fivedice.strategy.batch.action_numbers import HAND_NUMBER
from fivedice.strategy.batch.games import GameBatch
from fivedice.strategy.solver.graph import Graph
from tests.house_rules import drawn_game, save
from tests.reference import endgame


def action_of(number, hand, ruleset):
    if number >= 31:
        return ruleset.boxes[number - 31].id
    return tuple(hand[bit] for bit in range(5) if f"{number:05b}"[-1 - bit] == "1")


@pytest.mark.parametrize(
    "seed", [*range(30), *(pytest.param(n, marks=pytest.mark.slow) for n in range(30, 200))]
)
def test_it_agrees_with_the_referee_at_every_step(tmp_path, seed):
    rng = random.Random(seed)
    rules = drawn_game(rng, is_varied=seed % 2, most_boxes=10)
    ruleset = Catalogue(save(tmp_path, house=rules)).find("house")
    batch = GameBatch(Graph(ruleset), 8, np.random.default_rng(seed))
    cards = [Card(ruleset)] * 8
    while len(games := batch.games[~batch.finished]):
        for game in games:  # fair dice would too seldom show the rules for five alike
            if rng.random() < 0.5:
                batch.hands[game] = HAND_NUMBER[rng.choice(FIVE_ALIKE)]
        seen = batch.observe(games)
        actions, expected = [], []
        for row, (game, legal) in enumerate(zip(games, batch.legal_actions(games), strict=True)):
            turn = Turn.at(cards[game], seen["dice"][row], seen["rerolls_left"][row])
            assert batch.turn(game, ruleset) == turn
            numbers = np.flatnonzero(legal).tolist()
            assert {action_of(n, turn.hand, ruleset) for n in numbers} == set(turn.actions())
            actions.append(rng.choice([n for n in numbers if n >= 31 or rng.random() < 0.1]))
            action = action_of(actions[-1], turn.hand, ruleset)
            if isinstance(action, str):
                cards[game] = steps.write(turn, ruleset.box(action)).card_after()
                expected.append(((), 0 if cards[game].finished else 2))
            else:
                expected.append((action, turn.rerolls_left - 1))

        batch.play(games, np.array(actions))
        seen = batch.observe(games)
        for row, (game, (keep, rerolls_left)) in enumerate(zip(games, expected, strict=True)):
            card = cards[game]
            assert holds(tuple(seen["dice"][row].tolist()), keep)
            assert seen["rerolls_left"][row] == rerolls_left
            assert seen["filled"][row].tolist() == [box in card.scores for box in ruleset.by_id]
            assert seen["scored"][row].tolist() == [
                card.scores.get(b, 0) > 0 for b in ruleset.by_id
            ]
            assert seen["upper_total"][row] == card.upper_total
            assert seen["bonus_count"][row] == card.bonus_count
            assert (batch.totals[game], batch.finished[game]) == (card.total, card.finished)
    assert not batch.legal_actions(batch.games).any()


def test_its_dice_are_fair():
    count = 20_000
    batch = GameBatch(Graph(Catalogue().find("yacht")), count, np.random.default_rng(1))
    for _ in "first throw", "reroll":
        thrown = Counter(map(tuple, batch.observe(batch.games)["dice"].tolist()))
        expected = endgame.LEADS_TO[0] * count
        chi_squared = (([thrown[hand] for hand in endgame.HANDS] - expected) ** 2 / expected).sum()
        assert chi_squared < 340  # with 251 degrees of freedom, 1 in 5,000 fair runs exceeds it
        batch.play(batch.games, np.zeros(count, int))
