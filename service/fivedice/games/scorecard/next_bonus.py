"""How far a card is from its next upper bonus, for whoever draws the card."""

from typing import NamedTuple

from fivedice.dice import POSITIONS
from fivedice.games.scorecard.card import Card


class NextBonus(NamedTuple):
    """The lowest step of the upper bonus that a card has not yet reached."""

    threshold: int
    points: int
    missing: int  # the points that the upper section still lacks
    reachable: bool  # whether five alike in every open upper box would supply them


def next_bonus(card: Card) -> NextBonus | None:
    """It is None if the rules have no upper bonus, or the card has earned the highest step."""
    upper_total = card.upper_total
    for threshold, points in card.ruleset.upper_bonus.all_steps:
        if (missing := threshold - upper_total) > 0:
            return NextBonus(threshold, points, missing, _most_to_come(card) >= missing)
    return None


def _most_to_come(card: Card) -> int:
    open_faces = [box.face for box in card.ruleset.boxes if box.face and box.id not in card.scores]
    return len(POSITIONS) * sum(open_faces)
