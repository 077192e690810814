"""The tables that a process has loaded, of which it keeps a bounded number."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from fivedice.tables import cache, files
from fivedice.tables.table import Table

# Of each kind. A score table for a request's rules takes up to about 10 MB.
MAX_REQUEST_TABLES = 6
MAX_CATALOGUE_TABLES = 32
_MARK_USED_SECONDS = 1

Contents = TypeVar("Contents")


@dataclass
class _Loaded(Generic[Contents]):
    contents: Contents
    path: str
    stamp: files.Stamp
    marked_used_at: float = -_MARK_USED_SECONDS


class Memory(Generic[Contents]):
    """The most recently used tables of one kind. Requests' tables never evict the catalogue's.

    A table is loaded again whenever its file changes, so that a replacement is noticed.
    """

    def __init__(self, load: Callable[[Table, Path], Contents]) -> None:
        self._load = load
        self._catalogue: OrderedDict[str, _Loaded[Contents]] = OrderedDict()
        self._requests: OrderedDict[str, _Loaded[Contents]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, table: Table) -> Contents | None:
        """The table's contents, if they are loaded and its file has not changed since."""
        pool = self._pool(table)
        with self._lock:
            if not (loaded := pool.get(table.name)):
                return None
            pool.move_to_end(table.name)
        if files.stamp(loaded.path) != loaded.stamp:
            return None
        if pool is self._requests:
            _mark_used(loaded)
        return loaded.contents

    def load(self, table: Table) -> Contents:
        """Reads the table from disk, or raises InvalidTableError."""

        def load_file(path: Path) -> _Loaded[Contents]:
            # The stamp is taken first, so that a change during the read is noticed later.
            stamp = files.stamp(str(path))
            return _Loaded(self._load(table, path), str(path), stamp)

        self.forget(table)
        loaded = table.read(load_file)
        pool = self._pool(table)
        with self._lock:
            pool[table.name] = loaded
            if len(pool) > (MAX_REQUEST_TABLES if pool is self._requests else MAX_CATALOGUE_TABLES):
                pool.popitem(last=False)
        if pool is self._requests:
            _mark_used(loaded)
        return loaded.contents

    def forget(self, table: Table) -> None:
        with self._lock:
            self._pool(table).pop(table.name, None)

    def _pool(self, table: Table) -> OrderedDict[str, _Loaded[Contents]]:
        return self._requests if table.origin == "request" else self._catalogue


def _mark_used(loaded: _Loaded[Contents]) -> None:
    now = time.monotonic()
    if now - loaded.marked_used_at >= _MARK_USED_SECONDS:
        loaded.marked_used_at = now
        cache.mark_used(Path(loaded.path))
