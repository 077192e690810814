"""One player's card under any ruleset, what it adds up to, and its JSON form."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from types import MappingProxyType
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from pydantic import Field

from fivedice.dice import POSITIONS
from fivedice.errors import InvalidRequestError, Location, inside
from fivedice.games.scorecard import drawing
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.checks import check_card
from fivedice.games.scorecard.fields import RulesArguments, ScoreOrOpen
from fivedice.games.scorecard.rules import Ruleset, Scores
from fivedice.schema.models import JsonInteger, NotNull, RequestModel
from fivedice.schema.python_values import kind_of, read_arguments


class Move(NamedTuple):
    """A legal box for some dice, with the bonuses that this very move earns.

    Only `gain` is multiplied by the `times` of the box's column.
    """

    box: Box
    points: int
    upper_bonus: int
    yahtzee_bonus: int
    by_difference: int = 0  # what a difference adds to the points, or takes from them

    @property
    def gain(self) -> int:
        """All that the move adds to the total."""
        return sum(self[1:]) * self.box.column.times


class Totals(NamedTuple):
    """The parts of a card's total. Each is multiplied by the `times` of its column."""

    upper: int
    upper_bonus: int
    lower: int
    yahtzee_bonus: int
    difference: int = 0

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
    column_bonus_counts: NotRequired[dict[str, int]]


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
    _bonus_columns: tuple[str, ...] = ()  # with columns, the id of the one that earned each bonus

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
        shown = CardDict(
            boxes=self.ruleset.own_scores(self.scores), yahtzee_bonus_count=self.bonus_count
        )
        if self.ruleset.columns:
            shown["column_bonus_counts"] = self.column_bonus_counts
        return shown

    def __repr__(self) -> str:
        filled = f"{len(self.scores)} of {len(self.ruleset.by_id)} boxes"
        return f"<Card of {self.ruleset.id}: {filled}, total {self.total}>"

    def __str__(self) -> str:
        return _draw_columns(self) if self.ruleset.columns else _draw_sections(self)

    # The read-only view of the scores can be neither hashed nor pickled.
    def __hash__(self) -> int:
        return hash((frozenset(self.scores.items()), self.bonus_count))

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.ruleset, dict(self.scores), self.bonus_count, self._bonus_columns)

    @property
    def total(self) -> int:
        return self.totals().total

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.ruleset.by_id)

    @property
    def open_boxes(self) -> int:
        """How many boxes are open."""
        return len(self.ruleset.by_id) - len(self.scores)

    @property
    def column_bonus_counts(self) -> dict[str, int]:
        """How many Yahtzee bonuses each column has, if it has any."""
        return dict(Counter(self._bonus_columns))

    @cached_property
    def columns(self) -> Mapping[str, "Card"]:
        """Each column as a card of its own, by its id. It is empty if the rules have none."""
        return MappingProxyType({id_: column_of(self, id_) for id_ in self.ruleset.column_rules})

    @property
    def upper_total(self) -> int:
        """The points in the upper boxes, as they are written."""
        return sum(map(self.scores.get, self.ruleset.upper_ids, repeat(0)))

    def totals(self) -> Totals:
        rules = self.ruleset
        if rules.columns:
            return Totals(
                *map(sum, zip(*(own.totals() for own in self.columns.values()), strict=True))
            )
        upper = self.upper_total
        lower = sum(self.scores.values()) - upper
        difference = 0
        if rules.difference:
            lower -= rules.difference.uncounted(self.scores)
            difference = rules.difference.worth(self.scores)
        extra = self.bonus_count * rules.extra_yahtzee.bonus
        times = rules.column.times
        bonus = rules.upper_bonus.at(upper)
        return Totals(
            upper * times, bonus * times, lower * times, extra * times, difference * times
        )

    def next_bonus(self) -> NextBonus | None:
        """The step of the upper bonus that comes next, or None if there is none left to earn.

        With columns it is None too, since each of `columns` has its own.
        """
        if self.ruleset.columns:
            return None
        unfilled = [box for box in self.ruleset.boxes if box.id not in self.scores]
        most_to_come = len(POSITIONS) * sum(box.face for box in unfilled if box.face)
        for threshold, points in self.ruleset.upper_bonus.all_steps:
            if (missing := threshold - self.upper_total) > 0:
                return NextBonus(threshold, points, missing, most_to_come >= missing)
        return None


def column_of(card: Card, column_id: str) -> Card:
    """One column as a card of its own. A card with no columns is its own only column."""
    if not card.ruleset.columns:
        return card
    rules = card.ruleset.column_rules[column_id]
    return Card(rules, rules.own_scores(card.scores), card._bonus_columns.count(column_id))


