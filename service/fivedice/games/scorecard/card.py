"""One player's card under any ruleset: what may be written, and what it all adds up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from fivedice.dice import Hand, spaced
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.rulesets import Ruleset
from fivedice.refusals import BoxFilled, GameOver, ImpossibleCard, JokerRule
from fivedice.wording import listed, shorten


class Move(NamedTuple):
    """A legal box for some dice, with the bonuses that this very move earns."""

    box: Box
    points: int
    upper_bonus: int
    yahtzee_bonus: int


class Totals(NamedTuple):
    upper: int
    upper_bonus: int
    lower: int
    yahtzee_bonus: int

    @property
    def total(self) -> int:
        return sum(self)


@dataclass(frozen=True)
class Card:
    """Never changes: `write` returns a new card. Make one from a caller's with `read_card`."""

    ruleset: Ruleset
    scores: Mapping[str, int] = field(default_factory=dict)
    bonus_count: int = 0

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.ruleset.boxes)

    @property
    def upper_total(self) -> int:
        return sum([self.scores.get(box.id, 0) for box in self.ruleset.boxes if box.face])

    @property
    def holds_yahtzee(self) -> bool:
        """Whether an extra Yahtzee would earn its bonus."""
        extra = self.ruleset.extra_yahtzee
        return bool(extra and self.scores.get(extra.box))

    def totals(self) -> Totals:
        upper, extra = self.upper_total, self.ruleset.extra_yahtzee
        return Totals(
            upper=upper,
            upper_bonus=self.ruleset.bonus_at(upper),
            lower=sum(self.scores.values()) - upper,
            yahtzee_bonus=self.bonus_count * extra.bonus if extra else 0,
        )

    def require_open(self) -> None:
        if self.finished:
            raise GameOver(
                f"The game is over: all {len(self.scores)} boxes are filled, so no more dice "
                "can be played. A new game starts from an empty card.",
            )

    def yahtzee_bonus(self, hand: Hand) -> int:
        """What this hand earns on top of its points, wherever it is written."""
        extra = self.ruleset.extra_rule(self.scores, hand)
        return extra.bonus if extra and self.holds_yahtzee else 0

    def options(self, hand: Hand) -> list[Move]:
        """Every legal move, in card order. There is always at least one."""
        self.require_open()
        upper, bonus_at = self.upper_total, self.ruleset.bonus_at
        yahtzee_bonus = self.yahtzee_bonus(hand)
        moves = []
        for box, points in self.ruleset.legal_points(self.scores, hand).items():
            upper_bonus = bonus_at(upper + points) - bonus_at(upper) if box.face else 0
            moves.append(Move(box, points, upper_bonus, yahtzee_bonus))
        return moves

    def move(self, hand: Hand, box: Box) -> Move:
        """The move that writes this hand in this box, or a refusal that lists the legal boxes."""
        options = self.options(hand)
        for move in options:
            if move.box is box:
                return move
        legal = [move.box.id for move in options]
        cure = f"Write {spaced(hand)} in {listed(legal, 'or')}."
        if box.id in self.scores:
            reason = f"The box {box.id} already holds {self.scores[box.id]}."
            raise BoxFilled(f"{reason} {cure}", legal_boxes=legal)
        must_go = (
            "the upper box of its face while that is open"
            if options[0].box.face
            else "a lower box while one is open"
        )
        reason = f"An extra Yahtzee must go in {must_go}, not in {box.id}."
        raise JokerRule(f"{reason} {cure}", legal_boxes=legal)

    def write(self, move: Move) -> "Card":
        scores = {**self.scores, move.box.id: move.points}
        return Card(self.ruleset, scores, self.bonus_count + bool(move.yahtzee_bonus))


def read_card(ruleset: Ruleset, scores: Mapping[str, int], bonus_count: int) -> Card:
    """Checks a caller's card: first its boxes, then each score, then its bonuses."""
    boxes = [ruleset.box(box_id, "boxes", box_id) for box_id in scores]
    for box in boxes:
        if scores[box.id] not in box.possible_scores:
            raise ImpossibleCard(
                f"No hand scores {shorten(str(scores[box.id]))} in {box.id}. "
                f"It can hold {_spans(box.possible_scores)}.",
                "boxes",
                box.id,
            )
    card = Card(ruleset, scores, bonus_count)
    if bonus_count and (fault := _bonus_fault(card)):
        raise ImpossibleCard(fault, "yahtzee_bonus_count")
    return card


def _bonus_fault(card: Card) -> str | None:
    extra, others = card.ruleset.extra_yahtzee, len(card.scores) - 1
    if not extra:
        return f"There are no Yahtzee bonuses in {card.ruleset.id}. The count must be 0."
    if not card.holds_yahtzee:
        needed = max(card.ruleset.box(extra.box).possible_scores)
        return f"A Yahtzee bonus needs {needed} in {extra.box}. Without it the count must be 0."
    if card.bonus_count > others:
        return (
            f"Each Yahtzee bonus fills a box other than {extra.box}, so this card can have "
            f"at most {others}, not {shorten(str(card.bonus_count))}."
        )
    return None


def _spans(scores: Iterable[int]) -> str:
    """Such as "0 or 5 to 30"."""
    parts: list[object] = []
    for _, group in groupby(enumerate(sorted(scores)), key=lambda pair: pair[1] - pair[0]):
        span = [score for _, score in group]
        parts += [f"{span[0]} to {span[-1]}"] if len(span) > 2 else span
    return listed(parts, "or")
