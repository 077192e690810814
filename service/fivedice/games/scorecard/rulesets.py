"""The rulesets. The referee, the odds and the solver all read these, and nothing else."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from fivedice.dice import Hand, five_alike, full_house
from fivedice.games.scorecard.boxes import (
    Box,
    alike,
    exactly,
    fixed,
    run_of,
    sum_if,
    sum_of_face,
    sum_of_sets,
)
from fivedice.refusals import UnknownBox, UnknownRuleset
from fivedice.wording import listed, quote

THROWS = 3


@dataclass(frozen=True)
class UpperBonus:
    threshold: int
    points: int


@dataclass(frozen=True)
class ExtraYahtzee:
    """Five alike thrown when `box` is already filled. They earn `bonus` unless it holds zero."""

    box: str
    bonus: int
    joker: Literal["forced", "free"]


@dataclass(frozen=True, eq=False)
class Ruleset:
    id: str
    name: str
    boxes: tuple[Box, ...]
    upper_bonus: UpperBonus | None = None
    extra_yahtzee: ExtraYahtzee | None = None

    @cached_property
    def _by_id(self) -> dict[str, Box]:
        return {box.id: box for box in self.boxes}

    def box(self, box_id: str, *place: str) -> Box:
        if box_id not in self._by_id:
            raise UnknownBox(
                f"There is no box {quote(box_id)} in {self.id}. "
                f"Its boxes are {listed(self._by_id)}.",
                *place,
            )
        return self._by_id[box_id]

    def extra_rule(self, filled: Container[str], hand: Hand) -> ExtraYahtzee | None:
        """The rule for extra Yahtzees, if this hand is one."""
        extra = self.extra_yahtzee
        return extra if extra and five_alike(hand) and extra.box in filled else None

    def legal_points(self, filled: Container[str], hand: Hand) -> dict[Box, int]:
        """The boxes that may take this hand, in card order, with its points in each."""
        boxes = [box for box in self.boxes if box.id not in filled]
        joker = False
        if extra := self.extra_rule(filled, hand):
            own = [box for box in boxes if box.face == hand[0]]
            joker = not own
            if extra.joker == "forced":
                boxes = own or [box for box in boxes if not box.face] or boxes
        return {box: (joker and box.joker_points) or box.points[hand] for box in boxes}

    def bonus_at(self, upper_total: int) -> int:
        bonus = self.upper_bonus
        return bonus.points if bonus and upper_total >= bonus.threshold else 0


UPPER_SECTION = tuple(
    Box(name.lower(), name, sum_of_face(face), face=face)
    for face, name in enumerate(("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"), 1)
)

YAHTZEE = Ruleset(
    id="yahtzee",
    name="Yahtzee (forced joker)",
    boxes=(
        *UPPER_SECTION,
        Box("three_of_a_kind", "Three of a kind", sum_if(alike(3))),
        Box("four_of_a_kind", "Four of a kind", sum_if(alike(4))),
        Box("full_house", "Full house", fixed(25, full_house), joker_points=25),
        Box("small_straight", "Small straight", fixed(30, run_of(4)), joker_points=30),
        Box("large_straight", "Large straight", fixed(40, run_of(5)), joker_points=40),
        Box("yahtzee", "Yahtzee", fixed(50, alike(5))),
        Box("chance", "Chance", sum),
    ),
    upper_bonus=UpperBonus(threshold=63, points=35),
    extra_yahtzee=ExtraYahtzee(box="yahtzee", bonus=100, joker="forced"),
)

YAHTZEE_FREE_JOKER = replace(
    YAHTZEE,
    id="yahtzee_free_joker",
    name="Yahtzee (free joker)",
    extra_yahtzee=ExtraYahtzee(box="yahtzee", bonus=100, joker="free"),
)

YATZY = Ruleset(
    id="yatzy",
    name="Yatzy (Scandinavian)",
    boxes=(
        *UPPER_SECTION,
        Box("one_pair", "One pair", sum_of_sets(1, size=2)),
        Box("two_pairs", "Two pairs", sum_of_sets(2, size=2)),
        Box("three_of_a_kind", "Three of a kind", sum_of_sets(1, size=3)),
        Box("four_of_a_kind", "Four of a kind", sum_of_sets(1, size=4)),
        Box("small_straight", "Small straight", fixed(15, exactly(1, 2, 3, 4, 5))),
        Box("large_straight", "Large straight", fixed(20, exactly(2, 3, 4, 5, 6))),
        Box("full_house", "Full house", sum_if(full_house)),
        Box("chance", "Chance", sum),
        Box("yatzy", "Yatzy", fixed(50, alike(5))),
    ),
    upper_bonus=UpperBonus(threshold=63, points=50),
)

YACHT = Ruleset(
    id="yacht",
    name="Yacht (classic)",
    boxes=(
        *UPPER_SECTION,
        Box("full_house", "Full house", sum_if(full_house)),
        Box("four_of_a_kind", "Four of a kind", sum_of_sets(1, size=4)),
        Box("little_straight", "Little straight", fixed(30, exactly(1, 2, 3, 4, 5))),
        Box("big_straight", "Big straight", fixed(30, exactly(2, 3, 4, 5, 6))),
        Box("choice", "Choice", sum),
        Box("yacht", "Yacht", fixed(50, alike(5))),
    ),
)

RULESETS = {ruleset.id: ruleset for ruleset in (YAHTZEE, YAHTZEE_FREE_JOKER, YATZY, YACHT)}


def find_ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id not in RULESETS:
        raise UnknownRuleset(
            f"There is no ruleset {quote(ruleset_id)}. The rulesets are {listed(RULESETS)}.",
            "ruleset",
        )
    return RULESETS[ruleset_id]
