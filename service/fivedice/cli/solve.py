"""`fivedice solve`: builds the catalogue's tables ahead of time, or checks one ruleset's."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivedice.cli.options import cache_dir_option, find_tables, open_store, rulesets_option
from fivedice.errors import TablesUnavailableError
from fivedice.rulesets import ORDER
from fivedice.wording import counted

if TYPE_CHECKING:
    from fivedice.strategy.solver import Solution
    from fivedice.tables.store import Tables, TableStore
    from fivedice.tables.table import Table

_TOLERANCE = 1e-9
_DIFFERS = "differs from this result"


@click.command(epilog=f"Built-in rulesets: {', '.join(ORDER)}.")
@click.argument("ruleset_id", metavar="[RULESET]", required=False)
@click.option("--all", "every", is_flag=True, help="Build every table that the cache lacks.")
@click.option(
    "--write",
    is_flag=True,
    help="Install the result and its forecast table: beside the ruleset's file if it is one of "
    "--rulesets, and otherwise in the cache.",
)
@rulesets_option
@cache_dir_option
def solve(
    ruleset_id: str | None, every: bool, write: bool, folder: Path | None, cache_dir: Path | None
) -> None:
    """Solve one ruleset, or all, ahead of time.

    With a RULESET, solve it afresh and print its expected score. This fails if the installed
    table disagrees with the result.

    With --all, fill the cache, so that no request or command has to wait for a table.
    """
    if every == (ruleset_id is not None):
        raise click.UsageError("Give either a RULESET or --all.")
    store = open_store(folder, cache_dir)
    try:
        if ruleset_id is None:
            _solve_all(store, write)
        else:
            _solve_one(store, find_tables(store, ruleset_id), write, cache_dir)
    except TablesUnavailableError as error:
        raise click.ClickException(str(error)) from None


def _solve_all(store: "TableStore", write: bool) -> None:
    from fivedice.tables.catalogue_builds import build_all
    from fivedice.tables.reporting import progress_bar

    with progress_bar("Solving every ruleset") as show:
        errors = build_all(store, show)
    if errors:
        raise click.ClickException("\n".join(map(str, errors)))
    tables = store.catalogue_tables()
    for table in tables:
        if write and table.origin == "operator":
            _install(table, table.read_contents())
    print(f"All {counted(len(tables), 'table')} are ready.", file=sys.stderr)


def _solve_one(store: "TableStore", tables: "Tables", write: bool, cache_dir: Path | None) -> None:
    from fivedice.games.scorecard.card import Card
    from fivedice.strategy import solver
    from fivedice.tables import files, score_format
    from fivedice.tables.reporting import progress_bar

    with progress_bar(f"Solving {tables.ruleset.id}") as show:
        solution = solver.solve(tables.graph, show)
    print(f"{solution.to_come[tables.graph.states.of(Card(tables.ruleset))]:.6f}", flush=True)

    scores = tables.scores
    disagreement = _disagreement(scores, solution)
    if write:
        _install(scores, score_format.pack(solution))
        if tables.has_forecasts:
            _install_forecasts(store, tables.forecasts, afresh=disagreement == _DIFFERS)
        disagreement = _disagreement(scores, solution)
    elif disagreement == files.MISSING and scores.origin == "built-in":
        # Such a table is only ever cached, so it is no error that it was not there yet.
        try:
            _install(scores, score_format.pack(solution))
        except click.ClickException as error:
            print(f"The result is not kept. {error.message}", file=sys.stderr)
            return
        disagreement = _disagreement(scores, solution)
    if disagreement:
        command = ["fivedice", "solve", tables.ruleset.id, "--write"]
        command += ["--rulesets", str(scores.folders[0])] if scores.origin == "operator" else []
        command += ["--cache-dir", str(cache_dir)] if cache_dir else []
        raise click.ClickException(
            f"The {scores} {disagreement}. Rebuild it with: {shlex.join(command)}"
        )
    print("The installed table agrees.", file=sys.stderr)


def _disagreement(scores: "Table", solution: "Solution") -> str | None:
    """What is wrong with the installed table, as the end of the sentence "The table ..."."""
    import numpy as np

    from fivedice.tables import score_format
    from fivedice.tables.errors import InvalidTableError

    try:
        installed = score_format.unpack(solution.graph, scores.read_contents())
    except InvalidTableError as error:
        return str(error)
    agrees = np.allclose(installed.to_come, solution.to_come, rtol=0, atol=_TOLERANCE)
    return None if agrees else _DIFFERS


def _install_forecasts(store: "TableStore", forecasts: "Table", afresh: bool) -> None:
    """`afresh` discards any existing table, as it may have been built from wrong scores."""
    from fivedice.tables.reporting import progress_bar

    if afresh:
        forecasts.delete()
    if not forecasts.is_valid():
        with progress_bar(f"Solving the {forecasts}") as show:
            store.build(forecasts, show)
    if forecasts.origin == "operator":
        _install(forecasts, forecasts.read_contents())


def _install(table: "Table", contents: bytes) -> None:
    """Writes an operator's table beside its ruleset's file, and any other to the cache."""
    from fivedice.tables import files

    path = table.cache.folder
    try:
        if table.origin == "operator":
            path = table.path_by_id(table.folders[0])
        else:
            path = table.cache.writable_folder() / table.name
        files.write(path, table.key, contents)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}. {error.strerror}.") from None
