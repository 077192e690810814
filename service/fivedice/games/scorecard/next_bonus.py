"""How far a card is from its next upper bonus, for whoever draws the card."""

from typing import NamedTuple

from fivedice.dice import FIVE_ALIKE
from fivedice.games.scorecard.card import Card


class NextBonus(NamedTuple):
    """The lowest step of the upper bonus that a card has not yet reached."""

    threshold: int
    points: int
    missing: int  # the points that the upper section still lacks
    reachable: bool  # whether five alike in every open upper box would supply them


def next_bonus(card: Card) -> NextBonus | None:
    """It is None if the rules have no upper bonus, or the card has earned the highest step."""
    bonus = card.ruleset.upper_bonus
    missing = bonus.threshold - card.upper_total
    if not bonus.points or missing <= 0:
        return None
    open_faces = [box.face for box in card.ruleset.boxes if box.face and box.id not in card.scores]
    most = sum(sum(FIVE_ALIKE[face - 1]) for face in open_faces)
    return NextBonus(bonus.threshold, bonus.points, missing, most >= missing)
