"""Buffers the bodies and replies of slow clients, in memory or on disk, within fixed budgets."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO

# A buffer this small is charged to no budget, so that small requests are served even when large
# ones have used the budgets up.
UNMETERED_BYTES = 4096

_MIB = 2**20


class NoRoomError(Exception):
    """A budget is used up, or the temp folder cannot be written."""


@dataclass
class Budget:
    """The number of bytes that may still be held."""

    left: int

    def reserve(self, size: int) -> None:
        if size > self.left:
            raise NoRoomError
        self.left -= size

    def release(self, size: int) -> None:
        self.left += size


@dataclass
class Budgets:
    """What all the connections of one worker may hold together."""

    headers: Budget = field(default_factory=lambda: Budget(16 * _MIB))
    memory: Budget = field(default_factory=lambda: Budget(24 * _MIB))
    disk: Budget = field(default_factory=lambda: Budget(1024 * _MIB))


class Spool:
    """A buffer that moves to disk when memory runs short. Write, rewind, read, and always close."""

    __slots__ = ("_budget", "_budgets", "_file", "_reserved", "size")

    def __init__(self, budgets: Budgets) -> None:
        self.size = 0
        self._budgets = budgets
        self._budget = budgets.memory
        self._file: IO[bytes] = BytesIO()
        self._reserved = 0

    def write(self, data: bytes | memoryview) -> None:
        self.size += len(data)
        try:
            if self.size > UNMETERED_BYTES:
                self._make_room()
            self._file.write(data)
        except OSError:  # the disk is full, or the temp folder is gone
            raise NoRoomError from None

    def rewind(self) -> IO[bytes]:
        try:
            self._file.seek(0)
        except OSError:
            raise NoRoomError from None
        return self._file

    def close(self) -> None:
        if self.size > UNMETERED_BYTES:
            self._budget.release(self._reserved)
            self._reserved = 0
            with suppress(OSError):
                self._file.close()

    def _make_room(self) -> None:
        needed = self.size - self._reserved
        if self._budget is self._budgets.memory and needed > self._budget.left:
            self._move_to_disk()
        self._budget.reserve(self.size - self._reserved)
        self._reserved = self.size

    def _move_to_disk(self) -> None:
        held = self.rewind().read()
        file = tempfile.TemporaryFile()  # noqa: SIM115 - `close` closes it
        self.close()
        self._file = file
        self._budget = self._budgets.disk
        file.write(held)
