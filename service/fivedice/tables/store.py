"""The solved tables of a service's rulesets, as handlers and commands use them.

A ruleset has a *score table*, for advice and reviews, and a *forecast table*, for probabilities.
Each is loaded when it is first needed, and built first if it has no valid file.
"""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from fivedice.errors import RulesNotSolvedError, TablesUnavailableError
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy import solver
from fivedice.strategy.arrays import Indices, SurvivalFunctions
from fivedice.strategy.forecast import is_estimated
from fivedice.strategy.graph import Graph
from fivedice.strategy.solver import Solution
from fivedice.tables import estimate, files, forecast_format, limits, score_format
from fivedice.tables.cache import Cache
from fivedice.tables.errors import InvalidTableError, QueueFullError, TablePendingError
from fivedice.tables.forecast_format import ForecastTable
from fivedice.tables.memory import MAX_CATALOGUE_TABLES, Memory
from fivedice.tables.reporting import Report, progress_bar
from fivedice.tables.table import Origin, Table

if TYPE_CHECKING:
    from fivedice.tables.builds import Builds

# A survival function is as long as the best score, and a goal's work grows with it.
MOST_POINTS_FOR_FORECASTS = 2000
_QUEUE_FULL_SECONDS = 0.5
_PROGRESS_SECONDS = 0.1
_LOAD_ATTEMPTS = 3

Contents = TypeVar("Contents")


class Tables:
    """The two tables of one ruleset. Nothing is read or built until it is asked for."""

    def __init__(self, scores: Table, store: "TableStore") -> None:
        self.ruleset = scores.ruleset
        self.scores = scores
        self.forecasts = scores.of_kind("forecast")
        self._store = store

    @property
    def graph(self) -> Graph:
        return estimate.graph_of(self.ruleset)

    @property
    def has_forecasts(self) -> bool:
        """Whether the scores are low enough for probabilities to be worked out."""
        return self.ruleset.best_score <= MOST_POINTS_FOR_FORECASTS

    def require_forecasts(self, *cards: Card) -> None:
        """Raises RulesNotSolvedError unless probabilities can be given for these cards, or for any.

        Call it before `solution`, so that nothing is built for a request that must be refused.
        """
        if not self.has_forecasts:
            raise RulesNotSolvedError(
                f"Forecasts and goals need a ruleset whose best score is at most "
                f"{MOST_POINTS_FOR_FORECASTS:,}, but this one's is {self.ruleset.best_score:,}. "
                "Advice for the best expected score still works.",
                "rules" if self.scores.origin == "request" else "ruleset",
            )
        if self.scores.origin == "request" and (not cards or is_estimated(*cards)):
            limits.check_forecast_build(self.ruleset)

    def solution(self) -> Solution:
        """The score table. See `TableStore` for what happens if it has to be built."""
        return self._store.contents(self.scores, self._store.solutions)

    def survival_functions(self, states: Indices) -> SurvivalFunctions:
        """Rows of the forecast table, with the shape (states, points)."""
        memory = self._store.forecast_tables
        if self.scores.origin == "request":
            self.require_forecasts()
        for _ in range(_LOAD_ATTEMPTS):
            if not memory.get(self.forecasts):
                self.solution()  # a forecast table is built from the score table
            try:
                return self._store.contents(self.forecasts, memory).survival_functions(states)
            except InvalidTableError:  # its file has changed since it was loaded
                memory.forget(self.forecasts)
        raise _keeps_changing(self.forecasts)


