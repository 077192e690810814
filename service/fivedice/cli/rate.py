"""`fivedice rate`: how good a score is."""

from pathlib import Path

import click

from fivedice.cli.options import cache_dir_option, ruleset_option, rulesets_option, solved_tables


@click.command()
@click.argument("score", type=click.IntRange(0, 100_000))
@ruleset_option
@rulesets_option
@cache_dir_option
def rate(score: int, ruleset_id: str, folder: Path | None, cache_dir: Path | None) -> None:
    """Say what share of perfect games reach SCORE.

    A perfect game is one played for the best expected score.
    """
    from fivedice.cli.rating import chart, rating

    with solved_tables(ruleset_id, folder, cache_dir) as tables:
        tables.require_forecasts()
        print(rating(score, tables), "", *chart(score, tables), sep="\n")
