"""Cards in the API's form, possible and impossible. An impossible one has just one fault."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from fivedice.cases.playing import columns_of
from fivedice.cases.scorecard import covering, few_attempts, whole_games
from fivedice.errors import FivediceError
from fivedice.games.scorecard.card import Card, card_after
from fivedice.games.scorecard.moves import move_in
from fivedice.games.scorecard.rules import Ruleset

CardForm = dict[str, Any]

NO_SUCH_ID = "no such id"  # no release can add it, since an id has no spaces


def cards(ruleset: Ruleset) -> list[CardForm]:
    found = [{}, *_of_every_score(ruleset), *_with_one_wrong_box(ruleset)]
    found += [{**game[-1].card.to_dict()} for game in whole_games(ruleset)]
    for attempt in few_attempts(ruleset):
        card = attempt.stage.card
        with suppress(FivediceError):
            after = card_after(card, move_in(card, attempt.hand, attempt.box, attempt.throw))
            found += [{**after.to_dict()}, *_without_what_it_needs(after, attempt.box.id)]
    found += _with_other_bonus_counts(ruleset)
    return covering(found, lambda card: [repr(card)])


def _of_every_score(ruleset: Ruleset) -> Iterator[CardForm]:
    """Full cards that between them hold each score of each box."""
    scores = {box_id: sorted(box.possible_scores) for box_id, box in ruleset.by_id.items()}
    for number in range(max(map(len, scores.values()))):
        shifted = zip(scores.items(), count(number))
        boxes = {box_id: own[place % len(own)] for (box_id, own), place in shifted}
        idle = {box.id: 0 for box in ruleset.by_id.values() if not box.can_score(boxes)}
        yield {"boxes": boxes | idle}


def _with_one_wrong_box(ruleset: Ruleset) -> Iterator[CardForm]:
    """Scores that are just off a possible one, gaps in an order, and a box that there is not."""
    first = next(iter(ruleset.by_id))
    yield from ({"boxes": {box_id: None}} for box_id in (first, NO_SUCH_ID))
    yield {"boxes": {NO_SUCH_ID: 0}}
    for number, column in enumerate(columns_of(ruleset)):
        before: dict[str, int] = {}
        for place, box in enumerate(column.boxes_as_filled):
            possible = box.possible_scores
            near = sorted(
                {score + step for score in possible for step in (-1, 1)} - possible - {-1}
            )
            # 0 is near too, in a box that any dice fit. One column shows most of these.
            for score in {0, *near[:2], *near[-2:]} - possible if not number else near[-1:]:
                yield {"boxes": before | {box.id: score}}
            if column.order != "free":
                for later in column.boxes_as_filled[place + 1 : place + 2]:
                    yield {"boxes": before | {later.id: min(later.possible_scores)}}
                before[box.id] = min(possible)


def _without_what_it_needs(card: Card, last: str) -> Iterator[CardForm]:
    """If the last score was a joker's or needed another box, the card with each score lost."""
    box = card.ruleset.by_id[last]
    if box.needs:
        yield {"boxes": {**card.scores, last: 0}}
    if box.needs or card.scores[last] not in box.possible_scores:
        column = next(own for own in columns_of(card.ruleset) if last in own.by_id)
        for other in (box_id for box_id in card.scores if box_id != last):
            if not card.ruleset.by_id[other].face and 0 in column.by_id[other].possible_scores:
                yield {"boxes": {**card.scores, other: 0}}
            if column.order == "free":
                yield {"boxes": {key: score for key, score in card.scores.items() if key != other}}


def _with_other_bonus_counts(ruleset: Ruleset) -> Iterator[CardForm]:
    """Cards from the start and the end of games, with counts around the most that they can have."""
    columns = columns_of(ruleset)
    has_bonus = ruleset.extra_yahtzee.bonus > 0
    for game in whole_games(ruleset)[:: 2 if has_bonus else 99]:
        rounds = game[:: len(columns)]
        for filled in {0, 1, 2, len(rounds) - 1} & set(range(len(rounds))):
            boxes = dict(rounds[filled].card.scores)
            for bonuses in {1, 2, 3, 4, filled - 2, filled - 1, filled} if has_bonus else {1}:
                if not 0 < bonuses <= max(filled, 1):
                    continue
                if not ruleset.columns:
                    yield {"boxes": boxes, "yahtzee_bonus_count": bonuses}
                for column_id in ruleset.column_rules:
                    yield {"boxes": boxes, "column_bonus_counts": {column_id: bonuses}}
    extra = ruleset.extra_yahtzee
    if has_bonus and extra.box and not ruleset.columns:
        # The only other box that the bonus can have filled holds 0.
        best = max(ruleset.by_id[extra.box].possible_scores)
        yield {"boxes": {ruleset.boxes[0].id: 0, extra.box: best}, "yahtzee_bonus_count": 1}
    yield {"column_bonus_counts": {NO_SUCH_ID: 1}}
    for game in whole_games(ruleset) if ruleset.columns else ():
        card = game[-1].card
        for bonuses in {0, card.bonus_count + 1, max(card.bonus_count - 1, 0)}:
            yield {**card.to_dict(), "yahtzee_bonus_count": bonuses}
