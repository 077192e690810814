"""The options that name a ruleset, and the way from them to its tables."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivedice.errors import InputError
from fivedice.wording import listed

if TYPE_CHECKING:
    from fivedice.rulesets.catalogue import Catalogue
    from fivedice.tables.store import Tables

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


def read_catalogue(folder: Path | None) -> "Catalogue":
    from fivedice.rulesets.catalogue import Catalogue
    from fivedice.rulesets.files import RulesetFileError

    try:
        return Catalogue(folder)
    except RulesetFileError as fault:
        raise click.ClickException(str(fault)) from None


def find_tables(ruleset_id: str, folder: Path | None, spare: Path | None = None) -> "Tables":
    from fivedice.settings import Settings

    every = Settings(read_catalogue(folder), spare_folder=spare).table_store().by_id
    if ruleset_id not in every:
        known = listed(map(repr, every), "or")
        raise click.UsageError(f"There is no ruleset {ruleset_id!r}. Choose {known}.")
    return every[ruleset_id]


@contextmanager
def solved_tables(ruleset_id: str, folder: Path | None) -> Iterator["Tables"]:
    """A ruleset's tables. Any that is not sound is solved first."""
    from fivedice.errors import TablesUnavailableError
    from fivedice.tables.store import TableStore

    with tempfile.TemporaryDirectory(prefix="fivedice-") as spare:
        tables = find_tables(ruleset_id, folder, Path(spare))
        for stored in TableStore([tables]).unsound():
            print(f"Solving the {stored.name}...", file=sys.stderr, flush=True)
            stored.mend()
        try:
            yield tables
        except (InputError, TablesUnavailableError) as fault:
            raise click.ClickException(str(fault)) from None
