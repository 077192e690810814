"""The checks of the routes that take one card: options, moves and totals."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, product

from fivedice.cases.cards import NO_SUCH_ID, cards
from fivedice.cases.scorecard import (
    Attempt,
    attempts,
    covering,
    every_hand,
    few_attempts,
    whole_games,
)
from fivedice.contract.case import Case
from fivedice.contract.check import Check
from fivedice.contract.rulesets import (
    Body,
    built_ins,
    for_all_rules,
    for_built_ins,
    for_house_rules,
    house_rules,
)
from fivedice.dice import HANDS, Hand
from fivedice.games.scorecard.boxes import THROW_NUMBERS, THROWS
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.moves import legal_moves
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.catalogue import built_in

OPTIONS = "/v1/scorecards/options"
MOVES = "/v1/scorecards/moves"
TOTALS = "/v1/scorecards/totals"
_EACH_RULE = "Each bonus and rule of a card"

# One of each kind, for the other routes that take a card.
IMPOSSIBLE_CARDS: list[Body] = [
    {"ruleset": NO_SUCH_ID, "card": {}},
    {"ruleset": "yahtzee", "card": {"boxes": {NO_SUCH_ID: 0}}},
    {"ruleset": "yahtzee", "card": {"boxes": {"twos": 3}}},
    {"ruleset": "yahtzee", "card": {"boxes": {"yahtzee": 0, "ones": 5}, "yahtzee_bonus_count": 1}},
    {"ruleset": "yatzy", "card": {"boxes": {"yatzy": 50, "ones": 5}, "yahtzee_bonus_count": 1}},
    {"ruleset": "generala", "card": {"boxes": {"double_generala": 100}}},
]


def checks() -> Iterator[Check]:
    yield Check("/v1/rulesets/{id}", "Every built-in ruleset", _rulesets, "GET")
    yield from for_built_ins(OPTIONS, "Every hand in every box", _options_of_every_hand)
    yield Check(OPTIONS, "Every hand in every kind of box", _options_in_every_kind_of_box)
    yield from for_all_rules(OPTIONS, _EACH_RULE, _options_at_each_rule)
    yield Check(MOVES, "Every hand", _moves_of_every_hand)
    yield Check(MOVES, "Each throw", _moves_after_each_throw)
    yield from for_built_ins(MOVES, _EACH_RULE, _moves)
    yield for_house_rules(MOVES, _EACH_RULE, _few_moves)
    yield from for_all_rules(TOTALS, "Possible and impossible cards", _totals)
    for path in OPTIONS, MOVES:
        yield Check(path, "Impossible cards", partial(_impossible_cards, path))


def _rulesets() -> Iterator[Case]:
    return (Case(f"/v1/rulesets/{ruleset_id}") for ruleset_id in [*built_in(), "no-such-id"])


def position(card: Card, hand: Hand, throw: int = THROWS) -> Body:
    when = {"rerolls_left": THROWS - throw} if throw < THROWS else {}
    # Any order would do, so long as it is not ascending and is the same on each run.
    dice = [hand[index] for index in (3, 0, 4, 1, 2)]
    return {"card": card.to_dict() if card.scores else {}, "dice": dice, **when}


def _options_of_every_hand(ruleset: Ruleset) -> Iterator[Body]:
    return (position(*case) for case in every_hand(ruleset, every_copy=False))


def _options_in_every_kind_of_box() -> Iterator[Case]:
    ruleset, fields = house_rules()[0]
    for hand, throw in zip(HANDS, cycle(THROW_NUMBERS)):
        yield Case(OPTIONS, fields | position(Card(ruleset), hand, throw))


def _options_at_each_rule(ruleset: Ruleset) -> Iterator[Body]:
    for stage, hand, throw, *_ in covering(attempts(ruleset), lambda a: [(a.stage.card, *a[1:3])]):
        yield position(stage.card, hand, throw)
    yield position(whole_games(ruleset)[0][-1].card, HANDS[1])


def _moves_of_every_hand() -> Iterator[Case]:
    """The rulesets take turns, and each hand goes in the box in which it scores most."""
    for hand, (ruleset, fields) in zip(HANDS, cycle(built_ins())):
        best = max(legal_moves(Card(ruleset), hand), key=lambda move: move.points)
        yield Case(MOVES, fields | position(Card(ruleset), hand) | {"box": best.box.id})


def _moves_after_each_throw() -> Iterator[Case]:
    ruleset, fields = house_rules()[0]
    for throw in THROW_NUMBERS:
        yield Case(
            MOVES, fields | position(Card(ruleset), (1, 2, 3, 4, 6), throw) | {"box": "early"}
        )


def _moves(ruleset: Ruleset) -> Iterator[Body]:
    """Each attempt, and for each box a hand that scores in it and a hand that does not."""
    card = Card(ruleset)
    boxes = covering(ruleset.next_boxes(card.scores)[::-1], lambda box: [box.name])
    tries = product(HANDS[::-1], boxes)
    for hand, box in covering(tries, lambda pair: [(pair[1].id, pair[1].score(pair[0]) > 0)]):
        yield position(card, hand) | {"box": box.id}
    yield from _moves_of(ruleset, attempts(ruleset))


def _few_moves(ruleset: Ruleset) -> Iterator[Body]:
    return _moves_of(ruleset, few_attempts(ruleset))


def _moves_of(ruleset: Ruleset, some: list[Attempt]) -> Iterator[Body]:
    for stage, hand, throw, box, _ in some:
        yield position(stage.card, hand, throw) | {"box": box.id}
    full, turns = whole_games(ruleset)[0][-1]
    last = turns[-1]
    yield position(last.card, last.hand, last.throw) | {"box": last.move.box.id}
    yield position(full, last.hand) | {"box": last.move.box.id}
    yield position(Card(ruleset), last.hand) | {"box": NO_SUCH_ID}


def _totals(ruleset: Ruleset) -> Iterator[Body]:
    return ({"card": card} for card in cards(ruleset))


def _impossible_cards(path: str) -> Iterator[Case]:
    move = {"box": "sixes"} if path == MOVES else {}
    for body in IMPOSSIBLE_CARDS:
        yield Case(path, body | {"dice": [1, 2, 3, 6, 6], **move})
