"""The state of a game, as replies show it."""

from collections.abc import Sequence
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from fivedice.api.advice import ShownChoice
from fivedice.api.cards import ShownCard, ShownTurn, published_as, shown_turn
from fivedice.api.fields import Estimated, Probability, ShownHand
from fivedice.api.rulesets import (
    BoxJson,
    ColumnDefinition,
    DifferenceDefinition,
    ExtraYahtzeeDefinition,
    UpperBonusJson,
    shown_ruleset,
)
from fivedice.api.scorecards import Option, TotalsJson, shown_option, shown_totals
from fivedice.games.scorecard.actions import ActionDict, ActionJson
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.fields import BoxId, RulesetId
from fivedice.games.scorecard.game import Game, turns_of
from fivedice.games.scorecard.log import ranks
from fivedice.games.scorecard.rulesets.language import Name

ShownAction = Annotated[ActionDict, published_as(ActionJson)]


class CurrentTurn(TypedDict):
    """The turn in progress. Before its first throw, `dice` is null and the lists are empty."""

    player: Annotated[int, Field(description="The index in `players` of the player to move.")]
    number: Annotated[int, Field(description="Which of that player's turns this is, from 1.")]
    dice: ShownHand | None
    rerolls_left: int
    options: Annotated[list[Option], Field(description="The legal boxes, in card order.")]
    advice: NotRequired[
        Annotated[list[ShownChoice], Field(description="If included: the three best choices.")]
    ]
    announced: NotRequired[
        Annotated[str | None, Field(description="With columns: the box that was announced.")]
    ]
    announceable: NotRequired[
        Annotated[
            list[BoxId],
            Field(description="With columns: the boxes that the next reroll may announce."),
        ]
    ]


class NextBonusJson(TypedDict):
    """The lowest step of the upper bonus that a card has not yet reached."""

    threshold: int
    points: int
    missing: Annotated[int, Field(description="The points that the upper section still lacks.")]
    reachable: Annotated[bool, Field(description="Whether the open upper boxes can supply them.")]


class PlayerState(TypedDict):
    """One player's card and standing."""

    name: Name
    rank: Annotated[int, Field(description="Equal totals share a rank: 1, 1, 3.")]
    card: ShownCard
    totals: TotalsJson
    turns: Annotated[
        list[ShownTurn], Field(description="The finished turns, as a log or a review takes them.")
    ]
    next_bonus: Annotated[
        NextBonusJson | None, Field(description="Null if there is no further bonus to earn.")
    ]
    win: NotRequired[
        Annotated[
            Probability,
            Field(
                description="If included: the probability of finishing first, if everyone plays "
                "for points from this throw on. A tie counts by its share."
            ),
        ]
    ]
    column_next_bonuses: NotRequired[
        Annotated[
            dict[str, NextBonusJson | None],
            Field(description="With columns: each one's `next_bonus`. The card's is then null."),
        ]
    ]


class GameState(TypedDict):
    """A game after its actions. It holds neither the seed nor any die that is not yet dealt."""

    ruleset: RulesetId
    finished: Annotated[bool, Field(description="Whether every card is full.")]
    actions: Annotated[
        list[ShownAction], Field(description="Those of the request, and then those of the bots.")
    ]
    turn: Annotated[CurrentTurn | None, Field(description="Null once the game is finished.")]
    players: Annotated[list[PlayerState], Field(description="In the order of the request.")]
    boxes: Annotated[list[BoxJson], Field(description="In card order.")]
    upper_bonus: UpperBonusJson | None
    estimated: NotRequired[Estimated]
    extra_yahtzee: ExtraYahtzeeDefinition
    columns: NotRequired[list[ColumnDefinition]]
    difference: NotRequired[DifferenceDefinition]


def shown_game(game: Game, names: Sequence[str]) -> GameState:
    """The parts of the reply that need no table."""
    ruleset = shown_ruleset(game.turn.card.ruleset)
    totals = [shown_totals(card) for card in game.cards]
    ranking = ranks([sums["total"] for sums in totals])
    state: GameState = {
        "ruleset": ruleset["id"],
        "finished": game.finished,
        "actions": game.actions,
        "turn": None if game.finished else _current_turn(game),
        "players": [
            {
                "name": name,
                "rank": ranking[player],
                "card": game.cards[player].to_dict(),
                "totals": totals[player],
                "turns": [shown_turn(played) for played in turns_of(game, player)],
                "next_bonus": _shown_next_bonus(game.cards[player]),
            }
            for player, name in enumerate(names)
        ],
        "boxes": ruleset["boxes"],
        "upper_bonus": ruleset["upper_bonus"],
        "extra_yahtzee": ruleset["rules"]["extra_yahtzee"],
    }
    if "columns" in ruleset["rules"]:
        state["columns"] = ruleset["rules"]["columns"]
        for player, card in zip(state["players"], game.cards, strict=True):
            player["column_next_bonuses"] = {
                column_id: _shown_next_bonus(column) for column_id, column in card.columns.items()
            }
    if "difference" in ruleset["rules"]:
        state["difference"] = ruleset["rules"]["difference"]
    return state


def _shown_next_bonus(card: Card) -> NextBonusJson | None:
    if not (bonus := card.next_bonus()):
        return None
    threshold, points, missing, reachable = bonus
    return {"threshold": threshold, "points": points, "missing": missing, "reachable": reachable}


def _current_turn(game: Game) -> CurrentTurn:
    turn = game.turn
    shown: CurrentTurn = {
        "player": game.player,
        "number": game.turn_number,
        "dice": turn.hand or None,
        "rerolls_left": turn.rerolls_left,
        "options": [shown_option(move, turn.card.ruleset) for move in turn.options()],
    }
    if turn.card.ruleset.columns:
        shown["announced"] = turn.announced
        shown["announceable"] = turn.announceable
    return shown
