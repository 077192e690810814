"""Apps whose rulesets are already solved."""

import os

from fivedice.app import Catalogue, Settings, create_app
from fivedice.strategy import solver
from fivedice.tables import files, forecast_format, score_format
from tests.support import ROOT

# The cache that the tests share, which `make test` fills first. It is never the user's own.
CACHE = os.path.abspath(os.environ.get("FIVEDICE_CACHE_DIR") or ROOT / ".tools/tables")  # noqa: PTH100


def solve_beside_files(folder, forecasts=False):
    """Writes the tables of a folder's rulesets into it, and so leaves the shared cache alone.

    It solves in this process, since starting a builder takes longer than solving a small game.
    """
    catalogue = Catalogue(folder)
    store = Settings(catalogue).table_store()
    for ruleset_id in catalogue.added:
        tables = store.by_id[ruleset_id]
        solution = solver.solve(tables.graph)
        contents = {tables.scores: score_format.pack(solution)}
        if forecasts and tables.has_forecasts:
            contents[tables.forecasts] = forecast_format.pack(solution)
        for table, packed in contents.items():
            files.write(table.path_by_id(folder), table.key, packed)
    return folder


def solved_client(folder, forecasts=False):
    """A client of an app with this folder's rulesets, once their tables are made."""
    return create_app(Settings(Catalogue(solve_beside_files(folder, forecasts)))).test_client()
