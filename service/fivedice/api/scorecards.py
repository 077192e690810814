"""The referee for whole scorecard games."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api import tags
from fivedice.api.cards import CARD_PROBLEMS, LOG_PROBLEMS, GameRequest, ShownCard, replay_all
from fivedice.api.fields import ShownHand
from fivedice.api.operation import MIB, Router
from fivedice.api.service import Service
from fivedice.dice import hand_of
from fivedice.errors import inside
from fivedice.fields import Dice
from fivedice.games.scorecard.boxes import THROWS
from fivedice.games.scorecard.card import Card, CardJson, Move, card_after
from fivedice.games.scorecard.fields import BoxId, HouseRules, RerollsLeft, RulesetId
from fivedice.games.scorecard.log import ranks
from fivedice.games.scorecard.moves import legal_moves, move_in, require_open
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.language import Name
from fivedice.schema.models import RequestModel

router = Router(tags.SCORECARDS)

_REROLLS_LEFT_RULE = (
    "The number of rerolls left is 0, 1 or 2. It is 2 after the first throw, and 0 if left out. "
    "It matters only where the points depend on the throw, as in `generala` or a column for "
    "first throws."
)


class TotalsRequest(RequestModel):
    """A card to check and add up."""

    ruleset: RulesetId
    card: CardJson
    rules: HouseRules = None


class OptionsRequest(RequestModel):
    """A card, and the dice that are to be written on it."""

    ruleset: RulesetId
    card: CardJson
    dice: Dice
    rules: HouseRules = None
    rerolls_left: RerollsLeft = Field(0, description=_REROLLS_LEFT_RULE)


class MoveRequest(RequestModel):
    """A card, some dice, and the box in which to write them."""

    ruleset: RulesetId
    card: CardJson
    dice: Dice
    box: BoxId
    rules: HouseRules = None
    rerolls_left: RerollsLeft = Field(0, description=_REROLLS_LEFT_RULE)


class Option(TypedDict):
    """A legal move. Its bonuses are those that this very move earns."""

    box: BoxId
    points: int
    upper_bonus: int
    yahtzee_bonus: int
    gain: NotRequired[
        Annotated[
            int,
            Field(
                description="With columns or a difference: all that the move adds to the total. "
                "The other figures are before a column's `times`."
            ),
        ]
    ]


class Options(TypedDict):
    """Every legal move for some dice."""

    ruleset: RulesetId
    dice: ShownHand
    options: Annotated[list[Option], Field(description="In card order.")]


def shown_option(move: Move, ruleset: Ruleset) -> Option:
    """A move as replies show it."""
    option: Option = {
        "box": move.box.id,
        "points": move.points,
        "upper_bonus": move.upper_bonus,
        "yahtzee_bonus": move.yahtzee_bonus,
    }
    if ruleset.columns or ruleset.difference:
        option["gain"] = move.gain
    return option


@router.route("POST", "/v1/scorecards/options", problems=[*CARD_PROBLEMS, "game-over"])
def list_options(body: OptionsRequest, service: Service) -> Options:
    """List the legal boxes for some dice

    Boxes that would score zero are included; those that a forced joker or order forbids are not.
    """
    card = body.card.read(service.find_ruleset(body.ruleset, body.rules))
    hand = hand_of(body.dice)
    require_open(card, "dice")
    options = [
        shown_option(move, card.ruleset)
        for move in legal_moves(card, hand, THROWS - body.rerolls_left)
    ]
    return {"ruleset": body.ruleset, "dice": hand, "options": options}


class ColumnTotals(TypedDict):
    """The parts of one column's score, and their sum. Each is multiplied by its `times`."""

    upper: int
    upper_bonus: int
    lower: int
    yahtzee_bonus: int
    total: int
    difference: NotRequired[
        Annotated[
            int,
            Field(
                description="With columns or a difference: what the difference adds. `lower` "
                "leaves out its two boxes."
            ),
        ]
    ]


