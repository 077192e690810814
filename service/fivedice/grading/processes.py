"""Times and ends the processes of a program. Only Linux can list them all, which it does in /proc.

A worker runs one program at a time, so every descendant of the worker is that program's doing.
"""

import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_TICK_SECONDS = 0.1
_MOST_SLOWDOWN = 20  # so that a program is stopped in the end, however busy the machine is
_WORKING_STATES = b"R", b"D"  # it has a CPU or waits for one, or it waits for the disk


class Timer:
    """A program's time limit. Time that it spends waiting for a busy machine does not count."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._used = 0.0
        self._cpu_seconds = 0.0
        self._last_tick = time.monotonic()

    def has_time_left(self) -> bool:
        """This also keeps the count, so it must be called many times a second."""
        if time.monotonic() - self._last_tick >= _TICK_SECONDS:
            self._last_tick = time.monotonic()
            before, self._cpu_seconds = self._cpu_seconds, _cpu_seconds()
            spent = self._cpu_seconds - before if any_working() else _TICK_SECONDS
            self._used += min(max(spent, _TICK_SECONDS / _MOST_SLOWDOWN), _TICK_SECONDS)
        return self._used < self.seconds


def any_working() -> bool:
    """Whether any thread of the program has work to do, as opposed to sleeping or reading."""
    threads = (thread for pid in _descendants() for thread in _threads(pid))
    return any(_status(thread)[0] in _WORKING_STATES for thread in threads)


def kill_all(process: subprocess.Popen[bytes]) -> bool:
    """Kills the program and its descendants. Returns whether any of those was still running."""
    if process.returncode is None:  # once it is reaped, its number may be another's
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:  # those that have ended by themselves
            pass
    any_left = False
    while orphans := _children(os.getpid()):
        any_left = True
        for orphan in orphans:  # as each dies, we adopt its children
            os.kill(orphan, signal.SIGKILL)
            os.waitpid(orphan, 0)
    return any_left


def _cpu_seconds() -> float:
    """The user and system time of each process, and of the children that it has waited for."""
    times = (ticks for pid in _descendants() for ticks in _status(Path(f"/proc/{pid}"))[11:15])
    return sum(map(int, times)) / os.sysconf("SC_CLK_TCK")


def _descendants() -> Iterator[int]:
    pids = _children(os.getpid())
    while pids:
        yield (pid := pids.pop())
        pids += _children(pid)


def _children(pid: int) -> list[int]:
    return [int(child) for thread in _threads(pid) for child in _read(thread / "children").split()]


def _threads(pid: int) -> list[Path]:
    try:
        return list(Path(f"/proc/{pid}/task").iterdir())
    except OSError:  # it has just ended, or this is not Linux
        return []


def _status(folder: Path) -> list[bytes]:
    """The fields of a `stat` file after the name, from the state on: see proc(5)."""
    return _read(folder / "stat").rpartition(b") ")[2].split(b" ")


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""
