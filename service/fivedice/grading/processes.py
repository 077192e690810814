"""Times and ends the processes of a program. Only Linux can list them all, which it does in /proc.

A worker runs one program at a time, so every descendant of the worker is that program's doing.
"""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress

ARE_VISIBLE = sys.platform == "linux"
ENDING_SIGNALS = {signal.SIGINT, signal.SIGTERM}

_TICK_SECONDS = 0.1
_MOST_SLOWDOWN = 20  # so that a program is stopped in the end, however busy the machine is
_WORKING_STATES = b"R", b"D"  # it has a CPU or waits for one, or it waits for the disk
_ENDED_STATES = b"Z", b"X", b""
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    """Processes in which to run programs. An exception, such as Ctrl-C's, ends them at once."""
    with ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _become_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _become_worker() -> None:
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the grader gets it too, and ends its workers
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGTERM))  # end with the grader
        prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))  # adopt orphans, even daemons


class Timer:
    """A program's time limit. Time that it spends waiting for a busy machine does not count."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._used = 0.0
        self._cpu_seconds = 0.0  # too low at first if the shell is not new, which costs one tick
        self._last_tick = time.monotonic()

    def tick(self) -> bool:
        """Keeps the count, and says whether it moved. Call it many times a second."""
        if time.monotonic() - self._last_tick < _TICK_SECONDS:
            return False
        self._last_tick = time.monotonic()
        before, self._cpu_seconds = self._cpu_seconds, _cpu_seconds()
        spent = self._cpu_seconds - before if any_working() else _TICK_SECONDS
        self._used += min(max(spent, _TICK_SECONDS / _MOST_SLOWDOWN), _TICK_SECONDS)
        return True

    @property
    def is_up(self) -> bool:
        return self._used >= self.seconds


def any_working() -> bool:
    """Whether any thread of the program has work to do, as opposed to sleeping or reading."""
    return any(_status(thread)[0] in _WORKING_STATES for _, thread in _descendant_threads())


def count_running() -> int:
    threads = _descendant_threads()
    return len({pid for pid, thread in threads if _status(thread)[0] not in _ENDED_STATES})


def kill_all(leader: subprocess.Popen[bytes]) -> None:
    """Kills a process group and all that it started. Nothing may have waited for its leader yet.

    A process's number is free for anyone once it is reaped. So we signal only our own children,
    and before we reap them.
    """
    with suppress(ProcessLookupError, PermissionError):  # on macOS, if all of them have ended
        os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()
    while orphans := _children(f"/proc/self/task/{os.getpid()}"):
        for orphan in orphans:  # as each dies, we adopt its children
            os.kill(orphan, signal.SIGKILL)
            os.waitpid(orphan, 0)


def _cpu_seconds() -> float:
    """The user and system time of each process, and of the children that it has waited for."""
    pids = {pid for pid, _ in _descendant_threads()}
    times = (ticks for pid in pids for ticks in _status(f"/proc/{pid}")[11:15])
    return sum(map(int, times)) / os.sysconf("SC_CLK_TCK")


def _descendant_threads() -> Iterator[tuple[int, str]]:
    """Each thread's process, and its folder. Those are strings, as `Path` would double the cost."""
    pids = _children(f"/proc/self/task/{os.getpid()}")
    while pids:
        pid = pids.pop()
        with suppress(OSError):  # it has just ended
            for thread in [entry.path for entry in os.scandir(f"/proc/{pid}/task")]:
                yield pid, thread
                pids += _children(thread)


def _children(thread: str) -> list[int]:
    return [int(child) for child in _read(f"{thread}/children").split()]


def _status(folder: str) -> list[bytes]:
    """The fields of a `stat` file after the name, from the state on: see proc(5)."""
    return _read(f"{folder}/stat").rpartition(b") ")[2].split(b" ", 15)


def _read(path: str) -> bytes:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 65536)
        finally:
            os.close(descriptor)
    except OSError:  # it has just ended, or this is not Linux
        return b""
