"""Unpacks zip files that anyone may have made."""

import shutil
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fivedice.grading.assignment import CannotJudgeError
from fivedice.wording import quote

_MOST_MEGABYTES = 200
_MOST_ENTRIES = 20_000
# What zipfile raises for a file that is damaged, encrypted or in a format that it lacks.
_UNREADABLE = BadZipFile, EOFError, RuntimeError, ValueError, zlib.error

Entries = Mapping[PurePosixPath, ZipInfo]


def is_nobodys(name: str) -> bool:
    """Whether a file is hidden, or is one that macOS adds to a zip file."""
    return name.startswith(".") or name == "__MACOSX"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


@contextmanager
def opened(file: Path) -> Iterator[tuple[ZipFile, Entries]]:
    """A zip file, and its entries by their paths."""
    with _reading(file.name):
        try:
            archive = ZipFile(file, metadata_encoding="utf-8")  # macOS does not say that it is
        except UnicodeDecodeError:
            archive = ZipFile(file)
    with archive:
        yield archive, {PurePosixPath(e.filename.replace("\\", "/")): e for e in archive.infolist()}


@dataclass
class Unpacker:
    """Unpacks one student's zip files, whose sizes count together."""

    size: int = 0
    entries: int = 0

    def unpack(self, archive: ZipFile, entries: Entries, folder: Path) -> list[Path]:
        """Writes the entries under a folder, and returns the new files. It replaces none."""
        self.size += sum(entry.file_size for entry in entries.values())
        self.entries += len(entries)
        if self.size > _MOST_MEGABYTES * 10**6 or self.entries > _MOST_ENTRIES:
            limits = f"{_MOST_MEGABYTES} MB or {_MOST_ENTRIES:,} entries"
            raise CannotJudgeError(f"a zip file holds more than {limits}")
        folder = folder.resolve()
        written = []
        for path, entry in entries.items():
            target = folder / path
            if ".." in path.parts or not target.resolve().is_relative_to(folder):
                name = quote(str(path))
                raise CannotJudgeError(f"a zip file would write outside its folder, to {name}")
            if entry.filename.endswith(("/", "\\")):
                target.mkdir(parents=True, exist_ok=True)
            elif not target.exists() and "__MACOSX" not in path.parts:
                _write(archive, entry, target)
                written.append(target)
        return written


def _write(archive: ZipFile, entry: ZipInfo, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with _reading(Path(archive.filename or "").name):
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile  # zipfile expands the rarer formats in memory, with no limit
        with archive.open(entry) as packed, target.open("xb") as file:
            shutil.copyfileobj(packed, file)
    if entry.external_attr >> 16 & stat.S_IXUSR:
        target.chmod(0o755)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE:
        detail = f"{quote(name, 200)} is damaged, encrypted or no ordinary zip file"
        raise CannotJudgeError(detail) from None
