"""Confines a program with bubblewrap: it sees the system, its language's tools and its own copy."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from fivedice.grading.assignment import GradingError

_SYSTEM = [Path("/", name) for name in ("usr", "etc", "bin", "sbin", "lib", "lib32", "lib64")]
_LANGUAGES = "java", "javac", "python3", sys.executable
# What marks a JDK, a Python or a virtual environment, and the parts that these need to run.
_INSTALLATION_MARKS = "lib/modules", "lib/python3*", "lib/node_modules", "pyvenv.cfg"
_INSTALLATION_PARTS = "bin", "lib", "lib64", "libexec", "conf", "release", "pyvenv.cfg"
# The teacher's other variables may hold passwords, which a program could print into its feedback.
_KEPT_VARIABLES = re.compile(r"PATH|CLASSPATH|_?(JDK_)?JAVA_\w+|(PY|J)ENV_VERSION")
_BYTES_OF_TMP = 200 * 10**6  # which is in memory
_COPY = "/submission"
_NO_SANDBOX = "pass --no-sandbox inside a container, as docs/teaching.md shows"


class Sandbox:
    """The same walls for every build and run."""

    def __init__(self, words: Iterable[str], private: Iterable[Path]) -> None:
        """Raises `GradingError` unless a program can be run in it.

        `words` are those of the teacher's commands, whose programs and files it must show.
        `private` are folders that it must hide, even if they lie within the system's.
        """
        program = shutil.which("bwrap")
        if sys.platform != "linux":
            raise GradingError(
                "Other people's programs run in a sandbox, which only Linux has. Grade in a "
                "container, as docs/teaching.md shows, or pass --no-sandbox to trust them."
            )
        if not program:
            raise GradingError(
                "Other people's programs run in a sandbox, which needs bubblewrap. Install it, "
                f"as with `sudo apt install bubblewrap`, or {_NO_SANDBOX}."
            )
        usage = subprocess.run([program, "--help"], capture_output=True).stdout
        self._walls = [
            *(program, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--as-pid-1"),
            *("--dev", "/dev", "--remount-ro", "/dev", "--proc", "/proc"),
            *(("--size", str(_BYTES_OF_TMP)) if b"--size" in usage else ()),  # from version 0.7
            *("--tmpfs", "/tmp"),
            *_mounts((*_LANGUAGES, *words), {path.resolve() for path in private}),
        ]
        self.environment = {
            **{name: text for name, text in os.environ.items() if _KEPT_VARIABLES.fullmatch(name)},
            "HOME": "/tmp",
        }
        self._try_out()

    def command(self, copy: Path) -> list[str]:
        """A command that runs its arguments in `copy`. Nothing else that it writes outlasts it."""
        return [*self._walls, "--bind", str(copy), _COPY, "--chdir", _COPY, "--remount-ro", "/"]

    def _try_out(self) -> None:
        with tempfile.TemporaryDirectory(prefix="fivedice-") as folder:
            command = [*self.command(Path(folder)), "/bin/sh", "-c", ":"]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise GradingError(
                f"The sandbox cannot start here. {done.stderr.strip()}\n"
                "Install your system's own bubblewrap, as with `sudo apt install bubblewrap`, and "
                f"let it make user namespaces, or {_NO_SANDBOX}."
            )


def _mounts(words: Iterable[str], private: set[Path]) -> Iterator[str]:
    """The options that show the system and the tools, read-only."""
    for path in _SYSTEM:
        if path.is_symlink():
            yield from ("--symlink", str(path.readlink()), str(path))
        elif path.exists():
            yield from ("--ro-bind", str(path), str(path))
    hidden = _outermost({path for path in private if path.is_dir() and _is_under(path, _SYSTEM)})
    for path in hidden:
        yield from ("--tmpfs", str(path))
    tools = {path for file in _files_named_by(words) for path in _needed_by(file)}
    for path in _outermost(tools - private):
        if path not in _SYSTEM and (_is_under(path, hidden) or not _is_under(path, _SYSTEM)):
            if path.is_symlink() and path.is_file():
                yield from ("--symlink", str(_next_link(path)), str(path))
            else:
                yield from ("--ro-bind", str(path), str(path))
    for path in hidden:
        yield from ("--remount-ro", str(path))


def _files_named_by(words: Iterable[str]) -> Iterator[Path]:
    """Programs on the PATH, and files by their full path. The sandbox has its own /dev/null."""
    for word in words:
        file = Path(shutil.which(word, os.F_OK) or "")
        if file.is_absolute() and file.is_file() and file.parts[1] not in ("dev", "proc"):
            yield file


def _needed_by(file: Path) -> Iterator[Path]:
    """What a program needs in order to start, at each link on the way to it."""
    folder = file.parent.parent
    if file.parent.name == "shims":  # a version manager, such as pyenv, chooses the real one
        yield folder
    elif file.parent.name == "bin" and any(any(folder.glob(m)) for m in _INSTALLATION_MARKS):
        yield from (folder / part for part in _INSTALLATION_PARTS if (folder / part).exists())
    else:
        yield file
    if file.is_symlink():
        yield from _needed_by(_next_link(file))


def _next_link(link: Path) -> Path:
    return Path(os.path.normpath(link.parent.resolve() / link.readlink()))


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if not _is_under(path, paths))


def _is_under(path: Path, folders: Iterable[Path]) -> bool:
    return any(folder in path.parents for folder in folders)
