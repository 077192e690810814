"""The folders in which tables are cached, and the limit on what requests' rules may fill."""

import errno
import os
import stat
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# The subfolder for the tables of requests' rules. Nothing outside it is ever evicted.
REQUESTS = "requests"
QUEUE = "queue"  # the subfolder for the queue of builds
MAX_REQUEST_BYTES = 256_000_000
# A smaller file counts as this large, which bounds the number of files too.
_MIN_FILE_BYTES = 250_000


@dataclass(frozen=True)
class Cache:
    """A cache folder, and the folders that stand in for it when it cannot be written.

    Those are `spare` and then a private temp folder. Tables are read from all three.
    """

    folder: Path
    spare: Path | None = None

    def readable_folders(self) -> list[Path]:
        folders = self._named_folders()
        with suppress(OSError):
            folders.append(_checked_private(_temp_folder()))
        return folders

    def writable_folder(self) -> Path:
        """Creates and returns the first folder that takes a file, or raises its own OSError."""
        errors = []
        for folder in self._named_folders():
            try:
                folder.mkdir(parents=True, exist_ok=True)
                return _checked_writable(folder)
            except OSError as error:
                errors.append(error)
        with suppress(OSError):
            folder = _temp_folder()
            folder.mkdir(mode=0o700, exist_ok=True)
            return _checked_writable(_checked_private(folder))
        raise errors[0]

    def _named_folders(self) -> list[Path]:
        return [self.folder, self.spare] if self.spare else [self.folder]


def default_folder() -> Path:
    """The cache folder that the platform gives this user."""
    import platformdirs  # not needed, and so not paid for, when a folder is named

    with suppress(RuntimeError):
        folder = platformdirs.user_cache_path("fivedice", appauthor=False)
        if folder.is_absolute():
            return folder
    return Path(os.devnull)  # there is no home; as this takes no file, the temp folder is used


def mark_used(path: Path) -> None:
    """Sets a file's access time, by which `make_room` evicts. Many mounts do not keep it."""
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))


def make_room(folder: Path, size: int) -> None:
    """Evicts the least recently used files until one more of `size` bytes fits the limit."""
    files = []
    for path in folder.glob("*"):
        with suppress(FileNotFoundError):
            status = path.stat()
            files.append((status.st_atime_ns, max(status.st_size, _MIN_FILE_BYTES), path))
    total = max(size, _MIN_FILE_BYTES) + sum(counted for _, counted, _ in files)
    for _, counted, path in sorted(files):
        if total <= MAX_REQUEST_BYTES:
            break
        path.unlink(missing_ok=True)
        total -= counted


def _temp_folder() -> Path:
    """Its name is fixed, so that a user's workers and commands share it."""
    # Windows has no user ids, but gives each user a temp folder of their own.
    user = f"-{os.getuid()}" if hasattr(os, "getuid") else ""
    return Path(tempfile.gettempdir(), f"fivedice-cache{user}")


def _checked_private(folder: Path) -> Path:
    """Refuses a folder that another user made or may write to, since its tables could be false."""
    status = folder.lstat()
    is_shared = hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o077)
    if is_shared or not stat.S_ISDIR(status.st_mode):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), folder)
    return folder


def _checked_writable(folder: Path) -> Path:
    """A subfolder may belong to another user, such as root, who has built tables here."""
    for each in folder, *filter(Path.exists, [folder / QUEUE, folder / REQUESTS]):
        with tempfile.TemporaryFile(dir=each, buffering=0) as probe:
            probe.write(b"?")  # a full disk still lets an empty file be made
    return folder
