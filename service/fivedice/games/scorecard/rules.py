"""The rules of a scorecard game, as a value. The referee, the odds and the solver all read it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from fivedice.dice import FACES, FIVE_ALIKE, POSITIONS, Hand, five_alike
from fivedice.errors import UnknownBoxError
from fivedice.games.scorecard.boxes import Box
from fivedice.games.scorecard.columns import Column, ColumnOrder, Difference
from fivedice.wording import listed, quote

HIGHEST_UPPER_TOTAL = len(POSITIONS) * sum(FACES)

Joker = Literal["none", "free", "forced", "wild"]
Order = Literal["free", "forced"]
Scores = Mapping[str, int]  # what each filled box holds, by its id


class BonusStep(NamedTuple):
    """An upper total, and the whole upper bonus of a card that reaches it."""

    threshold: int
    points: int


@dataclass(frozen=True)
class UpperBonus:
    """The bonus for an upper total of `threshold` or more. Each of `steps` is a higher one.

    >>> bonus = UpperBonus(63, 35, steps=(BonusStep(71, 55),))
    >>> [bonus.at(upper_total) for upper_total in (62, 63, 70, 71)]
    [0, 35, 35, 55]
    """

    threshold: int = 63
    points: int = 0
    steps: tuple[BonusStep, ...] = ()

    @property
    def all_steps(self) -> tuple[BonusStep, ...]:
        """The first step and then the further ones, or nothing if there is no bonus."""
        return (BonusStep(self.threshold, self.points), *self.steps) if self.points else ()

    def at(self, upper_total: int) -> int:
        """The points of the highest step that this upper total reaches."""
        if upper_total < self.threshold:
            return 0
        for threshold, points in reversed(self.steps):
            if upper_total >= threshold:
                return points
        return self.points


@dataclass(frozen=True)
class ExtraYahtzee:
    """The rule for an extra Yahtzee, which is five alike thrown when `box` is already filled.

    They may earn `bonus`, and they may be a joker, which fits every lower box.
    """

    box: str | None = None
    bonus: int = 0
    joker: Joker = "none"
    after_zero: bool = True  # whether there is a joker even when `box` holds 0
    most_bonuses: int = 0  # how often the bonus is paid at most; 0 is no limit
    bonus_after_zero: bool = False  # whether it is paid even when `box` holds 0
    bonus_needs_points: bool = False  # whether it is paid only for dice that score more than 0

    @property
    def matters(self) -> bool:
        """Whether an extra Yahtzee is treated differently from any other hand."""
        return bool(self.bonus) or self.joker != "none"

    def bonus_is_due(self, scores: Scores, bonus_count: int) -> bool:
        """Whether five alike can earn the bonus on a card that has earned it so many times."""
        held = scores.get(self.box or "")
        if not self.bonus or held is None or not (held or self.bonus_after_zero):
            return False
        return not self.most_bonuses or bonus_count < self.most_bonuses

    def bonus_with(self, points: int) -> int:
        """What a bonus that is due pays, if the dice score these points where they are written."""
        return self.bonus if points or not self.bonus_needs_points else 0


Part = TypeVar("Part", Box, ExtraYahtzee, Difference)


@dataclass(frozen=True, repr=False)
class Ruleset:
    """The rules of one game: its boxes, the order in which they are filled, and its bonuses.

    With `columns`, `boxes` are those of one column, and `by_id` has the whole card. Each column
    has a ruleset of its own in `column_rules`, which is the one to ask for points and bonuses.

    It trusts its fields. `rulesets.changes` builds one from a file or a request, and checks it.
    """

    id: str
    name: str
    boxes: tuple[Box, ...] = ()
    order: ColumnOrder = "free"  # only the ruleset of a column is "upward"
    upper_bonus: UpperBonus = UpperBonus()
    extra_yahtzee: ExtraYahtzee = ExtraYahtzee()
    columns: tuple[Column, ...] = ()
    difference: Difference | None = None

    def __repr__(self) -> str:
        return f"<Ruleset {self.id}>"

    @cached_property
    def by_id(self) -> dict[str, Box]:
        """Every box of the card, in card order."""
        columns = self.column_rules.values() or [self]
        return {box.id: box for column in columns for box in column.boxes}

    @cached_property
    def column_rules(self) -> dict[str, "Ruleset"]:
        """The rules of each column as a card of its own, whose box ids are those of the whole."""
        return {column.id: self._of_column(column) for column in self.columns}

    @cached_property
    def upper_ids(self) -> tuple[str, ...]:
        return tuple(box.id for box in self.by_id.values() if box.face)

    @cached_property
    def solvable(self) -> bool:
        """Whether the solver can take these rules. It knows neither columns nor a difference."""
        return not (self.columns or self.difference or self.column.id)

    @cached_property
    def column(self) -> Column:
        """The column that this is the ruleset of, or NO_COLUMN for that of a whole card."""
        return self.boxes[0].column

    def _of_column(self, column: Column) -> "Ruleset":
        def renamed(value: Part, *keys: str) -> Part:
            named = (key for key in keys if getattr(value, key))
            ids: dict[str, Any] = {key: column.box_id(getattr(value, key)) for key in named}
            return replace(value, **ids)

        order = column.order or self.order
        column = replace(column, order=order)
        return replace(
            self,
            boxes=tuple(replace(renamed(box, "id", "needs"), column=column) for box in self.boxes),
            order=order,
            extra_yahtzee=renamed(self.extra_yahtzee, "box"),
            columns=(),
            difference=self.difference and renamed(self.difference, "high", "low", "times"),
        )

    @cached_property
    def throw_matters(self) -> bool:
        """Whether some hand scores more in some box after an earlier throw."""
        boxes = self.by_id.values()
        return any((box.also or box.column.first_throw) and box.throw_matters for box in boxes)

    def box(self, box_id: str, *location: str) -> Box:
        """The box with this id. If there is none, the error has the given location."""
        if box_id not in self.by_id:
            raise self.unknown_box(box_id, *location)
        return self.by_id[box_id]

    def unknown_box(self, box_id: str, *location: str) -> UnknownBoxError:
        rows = listed(box.id for box in self.boxes)
        known = f"Its boxes are {rows}."
        if self.columns:
            known = (
                f"Name a column and a row, as in {quote(next(iter(self.by_id)))}. The columns "
                f"are {listed(self.column_rules)}. The rows are {rows}."
            )
        return UnknownBoxError(f"There is no box {quote(box_id)} in {self.id}. {known}", *location)

    def points(self, scores: Scores, hand: Hand, boxes: list[Box], throw: int) -> list[int]:
        """What a hand scores after this throw in each of some boxes of this card, bonuses aside."""
        joker = self.is_joker(scores, hand)
        return [box.score(hand, joker, throw) if box.can_score(scores) else 0 for box in boxes]

    def joker_rule(self, scores: Scores, hand: Hand) -> Joker:
        """The joker rule that applies to this hand on this card, which is usually "none"."""
        extra = self.extra_yahtzee
        if not (five_alike(hand) and extra.box and extra.box in scores):
            return "none"
        return extra.joker if scores[extra.box] or extra.after_zero else "none"

    def is_joker(self, scores: Scores, hand: Hand) -> bool:
        """Whether this hand fits every lower box of this card."""
        rule = self.joker_rule(scores, hand)
        if rule in ("free", "forced"):
            return all(box.id in scores for box in self.boxes if box.face == hand[0])
        return rule == "wild"

    def next_boxes(self, scores: Scores) -> list[Box]:
        """The boxes of this card that may be written next, in card order, jokers aside."""
        if self.columns:
            return [box for own in self.column_rules.values() for box in own.next_boxes(scores)]
        boxes = [box for box in self.boxes if box.id not in scores]
        if self.order == "free":
            return boxes
        return boxes[:1] if self.order == "forced" else boxes[-1:]

    def legal_boxes(self, scores: Scores, hand: Hand) -> list[Box]:
        """The boxes of this card in which the hand may be written, in card order."""
        if self.columns:
            columns = self.column_rules.values()
            return [box for own in columns for box in own.legal_boxes(scores, hand)]
        boxes = self.next_boxes(scores)
        if self.joker_rule(scores, hand) == "forced":
            own = [box for box in boxes if box.face == hand[0]]
            return own or [box for box in boxes if not box.face] or boxes
        return boxes

    def may_follow(self, box: Box, earlier: str) -> bool:
        """Whether `box` can be written after the box whose id is `earlier`."""
        if self.order == "free":
            return box.id != earlier
        ids = [other.id for other in self.boxes_as_filled]
        return ids.index(box.id) > ids.index(earlier)

    @property
    def boxes_as_filled(self) -> tuple[Box, ...]:
        """The boxes in the order in which they must be filled, if there is one."""
        return self.boxes[::-1] if self.order == "upward" else self.boxes

    @property
    def order_in_words(self) -> str:
        column = self.column.id
        if not column:
            return "Boxes are filled in card order"
        direction = "the bottom up" if self.order == "upward" else "the top down"
        return f"The column {column} is filled from {direction}"

    def own_scores(self, scores: Scores) -> dict[str, int]:
        """Those of some scores that are in the boxes of this card or column, in card order."""
        return {box_id: scores[box_id] for box_id in self.by_id if box_id in scores}

    def possible_scores(self, box: Box, others: Scores) -> frozenset[int]:
        """Every score that a box can hold on a card whose other boxes hold these."""
        earlier = {other: held for other, held in others.items() if self.may_follow(box, other)}
        if not box.can_score(earlier):
            return frozenset({0})
        scores = {box.score(hand, self.is_joker(earlier, hand), throw=1) for hand in FIVE_ALIKE}
        if box.needs and self.order == "free":
            scores.add(0)  # it may have been written before the box that it needs
        return box.possible_scores | scores

    @cached_property
    def scores_by_box(self) -> dict[str, tuple[int, ...]]:
        """Every score that each box can hold on some card, ascending."""
        if self.columns:
            columns = self.column_rules.values()
            return {id_: scores for own in columns for id_, scores in own.scores_by_box.items()}
        # The other boxes matter only by whether they hold more than 0, so two cards show all.
        best = {box.id: max(box.possible_scores) for box in self.boxes}
        worst = {box.id: min(box.possible_scores) for box in self.boxes}
        return {
            box.id: tuple(
                sorted(self.possible_scores(box, best) | self.possible_scores(box, worst))
            )
            for box in self.boxes
        }

    @cached_property
    def best_score(self) -> int:
        """The total with each box at its best, and an extra Yahtzee wherever that pays more.

        No game scores more. The rules must be solvable.
        """
        extra = self.extra_yahtzee
        total = self.upper_bonus.at(self._best_upper_total)
        gains = []  # what an extra Yahtzee in each box adds to that box's best
        for box in self.boxes:
            best = max(self.scores_by_box[box.id])
            total += best
            if box in self._boxes_after_extra_box:
                jokers = (box.score(hand, extra.joker != "none", throw=1) for hand in FIVE_ALIKE)
                points = min(max(jokers), best)
                gains.append(max(points + extra.bonus_with(points) - best, 0))
        bonuses = extra.most_bonuses or len(gains)
        return total + sum(sorted(gains, reverse=True)[:bonuses])

    @cached_property
    def fingerprint(self) -> bytes:
        """A digest of how the game plays, by which its tables are found.

        Names, spellings and keys without effect are left out.
        """
        if self.columns:
            columns = (own.fingerprint for own in self.column_rules.values())
            return hashlib.sha256(b"".join(columns)).digest()
        boxes = [(box.id, box.face, box.needs, box.scores_by_throw) for box in self.boxes]
        order = self.order if len(self.boxes) > 1 else None
        extra = self.extras_in_effect
        jokers = self._five_alike_scores(joker=True) if extra.joker != "none" else None
        parts = boxes, order, self.bonus_steps_in_effect, extra, jokers
        unsolved = "" if self.solvable else repr((self.column, self.difference))
        return hashlib.sha256(f"{parts}{unsolved}".encode()).digest()

    @cached_property
    def bonus_steps_in_effect(self) -> list[BonusStep]:
        """The steps of the upper bonus that this card's upper boxes can reach, lowest first."""
        steps = self.upper_bonus.all_steps
        return [step for step in steps if step.threshold <= self._best_upper_total]

    @cached_property
    def extras_in_effect(self) -> ExtraYahtzee:
        """The plainest rule for extra Yahtzees that plays as this one does.

        Each key that can make no difference on this card has its default, so that rulesets which
        play alike share their tables.
        """
        extra = self.extra_yahtzee
        if not (extra.box and self._boxes_after_extra_box):
            return ExtraYahtzee()
        joker = extra.joker
        if joker != "none" and not self._best_upper_total:
            joker = "wild"  # there is no upper box to wait for, or to be sent to
        if joker != "forced" and self._five_alike_scores(True) == self._five_alike_scores(False):
            joker = "none"
        may_hold_zero = 0 in self.scores_by_box[extra.box]
        plain = ExtraYahtzee(extra.box)
        if joker != "none":
            plain = replace(plain, joker=joker, after_zero=extra.after_zero or not may_hold_zero)
        if extra.bonus:
            limit_matters = extra.most_bonuses < len(self._boxes_after_extra_box)
            plain = replace(
                plain,
                bonus=extra.bonus,
                most_bonuses=extra.most_bonuses if limit_matters else 0,
                bonus_after_zero=extra.bonus_after_zero and may_hold_zero,
                bonus_needs_points=extra.bonus_needs_points,
            )
        return plain if plain.matters else ExtraYahtzee()

    @property
    def _best_upper_total(self) -> int:
        return sum(len(POSITIONS) * box.face for box in self.boxes if box.face)

    @cached_property
    def _boxes_after_extra_box(self) -> list[Box]:
        """The boxes in which an extra Yahtzee can be written."""
        extra = self.extra_yahtzee
        if not (extra.matters and extra.box):
            return []
        return [box for box in self.boxes if self.may_follow(box, extra.box)]

    def _five_alike_scores(self, joker: bool) -> list[int]:
        """What each extra Yahtzee scores in each box that it can be written in."""
        boxes = self._boxes_after_extra_box
        return [box.score(hand, joker) for box in boxes for hand in FIVE_ALIKE]
