"""What identifies one solved table, and where its file may lie."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar

from fivedice.games.scorecard.rules import Ruleset
from fivedice.tables import files
from fivedice.tables.cache import REQUESTS, Cache
from fivedice.tables.errors import InvalidTableError

Kind = Literal["score", "forecast"]
# Where the rules come from: the package, an operator's file, or a request's `rules`.
Origin = Literal["built-in", "operator", "request"]
Result = TypeVar("Result")

_SUFFIXES = {"score": "table", "forecast": "forecast"}


@dataclass(frozen=True, eq=False)
class Table:
    """The score table or the forecast table of some rules, whether or not it has been built.

    A builder is handed one of these, so this module must import quickly, and without NumPy.
    """

    ruleset: Ruleset
    kind: Kind
    origin: Origin
    solver_version: int
    cache: Cache
    # Folders outside the cache in which it may lie, under its ruleset's id. They are tried first.
    folders: tuple[Path, ...] = ()

    def __str__(self) -> str:
        if self.origin == "request":
            return f"{self.kind} table for the rules {self.ruleset.fingerprint.hex()[:8]}"
        return f"{self.kind} table for {self.ruleset.id}"

    @cached_property
    def key(self) -> bytes:
        """The first bytes of its file, which tie the file to these rules and this solver."""
        prefix = f"{self.kind} {self.solver_version} ".encode()
        return hashlib.sha256(prefix + self.ruleset.fingerprint).digest()

    @cached_property
    def name(self) -> str:
        """Its path within a cache folder. Releases with different solvers can share the folder."""
        name = f"{self.ruleset.fingerprint.hex()}-{self.solver_version}.{_SUFFIXES[self.kind]}"
        return f"{REQUESTS}/{name}" if self.origin == "request" else name

    def of_kind(self, kind: Kind) -> "Table":
        return replace(self, kind=kind)

    def path_by_id(self, folder: Path) -> Path:
        return folder / f"{self.ruleset.id}.{_SUFFIXES[self.kind]}"

    def read(self, reader: Callable[[Path], Result]) -> Result:
        """Reads the first file that `reader` finds valid, or raises the most telling error."""
        errors = []
        for path in self._paths():
            try:
                return reader(path)
            except InvalidTableError as error:
                errors.append(str(error))
        raise InvalidTableError(min(errors, key=lambda error: error == files.MISSING))

    def read_contents(self) -> bytes:
        """All of its verified contents. Raises InvalidTableError."""
        return self.read(lambda path: files.read(path, self.key))

    def delete(self) -> None:
        """Removes every file that it has."""
        for path in filter(Path.exists, self._paths()):
            path.unlink()

    def is_valid(self) -> bool:
        """Whether it has a file that is whole, which takes reading all of it."""
        try:
            self.read(lambda path: files.read(path, self.key, tail_size=lambda _: 0))
        except InvalidTableError:
            return False
        return True

    def exists(self) -> bool:
        """Whether it has a file, which may be damaged."""
        return any(files.has_key(path, self.key) for path in self._paths())

    def stamps(self) -> list[files.Stamp]:
        """A value that changes when any of its files does, or when one appears."""
        return [files.stamp(str(path)) for path in self._paths()]

    def _paths(self) -> Iterator[Path]:
        yield from map(self.path_by_id, self.folders)
        yield from (folder / self.name for folder in self.cache.readable_folders())
