"""The copies in which programs are built and run, and the disk that they share."""

import errno
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from fivedice.grading import archives
from fivedice.grading.assignment import Answerer, CannotJudgeError, GradingError, Run
from fivedice.grading.sandbox import Sandbox
from fivedice.grading.shell import FILLED_FOLDER, Shell
from fivedice.wording import quote

# The copies in use may grow by half of what the disk has free, and each within these bounds.
_FEWEST_BYTES_ALLOWED = 20 * 10**6
_MOST_BYTES_ALLOWED = 200 * 10**6
_BYTES_TO_SPARE = 256_000  # with less, the disk is full
_UTF_8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="fivedice-")).resolve()
    try:
        yield folder
    finally:
        remove(folder)


def remove(folder: Path) -> None:
    """`shutil.rmtree` fails on what a program can leave: a locked folder, or a very deep one."""
    for command in ["chmod", "-R", "u+rwX"], ["rm", "-rf"]:
        subprocess.run([*command, folder], stderr=subprocess.DEVNULL)


@contextmanager
def blaming_the_submission() -> Iterator[None]:
    """Trouble with a student's files fails that student alone. A full disk stops the whole run."""
    try:
        yield
    except (OSError, RuntimeError) as error:  # the second for endless folders and loops of links
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise GradingError(
                f"The disk of {quote(tempfile.gettempdir(), 200)} is full, so no marks were "
                "given. Make room, or set TMPDIR to a folder on another disk."
            ) from None
        detail = error.strerror if isinstance(error, OSError) else "its folders have no end"
        raise CannotJudgeError(f"the files could not be copied: {detail}") from None


@dataclass
class Workspace:
    """A copy of a submission."""

    copy: Path
    scratch: Path  # holds every copy
    sandbox: Sandbox | None
    jobs: int = 1  # how many copies are in use at once
    _at_first: tuple[int, int] | None = None  # the disk's free bytes, and the copy's size
    _shell: Shell | None = None

    def fill(self, sources: Mapping[Path, str]) -> None:
        """Makes the copy from the contents of folders, and from files under new names."""
        self.copy.mkdir(parents=True)
        for source, name in sources.items():
            source = source.resolve()
            self._copy(source, self.copy / name, source)

    def _copy(self, source: Path, target: Path, top: Path) -> None:
        """The copy is writable, and none of its links leads back into the original."""
        if target.is_symlink():
            target.unlink()
        if source.is_symlink():
            end = Path(os.path.realpath(source))
            is_within = end.is_relative_to(top)
            target.symlink_to(os.path.relpath(end, source.parent) if is_within else end)
        elif source.is_file():
            shutil.copy2(source, target)
            target.chmod(target.stat().st_mode | stat.S_IWUSR)
        elif source == top or (source.is_dir() and source != self.scratch):
            target.mkdir(exist_ok=True)
            for path in source.iterdir():
                self._copy(path, target / path.name, top)

    def own_files(self) -> Iterator[Path]:
        """The files that the student wrote or sent, unlike hidden ones and installed packages."""
        for folder, folders, files in os.walk(self.copy):
            is_installed = "pyvenv.cfg" in files and folder != str(self.copy)
            folders[:] = sorted(f for f in folders if not (is_installed or archives.is_nobodys(f)))
            yield from (Path(folder, f) for f in sorted(files) if not archives.is_nobodys(f))

    def unpack(self) -> None:
        """Unpacks each zip file where it lies, and then those that it held."""
        unpacker = archives.Unpacker()
        files = list(self.own_files())
        while files:
            if archives.is_zip(file := files.pop()) and not file.is_symlink():
                with archives.opened(file) as (archive, entries):
                    files += unpacker.unpack(archive, entries, file.parent)

    def write(self, name: Path | str, text: str) -> None:
        (self.copy / name).unlink(missing_ok=True)  # a link might lead out of the copy
        (self.copy / name).write_text(text, encoding="utf-8")

    def run(
        self,
        command: Sequence[str],
        seconds: float,
        variables: Mapping[str, str] = {},
        answer_to: Answerer = lambda _: None,
    ) -> Run:
        """Runs a command in the copy. Raises `OSError` if it may have failed for want of space."""
        free, size = self._at_first = self._at_first or (self._free_bytes(), self._size())
        allowed = min(max(free // (2 * self.jobs), _FEWEST_BYTES_ALLOWED), _MOST_BYTES_ALLOWED)

        def has_filled_folder() -> bool:
            # The first test is quick, and the second tells this program's writing from another's.
            return free - self._free_bytes() >= allowed and self._size() >= size + allowed

        if not (self._shell and self._shell.is_open):
            environment = self.sandbox.environment if self.sandbox else os.environ
            environment = {**environment, "LC_ALL": _UTF_8_LOCALE}
            sandbox = self.sandbox.command(self.copy) if self.sandbox else ()
            self._shell = Shell(self.copy, environment, sandbox, file_limit=size + allowed)
        run = self._shell.run(command, variables, answer_to, seconds, has_filled_folder)
        if has_filled_folder() or (run.fault and self._size() >= size + allowed):
            return run._replace(fault=FILLED_FOLDER, was_stopped=True)
        if run.fault:
            with tempfile.TemporaryFile(dir=self.scratch) as file:
                file.write(bytes(_BYTES_TO_SPARE))
        return run

    def close(self) -> None:
        """Ends the shell that `run` keeps for its next call."""
        if self._shell:
            self._shell.close()

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self.scratch).free

    def _size(self) -> int:
        size = 0
        for folder, _, files in os.walk(self.copy):
            for name in files:
                with suppress(OSError):  # the program may be deleting it
                    size += Path(folder, name).lstat().st_size
        return size
