"""A solved table on disk: the digest of its rules, the digest of its contents, then the contents.

Nothing is mapped, since a mapped file that is overwritten in place gives wrong numbers or SIGBUS.
"""

import errno
import hashlib
import os
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from fivedice.errors import BaseError

Table = TypeVar("Table")

_HEADER = 64
_CHUNK = 2**20


class InvalidTableError(BaseError):
    """Its text completes "The table ..."."""


class Contents:
    """An open file, which was whole and for the right rules when it was checked."""

    def __init__(self, path: Path, key: bytes) -> None:
        self._file = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        header = os.pread(self._file, _HEADER, 0)
        self.size, self.digest = os.fstat(self._file).st_size - _HEADER, header[32:]
        digest = hashlib.sha256()
        for start in range(0, self.size, _CHUNK):
            digest.update(self.read(start, _CHUNK))
        if digest.digest() != self.digest:
            raise InvalidTableError("is damaged")
        if header[:32] != key:
            raise InvalidTableError("was solved for other rules, or by another solver")

    def read(self, start: int, size: int) -> bytes:
        return os.pread(self._file, size, _HEADER + start)

    def whole(self) -> bytes:
        if hashlib.sha256(data := self.read(0, self.size)).digest() != self.digest:
            raise InvalidTableError("is damaged")
        return data


class TableFile(Generic[Table]):
    """Follows one path, so that damage or a repair under a running service is noticed."""

    def __init__(self, path: Path, key: bytes, load: Callable[[Contents], Table]) -> None:
        self.path, self._key, self._load = path, key, load
        self._name = str(path)
        # One value, so that two threads never see a stamp with another's table.
        self._seen: tuple[object, Table | str] = None, ""

    def table(self) -> Table:
        """Raises Unsound."""
        stamp, table = self._seen
        if stamp != (stamp := self._stamp()):
            table = self._open()
            self._seen = stamp, table
        if isinstance(table, str):
            raise InvalidTableError(table)
        return table

    def write(self, contents: bytes) -> None:
        """Replaces the file in one step, so that nobody ever sees half of it."""
        self.path.parent.mkdir(exist_ok=True)
        partial = self.path.with_name(f"{self.path.name}.{os.getpid()}.partial")
        try:
            partial.write_bytes(self._key + hashlib.sha256(contents).digest() + contents)
            partial.replace(self.path)
        finally:
            with suppress(OSError):
                partial.unlink()

    def _open(self) -> Table | str:
        try:
            return self._load(Contents(self.path, self._key))
        except InvalidTableError as fault:
            return str(fault)
        except FileNotFoundError:
            return "is missing"
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE):  # no fault of the file's
                raise
            return "cannot be read"

    def _stamp(self) -> tuple[int, ...]:
        try:
            stat = os.stat(self._name)  # noqa: PTH116 - once a request; pathlib is slower
        except OSError:
            return ()
        return stat.st_ino, stat.st_size, stat.st_ctime_ns
