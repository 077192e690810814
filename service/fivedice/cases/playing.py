"""Plays scorecard games to a plan, so that every card among the cases is a possible one."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from fivedice.dice import FIVE_ALIKE, HANDS, Hand, five_alike
from fivedice.errors import JokerRuleError
from fivedice.games.scorecard.boxes import THROW_NUMBERS, THROWS, Box
from fivedice.games.scorecard.card import Card, Move, card_after
from fivedice.games.scorecard.moves import move_in
from fivedice.games.scorecard.rules import Ruleset


class Written(NamedTuple):
    """A legal turn: the card before it, its last hand and throw, and its move."""

    card: Card
    hand: Hand
    throw: int
    move: Move


class Stage(NamedTuple):
    """A card, and the turns that made it."""

    card: Card
    turns: tuple[Written, ...] = ()


def columns_of(ruleset: Ruleset) -> list[Ruleset]:
    """The rules of each column. A card with no columns is its own only column."""
    return list(ruleset.column_rules.values()) or [ruleset]


def throws_of(ruleset: Ruleset) -> Sequence[int]:
    """Each throw if the points depend on it, and otherwise just the last."""
    matters = any(box.throw_matters for box in ruleset.by_id.values())
    return THROW_NUMBERS if matters else [THROWS]


def play(
    ruleset: Ruleset, boxes: Iterable[Box], wanted: Mapping[str, int], earns_bonuses: bool = False
) -> list[Stage]:
    """The stages of a game that fills these boxes, from the empty card to the last one.

    A box gets the score nearest to the one that is `wanted` for it, or else its best.
    `earns_bonuses` says whether to earn Yahtzee bonuses or to avoid them.
    """

    def cost(turn: Written) -> tuple[int, bool, int]:
        move = turn.move
        distance = abs(move.points - wanted.get(move.box.id, move.points))
        return distance, bool(move.yahtzee_bonus) != earns_bonuses, -move.points

    stages = [Stage(Card(ruleset))]
    for box in boxes:
        card, turns = stages[-1]
        choices = []
        for hand, throw in _candidates(box, wanted.get(box.id)):
            with suppress(JokerRuleError):
                choices.append(Written(card, hand, throw, move_in(card, hand, box, throw)))
        turn = min(choices, key=cost)
        stages.append(Stage(card_after(card, turn.move), (*turns, turn)))
    return stages


@lru_cache(maxsize=4096)
def _candidates(box: Box, wanted: int | None) -> list[tuple[Hand, int]]:
    """The best of the other hands, and five alike, whose score may depend on the card."""
    throws = THROW_NUMBERS[::-1] if box.throw_matters else [THROWS]

    def cost(candidate: tuple[Hand, int]) -> int:
        score = box.score(candidate[0], throw=candidate[1])
        return -score if wanted is None else abs(score - wanted)

    mixed = min(product((hand for hand in HANDS if not five_alike(hand)), throws), key=cost)
    return [mixed, *product(FIVE_ALIKE, throws)]
