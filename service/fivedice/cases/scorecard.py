"""Dice and cards that reach each rule of a ruleset.

Every card comes from legal play, and comes with the turns that made it. So any case can be asked
as options, as a move, or as the last turn of a log.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple, TypeVar

from fivedice.cases.playing import Stage, columns_of, play, throws_of
from fivedice.dice import FIVE_ALIKE, HANDS, Hand, five_alike, hand_of
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset

_Item = TypeVar("_Item")

_NEARLY_FIVE_ALIKE = 5, 6, 6, 6, 6
_USUAL_THRESHOLD = 63  # at which a program may wrongly pay a bonus that the rules do not have


class Attempt(NamedTuple):
    """Dice for a box, which may be illegal. Attempts with the same `rule` test the same thing."""

    stage: Stage
    hand: Hand
    throw: int
    box: Box
    rule: Hashable = None


def covering(
    items: Iterable[_Item], features: Callable[[_Item], Iterable[Hashable]]
) -> list[_Item]:
    """Those items that have a feature which no earlier one has."""
    seen: set[Hashable] = set()
    chosen = []
    for item in items:
        if new := set(features(item)) - seen:
            seen |= new
            chosen.append(item)
    return chosen


def every_hand(ruleset: Ruleset, every_copy: bool) -> Iterator[tuple[Card, Hand, int]]:
    """Cards, hands and throws whose options have every hand in every box, after each throw.

    With `every_copy`, that is so in each column, and with any box that it needs open, at 0 and
    above 0. Otherwise one copy of a box stands for all.
    """

    def boxes(card: Card) -> Iterator[Hashable]:
        for box in ruleset.next_boxes(card.scores):
            yield (box.id, _held(card, box.needs)) if every_copy else box.id.rpartition(".")[2]

    rounds = (game[:: len(columns_of(ruleset))] for game in whole_games(ruleset))
    for card in covering((stage.card for stages in rounds for stage in stages), boxes):
        for hand, throw in product(HANDS, throws_of(ruleset)):
            yield card, hand, throw


@lru_cache(maxsize=32)
def whole_games(ruleset: Ruleset) -> list[list[Stage]]:
    """The stages of games from an empty card to a full one. The columns take turns."""
    plans = [_plans(column) for column in columns_of(ruleset)]
    games = []
    for number in range(max(map(len, plans))):
        # Each column follows another plan, so that no two can be mixed up unnoticed.
        chosen = [own[(number + shift) % len(own)] for shift, own in enumerate(plans)]
        boxes = [box for row in zip(*(plan.boxes for plan in chosen), strict=True) for box in row]
        zeros = {box_id: 0 for plan in chosen for box_id in plan.zeros}
        games.append(play(ruleset, boxes, zeros, chosen[0].earns_bonuses))
    return games


@lru_cache(maxsize=32)
def attempts(ruleset: Ruleset) -> list[Attempt]:
    """Each case of the bonuses, jokers, `needs`, orders and differences, in every column."""
    kinds = _with_five_alike, _at_upper_bonuses, _at_the_difference
    return [a for column in columns_of(ruleset) for kind in kinds for a in kind(ruleset, column)]


def few_attempts(ruleset: Ruleset) -> list[Attempt]:
    """One attempt for each rule, for routes on which a case costs more."""
    return covering(attempts(ruleset), lambda attempt: [attempt.rule])


class _Plan(NamedTuple):
    """How to fill one column."""

    boxes: Sequence[Box]
    zeros: Sequence[str]
    earns_bonuses: bool


def _plans(column: Ruleset) -> list[_Plan]:
    """The boxes on which others depend come first, with points or with 0. The rest follow from
    the top or from the bottom, and either earn Yahtzee bonuses or do not.
    """
    first = _deciding_boxes(column)
    ids = list(column.by_id)
    orders = dict.fromkeys(_in_order(column, [*first, *rest]) for rest in (ids, ids[::-1]))
    some_zeros = dict.fromkeys([(), first, first[-1:]])
    earning = [False, True] if column.extra_yahtzee.bonus else [False]
    return [_Plan(*parts) for parts in product(orders, some_zeros, earning)]


def _deciding_boxes(column: Ruleset) -> tuple[str, ...]:
    """Those whose score changes what another box scores, or would under the usual extra Yahtzee."""
    needed = [box.needs for box in column.boxes if box.needs]
    for_five_alike = (box.id for box in column.boxes if box.scores_of_mixed_hands == {0})
    extra = column.extra_yahtzee.box if column.extra_yahtzee.matters else next(for_five_alike, None)
    return tuple(dict.fromkeys([*needed, extra] if extra else needed))


def _in_order(column: Ruleset, ids: Sequence[str]) -> tuple[Box, ...]:
    """These boxes or, if the column has an order, all that must be filled to reach them."""
    if column.order == "free":
        return tuple(column.by_id[box_id] for box_id in dict.fromkeys(ids))
    boxes = column.boxes_as_filled
    return boxes[: max(place for place, box in enumerate(boxes, 1) if box.id in ids)]


def _held(card: Card, box_id: str | None) -> bool | None:
    """Whether a box holds more than 0, or None if it is open."""
    return card.scores[box_id] > 0 if box_id and box_id in card.scores else None


def _with_five_alike(ruleset: Ruleset, column: Ruleset) -> list[Attempt]:
    """Five alike, and a near miss, for legal and illegal boxes at each stage of each plan."""
    deciding = _deciding_boxes(column)
    extras_matter = column.extra_yahtzee.matters
    stages = [
        stage
        for boxes, zeros, earns in _plans(column)
        for stage in play(ruleset, boxes, dict.fromkeys(zeros, 0), earns)[:-1]
    ]
    found = []
    seen: set[Hashable] = set()
    for stage in sorted(stages, key=lambda stage: len(stage.turns)):
        card = stage.card
        held = tuple(_held(card, box_id) for box_id in deciding)
        following = {box.id for box in column.next_boxes(card.scores)}
        open_faces = {box.face for box in column.boxes if box.id not in card.scores}
        hands = [*FIVE_ALIKE, _NEARLY_FIVE_ALIKE] if extras_matter else FIVE_ALIKE[-1:]
        for hand, throw, box in product(hands, throws_of(column), column.boxes):
            if box.id not in following:
                rule: Hashable = "filled" if box.id in card.scores else "out of order"
                features: list[Hashable] = [(rule, box.id if rule != "filled" else None)]
            else:
                # The last is whether a lower box is open.
                situation = held, five_alike(hand), hand[0] in open_faces, None in open_faces
                section = box.face and box.face == hand[0], bool(box.needs), box.score(hand) > 0
                rule = held, five_alike(hand), extras_matter and situation, section, throw
                features = [rule, (situation, box.id, throw), (situation, hand, section[0])]
                if extras_matter and five_alike(hand) and held[-1] is not None:
                    features += [(situation[2], hand, box.id)]
                    if (count := ("bonuses", held, card.bonus_count)) not in seen:
                        rule, features = count, [count]
            if not seen.issuperset(features):
                seen.update(features)
                found.append(Attempt(stage, hand, throw, box, (_kind(column), rule)))
    return found


def _kind(column: Ruleset) -> Hashable:
    """What sets a column apart from another, as far as the rules of a turn go."""
    return column.order, column.column.first_throw, column.column.announced


def _at_upper_bonuses(ruleset: Ruleset, column: Ruleset) -> Iterator[Attempt]:
    """Each upper box brings its card just under, to and over each step, or comes too late."""
    upper = [(box.face, box) for box in column.boxes if box.face]
    thresholds = [step.threshold for step in column.bonus_steps_in_effect] or [_USUAL_THRESHOLD]
    throw = throws_of(column)[0]
    for face, box in upper:
        ways = _ways_to_total([other for _, other in upper if column.may_follow(box, other.id)])
        for threshold, (over, counts) in product(thresholds, _BONUS_EDGES):
            if count := next((n for n in counts if threshold + over - n * face in ways), None):
                scores = ways[threshold + over - count * face]
                *_, stage, _ = play(ruleset, _in_order(column, [*scores, box.id]), scores)
                hand = hand_of([face] * count + [face % 6 + 1] * (5 - count))
                yield Attempt(stage, hand, throw, box, (threshold, over, count == 5))
        for threshold in thresholds:
            if late := [total for total in ways if total >= threshold]:
                scores = ways[min(late)]
                *_, stage, _ = play(ruleset, _in_order(column, [*scores, box.id]), scores)
                yield Attempt(stage, hand_of([face, 2, 3, 4, 5]), throw, box, (threshold, "late"))


# How far over a step a card ends, and how many dice of the last box's face may bring it there.
# With five, the step is only just within reach before the turn, or only just out of it.
_BONUS_EDGES = [(-1, (5,)), (0, (5,)), *((over, (3, 2, 4, 1)) for over in (-1, 0, 1))]


def _ways_to_total(boxes: Sequence[Box]) -> dict[int, Mapping[str, int]]:
    """For each total that these boxes can make, one set of scores that makes it."""
    ways: dict[int, Mapping[str, int]] = {0: {}}
    for box in boxes:
        ways = {
            total + score: {**scores, box.id: score}
            for total, scores in ways.items()
            for score in sorted(box.possible_scores)
        }
    return ways


def _at_the_difference(ruleset: Ruleset, column: Ruleset) -> list[Attempt]:
    """Its boxes in each order, with a difference that is large, 1, 0 or negative, or with a 0."""
    if not (difference := column.difference):
        return []
    ids = [box_id for box_id in (difference.high, difference.low, difference.times) if box_id]
    pairs = (28, 7), (16, 15), (15, 15), (14, 15), (0, 7), (28, 0)
    found = []
    orders = dict.fromkeys(_in_order(column, order) for order in permutations(ids))
    for boxes, pair, times in product(orders, pairs, (4, 0)):
        stages = play(ruleset, boxes, dict(zip(ids, (*pair, times), strict=False)))
        for stage, (_, hand, throw, move) in zip(stages, stages[-1].turns, strict=False):
            scores = {**stage.card.scores, move.box.id: move.points}
            held = tuple(box_id in scores and (scores[box_id] > 0,) for box_id in ids)
            gap = max(-1, min(scores.get(ids[0], 99) - scores.get(ids[1], -99), 2))
            if move.box.id in ids:
                rule = "difference", ids.index(move.box.id), held, gap
                found.append(Attempt(stage, hand, throw, move.box, rule))
    return covering(found, lambda attempt: [attempt.rule])
