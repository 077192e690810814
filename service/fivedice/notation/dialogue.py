"""The prompts and the output lines of the keyboard game. `/v1/verdict` uses the same lines."""

from fivedice.dice import spaced
from fivedice.games.one_turn import DealtTurn, Verdict

WELCOME = "Welcome to Yahtzee!"
WHICH_FILE = "What file contains rolls of the dice? "
WHICH_DICE = "Which die positions (1-5) would you like to replace? Hit enter if none. "

_ORDINALS = ("first", "second", "final")


def roll_lines(turn: DealtTurn) -> list[str]:
    """A line for each throw of the turn so far."""
    return [
        f"Here is your {ordinal} roll: {spaced(hand)}"
        for ordinal, hand in zip(_ORDINALS, turn.history, strict=False)
    ]


def verdict_line(verdict: Verdict) -> str:
    """The last line of the game, such as "Full house. 25 points"."""
    return f"{verdict.category.name}. {verdict.points} points"
