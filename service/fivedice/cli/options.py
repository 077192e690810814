"""The options that name a ruleset and the cache, and the way from them to solved tables."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivedice.errors import ProblemError, UnknownRulesetError

if TYPE_CHECKING:
    from fivedice.games.scorecard.rulesets.catalogue import Catalogue
    from fivedice.tables.store import Tables, TableStore

rulesets_option = click.option(
    "--rulesets",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    envvar="FIVEDICE_RULESETS",
    show_envvar=True,
    help="A folder of house rules: each ID.toml in it is the ruleset ID.",
)
ruleset_option = click.option(
    "--ruleset", "ruleset_id", metavar="R", default="yahtzee", help="The ruleset's id."
)
cache_dir_option = click.option(
    "--cache-dir",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    metavar="DIR",
    envvar="FIVEDICE_CACHE_DIR",
    show_envvar=True,
    show_default="the user's cache folder",
    help="The folder in which solved tables are kept.",
)


def read_catalogue(folder: Path | None) -> "Catalogue":
    """The built-in rulesets and a folder's. A bad file ends the command with its message."""
    from fivedice.games.scorecard.rulesets.catalogue import Catalogue
    from fivedice.games.scorecard.rulesets.files import RulesetFileError

    try:
        return Catalogue(folder)
    except RulesetFileError as error:
        raise click.ClickException(str(error)) from None


def open_store(catalogue: "Catalogue", cache_dir: Path | None) -> "TableStore":
    """A store that tells the user of each table that it has to build."""
    from fivedice.settings import Settings

    return Settings(catalogue, cache_dir=cache_dir).table_store(report=_report)


@contextmanager
def solved_tables(
    ruleset_id: str, folder: Path | None, cache_dir: Path | None = None
) -> Iterator["Tables"]:
    """A ruleset's tables, each built when it is first used. An error ends the command."""
    catalogue = read_catalogue(folder)
    try:
        yield open_store(catalogue, cache_dir).find(catalogue.find(ruleset_id))
    except UnknownRulesetError as error:
        raise click.UsageError(error.detail) from None
    except ProblemError as error:
        raise click.ClickException(error.detail) from None


def _report(level: int, message: str) -> None:
    """On a terminal the progress bar says what is being solved, so only warnings are printed."""
    from fivedice.tables.reporting import on_terminal

    with suppress(OSError, ValueError):  # a full or closed stream must not fail the build
        if not on_terminal():
            click.echo(message, err=True)
        elif level > logging.INFO:
            click.echo(f"\n{message}", err=True)
