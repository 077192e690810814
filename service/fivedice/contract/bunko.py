"""The checks of Bunko-Poker."""

from collections.abc import Iterator
from itertools import chain, product

from fivedice.cases import bunko
from fivedice.cases.throws import Shuffler
from fivedice.contract.case import Case
from fivedice.contract.check import Check
from fivedice.dice import FACES, HANDS

_HANDS = "/v1/bunko/hands"
_GAMES = "/v1/bunko/games"
_SCORINGS = {"scoring": "sum"}, {"scoring": "count"}


def checks() -> Iterator[Check]:
    yield Check(_HANDS, "Every hand for every target and both scorings", _hands)
    yield Check(_GAMES, "Every hand for every target and both scorings", _games)
    yield Check(_GAMES, "Games before, at and past their end", _ends)
    yield Check(_GAMES, "Seeds", _seeds)


def _hands() -> Iterator[Case]:
    shuffle = Shuffler()
    for hand, target, scoring in product(HANDS, FACES, _SCORINGS):
        yield Case(_HANDS, {"dice": shuffle(hand), "target": target, **scoring})
    for target in FACES:
        yield Case(_HANDS, {"dice": [2, 3, 4, 5, 6], "target": target})


def _games() -> Iterator[Case]:
    shuffle = Shuffler()
    games = chain(
        *bunko.games_of_hands().values(), bunko.games_of_every_miss(), bunko.whole_games()
    )
    for game, scoring in product(games, _SCORINGS):
        yield Case(_GAMES, {"throws": list(map(shuffle, game)), **scoring})


def _ends() -> Iterator[Case]:
    for game in *bunko.games_of_misses(), *bunko.whole_games():
        for length in range(len(game) + 1):
            yield Case(_GAMES, {"throws": game[:length]})
        for after in [6, 6, 6, 6, 6], [1, 2, 3, 4, 5]:
            yield Case(_GAMES, {"throws": [*game, after]})


def _seeds() -> Iterator[Case]:
    for seed, scoring in product(bunko.seeds(), [{}, {"scoring": "count"}]):
        yield Case(_GAMES, {"seed": seed, **scoring})
