"""`fivedice solve`: builds the catalogue's tables ahead of time, or solves one ruleset afresh."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivedice.cli.options import cache_dir_option, find_tables, open_store, rulesets_option
from fivedice.errors import TablesUnavailableError
from fivedice.games.scorecard.rulesets import ORDER
from fivedice.wording import counted

if TYPE_CHECKING:
    from fivedice.tables.store import Tables, TableStore


@click.command(epilog=f"Built-in rulesets: {', '.join(ORDER)}.")
@click.argument("ruleset_id", metavar="[RULESET]", required=False)
@click.option("--all", "every", is_flag=True, help="Build every table that the cache lacks.")
@rulesets_option
@cache_dir_option
def solve(ruleset_id: str | None, every: bool, folder: Path | None, cache_dir: Path | None) -> None:
    """Solve one ruleset, or all, ahead of time.

    With a RULESET, solve it afresh, save its score table and print its expected score.

    With --all, fill the cache, so that no request or command has to wait for a table.
    """
    if every == (ruleset_id is not None):
        raise click.UsageError("Give either a RULESET or --all.")
    store = open_store(folder, cache_dir)
    if ruleset_id is None:
        _solve_all(store)
    else:
        _solve_one(store, find_tables(store, ruleset_id))


def _solve_all(store: "TableStore") -> None:
    """Goes on past a table that cannot be built, but not past one that cannot be saved."""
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


def _solve_one(store: "TableStore", tables: "Tables") -> None:
    from fivedice.games.scorecard.card import Card
    from fivedice.tables.reporting import progress_bar

    try:
        with progress_bar(f"Solving the {tables.scores}") as show:
            solution = store.build(tables.scores, tables.compute_scores, show)
    except TablesUnavailableError as error:
        raise click.ClickException(str(error)) from None
    print(f"{solution.to_come[tables.graph.states.of(Card(tables.ruleset))]:.6f}")
