"""The solved tables on disk: built with the package, and mapped read-only into every worker.

A file holds the SHA-256 of the code that solved it, the SHA-256 of its values, then the values
as little-endian float64. Run this module to build whichever tables are not sound.
"""

import hashlib
import logging
import mmap
import os
import sys
from pathlib import Path

import numpy as np

from fivedice.games.scorecard.rulesets import RULESETS, Ruleset
from fivedice.strategy.rerolls import Values
from fivedice.strategy.solver import solve
from fivedice.strategy.states import state_space

FOLDER = Path(__file__).with_name("solved")
SOURCES = (
    "dice.py",
    "games/scorecard/boxes.py",
    "games/scorecard/rulesets.py",
    "strategy/rerolls.py",
    "strategy/solver.py",
    "strategy/states.py",
)

_CODE = b"".join((Path(__file__).parents[1] / source).read_bytes() for source in SOURCES)
_log = logging.getLogger(__name__)


class TableUnavailable(Exception):
    def __init__(self, ruleset: Ruleset, fault: str) -> None:
        super().__init__(
            f"The table for {ruleset.id} {fault}. "
            f"Rebuild it with: fivedice solve {ruleset.id} --write"
        )


def path_of(ruleset: Ruleset) -> Path:
    return FOLDER / f"{ruleset.id}.table"


def save(ruleset: Ruleset, table: Values) -> None:
    """Replaces the file in one step, so that a running service never sees half of it."""
    values = table.astype("<f8").tobytes()
    FOLDER.mkdir(exist_ok=True)
    partial = FOLDER / f"{ruleset.id}.{os.getpid()}.partial"
    try:
        partial.write_bytes(_fingerprint(ruleset) + hashlib.sha256(values).digest() + values)
        partial.replace(path_of(ruleset))
    finally:
        partial.unlink(missing_ok=True)


def load(ruleset: Ruleset) -> Values:
    """A table that is whole and was solved for today's rules, or TableUnavailable."""
    try:
        with path_of(ruleset).open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except FileNotFoundError:
        raise TableUnavailable(ruleset, "is missing") from None
    except (OSError, ValueError):  # an empty file cannot be mapped
        raise TableUnavailable(ruleset, "cannot be read") from None
    fingerprint, checksum, values = data[:32], data[32:64], data[64:]
    if checksum != hashlib.sha256(values).digest():
        raise TableUnavailable(ruleset, "is damaged")
    if fingerprint != _fingerprint(ruleset):
        raise TableUnavailable(ruleset, "was solved for other rules, or by another solver")
    return np.frombuffer(values, dtype="<f8").reshape(state_space(ruleset).shape)


class InstalledTable:
    """Follows one file, so that damage or a repair under a running service is noticed."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._path = str(path_of(ruleset))
        self._open(self._stamp())

    def values(self) -> Values:
        if (stamp := self._stamp()) != self._opened:
            self._open(stamp)
        if isinstance(self._table, TableUnavailable):
            raise self._table.with_traceback(None)
        return self._table

    def _open(self, stamp: tuple[int, ...]) -> None:
        self._opened = stamp
        self._table: Values | TableUnavailable
        try:
            self._table = load(self._ruleset)
        except TableUnavailable as fault:
            _log.error("%s", fault)
            self._table = fault

    def _stamp(self) -> tuple[int, ...]:
        try:
            stat = os.stat(self._path)  # noqa: PTH116 - once a request; pathlib is slower
        except OSError:
            return ()
        return stat.st_ino, stat.st_size, stat.st_ctime_ns


def build() -> None:
    for ruleset in RULESETS.values():
        try:
            load(ruleset)
        except TableUnavailable:
            print(f"Solving {ruleset.id} for the advice routes...", file=sys.stderr, flush=True)
            save(ruleset, solve(ruleset))


def _fingerprint(ruleset: Ruleset) -> bytes:
    return hashlib.sha256(ruleset.id.encode() + _CODE).digest()


if __name__ == "__main__":
    build()
