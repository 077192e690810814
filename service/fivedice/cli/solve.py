"""`fivedice solve`: builds the catalogue's tables ahead of time, or solves one ruleset afresh."""

import sys
from pathlib import Path

import click

from fivedice.cli.options import (
    cache_dir_option,
    open_store,
    read_catalogue,
    rulesets_option,
    solved_tables,
)
from fivedice.errors import TablesUnavailableError
from fivedice.games.scorecard.rulesets import ORDER
from fivedice.wording import counted, listed


@click.command(epilog=f"Built-in rulesets: {', '.join(ORDER)}.")
@click.argument("ruleset_id", metavar="[RULESET]", required=False)
@click.option("--all", "every", is_flag=True, help="Build every table that the cache lacks.")
@rulesets_option
@cache_dir_option
def solve(ruleset_id: str | None, every: bool, folder: Path | None, cache_dir: Path | None) -> None:
    """Solve one ruleset, or all, ahead of time.

    With a RULESET, solve it afresh, save its score table and print its expected score.

    With --all, fill the cache, so that no request or command has to wait for a table.

    Rules with columns or a difference are too large to solve, and --all passes over them.
    """
    if every == (ruleset_id is not None):
        raise click.UsageError("Give either a RULESET or --all.")
    if ruleset_id is None:
        _solve_all(folder, cache_dir)
        return

    from fivedice.games.scorecard.card import Card

    with solved_tables(ruleset_id, folder, cache_dir) as tables:
        solution = tables.solve_afresh()
    print(f"{solution.to_come[tables.graph.states.of(Card(tables.ruleset))]:.6f}")


def _solve_all(folder: Path | None, cache_dir: Path | None) -> None:
    """Goes on past a table that cannot be built, but not past one that cannot be saved."""
    catalogue = read_catalogue(folder)
    store = open_store(catalogue, cache_dir)
    if unsolvable := [id_ for id_, ruleset in catalogue.rulesets.items() if not ruleset.solvable]:
        print(f"Passing over what is too large to solve: {listed(unsolvable)}.", file=sys.stderr)
    errors = []
    for table in store.catalogue_tables():
        tables = store.by_id[table.ruleset.id]
        try:
            tables.solution()
            if table.kind == "forecast":
                tables.forecast_table()
        except TablesUnavailableError as error:
            errors.append(str(error))
            continue
        if not store.folder.read(table):
            raise click.ClickException(f"The cache folder {store.folder.path} cannot be filled.")
    if errors:
        raise click.ClickException("\n".join(dict.fromkeys(errors)))
    print(f"All {counted(len(store.catalogue_tables()), 'table')} are ready.", file=sys.stderr)
