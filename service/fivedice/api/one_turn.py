"""One-turn Yahtzee: hands, turns and advice, as JSON."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.fields import Exact, ShownHand, ShownKeep, ShownReroll, exact
from fivedice.api.operation import MIB, Router
from fivedice.api.plain_batch import read_plain_batch
from fivedice.dice import FACES, HANDS, Hand, hand_of, keeps
from fivedice.fields import Dice, Die
from fivedice.games.one_turn import CATEGORIES, DICE_PER_TURN, REROLLS, deal_turn, judge
from fivedice.schema.models import JsonInteger, RequestModel
from fivedice.strategy.induction.odds import rank_rerolls
from fivedice.wording import listed

router = Router(tags.ONE_TURN)

_MOST_HANDS = 10_000
_MOST_TURNS = 5000
_HAND_IDS = listed((f"`{category.id}`" for category in CATEGORIES), "or")


class HandRequest(RequestModel):
    """Five dice to name and score."""

    dice: Dice


class VerdictJson(TypedDict):
    """The one hand that five dice make."""

    dice: ShownHand
    hand: Annotated[str, Field(description=f"One of {_HAND_IDS}.")]
    name: str
    points: int


@cache
def _verdict(hand: Hand) -> VerdictJson:
    verdict = judge(hand)
    category = verdict.category
    return {"dice": hand, "hand": category.id, "name": category.name, "points": verdict.points}


@router.route("POST", "/v1/hands")
def score_hand(body: HandRequest) -> VerdictJson:
    """Name and score a hand

    Five dice make exactly one of seven hands, from Yahtzee down to Chance.
    """
    return _verdict(hand_of(body.dice))


class BatchRequest(RequestModel):
    """Many hands to name and score."""

    batch_field = "hands"

    hands: list[Dice] = Field(
        max_length=_MOST_HANDS,
        fail_fast=True,
        description=f"A batch is a list of up to {_MOST_HANDS:,} hands.",
    )


class Batch(TypedDict):
    """The verdict on each hand of a batch."""

    results: Annotated[list[VerdictJson], Field(description="In the order of the request.")]


# Each throw's result, serialised in advance, at the index that its five dice make.
_RESULTS = np.empty([FACES.stop] * 5, dtype=object)
for _hand in HANDS:
    _RESULTS[tuple(np.transpose(list(permutations(_hand))))] = to_json(_verdict(_hand))


def _score_plain_batch(data: bytes) -> bytes | None:
    if (hands := read_plain_batch(data, _MOST_HANDS)) is None:
        return None
    results = _RESULTS[tuple(hands.T)].tolist()
    # The brackets go on the first and last result, which saves copying the whole reply.
    results[0] = b'{"results":[' + results[0]
    results[-1] += b"]}\n"
    return b",".join(results)


@router.route("POST", "/v1/hands/batch", body_limit=MIB, shortcut=_score_plain_batch)
def score_hands(body: BatchRequest) -> Batch:
    """Name and score many hands

    Each result is what `/v1/hands` would answer. Bad hands refuse the whole batch, and `errors`
    lists the first of them.
    """
    return {"results": [_verdict(hand_of(dice)) for dice in body.hands]}


def _distinct(positions: list[int]) -> list[int]:
    if len(set(positions)) < len(positions):
        raise ValueError(
            f"Position {max(positions, key=positions.count)} is named twice. Name each die once."
        )
    return positions


Position = Annotated[
    int,
    JsonInteger(1, 5),
    Field(description="A position is 1 to 5. It counts on the ascending hand."),
]
Reroll = Annotated[
    list[Position],
    Field(
        max_length=5,
        description="A reroll is a list of up to five distinct positions.",
        json_schema_extra={"uniqueItems": True},
    ),
    AfterValidator(_distinct),
]


class TurnRequest(RequestModel):
    """The dice to deal in one turn, and the positions that the player rerolls."""

    rolls: list[Die] = Field(
        min_length=DICE_PER_TURN,
        max_length=DICE_PER_TURN,
        description="A roll sequence is a list of 15 die values. They are dealt from the left.",
    )
    rerolls: list[Reroll] = Field(
        default_factory=list,
        max_length=REROLLS,
        description="A turn has a list of at most two rerolls. A missing one is a pass.",
    )


class TurnVerdict(VerdictJson):
    """A replayed turn, and the hand that it ended on."""

    history: Annotated[
        Sequence[ShownHand],
        Field(min_length=3, max_length=3, description="The first, second and final roll."),
    ]
    rolls_used: int


@router.route("POST", "/v1/turns")
def replay_turn(body: TurnRequest) -> TurnVerdict:
    """Replay a turn

    The first five values, sorted, are the first roll. Each reroll replaces the dice at its
    positions with the next unused values, and the hand is sorted again.
    """
    turn = deal_turn(body.rolls, body.rerolls)
    return {"history": turn.history, "rolls_used": turn.rolls_used, **_verdict(turn.hand)}


class TurnBatchRequest(RequestModel):
    """Many turns to replay."""

    batch_field = "turns"

    turns: list[TurnRequest] = Field(
        max_length=_MOST_TURNS,
        fail_fast=True,
        description=f"A batch is a list of up to {_MOST_TURNS:,} turns.",
    )


class TurnBatch(TypedDict):
    """The verdict on each turn of a batch."""

    results: Annotated[list[TurnVerdict], Field(description="In the order of the request.")]


@router.route("POST", "/v1/turns/batch", body_limit=MIB)
def replay_turns(body: TurnBatchRequest) -> TurnBatch:
    """Replay many turns

    Each result is what `/v1/turns` would answer. Bad turns refuse the whole batch, and `errors`
    lists the first of them.
    """
    return {"results": [replay_turn(turn) for turn in body.turns]}


class TurnAdviceRequest(RequestModel):
    """A hand in one-turn Yahtzee, with at least one reroll left."""

    dice: Dice
    rerolls_left: Annotated[int, JsonInteger(1, REROLLS)] = Field(
        description="The number of rerolls left is 1 or 2."
    )


class TurnChoice(TypedDict):
    """One way to reroll, and what it leads to with best play."""

    keep: ShownKeep
    reroll: ShownReroll
    expected_points: Exact
    odds: Annotated[
        dict[str, Exact],
        Field(description="For each of the seven hands, the probability of ending on it."),
    ]


class TurnAdvice(TypedDict):
    """Every way to reroll a hand, and the expected points of the best."""

    dice: ShownHand
    expected_points: Exact
    choices: Annotated[list[TurnChoice], Field(description="Each distinct keep, best first.")]


@router.route("POST", "/v1/turns/advice")
def advise_turn(body: TurnAdviceRequest) -> TurnAdvice:
    """Rank every reroll of a single turn

    This is advice for one-turn Yahtzee. For a game with a card, use `/v1/scorecards/advice`.

    Points and odds are exact, and assume best play afterwards. In a tie, more dice kept come
    first, then the higher keep. A choice's `reroll` can be passed straight to `/v1/turns`.
    """
    hand = hand_of(body.dice)
    choices = [
        TurnChoice(
            keep=keep,
            reroll=keeps(hand)[keep],
            expected_points=exact(points),
            odds={category.id: exact(chance) for category, chance in odds.items()},
        )
        for keep, points, odds in rank_rerolls(hand, body.rerolls_left)
    ]
    return {"dice": hand, "expected_points": choices[0]["expected_points"], "choices": choices}
