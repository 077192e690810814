"""One player's card under any ruleset: what may be written, and what it all adds up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple, TypedDict

from fivedice.dice import POSITIONS, Hand, five_alike, spaced
from fivedice.errors import (
    BoxFilledError,
    BoxOrderError,
    FivediceError,
    GameOverError,
    JokerRuleError,
)
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.drawing import draw_card
from fivedice.games.scorecard.rules import THROWS, Ruleset, Scores
from fivedice.wording import listed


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

    A card never changes. Take one from a game, or make one with `from_dict`. The constructor and
    the methods that are marked as internal trust their arguments. To see what dice would score on
    a card, use `Turn.at(card, dice).options()`.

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
        from fivedice.library import reading

        return reading.read_card(ruleset, card, rules)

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

    def require_open(self) -> None:
        """Internal: raises GameOverError if every box is filled."""
        if self.finished:
            raise GameOverError(
                f"The game is over: all {len(self.scores)} boxes are filled, so no more dice "
                "can be played. A new game starts from an empty card.",
            )

    def options(self, hand: Hand, throw: int = THROWS) -> list[Move]:
        """Internal: every legal move after this throw (1 to 3), in card order."""
        self.require_open()
        return self._moves_of(hand, self.ruleset.legal_boxes(self.scores, hand), throw)

    def move(self, hand: Hand, box: Box, throw: int = THROWS) -> Move:
        """Internal: the move that writes a hand in a box after this throw (1 to 3).

        If the box is not legal, it raises a FivediceError that lists the boxes that are.
        """
        self.require_open()
        legal = self.ruleset.legal_boxes(self.scores, hand)
        if box.id not in [other.id for other in legal]:
            raise self.refusal(box, legal, spaced(hand))
        return self._moves_of(hand, [box], throw)[0]

    def refusal(self, box: Box, legal: list[Box], written: str) -> FivediceError:
        """Internal: the error for writing something in `box`, when it must go in one of `legal`."""
        ids = [other.id for other in legal]
        fix = f"Write {written} in {listed(ids, 'or')}."
        if box.id in self.scores:
            reason = f"The box {box.id} already holds {self.scores[box.id]}."
            return BoxFilledError(f"{reason} {fix}", legal_boxes=ids)
        if self.ruleset.order == "forced":
            reason = f"Boxes are filled in card order, and {box.id} is not next."
            return BoxOrderError(f"{reason} {fix}", legal_boxes=ids)
        must_go = (
            "the upper box of its face while that is open"
            if legal[0].face
            else "a lower box while one is open"
        )
        reason = f"An extra Yahtzee must go in {must_go}, not in {box.id}."
        return JokerRuleError(f"{reason} {fix}", legal_boxes=ids)

    def _moves_of(self, hand: Hand, boxes: list[Box], throw: int) -> list[Move]:
        points = self.ruleset.points(self.scores, hand, boxes, throw)
        return self.with_bonuses(zip(boxes, points, strict=True), five_alike(hand))

    def with_bonuses(self, entries: Iterable[tuple[Box, int]], is_five_alike: bool) -> list[Move]:
        """Internal: the move for each box and its points, which are taken to be legal."""
        bonus = self.ruleset.upper_bonus
        upper = self.upper_total
        bonus_so_far = bonus.at(upper)
        extra = self.ruleset.extra_yahtzee
        bonus_is_due = is_five_alike and extra.bonus_is_due(self.scores, self.bonus_count)
        moves = []
        for box, points in entries:
            upper_bonus = bonus.at(upper + points) - bonus_so_far if box.face else 0
            yahtzee_bonus = extra.bonus_with(points) if bonus_is_due else 0
            moves.append(Move(box, points, upper_bonus, yahtzee_bonus))
        return moves

    def write(self, move: Move) -> "Card":
        """Internal: the card after a move that `move` or `options` returned."""
        scores = {**self.scores, move.box.id: move.points}
        return Card(self.ruleset, scores, self.bonus_count + bool(move.yahtzee_bonus))
