"""One player's card under any ruleset, what it adds up to, and its JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Annotated, NamedTuple, TypedDict

from pydantic import Field

from fivedice.dice import POSITIONS
from fivedice.errors import (
    InvalidRequestError,
    Location,
    inside,
)
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.checks import check_card
from fivedice.games.scorecard.drawing import draw_card
from fivedice.games.scorecard.fields import RulesArguments, ScoreOrOpen
from fivedice.games.scorecard.rules import Ruleset, Scores
from fivedice.schema.models import JsonInteger, RequestModel
from fivedice.schema.python_values import kind_of, read_arguments


class Move(NamedTuple):
    """A legal box for some dice, with the bonuses that this very move earns."""

    box: Box
    points: int
    upper_bonus: int
    yahtzee_bonus: int


class Totals(NamedTuple):
    """The four parts of a card's total."""

    upper: int
    upper_bonus: int
    lower: int
    yahtzee_bonus: int

    @property
    def total(self) -> int:
        return sum(self)


class NextBonus(NamedTuple):
    """The lowest step of the upper bonus that a card has not yet reached."""

    threshold: int
    points: int
    missing: int  # the points that the upper section still lacks
    reachable: bool  # whether five alike in every open upper box would supply them


class CardDict(TypedDict):
    """A card as the API has it."""

    boxes: dict[str, int]
    yahtzee_bonus_count: int


@dataclass(frozen=True, repr=False)
class Card:
    """One player's scorecard: what its filled boxes hold, and how many Yahtzee bonuses it has.

    A card never changes. Take one from a game, or make one with `from_dict`. To see what dice would
    score on a card, use `Turn.at(card, dice).options()`.

    >>> card = Card.from_dict("yahtzee", {"boxes": {"sixes": 18}})
    >>> card, card.scores["sixes"], card.finished
    (<Card of yahtzee: 1 of 13 boxes, total 18>, 18, False)
    """

    ruleset: Ruleset
    scores: Scores = field(default_factory=dict)
    bonus_count: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.ruleset, Ruleset):
            raise TypeError('Make a card with Card.from_dict("yahtzee", {"boxes": {...}}).')
        object.__setattr__(self, "scores", MappingProxyType(dict(self.scores)))

    @staticmethod
    def from_dict(
        ruleset: str,
        card: Mapping[str, object] | None = None,
        *,
        rules: Mapping[str, object] | None = None,
    ) -> "Card":
        """A card from the API's form, or an empty one. An impossible one raises `FivediceError`."""
        given = read_arguments(_CardArguments, ruleset=ruleset, card=card, rules=rules)
        return given.card.read(given.find())

    def to_dict(self) -> CardDict:
        """The card in the API's form, with its boxes in card order."""
        scores = self.scores
        boxes = {box.id: scores[box.id] for box in self.ruleset.boxes if box.id in scores}
        return {"boxes": boxes, "yahtzee_bonus_count": self.bonus_count}

    def __repr__(self) -> str:
        filled = f"{len(self.scores)} of {len(self.ruleset.boxes)} boxes"
        return f"<Card of {self.ruleset.id}: {filled}, total {self.total}>"

    def __str__(self) -> str:
        return draw_card(self)

    # The read-only view of the scores can be neither hashed nor pickled.
    def __hash__(self) -> int:
        return hash((frozenset(self.scores.items()), self.bonus_count))

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.ruleset, dict(self.scores), self.bonus_count)

    @property
    def total(self) -> int:
        return self.totals().total

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.ruleset.boxes)

    @property
    def open_boxes(self) -> int:
        """How many boxes are open."""
        return len(self.ruleset.boxes) - len(self.scores)

    @property
    def upper_total(self) -> int:
        return sum([self.scores.get(box.id, 0) for box in self.ruleset.boxes if box.face])

    def totals(self) -> Totals:
        upper = self.upper_total
        return Totals(
            upper=upper,
            upper_bonus=self.ruleset.upper_bonus.at(upper),
            lower=sum(self.scores.values()) - upper,
            yahtzee_bonus=self.bonus_count * self.ruleset.extra_yahtzee.bonus,
        )

    def next_bonus(self) -> NextBonus | None:
        """The step of the upper bonus that comes next, or None if there is none left to earn."""
        unfilled = [box for box in self.ruleset.boxes if box.id not in self.scores]
        most_to_come = len(POSITIONS) * sum(box.face for box in unfilled if box.face)
        for threshold, points in self.ruleset.upper_bonus.all_steps:
            if (missing := threshold - self.upper_total) > 0:
                return NextBonus(threshold, points, missing, most_to_come >= missing)
        return None


def read_card(ruleset: Ruleset, entries: Mapping[str, int | None], bonus_count: int) -> Card:
    """The card with these entries, of which None is an open box. It refuses an impossible one."""
    for box_id in entries:
        ruleset.box(box_id, "boxes", box_id)
    scores = {box_id: score for box_id, score in entries.items() if score is not None}
    check_card(ruleset, scores, bonus_count)
    return Card(ruleset, scores, bonus_count)


def require_card(name: str, card: object) -> Card:
    """The argument of this name, which must be a card."""
    if not isinstance(card, Card):
        raise InvalidRequestError(
            f"Give a Card, as from Card.from_dict, not {kind_of(card)}.", name
        )
    return card


class CardJson(RequestModel):
    """A scorecard, which has the same form in requests and replies. `{}` is an empty one."""

    boxes: dict[str, ScoreOrOpen] = Field(
        default_factory=dict,
        fail_fast=True,
        description='The boxes are an object such as {"ones": 3}. Boxes left out are open.',
    )
    yahtzee_bonus_count: Annotated[int, JsonInteger(0)] = Field(
        0,
        description="The count of Yahtzee bonuses is a whole number, 0 or more. Left out, it is 0.",
    )

    def read(self, ruleset: Ruleset, location: Location = ("card",)) -> Card:
        """Checks the card against the rules. `location` is where it stands in the request."""
        with inside(*location):
            return read_card(ruleset, self.boxes, self.yahtzee_bonus_count)


class _CardArguments(RulesArguments):
    card: CardJson = CardJson(yahtzee_bonus_count=0)
