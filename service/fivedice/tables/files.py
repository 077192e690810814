"""The file that holds a table: a key for its rules, a SHA-256 of its contents, then the contents.

A file may be overwritten at any moment. So the bytes that are used are the very bytes that were
hashed, and nothing is memory-mapped, which would give wrong numbers or SIGBUS.
"""

import errno
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fivedice.tables.errors import InvalidTableError

MISSING = "is missing"
DAMAGED = "is damaged"

# A value that changes when a file does. It is empty for a missing file.
Stamp = tuple[int, ...]

_KEY_BYTES = 32
HEADER_BYTES = _KEY_BYTES + hashlib.sha256().digest_size
_CHUNK_BYTES = 2**20


def read(path: Path, key: bytes, tail_size: Callable[[BinaryIO], int] | None = None) -> bytes:
    """Verifies a file and returns its contents, or raises InvalidTableError.

    With `tail_size`, which says how many bytes at the end are wanted, the rest are not kept.
    """
    with _opened(path) as file:
        expected = _read_header(file, key)
        size = os.fstat(file.fileno()).st_size - HEADER_BYTES
        skipped = max(size - tail_size(file), 0) if tail_size else 0
        file.seek(HEADER_BYTES)
        digest = hashlib.sha256()
        for start in range(0, skipped, _CHUNK_BYTES):
            digest.update(file.read(min(_CHUNK_BYTES, skipped - start)))
        tail = file.read(max(size - skipped, 0))
    digest.update(tail)
    if digest.digest() != expected or len(tail) != size - skipped:
        raise InvalidTableError(DAMAGED)
    return tail


def read_part(path: Path, start: int, size: int) -> bytes:
    """Some of a file's contents, unverified: the caller must have a checksum for them."""
    with _opened(path) as file:
        file.seek(HEADER_BYTES + start)
        return file.read(size)


def has_key(path: Path, key: bytes) -> bool:
    """Whether a file was written for these rules. This is quick, and does not find damage."""
    with suppress(InvalidTableError), _opened(path) as file:
        _read_header(file, key)
        return True
    return False


def stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 - this runs for each request, and pathlib is slower
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


def write(path: Path, key: bytes, contents: bytes) -> None:
    """Replaces the file in one step, so that nobody ever sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines([key, hashlib.sha256(contents).digest(), contents])
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def _read_header(file: BinaryIO, key: bytes) -> bytes:
    """Checks the key, and returns the digest that the contents should have."""
    header = file.read(HEADER_BYTES)
    if len(header) < HEADER_BYTES:
        raise InvalidTableError(DAMAGED)
    if header[:_KEY_BYTES] != key:
        raise InvalidTableError("was solved for other rules, or by another solver")
    return header[_KEY_BYTES:]


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except (FileNotFoundError, NotADirectoryError):
        raise InvalidTableError(MISSING) from None
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE):  # the file is not to blame
            raise
        raise InvalidTableError("cannot be read") from None
