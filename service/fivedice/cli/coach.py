"""`fivedice coach`: keeps one card through a game that is played with real dice."""

import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from fivedice.cli.options import cache_dir_option, ruleset_option, rulesets_option, solved_tables
from fivedice.wording import quote

if TYPE_CHECKING:
    from fivedice.games.scorecard.card import Card


def _read_boxes(_context: click.Context, _parameter: object, pairs: list[str]) -> dict[str, int]:
    scores: dict[str, int] = {}
    for pair in pairs:
        if not (found := re.fullmatch(r"(.+)=([0-9]{1,9})", pair)):
            raise click.BadParameter(f"Give a filled box as in ones=3, not {quote(pair)}.")
        if found[1] in scores:
            raise click.BadParameter(f"The box {quote(found[1])} is given twice. Give it once.")
        scores[found[1]] = int(found[2])
    return scores


@click.command()
@click.argument("scores", metavar="[BOX=POINTS]...", nargs=-1, callback=_read_boxes)
@ruleset_option
@click.option(
    "--target", type=click.IntRange(0, 100_000), metavar="T", help="Play to reach this total."
)
@click.option(
    "--bonuses", type=click.IntRange(0), metavar="N", default=0, help="Yahtzee bonuses so far."
)
@rulesets_option
@cache_dir_option
def coach(
    scores: dict[str, int],
    ruleset_id: str,
    target: int | None,
    bonuses: int,
    folder: Path | None,
    cache_dir: Path | None,
) -> None:
    """Keep a card through a game, with advice on every throw.

    Type five dice to see the best choices, "keep 3 3" to say what you keep, a box to write the
    last dice there, or "undo" to take back a line. To join a game under way, give its filled boxes.
    """
    from fivedice.cli.coach_session import CoachSession
    from fivedice.games.scorecard.card import read_card

    with solved_tables(ruleset_id, folder, cache_dir) as tables:
        session = CoachSession(read_card(tables.ruleset, scores, bonuses), tables, target)
        # input() raises RuntimeError if standard input is closed.
        with suppress(KeyboardInterrupt, EOFError, RuntimeError):
            print(session.opening())
            while not (session.card.finished or session.has_quit):
                # Not input(prompt), which may write the prompt to standard error.
                print(session.prompt(), end="", flush=True)
                print(session.handle_line(input()))
        if not session.card.finished:
            command = _resume_command(session.card, ruleset_id, target, folder)
            print(f"\nTo go on with this game:\n{command}", flush=True)
            sys.exit(1)
        print(session.closing())


def _resume_command(card: "Card", ruleset_id: str, target: int | None, folder: Path | None) -> str:
    """The command line that goes on with this card."""
    context = click.get_current_context()
    command = ["fivedice", "coach", "--ruleset", ruleset_id]
    command += ["--rulesets", str(folder.absolute())] if folder else []
    if context.get_parameter_source("cache_dir") is ParameterSource.COMMANDLINE:
        command += ["--cache-dir", str(context.params["cache_dir"].absolute())]
    command += ["--target", str(target)] if target is not None else []
    command += ["--bonuses", str(card.bonus_count)] if card.bonus_count else []
    command += [f"{box}={points}" for box, points in card.scores.items()]
    return shlex.join(command)
