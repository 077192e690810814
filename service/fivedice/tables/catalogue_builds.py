"""Builds a whole catalogue's tables: slowly behind a service, or at once for a command."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext

from fivedice.errors import TablesUnavailableError
from fivedice.machine import available_cpus
from fivedice.tables.errors import BuildStoppedError, backoff_seconds
from fivedice.tables.estimate import build_bytes
from fivedice.tables.limits import MAX_BUILD_BYTES
from fivedice.tables.store import Tables, TableStore

# A service's first requests get the machine to themselves.
_HEAD_START_SECONDS = 1
# Builds at a time for a command. At most one of them is over MAX_BUILD_BYTES.
_MAX_AT_ONCE = 3
_PROGRESS_SECONDS = 0.1
# Roughly how much of the time for a ruleset's two tables goes to the score table.
_SCORE_SHARE = 0.2


def build_in_background(store: TableStore) -> None:
    """Builds the missing tables one at a time, and returns when none is left. Run it in a thread.

    Only one is ever in the queue, so a table that a request is waiting for comes next.
    """
    time.sleep(_HEAD_START_SECONDS)
    rounds = 0
    while not _try_each_missing(store):
        rounds += 1
        time.sleep(backoff_seconds(rounds))


def _try_each_missing(store: TableStore) -> bool:
    """Returns whether every table now exists."""
    failed = set()
    for table in store.catalogue_tables():
        # A forecast table is built from the score table, so it cannot do better than that did.
        if table.ruleset.id not in failed:
            try:
                if not table.exists():
                    store.builds.start(table, background=True).result()
            except BuildStoppedError:
                return False
            except (TablesUnavailableError, OSError):
                failed.add(table.ruleset.id)
    return not failed


def build_all(store: TableStore, show: Callable[[float], None]) -> list[TablesUnavailableError]:
    """Builds every table that is not valid, on several CPUs, and returns the errors.

    `show` is told the share of the work that is done.
    """
    at_once = min(available_cpus(), _MAX_AT_ONCE)
    states = {tables: tables.graph.states.count for tables in store.by_id.values()}
    # The largest go first, so that all the CPUs finish at about the same time.
    to_do = sorted(states, key=states.__getitem__, reverse=True)
    shares = dict.fromkeys(states, 0.0)
    errors = []
    large_build = threading.Lock()

    def build_both(tables: Tables) -> None:
        def show_scores(share: float) -> None:
            shares[tables] = max(shares[tables], _SCORE_SHARE * share)

        def show_forecasts(share: float) -> None:
            shares[tables] = max(shares[tables], _SCORE_SHARE + (1 - _SCORE_SHARE) * share)

        store.build(tables.scores, show_scores, at_once)
        if tables.has_forecasts:
            is_large = build_bytes(tables.ruleset, "forecast") > MAX_BUILD_BYTES
            with large_build if is_large else nullcontext():
                store.build(tables.forecasts, show_forecasts, at_once)
        shares[tables] = 1

    with ThreadPoolExecutor(at_once) as pool:
        futures = [pool.submit(build_both, tables) for tables in to_do]
        try:
            while wait(futures, _PROGRESS_SECONDS).not_done:
                show(sum(states[each] * shares[each] for each in states) / sum(states.values()))
        finally:
            pool.shutdown(cancel_futures=True)  # after Ctrl-C, start no more
    for future in futures:
        try:
            future.result()
        except TablesUnavailableError as error:
            errors.append(error)
    show(1)
    return errors
