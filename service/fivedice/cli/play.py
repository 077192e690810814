"""`fivedice play`: one turn of Yahtzee at the keyboard."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path

import click

from fivedice.errors import FivediceError, UnreadableRollsError
from fivedice.games.one_turn import DICE_PER_TURN, REROLLS, DealtTurn, judge
from fivedice.notation import dialogue
from fivedice.notation.rolls import read_positions, read_rolls
from fivedice.wording import quote

_LARGEST_FILE = 64 * 1024


@click.command()
def play() -> None:
    """Play one turn of Yahtzee from a file of 15 rolls."""
    print(dialogue.WELCOME)
    turn = DealtTurn(_ask(dialogue.WHICH_FILE, _read_file))
    for _ in range(REROLLS):
        print(dialogue.roll_lines(turn)[-1])
        turn.reroll(_ask(dialogue.WHICH_DICE, read_positions))
    print(dialogue.roll_lines(turn)[-1])
    print(dialogue.verdict_line(judge(turn.hand)))


def _ask(question: str, read: Callable[[str], list[int]]) -> list[int]:
    """Repeats the question until `read` accepts the answer."""
    while True:
        # Not input(question), which may write the question to standard error.
        print(question, end="", flush=True)
        try:
            return read(input().removeprefix("\ufeff"))
        except FivediceError as error:
            print(error.detail)
        except RuntimeError:  # standard input is closed
            raise click.Abort from None


def _file_name(answer: str) -> str:
    """The file that an answer means. One that is dragged into a terminal arrives shell-quoted."""
    if os.path.lexists(answer):
        return answer
    try:
        (name,) = shlex.split(answer)
    except ValueError:
        return answer.strip()
    return name


def _read_file(answer: str) -> list[int]:
    name = _file_name(answer)
    if not name:
        raise UnreadableRollsError("Type the name of a file that holds 15 die values.")
    try:
        with Path(name).expanduser().open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "That is not a file name"
        raise UnreadableRollsError(f"Cannot read {quote(name, 200)}. {reason}.") from None
    if len(data) > _LARGEST_FILE:
        raise UnreadableRollsError(
            f"{quote(name, 200)} is over {_LARGEST_FILE // 1024} KiB: too large for 15 die values."
        )
    return read_rolls(data, counts=[DICE_PER_TURN])
