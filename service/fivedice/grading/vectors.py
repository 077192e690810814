"""Test vectors for a scorer of any ruleset: cards and dice, with the options that they give.

Every card comes from legal play, so a scorer that checks its cards accepts them all.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from fivedice.api.scorecards import shown_option
from fivedice.dice import FIVE_ALIKE, HANDS, Hand, hand_of
from fivedice.errors import JokerRuleError
from fivedice.games.scorecard.boxes import THROW_NUMBERS, THROWS, Box
from fivedice.games.scorecard.card import Card, Move, card_after
from fivedice.games.scorecard.moves import legal_moves, move_in
from fivedice.games.scorecard.rules import Ruleset

_NEARLY_FIVE_ALIKE = 5, 6, 6, 6, 6


def vectors(ruleset: Ruleset) -> list[dict[str, Any]]:
    """Each has a request's `card`, `dice` and `rerolls_left`, and its reply's `options`."""
    unique = {}
    for card, hand, throw in (*_in_whole_games(ruleset), *_at_upper_bonuses(ruleset)):
        unique[frozenset(card.scores.items()), card.bonus_count, hand, throw] = {
            "card": card.to_dict(),
            "dice": hand,
            "rerolls_left": THROWS - throw,
            "options": [
                shown_option(move, card.ruleset) for move in legal_moves(card, hand, throw)
            ],
        }
    return list(unique.values())


def _in_whole_games(ruleset: Ruleset) -> Iterator[tuple[Card, Hand, int]]:
    """Every hand in every box, and five alike at each stage of games that differ in the extras.

    The boxes on which others depend are filled first, with points or with 0. The rest follow from
    the top or from the bottom, and either earn Yahtzee bonuses or do not.
    """
    extra = ruleset.extra_yahtzee
    needed = [box.needs for box in ruleset.boxes if box.needs]
    first = [*needed, extra.box] if extra.matters and extra.box else needed
    ids = list(ruleset.by_id)
    seen: set[object] = set()
    earning = [False, True] if extra.bonus else [False]
    some_zeros = dict.fromkeys([(), tuple(first), tuple(first[-1:])])
    for zeros, rest, bonuses in product(some_zeros, (ids, ids[::-1]), earning):
        for card in _game(ruleset, first + rest, dict.fromkeys(zeros, 0), bonuses):
            for hand, throw in product(HANDS, _throws(ruleset)):
                tried = {
                    (hand, throw, box.id, card.scores.get(box.needs or ""))
                    for box in ruleset.legal_boxes(card.scores, hand)
                }
                is_extra = extra.matters and hand in (*FIVE_ALIKE, _NEARLY_FIVE_ALIKE)
                if is_extra or not tried <= seen:
                    seen |= tried
                    yield card, hand, throw


def _at_upper_bonuses(ruleset: Ruleset) -> Iterator[tuple[Card, Hand, int]]:
    """Cards on which each upper box can just miss a step, can just reach it, or comes too late."""
    upper = {box.face: box for box in ruleset.boxes if box.face}
    for (threshold, _), (face, box) in product(ruleset.bonus_steps_in_effect, upper.items()):
        others = [other for other in upper.values() if ruleset.may_follow(box, other.id)]
        ways = _ways_to_total(others)
        totals = [
            [total for total in ways if threshold - 1 - total in box.possible_scores - {0}],
            [total for total in ways if threshold - total in box.possible_scores - {0}],
            [total for total in ways if total >= threshold],
        ]
        for scores in (ways[min(some)] for some in totals if some):
            *_, card = _game(ruleset, [*scores, box.id], scores, bonuses=False)
            for count in range(6):
                yield card, hand_of([face] * count + [face % 6 + 1] * (5 - count)), THROWS


def _ways_to_total(boxes: Sequence[Box]) -> dict[int, dict[str, int]]:
    """For each total that these boxes can make, one set of scores that makes it."""
    ways: dict[int, dict[str, int]] = {0: {}}
    for box in boxes:
        ways = {
            total + score: scores | {box.id: score}
            for total, scores in ways.items()
            for score in sorted(box.possible_scores)
        }
    return ways


def _game(
    ruleset: Ruleset, order: Sequence[str], wanted: Mapping[str, int], bonuses: bool
) -> Iterator[Card]:
    """The card before each turn of a game that fills these boxes, in this order if that is free.

    A box gets the score that is `wanted` for it, or else its best. `bonuses` says whether to earn
    Yahtzee bonuses or to avoid them.
    """
    card = Card(ruleset)
    while open_boxes := [box_id for box_id in order if box_id not in card.scores]:
        yield card
        is_forced = ruleset.order == "forced"
        box = ruleset.boxes[len(card.scores)] if is_forced else ruleset.box(open_boxes[0])
        moves = []
        for hand, throw in product(HANDS, _throws(ruleset)):
            with suppress(JokerRuleError):
                moves.append(move_in(card, hand, box, throw))
        card = card_after(card, min(moves, key=lambda move: _cost(move, wanted, bonuses)))


def _cost(move: Move, wanted: Mapping[str, int], bonuses: bool) -> tuple[int, bool, int]:
    distance = abs(move.points - wanted.get(move.box.id, move.points))
    return distance, bool(move.yahtzee_bonus) != bonuses, -move.points


def _throws(ruleset: Ruleset) -> Sequence[int]:
    return THROW_NUMBERS if ruleset.throw_matters else [THROWS]
