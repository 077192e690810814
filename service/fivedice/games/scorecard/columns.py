"""The two rules of the Yamb family: several columns on a card, and a difference of two boxes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

ColumnOrder = Literal["free", "forced", "upward"]


@dataclass(frozen=True)
class Column:
    """One column of a card, which is a whole card under the other rules."""

    id: str
    name: str
    order: ColumnOrder | None = None  # None is the ruleset's
    times: int = 1  # it multiplies all that the column adds to the total
    first_throw: bool = False  # whether a hand scores only if it is written after the first throw
    announced: bool = False  # whether a box must be named before the first reroll

    def is_too_late(self, throw: int) -> bool:
        """Whether nothing scores here after this throw."""
        return self.first_throw and throw > 1

    def box_id(self, box_id: str) -> str:
        """What a card calls this column's copy of a box."""
        return f"{self.id}.{box_id}"


# The column of each box on a card that has no columns.
NO_COLUMN = Column("", "")


@dataclass(frozen=True)
class Difference:
    """Two lower boxes that count only by their difference, multiplied by the box `times`.

    >>> yamb = Difference("max", "min", times="ones")
    >>> yamb.worth({"ones": 4, "max": 28}), yamb.worth({"ones": 4, "max": 28, "min": 7})
    (0, 84)
    """

    high: str
    low: str
    times: str | None = None

    def worth(self, scores: Mapping[str, int]) -> int:
        """What it adds to a card. That is 0 while one of its boxes is open or holds 0."""
        high, low = scores.get(self.high), scores.get(self.low)
        if not (high and low):
            return 0
        return max(high - low, 0) * (scores.get(self.times, 0) if self.times else 1)

    def uncounted(self, scores: Mapping[str, int]) -> int:
        """The points in its two boxes, which the lower section leaves out."""
        return scores.get(self.high, 0) + scores.get(self.low, 0)

    def change(self, scores: Mapping[str, int], box_id: str, points: int) -> int:
        """How much more than its points an open box adds to the card when it is written."""
        if box_id not in (self.high, self.low, self.times):
            return 0
        return self.worth({**scores, box_id: points}) - self.uncounted({box_id: points})
