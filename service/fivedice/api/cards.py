"""Cards and game logs as JSON: the models that the scorecard operations share."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, Self

from pydantic import BeforeValidator, ConfigDict, Field, GetPydanticSchema, model_validator
from typing_extensions import TypedDict

from fivedice.api.rulesets import RULES_PROBLEMS
from fivedice.dice import hand_of
from fivedice.errors import inside
from fivedice.fields import Dice
from fivedice.games.scorecard import log
from fivedice.games.scorecard.actions import ActionDict, single_action
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.card import CardDict, CardJson
from fivedice.games.scorecard.fields import (
    BoxId,
    HouseRules,
    IsExtraYahtzee,
    KeptDice,
    RulesetId,
    TurnPoints,
)
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.language import MOST_TURNS, Name
from fivedice.games.scorecard.turn import PlayedTurn
from fivedice.schema.models import NotNull, RequestModel

CARD_PROBLEMS = (*RULES_PROBLEMS, "unknown-box", "impossible-card")
LOG_PROBLEMS = (
    *RULES_PROBLEMS,
    "unknown-box",
    "game-over",
    "illegal-keep",
    "box-filled",
    "box-order",
    "joker-rule",
    "impossible-card",
)


def published_as(model: type[RequestModel]) -> GetPydanticSchema:
    """Gives part of a reply the schema of a request's model, because callers send it back."""
    return GetPydanticSchema(lambda _, schema_of: schema_of(model))


ShownCard = Annotated[CardDict, published_as(CardJson)]


class ThrowJson(RequestModel):
    """One throw of a turn: all five `dice`, and the `keep` if another throw followed."""

    dice: Dice
    keep: Annotated[KeptDice | None, NotNull] = Field(
        None, description="A keep is a list of up to five faces. The last throw has none."
    )

    def read(self) -> log.LoggedThrow:
        return log.LoggedThrow(
            hand_of(self.dice), None if self.keep is None else hand_of(self.keep)
        )


Throws = Annotated[list[ThrowJson], Field(min_length=1, max_length=THROWS)]


class TurnJson(RequestModel):
    """A finished turn: a `box`, with all the `throws`, the final `dice` alone, or just `points`.

    Final dice count as the third throw. Points must be ones that some dice give in that box.
    """

    model_config = ConfigDict(
        json_schema_extra={
            "minProperties": 2,
            "if": {"required": ["extra_yahtzee"]},
            "then": {"required": ["points"], "maxProperties": 3},
            "else": {"maxProperties": 2},
        }
    )

    dice: Annotated[Dice | None, NotNull] = None
    throws: Annotated[Throws | None, NotNull] = Field(
        None, description="A turn has a list of one to three throws."
    )
    box: BoxId
    points: TurnPoints = None
    extra_yahtzee: IsExtraYahtzee = False

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.dice, self.throws, self.points].count(None) != 2:
            raise ValueError(
                'A turn has its "throws", its final "dice" or its "points". Give just one.'
            )
        if self.points is None and "extra_yahtzee" in self.model_fields_set:
            raise ValueError(
                'Dice show an extra Yahtzee, so "extra_yahtzee" goes only with "points".'
            )
        return self

    def read(self) -> log.LoggedTurn:
        if self.dice is not None:
            return log.LoggedTurn([log.LoggedThrow(hand_of(self.dice))], self.box, final_only=True)
        if self.throws is not None:
            return log.LoggedTurn([throw.read() for throw in self.throws], self.box)
        return log.LoggedTurn([], self.box, points=self.points, extra_yahtzee=self.extra_yahtzee)


class _ThrowDict(TypedDict):
    dice: Sequence[int]
    keep: NotRequired[Sequence[int]]


class _TurnByThrows(TypedDict):
    throws: list[_ThrowDict]
    box: str


ShownTurn = Annotated[_TurnByThrows | ActionDict, published_as(TurnJson)]


def shown_turn(played: PlayedTurn) -> ShownTurn:
    """A finished turn, in the form in which a log gives it."""
    if action := single_action(played):
        return action
    turn, move, _ = played
    throws: list[_ThrowDict] = [
        {"dice": hand, "keep": keep} for hand, keep in zip(turn.hands, turn.keeps, strict=False)
    ]
    throws.append({"dice": turn.hand})
    return {"throws": throws, "box": move.box.id}


# A log that is longer than any card is refused by the turn after the last. Dropping the rest saves
# validating as many as 30,000 more.
_FIRST_TURNS = BeforeValidator(
    lambda turns: turns[: MOST_TURNS + 1] if isinstance(turns, list) else turns
)
_TURNS = Field(fail_fast=True, description="A player has a list of turns. It may be empty.")
_MOST_LOGS = 16
PLAYERS = Field(
    min_length=1,
    max_length=_MOST_LOGS,
    fail_fast=True,
    description=f"A game has a list of 1 to {_MOST_LOGS} players.",
)


class Player(RequestModel):
    """One player's log: the turns played so far, from an empty card."""

    name: Name
    turns: Annotated[list[TurnJson], _TURNS, _FIRST_TURNS]


class GameRequest(RequestModel):
    """The log of a game, finished or not."""

    ruleset: RulesetId
    players: Annotated[list[Player], PLAYERS]
    rules: HouseRules = None


def replay_all(ruleset: Ruleset, players: Sequence[Player]) -> list[log.PlayedLog]:
    """Referees each player's log, and refuses the first illegal turn in the request's order."""
    logs = []
    for number, player in enumerate(players):
        with inside("players", number):
            logs.append(log.referee_log(ruleset, (turn.read() for turn in player.turns)))
    return logs
