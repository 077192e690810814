"""The turns of scorecard games in the API's forms: as a log has them, and as actions."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from typing import Any, Literal

from fivedice.cases.playing import Written
from fivedice.dice import Hand, five_alike
from fivedice.games.scorecard.boxes import THROWS, Box
from fivedice.games.scorecard.card import Card, column_of
from fivedice.games.scorecard.game import new_game
from fivedice.games.scorecard.rules import Ruleset

Json = dict[str, Any]
Form = Literal["dice", "throws", "points"]


def by_dice(hand: Hand, throw: int, box: Box) -> Json:
    """A turn by its final dice or, since those count as the third throw, by its throws."""
    return {"dice": hand[::-1], "box": box.id} if throw == THROWS else by_throws(hand, throw, box)


def by_throws(hand: Hand, throw: int, box: Box) -> Json:
    """A turn of so many throws, whose keeps vary with the hand and have up to five dice."""
    throws: list[Json] = [{"dice": hand[::-1]}]
    for number in range(1, throw):
        keep = throws[0]["dice"][: (sum(hand) + number) % 6]
        others = [die % 6 + 1 for die in throws[0]["dice"][len(keep) :]]
        throws.insert(0, {"dice": [*others, *keep], "keep": keep})
    return {"throws": throws, "box": box.id}


def by_points(box: Box, points: int, extra_yahtzee: bool) -> Json:
    return {"box": box.id, "points": points, **({"extra_yahtzee": True} if extra_yahtzee else {})}


def is_extra_yahtzee(card: Card, hand: Hand, box: Box) -> bool:
    extra = column_of(card, box.column.id).ruleset.extra_yahtzee
    return five_alike(hand) and extra.matters and extra.box in card.scores


def logged(turn: Written, form: Form = "dice") -> Json:
    card, hand, throw, (box, points, *_) = turn
    if form == "points":
        return by_points(
            box, points, bool(turn.move.yahtzee_bonus) or is_extra_yahtzee(card, hand, box)
        )
    if form == "dice":
        return by_dice(hand, throw, box)
    return by_throws(hand, throw if box.throw_matters else len(card.scores) % THROWS + 1, box)


def as_actions(turn: Json, ruleset: Ruleset) -> Iterator[Json]:
    """The actions of a turn from a log."""
    if "throws" not in turn:
        yield turn
        return
    throws = turn["throws"]
    announcement = {"announce": turn["box"]} if ruleset.by_id[turn["box"]].column.announced else {}
    yield {"dice": throws[0]["dice"]}
    for before, after in pairwise(throws):
        yield {"keep": before["keep"], "dice": after["dice"], **announcement}
        announcement = {}
    yield {"box": turn["box"]}


def seeded_actions(ruleset: Ruleset, players: int, seed: str) -> list[Json]:
    """A whole game on a seed's dice, with turns of every length and keeps of every size."""
    game = new_game(ruleset, players, seed)
    rerolls, sizes, choices = cycle([2, 0, 1, 2]), cycle([2, 0, 4, 1, 3, 0, 5]), cycle(range(7))
    while not game.finished:
        options = game.turn.options()
        box = options[-next(choices) % len(options)].box
        for number in range(next(rerolls)):
            announce = box.id if box.column.announced and not number else None
            game = game.play(game.turn.hand[::-1][: next(sizes)], announce=announce)
        legal = [move.box.id for move in game.turn.options()]
        game = game.play(box.id if box.id in legal else legal[0])
    return [{**action} for action in game.actions]
