"""House rules that between them use each key that no built-in ruleset does.

Most have a short card, which reaches the same rules in far fewer cases.
"""

from typing import Any

_SHORT = ["ones", "twos", "threes", "fours", "three_of_a_kind", "four_of_a_kind", "small_straight"]
_NO_BONUS = {"without": [*_SHORT, "large_straight"], "upper_bonus": {"points": 0}}
_STEPS = [{"threshold": 32, "points": 25}, {"threshold": 45, "points": 40}]
_NOT_IN_YACHT = ["ones", "twos", "threes", "fours", "fives", "little_straight", "big_straight"]
_ALL_BUT_TWO = [*_NOT_IN_YACHT, "sixes", "four_of_a_kind", "full_house"]

# The `ruleset` and the `rules` of a request. The first has a box of every kind.
HOUSE_RULES: list[tuple[str, dict[str, Any]]] = [
    (
        "yacht",
        {
            "name": "Every kind of box",
            "without": _NOT_IN_YACHT,
            "boxes": [
                {"id": "choice", "times": 2},
                {"id": "just_three", "fits": ["aaa--"], "adds": "matched", "times": 3, "points": 1},
                {
                    "id": "one_and_six",
                    "name": "1 and 6",
                    "fits": ["16-??", "116??"],
                    "adds": "matched",
                },
                {"id": "two_pairs", "fits": ["aabb-"], "points": 5, "adds": "all"},
                {
                    "id": "early",
                    "fits": ["abcde"],
                    "points": 10,
                    "also": [
                        {"throw": 2, "points": 20},
                        {"throw": 1, "adds": "all", "times": 2},
                        {"fits": ["aaaaa"], "points": 0, "adds": "matched"},
                    ],
                },
                {  # 2 3 4 5 6 never scores its plain 20
                    "id": "straight",
                    "fits": ["12345", "23456"],
                    "adds": "all",
                    "also": [{"fits": ["23456"], "points": 1}, {"throw": 1, "points": 1}],
                },
                {"id": "aces", "face": 1},
            ],
        },
    ),
    (
        "yahtzee_no_extras",
        {"without": _SHORT, "upper_bonus": {"threshold": 30, "points": 20, "steps": _STEPS}},
    ),
    *(
        ("yahtzee", {**_NO_BONUS, "extra_yahtzee": extra})
        for extra in (
            {"joker": "wild", "most_bonuses": 2},
            {"after_zero": False, "bonus_after_zero": True, "most_bonuses": 1},
            {"joker": "none", "bonus": 1, "bonus_needs_points": True},
        )
    ),
    (
        "yahtzee_free_joker",
        {
            "without": [*_SHORT, "fives"],
            "order": "forced",
            "boxes": [
                {"id": "two_pairs", "fits": ["aabb?"], "adds": "matched", "times": 2},
                {"id": "pair", "fits": ["aa???"], "adds": "matched"},
            ],
        },
    ),
    (
        "yacht",
        {
            "without": [*_NOT_IN_YACHT, "four_of_a_kind", "full_house", "choice"],
            "boxes": [{"id": "zigzag", "fits": ["13524"], "points": 10, "adds": "all", "times": 2}],
            "extra_yahtzee": {"box": "yacht", "joker": "free", "after_zero": False},
        },
    ),
    (
        "yacht",
        {
            "without": [*_NOT_IN_YACHT, "four_of_a_kind", "full_house"],
            "boxes": [{"id": "choice", "needs": "yacht"}],
            "extra_yahtzee": {"box": "yacht", "bonus": 10, "bonus_after_zero": True},
        },
    ),
    (
        "yacht",
        {
            "without": [*_NOT_IN_YACHT, "four_of_a_kind"],
            "order": "forced",
            "boxes": [{"id": "choice", "needs": "full_house"}],
            "difference": {"high": "yacht", "low": "full_house"},
        },
    ),
    (
        "yahtzee",
        {
            "without": [*_SHORT, "large_straight", "fives"],
            "upper_bonus": {"threshold": 18, "points": 5},
            "columns": [{"id": "plain"}, {"id": "served", "first_throw": True, "times": 2}],
            "boxes": [{"id": "full_house", "adds": "all"}],
            "difference": {"high": "full_house", "low": "chance"},
        },
    ),
    (
        "yahtzee_free_joker",
        {
            "without": [*_SHORT, "large_straight", "fives"],
            "columns": [{"id": "up", "order": "upward"}, {"id": "called", "announced": True}],
        },
    ),
    ("yacht", {"without": [*_ALL_BUT_TWO, "choice"]}),
    (
        "yacht",
        {
            "without": _ALL_BUT_TWO,
            "boxes": [{"id": "choice", "needs": "yacht"}],
            "columns": [{"id": "up", "order": "upward"}],
        },
    ),
]