class TableStore:
    """The tables of a catalogue, and of any rules that requests may have solved.

    When a table has to be built, a store blocks until it is ready, with a progress bar on a
    terminal. A store `for_service` raises TablePendingError instead, and lets its caller wait.
    Either raises another TablesUnavailableError if the build fails.
    """

    def __init__(
        self,
        rulesets: Iterable[tuple[Ruleset, Origin, tuple[Path, ...]]],
        cache: Cache,
        solve_requests: bool,
        for_service: bool,
        report: Report,
    ) -> None:
        """Each ruleset comes with the folders outside the cache in which its tables may lie."""
        self.cache = cache
        self.by_id = {
            ruleset.id: self._tables(ruleset, origin, folders)
            for ruleset, origin, folders in rulesets
        }
        self.solutions = Memory(_load_scores)
        self.forecast_tables = Memory(_load_forecasts)
        # The read end of a pipe. If it is set, builders stop when the other end closes.
        self.lifeline: int | None = None
        self._solve_requests = solve_requests
        self._for_service = for_service
        self._report = report
        self._started_at = time.time()
        self._builds: Builds | None = None
        self._lock = threading.Lock()
        self._for_request = lru_cache(limits.REMEMBERED_RULES)(self._tables_for_request)

    def find(self, ruleset: Ruleset, solve: bool = False) -> Tables:
        """The tables of a ruleset of the catalogue that plays the same, or with `solve` its own.

        Raises RulesNotSolvedError if it may not have any.
        """
        named = self.by_id[ruleset.id]
        if named.ruleset.fingerprint == ruleset.fingerprint:
            return named
        if tables := self._by_fingerprint.get(ruleset.fingerprint):
            return tables
        limits.check_solving_is_asked_for(ruleset, solve, allowed=self._solve_requests)
        return self._for_request(ruleset)

    def catalogue_tables(self) -> list[Table]:
        """Every table of the catalogue, score tables first."""
        every = self.by_id.values()
        forecasts = [tables.forecasts for tables in every if tables.has_forecasts]
        return [tables.scores for tables in every] + forecasts

    def preload(self) -> None:
        """Loads the score tables that exist, so that workers forked later share their memory."""
        for tables in islice(self.by_id.values(), MAX_CATALOGUE_TABLES):
            with suppress(InvalidTableError):
                self.solutions.load(tables.scores)

    def contents(self, table: Table, memory: Memory[Contents]) -> Contents:
        """A table from memory, or else from disk, or else from a build."""
        if (loaded := memory.get(table)) is not None:
            return loaded
        for _ in range(_LOAD_ATTEMPTS):
            with suppress(InvalidTableError):
                return self._load(table, memory)
            if self._for_service:
                detail = f"The {table} is being built. Ask again in a few seconds."
                raise TablePendingError(
                    detail, self.builds.start(table), table.origin == "built-in"
                )
            with progress_bar(f"Solving the {table}") as show:
                self.build(table, show)
        raise _keeps_changing(table)

    def build(
        self, table: Table, show: Callable[[float], None] = lambda _: None, at_once: int = 1
    ) -> None:
        """Blocks until a table has a valid file. `show` is told the share of the build done."""
        while True:
            try:
                build = self.builds.start(table, at_once=at_once)
                while not wait([build], _PROGRESS_SECONDS).done:
                    show(build.progress())
                build.result()
            except QueueFullError:
                time.sleep(_QUEUE_FULL_SECONDS)
            else:
                return show(1)

    @property
    def builds(self) -> "Builds":
        # Importing the locks and the builder takes time, which a full cache never spends.
        from fivedice.tables.builds import Builds

        with self._lock:
            if not self._builds:
                self._builds = Builds(
                    self._report, self._for_service, self._started_at, self.lifeline
                )
            return self._builds

    def _load(self, table: Table, memory: Memory[Contents]) -> Contents:
        """Reads a table from disk, or raises InvalidTableError.

        A valid file may be put in place while a build is pending, so that is no reason not to
        look. But files that failed before, and have not changed, are not hashed for each request.
        """
        if not (build := self._builds and self._builds.pending(table)):
            return memory.load(table)
        if (stamps := table.stamps()) == build.invalid_files:
            raise InvalidTableError("is still being built")
        try:
            return memory.load(table)
        except InvalidTableError:
            build.invalid_files = stamps
            raise

    @cached_property
    def _by_fingerprint(self) -> dict[bytes, Tables]:
        return {tables.ruleset.fingerprint: tables for tables in reversed(self.by_id.values())}

    def _tables_for_request(self, ruleset: Ruleset) -> Tables:
        limits.check_states(ruleset)
        return self._tables(ruleset, "request", ())

    def _tables(self, ruleset: Ruleset, origin: Origin, folders: tuple[Path, ...]) -> Tables:
        return Tables(Table(ruleset, "score", origin, solver.VERSION, self.cache, folders), self)


def _load_scores(table: Table, path: Path) -> Solution:
    contents = files.read(path, table.key)
    return score_format.unpack(estimate.graph_of(table.ruleset), contents)


def _load_forecasts(table: Table, path: Path) -> ForecastTable:
    index = files.read(path, table.key, tail_size=forecast_format.index_size)
    return ForecastTable(index, partial(files.read_part, path))


def _keeps_changing(table: Table) -> TablesUnavailableError:
    return TablesUnavailableError(f"The file of the {table} keeps being deleted or overwritten.")