def card_after(card: Card, move: Move) -> Card:
    """The card after one of its legal moves."""
    scores = dict(card.scores.items())
    scores[move.box.id] = move.points
    columns = card._bonus_columns
    if move.yahtzee_bonus and card.ruleset.columns:
        columns = tuple(sorted((*columns, move.box.column.id)))
    return Card(card.ruleset, scores, card.bonus_count + bool(move.yahtzee_bonus), columns)


def read_card(
    ruleset: Ruleset,
    entries: Mapping[str, int | None],
    bonus_count: int | None,
    column_counts: Mapping[str, int] = MappingProxyType({}),
) -> Card:
    """The card with these entries, of which None is an open box. It refuses an impossible one."""
    scores = {}
    for box_id, score in entries.items():
        if box_id not in ruleset.by_id:
            raise ruleset.unknown_box(box_id, "boxes", box_id)
        if score is not None:
            scores[box_id] = score
    check_card(ruleset, scores, bonus_count, column_counts)
    columns = tuple(sorted(Counter(column_counts).elements())) if column_counts else ()
    return Card(ruleset, scores, bonus_count or len(columns), columns)


def _draw_sections(card: Card) -> str:
    """The upper section stands on the left, and the lower on the right."""
    rules = card.ruleset
    totals = card.totals()
    upper: list[drawing.Line] = []
    lower: list[drawing.Line] = []
    for box in rules.boxes:
        (upper if box.face else lower).append((box.id, str(card.scores.get(box.id, "."))))
    if upper and rules.upper_bonus.points:
        step = card.next_bonus() or rules.upper_bonus.all_steps[-1]
        upper.append((f"bonus {card.upper_total}/{step.threshold}", str(totals.upper_bonus)))
    if totals.yahtzee_bonus:
        lower.append(("extra bonus", str(totals.yahtzee_bonus)))
    if rules.difference:
        lower.append(("difference", str(totals.difference)))
    return drawing.side_by_side(upper, [*lower, ("total", str(totals.total))])


def _draw_columns(card: Card) -> str:
    """Only the last two rows are multiplied, as on paper."""
    rules = card.ruleset
    totals = [(column, card.columns[column.id].totals()) for column in rules.columns]
    rows = [["", *(c.id if c.times == 1 else f"{c.id} x{c.times}" for c in rules.columns)]]
    for box in rules.boxes:
        held = (card.scores.get(column.box_id(box.id), ".") for column in rules.columns)
        rows.append([box.id, *map(str, held)])
    for label, part, is_shown in (
        ("upper bonus", "upper_bonus", rules.upper_bonus.points),
        ("extra bonus", "yahtzee_bonus", card.bonus_count),
        ("difference", "difference", rules.difference),
    ):
        if is_shown:
            rows.append([label, *(str(getattr(own, part) // c.times) for c, own in totals)])
    rows.append(["column total", *(str(own.total) for _, own in totals)])
    rows.append(["total", *[""] * (len(totals) - 1), str(card.total)])
    return drawing.grid(rows)


def require_card(name: str, card: object) -> Card:
    """The argument of this name, which must be a card."""
    if not isinstance(card, Card):
        raise InvalidRequestError(
            f"Give a Card, as from Card.from_dict, not {kind_of(card)}.", name
        )
    return card


BonusCount = Annotated[
    int,
    JsonInteger(0),
    Field(description="The count of Yahtzee bonuses is a whole number, 0 or more."),
]


class CardJson(RequestModel):
    """A scorecard, which has the same form in requests and replies. `{}` is an empty one."""

    boxes: dict[str, ScoreOrOpen] = Field(
        default_factory=dict,
        fail_fast=True,
        description='The boxes are an object such as {"ones": 3}. Boxes left out are open.',
    )
    yahtzee_bonus_count: Annotated[BonusCount | None, NotNull] = Field(
        None,
        description="The count of Yahtzee bonuses is a whole number, 0 or more. Left out, it is 0, "
        "or the sum of `column_bonus_counts`.",
    )
    column_bonus_counts: dict[str, BonusCount] = Field(
        default_factory=dict,
        fail_fast=True,
        description='The counts by column are an object such as {"triple": 1}. Only a card with '
        "columns has them, and a column that is left out has no Yahtzee bonus.",
    )

    def read(self, ruleset: Ruleset, location: Location = ("card",)) -> Card:
        """Checks the card against the rules. `location` is where it stands in the request."""
        with inside(*location):
            return read_card(
                ruleset, self.boxes, self.yahtzee_bonus_count, self.column_bonus_counts
            )


class _CardArguments(RulesArguments):
    card: CardJson = CardJson(yahtzee_bonus_count=0)
