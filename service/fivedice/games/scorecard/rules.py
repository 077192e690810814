"""The rules of a scorecard game, as a value. The referee, the odds and the solver all read it."""

import hashlib
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Literal

from fivedice.dice import FIVE_ALIKE, Hand, five_alike
from fivedice.errors import UnknownBoxError
from fivedice.games.scorecard.boxes import Box
from fivedice.wording import listed, quote

THROWS = 3

Joker = Literal["none", "free", "forced", "wild"]
Order = Literal["free", "forced"]
Scores = Mapping[str, int]  # by the ids of the filled boxes


@dataclass(frozen=True)
class UpperBonus:
    threshold: int = 63
    points: int = 0


@dataclass(frozen=True)
class ExtraYahtzee:
    """Five alike thrown when `box` is filled. They earn `bonus` unless it holds zero."""

    box: str | None = None
    bonus: int = 0
    joker: Joker = "none"
    after_zero: bool = True  # whether there is a joker even when `box` holds zero

    @property
    def matters(self) -> bool:
        return bool(self.bonus) or self.joker != "none"


@dataclass(frozen=True)
class Ruleset:
    id: str
    name: str
    boxes: tuple[Box, ...] = ()
    order: Order = "free"
    upper_bonus: UpperBonus = UpperBonus()
    extra_yahtzee: ExtraYahtzee = ExtraYahtzee()

    @cached_property
    def by_id(self) -> dict[str, Box]:
        return {box.id: box for box in self.boxes}

    def box(self, box_id: str, *location: str) -> Box:
        if box_id not in self.by_id:
            raise UnknownBoxError(
                f"There is no box {quote(box_id)} in {self.id}. "
                f"Its boxes are {listed(self.by_id)}.",
                *location,
            )
        return self.by_id[box_id]

    def bonus_at(self, upper_total: int) -> int:
        return self.upper_bonus.points if upper_total >= self.upper_bonus.threshold else 0

    def yahtzee_bonus(self, scores: Scores, hand: Hand) -> int:
        """What this hand earns on top of its points, wherever it is written."""
        extra = self.extra_yahtzee
        return extra.bonus if five_alike(hand) and scores.get(extra.box or "") else 0

    def joker_rule(self, scores: Scores, hand: Hand) -> Joker:
        """The one that holds for this hand on this card."""
        extra = self.extra_yahtzee
        held = scores.get(extra.box or "")
        if five_alike(hand) and held is not None and (held or extra.after_zero):
            return extra.joker
        return "none"

    def is_joker(self, scores: Scores, hand: Hand) -> bool:
        rule = self.joker_rule(scores, hand)
        if rule in ("free", "forced"):
            return all(box.id in scores for box in self.boxes if box.face == hand[0])
        return rule == "wild"

    def legal_boxes(self, scores: Scores, hand: Hand) -> list[Box]:
        """In card order."""
        boxes = [box for box in self.boxes if box.id not in scores]
        if self.order == "forced":
            return boxes[:1]
        if self.joker_rule(scores, hand) == "forced":
            own = [box for box in boxes if box.face == hand[0]]
            return own or [box for box in boxes if not box.face] or boxes
        return boxes

    def may_follow(self, box: Box, earlier: str) -> bool:
        """Whether a box can be written after another."""
        ids = list(self.by_id)
        return box.id != earlier and (
            self.order == "free" or ids.index(box.id) > ids.index(earlier)
        )

    @cached_property
    def best_score(self) -> int:
        """Each box at its best, with an extra Yahtzee wherever that pays more."""
        extra = self.extra_yahtzee
        total = self.bonus_at(self._best_upper_total)
        for box in self.boxes:
            scores = list(box.possible_scores)
            if box in self._after_the_extra_box:
                scores += [box.score(h, extra.joker != "none") + extra.bonus for h in FIVE_ALIKE]
            total += max(scores)
        return total

    @cached_property
    def fingerprint(self) -> bytes:
        """A digest of how the game plays. Names, spellings and keys without effect are left out."""
        bonus = astuple(self.upper_bonus) if self.bonus_at(self._best_upper_total) else None
        order = self.order if len(self.boxes) > 1 else None
        boxes = [(box.id, box.face, box.scores) for box in self.boxes]
        extra = self.extras_in_effect
        jokers = self._five_alike_scores(joker=True) if extra.joker != "none" else None
        return hashlib.sha256(repr((boxes, order, bonus, astuple(extra), jokers)).encode()).digest()

    @cached_property
    def extras_in_effect(self) -> ExtraYahtzee:
        """The plainest rule for extra Yahtzees that plays as this one does."""
        extra = self.extra_yahtzee
        if not (extra.box and self._after_the_extra_box):
            return ExtraYahtzee()
        joker = extra.joker
        if joker != "none" and not self._best_upper_total:
            joker = "wild"  # there is no upper box to wait for, or to be sent to
        if joker != "forced" and self._five_alike_scores(True) == self._five_alike_scores(False):
            joker = "none"
        if joker == "none":
            return ExtraYahtzee(extra.box, extra.bonus) if extra.bonus else ExtraYahtzee()
        after_zero = extra.after_zero or 0 not in self.by_id[extra.box].possible_scores
        return ExtraYahtzee(extra.box, extra.bonus, joker, after_zero)

    @property
    def _best_upper_total(self) -> int:
        return sum(5 * box.face for box in self.boxes if box.face)

    @cached_property
    def _after_the_extra_box(self) -> list[Box]:
        extra = self.extra_yahtzee
        if not (extra.matters and extra.box):
            return []
        return [box for box in self.boxes if self.may_follow(box, extra.box)]

    def _five_alike_scores(self, joker: bool) -> list[int]:
        return [box.score(hand, joker) for box in self._after_the_extra_box for hand in FIVE_ALIKE]