class TotalsJson(ColumnTotals):
    """The parts of a card's score, and their sum."""

    columns: NotRequired[
        Annotated[
            dict[str, ColumnTotals],
            Field(description="With columns: the same for each by its id. They add up to these."),
        ]
    ]


class TotalledCard(TypedDict):
    """A valid card, with its totals."""

    ruleset: RulesetId
    card: ShownCard
    finished: Annotated[bool, Field(description="Whether every box is filled.")]
    totals: TotalsJson


class PlayedMove(TotalledCard):
    """The card after a move, and what that move scored."""

    move: Option


def shown_totals(card: Card) -> TotalsJson:
    """A card's totals as replies show them."""
    totals = card.totals()
    shown: TotalsJson = {
        "upper": totals.upper,
        "upper_bonus": totals.upper_bonus,
        "lower": totals.lower,
        "yahtzee_bonus": totals.yahtzee_bonus,
        "total": totals.total,
    }
    if not card.ruleset.solvable:
        shown["difference"] = totals.difference
    if card.ruleset.columns:
        shown["columns"] = {id_: shown_totals(column) for id_, column in card.columns.items()}
    return shown


def _totalled(card: Card) -> TotalledCard:
    return {
        "ruleset": card.ruleset.id,
        "card": card.to_dict(),
        "finished": card.finished,
        "totals": shown_totals(card),
    }


@router.route(
    "POST",
    "/v1/scorecards/moves",
    problems=[*CARD_PROBLEMS, "game-over", "box-filled", "box-order", "joker-rule"],
)
def play_move(body: MoveRequest, service: Service) -> PlayedMove:
    """Write dice in a box

    Returns the new card, ready to be sent with the next move, and its totals.
    """
    ruleset = service.find_ruleset(body.ruleset, body.rules)
    box = ruleset.box(body.box, "box")
    card = body.card.read(ruleset)
    require_open(card, "dice")
    with inside("box"):
        move = move_in(card, hand_of(body.dice), box, THROWS - body.rerolls_left)
    return {**_totalled(card_after(card, move)), "move": shown_option(move, card.ruleset)}


@router.route("POST", "/v1/scorecards/totals", problems=CARD_PROBLEMS)
def total_card(body: TotalsRequest, service: Service) -> TotalledCard:
    """Check and total a card

    Refuses a score that no hand gives in its box, and bonuses that the card cannot have earned.
    """
    return _totalled(body.card.read(service.find_ruleset(body.ruleset, body.rules)))


class Standing(TypedDict):
    """One player's card and rank at the end of a log."""

    name: Name
    rank: Annotated[int, Field(description="Equal totals share a rank: 1, 1, 3.")]
    card: ShownCard
    totals: TotalsJson


class Standings(TypedDict):
    """How a logged game stands after its last turn."""

    ruleset: RulesetId
    finished: Annotated[bool, Field(description="Whether every card is full.")]
    players: Annotated[list[Standing], Field(description="In the order of the request.")]


@router.route("POST", "/v1/scorecards/games", body_limit=MIB, problems=LOG_PROBLEMS)
def check_game(body: GameRequest, service: Service) -> Standings:
    """Check a whole game log

    Replays each player's turns from an empty card, throw by throw and keep by keep. The first
    illegal turn, in the order of the request, is refused with a pointer into it.
    """
    played = [
        game.card
        for game in replay_all(service.find_ruleset(body.ruleset, body.rules), body.players)
    ]
    totals = [shown_totals(card) for card in played]
    ranking = ranks([sums["total"] for sums in totals])
    return {
        "ruleset": body.ruleset,
        "finished": all(card.finished for card in played),
        "players": [
            {"name": player.name, "rank": rank, "card": card.to_dict(), "totals": sums}
            for player, rank, card, sums in zip(body.players, ranking, played, totals, strict=True)
        ],
    }
