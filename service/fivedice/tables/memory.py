"""The tables that a process has loaded."""

import mmap
import threading
from collections import OrderedDict
from typing import Any

from fivedice.tables.table import Table

# Enough for all the built-in tables at once.
MAX_BYTES = 70_000_000
# A smaller table counts as this large, since it also keeps its rules and their graph in memory.
_MIN_TABLE_BYTES = 1_000_000


def off_the_heap(contents: memoryview) -> memoryview:
    """A copy in pages of its own. On the heap, a table that is dropped would leave a hole."""
    pages = mmap.mmap(-1, len(contents), access=mmap.ACCESS_COPY)
    pages.write(contents)
    return memoryview(pages).toreadonly()


class Memory:
    """The most recently used tables of both kinds, up to MAX_BYTES. Any thread may use it."""

    def __init__(self) -> None:
        self._tables: OrderedDict[str, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, table: Table) -> Any:
        """The unpacked table, or None."""
        with self._lock:
            if table.name not in self._tables:
                return None
            self._tables.move_to_end(table.name)
            return self._tables[table.name][0]

    def put(self, table: Table, unpacked: object, size: int) -> None:
        if table.origin == "request":
            size *= 2  # any caller can add these, so they get half the room
        with self._lock:
            self._tables[table.name] = unpacked, max(size, _MIN_TABLE_BYTES)
            # A request may need both tables of its rules, so two stay however large they are.
            while len(self._tables) > 2 and sum(n for _, n in self._tables.values()) > MAX_BYTES:
                self._tables.popitem(last=False)
