from itertools import chain

from fivedice.cases import bunko
from fivedice.dice import HANDS
from fivedice.games.bunko import score_throws


def test_the_games_score_every_hand_for_every_target_in_it():
    games = [score_throws(throws, "sum") for throws in chain(*bunko.games_of_hands().values())]
    scored = {(t.dice, t.target) for game in games for t, _ in game.trace if t.matches}
    assert scored == {(hand, target) for hand in HANDS for target in hand}
    assert all(game.target is None for game in games)


def test_the_seeds_reach_each_corner():
    corners = {corner for seed in bunko.seeds() for corner in bunko._corners(seed)}
    assert corners == {
        *(f"the byte {byte}" for byte in (0, 127, 128, 251, 252, 253, 254, 255)),
        *(f"byte {index} of block {block} is dropped" for index in (0, 31) for block in (0, 1)),
        "two bytes in a row are dropped",
    }
