"""Solves whichever built-in tables are not sound, on all the cores. The package's build runs it.

python -m fivedice.build_tables [--scores-only]
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores go to processes instead

from fivedice.machine import available_cpus
from fivedice.settings import Settings
from fivedice.tables.store import Tables

# A forecast table takes up to 450 MB to build, and the whole build must fit in 1.5 GB.
_MOST_FORECASTS_AT_ONCE = 3


def build(scores_only: bool) -> None:
    every, cpus = Settings().table_store().by_id.values(), available_cpus()
    _in_parallel([t for t in every if t.scores.fault()], False, cpus)
    if not scores_only:
        wanted = [t for t in every if t.has_forecasts and t.forecasts.fault()]
        _in_parallel(wanted, True, min(cpus, _MOST_FORECASTS_AT_ONCE))


def _in_parallel(wanted: list[Tables], forecasts: bool, processes: int) -> None:
    if wanted:
        wanted.sort(key=lambda tables: tables.graph.states.count, reverse=True)  # the longest first
        with ProcessPoolExecutor(min(processes, len(wanted))) as pool:
            for job in [pool.submit(_mend, tables.ruleset.id, forecasts) for tables in wanted]:
                job.result()


def _mend(ruleset_id: str, forecasts: bool) -> None:
    tables = Settings().table_store().by_id[ruleset_id]
    stored = tables.forecasts if forecasts else tables.scores
    print(f"Solving the {stored.name}...\n", end="", file=sys.stderr, flush=True)
    stored.mend()


if __name__ == "__main__":
    build(scores_only="--scores-only" in sys.argv)
