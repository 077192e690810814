"""The words of the keyboard game, which `/v1/verdict` speaks too."""

from fivedice.dice import spaced
from fivedice.games.one_turn import Turn, Verdict

WELCOME = "Welcome to Yahtzee!"
WHICH_FILE = "What file contains rolls of the dice? "
WHICH_DICE = "Which die positions (1-5) would you like to replace? Hit enter if none. "

_ORDINALS = ("first", "second", "final")


def roll_lines(turn: Turn) -> list[str]:
    return [
        f"Here is your {ordinal} roll: {spaced(hand)}"
        for ordinal, hand in zip(_ORDINALS, turn.history, strict=False)
    ]


def verdict_line(verdict: Verdict) -> str:
    return f"{verdict.category.name}. {verdict.points} points"
