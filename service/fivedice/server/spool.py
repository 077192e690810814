"""Bytes that wait on a slow client, held within a worker's budgets: in memory, or else on disk."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO

from fivedice.errors import BaseError

# So few bytes need no budget, so that small requests are served whatever large ones hold.
UNMETERED_BYTES = 4096

_MIB = 2**20


class NoRoomError(BaseError): ...


@dataclass
class Budget:
    left: int

    def take(self, size: int) -> None:
        if size > self.left:
            raise NoRoomError
        self.left -= size

    def give(self, size: int) -> None:
        self.left += size


@dataclass
class Budgets:
    headers: Budget = field(default_factory=lambda: Budget(16 * _MIB))
    memory: Budget = field(default_factory=lambda: Budget(24 * _MIB))
    disk: Budget = field(default_factory=lambda: Budget(1024 * _MIB))


class Spool:
    """Write it, rewind it, read it, and always close it."""

    __slots__ = ("_budget", "_budgets", "_file", "_taken", "size")

    def __init__(self, budgets: Budgets) -> None:
        self._file: IO[bytes] = BytesIO()
        self._budgets, self._budget = budgets, budgets.memory
        self.size = self._taken = 0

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
            self._budget.give(self._taken)
            self._taken = 0
            with suppress(OSError):
                self._file.close()

    def _make_room(self) -> None:
        if self._budget is self._budgets.memory and self.size - self._taken > self._budget.left:
            self._move_to_disk()
        self._budget.take(self.size - self._taken)
        self._taken = self.size

    def _move_to_disk(self) -> None:
        held, file = self.rewind().read(), tempfile.TemporaryFile()  # noqa: SIM115 - see close
        self.close()
        self._file, self._budget = file, self._budgets.disk
        file.write(held)
