"""The solved tables of a service's rulesets: where they are, and how they are made.

A ruleset has a *score table*, for advice and reviews, and a *forecast table*, for chances.
"""

import hashlib
import logging
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Generic

import numpy as np

from fivedice.errors import RulesNotSolvedError, TablesUnavailableError
from fivedice.games.scorecard.rules import Ruleset
from fivedice.strategy import solver
from fivedice.strategy.graph import Graph
from fivedice.strategy.solver import Solution
from fivedice.strategy.turn import Values
from fivedice.tables import forecast_format
from fivedice.tables.files import Contents, InvalidTableError, Table, TableFile
from fivedice.tables.forecast_format import ForecastTable

BUILT_IN_FOLDER = Path(__file__).with_name("solved")
# A curve is as long as the best score, and a goal's work grows with it.
MOST_POINTS_FOR_FORECASTS = 2000

_log = logging.getLogger(__name__)


class Stored(Generic[Table]):
    """One table, which is in the first of its files that is sound."""

    def __init__(
        self, name: str, command: str, files: list[TableFile[Table]], make: Callable[[], bytes]
    ) -> None:
        self.name, self._command, self._files, self._make = name, command, files, make
        self._logged = ""

    def get(self) -> Table:
        try:
            table = self._first_sound()
        except InvalidTableError as fault:
            raise self.unavailable(str(fault)) from None
        self._logged = ""
        return table

    def fault(self) -> str:
        """Why it cannot be used, if so."""
        try:
            self._first_sound()
        except InvalidTableError as fault:
            return str(fault)
        return ""

    def explain(self, fault: str) -> str:
        mending = (
            "The service is solving it. If that fails, run"
            if self._files[1:]
            else "Rebuild it with"
        )
        return f"The {self.name} {fault}. {mending}: {self._command}"

    def unavailable(self, fault: str) -> TablesUnavailableError:
        # A service with a spare folder mends its own tables, and says so itself.
        if fault != self._logged and not self._files[1:]:
            self._logged = fault
            _log.error("%s", self.explain(fault))
        return TablesUnavailableError(self.explain(fault))

    def _first_sound(self) -> Table:
        try:
            return self._files[0].table()
        except InvalidTableError:
            for spare in self._files[1:]:
                with suppress(InvalidTableError):
                    return spare.table()
            raise

    def write(self, contents: bytes) -> None:
        home, *spare = self._files
        try:
            home.write(contents)
        except OSError as error:
            if not spare:
                raise
            spare[0].write(contents)
            _log.warning(
                "Cannot write to %s (%s), so the %s is in a temp folder. To keep it, run: %s",
                *(home.path.parent, error.strerror, self.name, self._command),
            )

    def mend(self) -> None:
        self.write(self._make())


class Tables:
    """The two tables of one ruleset. Nothing is read until it is asked for."""

    def __init__(
        self, ruleset: Ruleset, folders: Sequence[Path], flags: Sequence[str] = ()
    ) -> None:
        """`folders` are its home, and perhaps a spare. `flags` help `fivedice solve` to find it."""
        self.ruleset = ruleset
        command = shlex.join(["fivedice", "solve", ruleset.id, "--write", *flags])

        def stored(
            kind: str, suffix: str, load: Callable[[Contents], Table], make: Callable[[], bytes]
        ) -> Stored[Table]:
            key = hashlib.sha256(
                f"{kind} {solver.VERSION} ".encode() + ruleset.fingerprint
            ).digest()
            files = [TableFile(folder / f"{ruleset.id}.{suffix}", key, load) for folder in folders]
            return Stored(f"{kind} table for {ruleset.id}", command, files, make)

        self.scores = stored(
            "score", "table", self._load_scores, lambda: packed(solver.solve(self.graph))
        )
        self.forecasts = stored(
            "forecast",
            "forecast",
            lambda contents: ForecastTable(contents.read, contents.size),
            lambda: forecast_format.pack(self.solution()),
        )

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.ruleset)

    @property
    def has_forecasts(self) -> bool:
        return self.ruleset.best_score <= MOST_POINTS_FOR_FORECASTS

    def require_forecasts(self) -> None:
        if not self.has_forecasts:
            raise RulesNotSolvedError(
                f"Forecasts and goals need a ruleset whose best score is at most "
                f"{MOST_POINTS_FOR_FORECASTS:,}, but this one's is {self.ruleset.best_score:,}. "
                "Advice for the best expected score still works."
            )

    def solution(self) -> Solution:
        return self.scores.get()

    def survival_functions(self, states: Values) -> Values:
        try:
            return self.forecasts.get().survival_functions(states)
        except forecast_format.DamagedBlockError:
            raise self.forecasts.unavailable("is damaged") from None

    def _load_scores(self, contents: Contents) -> Solution:
        return Solution(self.graph, np.frombuffer(contents.whole(), dtype="<f8"))


def packed(solution: Solution) -> bytes:
    return solution.to_come.astype("<f8").tobytes()


class TableStore:
    def __init__(self, tables: Iterable[Tables]) -> None:
        self.by_id = {own.ruleset.id: own for own in tables}

    def find(self, ruleset: Ruleset) -> Tables:
        """Those of a ruleset that plays the same, this one itself if it is here."""
        for tables in self.by_id[ruleset.id], *self.by_id.values():
            if tables.ruleset.fingerprint == ruleset.fingerprint:
                return tables
        raise RulesNotSolvedError(
            "No ruleset of this service plays by these rules, so it has no table for them. The "
            f'operator can save them, with extends = "{ruleset.id}", as a file DIR/NAME.toml, and '
            "start the service with --rulesets DIR."
        )

    def unsound(self) -> list[Stored[Solution] | Stored[ForecastTable]]:
        """In an order to mend them in: a forecast table is made from its score table."""
        scores = [tables.scores for tables in self.by_id.values()]
        forecasts = [tables.forecasts for tables in self.by_id.values() if tables.has_forecasts]
        wanted: list[Stored[Solution] | Stored[ForecastTable]] = [*scores, *forecasts]
        return [stored for stored in wanted if stored.fault()]
