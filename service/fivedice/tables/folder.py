"""The cache folder. A table's file is a SHA-256 of its name and contents, and then the contents.

A file may be deleted or overwritten at any moment, so it is read whole and never memory-mapped.
"""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fivedice.tables.table import Table

# The limit on the subfolder for the tables of requests' rules. Nothing outside it is evicted.
MAX_REQUEST_BYTES = 256_000_000
# A smaller file counts as this large, which bounds the number of files too.
_MIN_FILE_BYTES = 250_000
_DIGEST_BYTES = hashlib.sha256().digest_size


@dataclass(frozen=True)
class CacheFolder:
    """A folder of tables, which need not exist or be writable."""

    path: Path

    def file_of(self, table: Table) -> Path:
        return self.path / ("requests" if table.origin == "request" else "") / table.name

    def read(self, table: Table) -> memoryview | None:
        """The table's contents, or None if its file is missing, unreadable or damaged."""
        try:
            data = memoryview(self.file_of(table).read_bytes())
        except OSError:
            return None
        contents = data[_DIGEST_BYTES:]
        return contents if data[:_DIGEST_BYTES] == _digest(table, contents) else None

    def write(self, table: Table, contents: memoryview) -> None:
        """Replaces the table's file in one step, so that nobody sees half of it. Raises OSError."""
        file = self.file_of(table)
        file.parent.mkdir(parents=True, exist_ok=True)
        if table.origin == "request":
            _make_room(file.parent, _DIGEST_BYTES + len(contents))
        # Containers that share the folder may have the same process ids.
        partial = file.with_name(f"{file.name}.{os.urandom(8).hex()}.partial")
        try:
            with partial.open("wb") as opened:
                opened.writelines([_digest(table, contents), contents])
            with suppress(FileNotFoundError):  # another process saved it first, and swept up
                partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
        # A process that was killed while it saved this table has left its partial file.
        for leftover in file.parent.glob(f"{file.name}.*.partial"):
            with suppress(OSError):
                leftover.unlink()

    def mark_used(self, table: Table) -> None:
        """Makes the table's file the last to be evicted."""
        with suppress(OSError):
            os.utime(self.file_of(table))


def default_folder() -> Path:
    """The cache folder that the platform gives this user."""
    import platformdirs  # not needed, and so not paid for, when a folder is named

    with suppress(RuntimeError):
        folder = platformdirs.user_cache_path("fivedice", appauthor=False)
        if folder.is_absolute():
            return folder
    return Path(os.devnull)  # there is no home, so nothing is saved


def _digest(table: Table, contents: memoryview) -> bytes:
    digest = hashlib.sha256(table.name.encode())
    digest.update(contents)
    return digest.digest()


def _make_room(folder: Path, size: int) -> None:
    """Evicts the least recently used files until one more of `size` bytes fits the limit."""
    files = []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):
            status = path.stat()
            files.append((status.st_mtime_ns, max(status.st_size, _MIN_FILE_BYTES), path))
    total = max(size, _MIN_FILE_BYTES) + sum(counted for _, counted, _ in files)
    for _, counted, path in sorted(files):
        if total <= MAX_REQUEST_BYTES:
            break
        path.unlink(missing_ok=True)
        total -= counted
