"""Forecasts from the middle of a turn."""

import random
from collections import Counter

import numpy as np
import pytest

from fivedice.dice import hand_of
from fivedice.games.scorecard.card import Card
from fivedice.strategy.coaching.forecast import forecast, forecast_in_turn
from tests.house_rules import random_cards
from tests.reference import THROWS, endgame
from tests.strategy.solved_rules import built_in_tables
from tests.support import throw


def padded(at_least):
    return np.pad(at_least, (0, 2000 - len(at_least)))


@pytest.mark.parametrize("ruleset", ["yahtzee", "generala"])
def test_endgames_agree_with_brute_force(definitions, ruleset):
    rng = random.Random(ruleset)
    tables = built_in_tables(ruleset)
    player = endgame.Player(definitions[ruleset])
    for open_boxes in 1, 2:
        card = random_cards(rng, definitions[ruleset])[0][-1 - open_boxes]
        for rerolls_left in 0, 1, 2:
            hand = hand_of(throw(rng, five_alike=0.3))
            finals = player.finals_in_turn(card, hand, rerolls_left)
            at_least = np.bincount(list(finals), list(finals.values()))[::-1].cumsum()[::-1]
            got = forecast_in_turn(Card(tables.ruleset, *card), hand, rerolls_left, tables)
            assert abs(padded(got.at_least) - padded(at_least)).max() < 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["yahtzee", "generala"])
@pytest.mark.parametrize(("open_boxes", "tolerance"), [(4, 1e-9), (6, 0.01), (11, 0.01)])
def test_the_average_over_all_first_throws_is_the_forecast_before_them(
    definitions, ruleset, open_boxes, tolerance
):
    tables = built_in_tables(ruleset)
    cards, _ = random_cards(random.Random(1), definitions[ruleset])
    card = Card(tables.ruleset, *cards[-1 - open_boxes])
    average = sum(
        padded(forecast_in_turn(card, hand, 2, tables).at_least) * ways / len(THROWS)
        for hand, ways in Counter(map(hand_of, THROWS)).items()
    )
    assert abs(average - padded(forecast(card, tables).at_least)).max() < tolerance
