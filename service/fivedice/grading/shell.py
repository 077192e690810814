"""Runs programs from a shell that has a terminal, and watches each until it ends."""

import fcntl
import os
import resource
import select
import shlex
import signal
import socket
import subprocess
import termios
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from fivedice.grading import processes
from fivedice.grading.assignment import Answerer, Run
from fivedice.grading.terminal import Terminal

LEFT_CHILDREN = "left child processes running"
FILLED_FOLDER = "wrote files without end"

_SHORTEST_POLL_SECONDS = 0.0005
_LONGEST_POLL_SECONDS = 0.02


class Shell:
    """It reads our commands from a socket, and answers with each one's exit status.

    Since it outlasts its programs, their process group's number stays ours, and many cases share
    the cost of one sandbox. Each of `processes.workers` may have one open, and nobody else any.
    """

    def __init__(
        self, folder: Path, environment: Mapping[str, str], sandbox: Sequence[str], file_limit: int
    ) -> None:
        """`sandbox` is empty, or a command that runs its arguments as its one child."""

        def set_up() -> None:
            fcntl.ioctl(2, termios.TIOCSCTTY, 0)  # for /dev/tty
            # One file can fill a small disk between two looks at it.
            with suppress(ValueError):  # our own limit is lower
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))

        self._terminal = Terminal()
        self._socket, shells_end = socket.socketpair()
        # The terminal moves to descriptor 3, so that the shell's own remarks are not output.
        self._socket.sendall(b"exec 3>&2 2>/dev/null\n")
        with shells_end:
            self._leader = subprocess.Popen(
                [*sandbox, "/bin/sh"],
                cwd=folder,
                env={**environment, "TERM": "dumb"},
                stdin=shells_end.fileno(),
                stdout=shells_end.fileno(),
                stderr=self._terminal.programs_end,
                start_new_session=True,
                preexec_fn=set_up,
            )
        self._own_processes = 1 + bool(sandbox)
        self.is_open = True

    def close(self) -> None:
        """Kills the shell and all that it started."""
        if self.is_open:
            self.is_open = False
            processes.kill_all(self._leader)
            self._socket.close()
            self._terminal.close()

    def run(
        self,
        command: Sequence[str],
        variables: Mapping[str, str],
        answer_to: Answerer,
        seconds: float,
        has_filled_folder: Callable[[], bool],
    ) -> Run:
        """Runs a command to its end, or to a limit. It closes the shell if anything may be left."""
        exports = "".join(f"export {name}={shlex.quote(v)}; " for name, v in variables.items())
        line = f"({exports}exec {shlex.join(command)} <&3 >&3 2>&3 3>&-); echo $?\n"
        self._terminal.reset(answer_to)
        # The worker must not end before the program, so signals are held for `_watch`.
        signal.pthread_sigmask(signal.SIG_BLOCK, processes.ENDING_SIGNALS)
        is_clean = False
        try:
            self._socket.sendall(os.fsencode(line))
            fault, was_stopped = self._watch(seconds, has_filled_folder)
            if not fault and processes.count_running() > self._own_processes:
                fault = LEFT_CHILDREN
            is_clean = not fault and processes.ARE_VISIBLE
        finally:
            if not is_clean:
                self.close()
            signal.pthread_sigmask(signal.SIG_UNBLOCK, processes.ENDING_SIGNALS)
        return Run(self._terminal.shown(), fault, was_stopped)

    def _watch(self, seconds: float, has_filled_folder: Callable[[], bool]) -> tuple[str, bool]:
        """Plays until the program ends. Returns any fault, and whether a limit had to stop it."""
        terminal, reports = self._terminal, self._socket.fileno()
        timer = processes.Timer(seconds)
        status = None
        pause = _LONGEST_POLL_SECONDS
        while True:
            watched = [terminal.our_end, reports] if status is None else [terminal.our_end]
            ready, _, _ = select.select(watched, [], [], pause)
            pause = _SHORTEST_POLL_SECONDS if ready else min(2 * pause, _LONGEST_POLL_SECONDS)
            if reports in ready:
                status = int(self._socket.recv(16) or 128 + signal.SIGKILL)  # it may kill the shell
            has_ended = status is not None and not processes.any_working()  # `tee` may still print
            terminal.read()

            if signal.sigpending() & processes.ENDING_SIGNALS:
                raise KeyboardInterrupt
            if terminal.is_flooded:
                return "printed without end", True
            if has_ended:
                return _fault_of(status), False
            if timer.tick() and has_filled_folder():
                return FILLED_FOLDER, True
            if timer.is_up:
                return f"timed out after {seconds:g} s" if status is None else LEFT_CHILDREN, True
            if status is None and not terminal.answer_if_waiting():
                return "asked for more input than the game has", False


def _fault_of(status: int | None) -> str:
    """What a shell's exit status means."""
    if not status:
        return ""
    if status in (126, 127):
        return "could not start"
    if status - 128 in signal.valid_signals():
        return f"crashed: {signal.strsignal(status - 128)}"
    return f"crashed with exit status {status}"
