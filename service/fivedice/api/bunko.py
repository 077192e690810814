"""The operations of Bunko-Poker: they score one throw, or referee or play a whole game."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.fields import ShownHand
from fivedice.api.operation import Router
from fivedice.dice import hand_of
from fivedice.errors import inside
from fivedice.fields import SEED_RULE, Dice, Seed
from fivedice.games import bunko
from fivedice.schema.models import JsonInteger, NotNull, RequestModel
from fivedice.wording import listed

router = Router(tags.BUNKO)

_HAND_IDS = listed((f"`{hand.id}`" for hand in bunko.POKER_HANDS), "or")

Scoring = Annotated[
    bunko.Scoring,
    Field(
        description='The scoring is "sum" or "count". Three fours are then 12, or 3. '
        'A request without it means "sum".'
    ),
]
Target = Annotated[int, JsonInteger(1, 6), Field(description="The target is a face from 1 to 6.")]


class BunkoHandRequest(RequestModel):
    """One throw, and the face that it was thrown for."""

    dice: Dice
    target: Target
    scoring: Scoring = "sum"


class _Scored(TypedDict):
    dice: ShownHand
    target: Target
    hand: Annotated[str, Field(description=f"One of {_HAND_IDS}.")]
    name: str
    matches: Annotated[int, Field(description="How many dice show the target.")]
    match_points: int
    bonus: Annotated[int, Field(description="The hand's bonus; 0 on a miss.")]
    points: int


class BunkoHand(_Scored):
    """A scored throw."""

    scoring: Scoring


def _scored(throw: bunko.Throw) -> _Scored:
    return {
        "dice": throw.dice,
        "target": throw.target,
        "hand": throw.hand.id,
        "name": throw.hand.name,
        "matches": throw.matches,
        "match_points": throw.match_points,
        "bonus": throw.bonus,
        "points": throw.points,
    }


@router.route("POST", "/v1/bunko/hands")
def score_bunko_hand(body: BunkoHandRequest) -> BunkoHand:
    """Score one throw

    A throw that shows the target scores its match points plus the bonus of its one best hand.
    A miss still names its hand, and scores nothing.
    """
    throw = bunko.score(hand_of(body.dice), body.target, body.scoring)
    return {"scoring": body.scoring, **_scored(throw)}


MOST_THROWS = 500

Throws = Annotated[list[Dice], Field(max_length=MOST_THROWS, fail_fast=True)]


class BunkoGameRequest(RequestModel):
    """Where a game's dice come from: a `seed`, your `throws`, or with neither a fresh seed."""

    model_config = ConfigDict(json_schema_extra={"not": {"required": ["seed", "throws"]}})

    seed: Annotated[Seed | None, NotNull] = Field(None, description=SEED_RULE)
    throws: Annotated[Throws | None, NotNull] = Field(
        None, description=f"The throws are a list of up to {MOST_THROWS} hands."
    )
    scoring: Scoring = "sum"

    @model_validator(mode="after")
    def _one_source_of_dice(self) -> Self:
        if self.seed is not None and self.throws is not None:
            raise ValueError('The dice come from a "seed" or from your "throws". Give only one.')
        return self


class BunkoThrow(_Scored):
    """A scored throw within a game."""

    total: Annotated[int, Field(description="The running total, this throw included.")]


class BunkoGame(TypedDict):
    """A game, finished or not, with each of its throws."""

    seed: Annotated[str | None, Field(description="Replays the game; null with your own throws.")]
    scoring: Scoring
    total: int
    finished: bool
    next_target: Target | None
    throws: list[BunkoThrow]


@router.route("POST", "/v1/bunko/games", problems=["game-over"])
def play_bunko_game(body: BunkoGameRequest) -> BunkoGame:
    """Referee or play a game

    With `throws`, referees them, finished or not. With a `seed`, plays the one game that it
    stands for. With neither, draws an unpredictable seed and returns it.

    For block = 0, 1, 2 and so on, each byte below 252 in the SHA-256 of the UTF-8 text
    `seed:block` is the die `byte % 6 + 1`. A throw takes the next five dice.
    """
    if body.throws is None:
        seed = body.seed or bunko.fresh_seed()
        game = bunko.play(seed, body.scoring)
    else:
        seed = None
        with inside("throws"):
            game = bunko.score_throws(body.throws, body.scoring)
    return {
        "seed": seed,
        "scoring": game.scoring,
        "total": game.total,
        "finished": game.target is None,
        "next_target": game.target,
        "throws": [{**_scored(throw), "total": total} for throw, total in game.trace],
    }
