"""The cache that the tests share. `python -m tests.solved` fills it with the built-in tables."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from fivedice.app import Catalogue, Settings, create_app
from fivedice.machine import available_cpus
from tests.support import ROOT

# It is never the user's own.
CACHE = os.path.abspath(os.environ.get("FIVEDICE_CACHE_DIR") or ROOT / ".tools/tables")  # noqa: PTH100


def link_built_in_tables(cache, but=()):
    """Gives another cache the shared one's tables, except those of the rulesets in `but`."""
    cache.mkdir(exist_ok=True)
    for table in Settings().table_store().catalogue_tables():
        if table.ruleset.id not in but and not (cache / table.name).is_symlink():
            (cache / table.name).symlink_to(Path(CACHE, table.name))
    return cache


def solved_client(folder, forecasts=False):
    """A client of an app with this folder's rulesets, solved into a cache of their own."""
    settings = Settings(Catalogue(folder), cache_dir=link_built_in_tables(folder / "cache"))
    store = settings.table_store()
    for tables in map(store.by_id.get, settings.catalogue.added):
        tables.solution()
        if forecasts and tables.has_forecasts:
            tables.forecast_table()
    return create_app(settings).test_client()


def fill_cache():
    """As `fivedice solve --all`, but with a process on each of up to three CPUs."""
    store = Settings(cache_dir=CACHE).table_store()
    missing = {
        table.ruleset.id for table in store.catalogue_tables() if not store.folder.read(table)
    }
    if missing:
        print(f"Solving the built-in rulesets into {CACHE}...", flush=True)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        largest_first = sorted(missing, key=lambda name: -store.by_id[name].graph.states.count)
        with ProcessPoolExecutor(min(available_cpus(), 3), get_context("spawn")) as pool:
            list(pool.map(_solve_built_in, largest_first))


def _solve_built_in(ruleset_id):
    tables = Settings(cache_dir=CACHE).table_store().by_id[ruleset_id]
    tables.solution()
    tables.forecast_table()


if __name__ == "__main__":
    fill_cache()
