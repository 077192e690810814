"""Reads what a Python caller gives to a `Game`, a `Turn` or a `Card`.

Those classes lie in a lower layer than the rulesets and the request models, so their public methods
from fivedice.errors import InvalidRequestError
import this module as they run. Each value is checked by the model that the service uses for it, and
every function raises `FivediceError`.
"""

from collections.abc import Set
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from fivedice.api.bunko import SEED_RULE, Seed
from fivedice.api.cards import CardJson, require_open
from fivedice.api.fields import Dice
from fivedice.api.game_state import ActionJson
from fivedice.api.odds import RerollsLeft
from fivedice.api.rulesets import HouseRules, RulesetId
from fivedice.dice import hand_of
from fivedice.errors import InvalidRequestError, inside
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.card import Card, Move
from fivedice.games.scorecard.game import MOST_PLAYERS, Game, play_actions, start
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.turn import Turn, turn_at
from fivedice.library.calling import as_json_value, service
from fivedice.schema.models import JsonInteger, NotNull, RequestModel
from fivedice.schema.validation import read_model

Model = TypeVar("Model", bound=RequestModel)


class _RulesArguments(RequestModel):
    ruleset: RulesetId
    rules: HouseRules = None

    def find(self) -> Ruleset:
        return service().find_ruleset(self.ruleset, self.rules)


class _CardArguments(_RulesArguments):
    card: CardJson = CardJson(yahtzee_bonus_count=0)


_INTEGER_AS_DIGITS = BeforeValidator(lambda seed: str(seed) if type(seed) is int else seed)


class _GameArguments(_RulesArguments):
    players: Annotated[int, JsonInteger(1, MOST_PLAYERS)] = Field(
        description=f"The number of players is 1 to {MOST_PLAYERS}."
    )
    seed: Annotated[Seed | None, NotNull, _INTEGER_AS_DIGITS] = Field(None, description=SEED_RULE)
    actions: list[ActionJson] = Field([], description="The actions are a list.")


class _TurnArguments(RequestModel):
    dice: Dice
    rerolls_left: RerollsLeft = Field(description="The number of rerolls left is 0, 1 or 2.")


def _read(model: type[Model], arguments: dict[str, object]) -> Model:
    """The arguments as a model. One that is None counts as left out."""
    given = {name: as_json_value(name, v) for name, v in arguments.items() if v is not None}
    return read_model(model, given)


def find_ruleset(ruleset: object, rules: object) -> Ruleset:
    return _read(_RulesArguments, {"ruleset": ruleset, "rules": rules}).find()


def read_card(ruleset: object, card: object, rules: object) -> Card:
    given = _read(_CardArguments, {"ruleset": ruleset, "card": card, "rules": rules})
    return given.card.read(given.find())


def require_card(name: str, card: object) -> Card:
    if not isinstance(card, Card):
        detail = f"Give a Card, as from Card.from_dict, not {kind_of(card)}."
        raise InvalidRequestError(detail, name)
    return card


def kind_of(value: object) -> str:
    return f"a value of the type {type(value).__name__}"


def read_turn(card: object, dice: object, rerolls_left: object) -> Turn:
    card = require_card("card", card)
    given = _read(_TurnArguments, {"dice": dice, "rerolls_left": rerolls_left})
    require_open(card)
    return turn_at(card, hand_of(given.dice), given.rerolls_left)


def start_game(**arguments: object) -> Game:
    given = _read(_GameArguments, arguments)
    game = start(given.find(), given.players, given.seed)
    with inside("actions"):
        return play_actions(game, [action.read() for action in given.actions])


def play(game: Game, action: object, fields: dict[str, object]) -> Game:
    """The game after an action, to which `fields` add further keys of the API's actions."""
    if isinstance(action, str):
        fields["box"] = action
    elif isinstance(action, (Move, Box)):
        raise InvalidRequestError("To write a box, give its id, as in option.box.id.", "box")
    else:  # a keep has no order, and a run is naturally a set
        fields["keep"] = list(action) if isinstance(action, Set) else action
    return game.apply(_read(ActionJson, fields).read())
