"""`fivedice bunko`: plays a whole game of Bunko-Poker, and prints a row for each throw."""

from typing import get_args

import click

from fivedice.dice import LONGEST_SEED, spaced
from fivedice.games.bunko import Scoring, fresh_seed, play
from fivedice.wording import visible

_ROW = "{:>5}  {:>6}  {:<9}  {:<15}  {:>5}  {:>5}  {:>6}  {:>5}"


@click.command()
@click.option("--seed", show_default="a fresh one", help="Any text; it always gives the same game.")
@click.option(
    "--scoring",
    type=click.Choice(get_args(Scoring)),
    default="sum",
    help="Whether three matching fours are 12 points or 3.",
)
def bunko(seed: str | None, scoring: Scoring) -> None:
    """Play a whole game of Bunko-Poker."""
    seed = fresh_seed() if seed is None else seed
    if not 1 <= len(seed) <= LONGEST_SEED:
        detail = f"A seed is 1 to {LONGEST_SEED} characters, not {len(seed)}."
        raise click.BadParameter(detail, param_hint="--seed")
    try:
        game = play(seed, scoring)
    except UnicodeEncodeError:
        raise click.BadParameter("A seed must be valid UTF-8.", param_hint="--seed") from None
    print(_ROW.format("Throw", "Target", "Dice", "Hand", "Match", "Bonus", "Points", "Total"))
    for number, (throw, total) in enumerate(game.trace, 1):
        points = (throw.match_points, throw.bonus) if throw.matches else ("miss", "")
        dice = spaced(throw.dice)
        print(
            _ROW.format(number, throw.target, dice, throw.hand.name, *points, throw.points, total)
        )
    print(f"Seed: {visible(seed)}")
    print(f"Total: {game.total} points")
