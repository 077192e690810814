"""The seeded request bodies that the benchmark sends."""

import random
from functools import cache
from itertools import cycle, islice

from tests.reference import THROWS
from tests.reference.scorecard import legal_points
from tests.support import RULESET_IDS, game, random_position, random_turn, random_turns, throw


def hands():
    return [{"dice": dice} for dice in THROWS]


@cache
def turns(count=100_000):
    """Random turns. Several parts share the list, so leave it as it is."""
    rng = random.Random(1)
    return [random_turn(rng) for _ in range(count)]


def batches(size):
    throws = cycle(THROWS)
    return [{"hands": list(islice(throws, size))} for _ in range(8)]


def positions_and_moves(count=5000, rulesets=RULESET_IDS):
    rng = random.Random(2)
    positions = [random_position(rng, rng.choice(rulesets)) for _ in range(count)]
    moves = []
    for position in positions:
        position["dice"] = throw(rng)  # five alike have few keeps, and would flatter the advice
        legal = legal_points(position["ruleset"], position["card"]["boxes"], position["dice"])
        move = {key: position[key] for key in ("ruleset", "card", "dice")}
        moves.append(move | {"box": rng.choice(list(legal))})
    return positions, moves


def reviews(players):
    """Whole games of `yahtzee` to review."""
    rng = random.Random(3)
    logs = cycle([random_turns(rng, "yahtzee", five_alike=0)[0] for _ in range(40)])
    return [game("yahtzee", *islice(logs, players)) for _ in range(40)]
