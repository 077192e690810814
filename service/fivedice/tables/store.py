"""The solved tables of a catalogue's rulesets, as handlers and commands use them.

A ruleset has a *score table*, for advice and reviews, and a *forecast table*, for probabilities.
"""

import logging
import os
import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from fivedice.errors import RulesNotSolvedError, TablesUnavailableError
from fivedice.games.scorecard.card import Card
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.catalogue import Catalogue
from fivedice.strategy.arrays import Indices, SurvivalFunctions
from fivedice.strategy.coaching.forecast import is_estimated
from fivedice.strategy.solver import solver
from fivedice.strategy.solver.graph import Graph
from fivedice.strategy.solver.solver import Progress, Solution
from fivedice.tables import forecast_format, limits
from fivedice.tables.estimate import build_bytes, graph_of, in_megabytes
from fivedice.tables.folder import CacheFolder
from fivedice.tables.forecast_format import ForecastTable
from fivedice.tables.memory import Memory, off_the_heap
from fivedice.tables.reporting import Report, progress_bar
from fivedice.tables.table import Kind, Origin, Table

# A survival function is as long as the best score, and a goal's work grows with it.
MOST_POINTS_FOR_FORECASTS = 2000
# A score table's contents are each state's expected points to come, in this type.
_DOUBLE = np.dtype("<f8")

# Computes a table's contents.
Compute = Callable[[Progress], bytes]


class Tables:
    """The two tables of one ruleset. Nothing is read or built until it is asked for."""

    def __init__(self, ruleset: Ruleset, origin: Origin, store: "TableStore") -> None:
        limits.require_solvable(ruleset)
        self.ruleset = ruleset
        self.scores = Table(ruleset, "score", origin)
        self.forecasts = Table(ruleset, "forecast", origin)
        self._store = store

    @property
    def graph(self) -> Graph:
        return graph_of(self.ruleset)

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
        """The score table. See `TableStore.obtain` for what happens if it has to be built."""
        solution: Solution = self._store.load(self.scores) or self._store.obtain(
            self.scores, self.compute_scores
        )
        return solution

    def solve_afresh(self) -> Solution:
        """Builds and saves the score table, even if the cache has it."""
        with progress_bar(f"Solving the {self.scores}") as show:
            solution: Solution = self._store.build(self.scores, self.compute_scores, show)
        return solution

    def compute_scores(self, progress: Progress) -> bytes:
        return solver.solve(self.graph, progress).to_come.astype(_DOUBLE, copy=False).tobytes()

    def forecast_table(self) -> ForecastTable:
        table: ForecastTable | None = self._store.load(self.forecasts)
        if not table:
            self.require_forecasts()
            solution = self.solution()
            table = self._store.obtain(
                self.forecasts, lambda progress: forecast_format.pack(solution, progress)
            )
        return table

    def survival_functions(self, states: Indices) -> SurvivalFunctions:
        """Rows of the forecast table, with the shape (states, points)."""
        return self.forecast_table().survival_functions(states)


class TableStore:
    """The tables of a catalogue, and of any rules that requests may have solved."""

    def __init__(
        self, catalogue: Catalogue, folder: CacheFolder, solve_requests: bool, report: Report
    ) -> None:
        self.folder = folder
        self.by_id = {
            ruleset.id: Tables(ruleset, "operator" if id_ in catalogue.added else "built-in", self)
            for id_, ruleset in catalogue.rulesets.items()
            if ruleset.solvable
        }
        self._solve_requests = solve_requests
        self._report = report
        self._memory = Memory()
        self._for_request = lru_cache(limits.REMEMBERED_RULES)(self._tables_for_request)
        # By process id too, since a fork would inherit a lock without the thread that holds it.
        self._building: dict[tuple[int, Kind], threading.Lock] = {}

    def find(self, ruleset: Ruleset, solve: bool = False) -> Tables:
        """The tables of a ruleset of the catalogue that plays the same, or with `solve` its own.

        Raises RulesNotSolvedError if it may not have any.
        """
        self.require_solvable(ruleset)
        named = self.by_id.get(ruleset.id)
        if named and named.ruleset.fingerprint == ruleset.fingerprint:
            return named
        if tables := self._by_fingerprint.get(ruleset.fingerprint):
            return tables
        limits.check_solving_is_asked_for(ruleset, solve, allowed=self._solve_requests)
        tables = self._for_request(ruleset)
        self.folder.mark_used(tables.scores)
        self.folder.mark_used(tables.forecasts)
        return tables

    def require_solvable(self, ruleset: Ruleset) -> None:
        """Points at a request's `rules` if the ruleset that they change is not at fault."""
        limits.require_solvable(ruleset, "rules" if ruleset.id in self.by_id else "ruleset")

    def catalogue_tables(self) -> list[Table]:
        """Every table of the catalogue, score tables first."""
        every = self.by_id.values()
        forecasts = [tables.forecasts for tables in every if tables.has_forecasts]
        return [tables.scores for tables in every] + forecasts

    def load(self, table: Table) -> Any:
        """The Solution or ForecastTable from memory, or else from disk, or else None."""
        if loaded := self._memory.get(table):
            return loaded
        contents = self.folder.read(table)
        return self._keep(table, contents) if contents else None

    def obtain(self, table: Table, compute: Compute) -> Any:
        """Builds a missing table in this thread, with a progress bar on a terminal.

        Threads take turns, so that several which want one table do not each compute it.
        """
        with self._building.setdefault((os.getpid(), table.kind), threading.Lock()):
            if loaded := self.load(table):
                return loaded
            with progress_bar(f"Solving the {table}") as show:
                return self.build(table, compute, show)

    def build(self, table: Table, compute: Compute, progress: Progress = lambda _: None) -> Any:
        """Computes a table, and saves it if it can. Raises TablesUnavailableError."""
        limits.check_memory(table)
        size = build_bytes(table.ruleset, table.kind)
        self._report(
            logging.WARNING if size > limits.MAX_BUILD_BYTES else logging.INFO,
            f"Solving the {table}, which needs about {in_megabytes(size)} of memory...",
        )
        try:
            contents = memoryview(compute(progress))
        except MemoryError:
            raise TablesUnavailableError(f"The build of the {table} ran out of memory.") from None
        try:
            self.folder.write(table, contents)
        except OSError as error:
            self._report(
                logging.WARNING,
                f"Cannot save the {table} in {self.folder.path} ({error.strerror}). "
                "To keep it, set FIVEDICE_CACHE_DIR to a writable folder.",
            )
        return self._keep(table, contents)

    def _keep(self, table: Table, contents: memoryview) -> Solution | ForecastTable:
        contents = off_the_heap(contents)
        unpacked = (
            Solution(graph_of(table.ruleset), np.frombuffer(contents, _DOUBLE))
            if table.kind == "score"
            else ForecastTable(contents)
        )
        self._memory.put(table, unpacked, len(contents))
        return unpacked

    @cached_property
    def _by_fingerprint(self) -> dict[bytes, Tables]:
        return {tables.ruleset.fingerprint: tables for tables in reversed(self.by_id.values())}

    def _tables_for_request(self, ruleset: Ruleset) -> Tables:
        limits.check_states(ruleset)
        return Tables(ruleset, "request", self)
