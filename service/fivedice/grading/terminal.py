"""Runs a program on a pseudo-terminal, and types an answer whenever it waits for one."""

import fcntl
import os
import re
import resource
import select
import signal
import socket
import subprocess
import termios
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from fivedice.grading import processes
from fivedice.grading.assignment import Run

LEFT_CHILDREN = "left child processes running"
FILLED_FOLDER = "wrote files without end"

_MOST_BYTES = 200_000  # between one answer and the next
_SHORTEST_POLL_SECONDS = 0.0005
_LONGEST_POLL_SECONDS = 0.02
_SILENCE_SECONDS = 0.02 if processes.ARE_VISIBLE else 0.1
_ROWS_AND_COLUMNS = 24, 200  # wide enough that a line editor does not scroll a question
_LOCAL_MODES = 3  # their index in a terminal's attributes
_END_OF_INPUT = b"\x04"
# This shell runs the program, tells us its exit status, and stays until we kill it. So the terminal
# and the sandbox last until we have read everything, and the process group's number stays ours.
_SUPERVISOR = "/bin/sh", "-c", 'exec 2>/dev/null; (exec "$@" >&0 2>&0); echo $?; read _ <&1', "sh"
_NOT_SHOWN = re.compile(
    r"""\x1b \[ [0-?]* [ -/]* [@-~]                   # colours, and moves of the cursor
    | \x1b [\]PX^_] [^\x07\x1b]* (?: \x07 | \x1b\\ )  # titles, links and other strings
    | \x1b [ -/]* [0-~]                               # every other escape sequence
    | [\x00-\x08\x0e-\x1f\x7f]                        # control characters, such as the bell
    | [\ufeff\u200b-\u200f\u2060]                     # the byte order mark, and others of no width
    | (?:NOTE:\ )? Picked\ up\ \w*JAVA\w*_OPTIONS:.*  # Java's own word on the teacher's settings
    """,
    re.VERBOSE,
)


def run(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    seconds: float,
    *,
    answers: Sequence[str],
    sandbox: Sequence[str],
    largest_file: int,
    has_filled_folder: Callable[[], bool],
) -> Run:
    """Runs a command to its end, or to a limit. Only one of `processes.workers` may call this.

    `sandbox` is empty, or a command that runs its arguments as its one child.
    """

    def set_up() -> None:
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # for /dev/tty
        # One file can fill a small disk between two looks at it.
        with suppress(ValueError):  # our own limit is lower
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    reports, supervisors_end = socket.socketpair()
    with reports, closing(_Terminal(answers)) as terminal:
        with supervisors_end:
            leader = subprocess.Popen(
                [*sandbox, *_SUPERVISOR, *command],
                cwd=folder,
                env={**environment, "TERM": "dumb"},
                stdin=terminal.programs_end,
                stdout=supervisors_end.fileno(),
                stderr=terminal.programs_end,
                start_new_session=True,
                preexec_fn=set_up,
            )
        # The worker must not end before the program, so signals are held for `_watch`.
        signal.pthread_sigmask(signal.SIG_BLOCK, processes.ENDING_SIGNALS)
        try:
            fault, was_stopped = _watch(terminal, reports, seconds, has_filled_folder)
            if not fault and processes.count_running() > 1 + bool(sandbox):
                fault = LEFT_CHILDREN
        finally:
            processes.kill_all(leader)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, processes.ENDING_SIGNALS)
        return Run(terminal.shown(), fault, was_stopped)


class _Part(NamedTuple):
    """What was printed from one answer to the next."""

    printed: bytearray
    echo: str = ""  # the answer, if a line editor may have printed it back
    follows_sure_wait: bool = False


class _Terminal:
    """A pseudo-terminal, with the answers that are still to be typed and all that was printed."""

    def __init__(self, answers: Sequence[str]) -> None:
        self.our_end, self.programs_end = os.openpty()
        termios.tcsetwinsize(self.programs_end, _ROWS_AND_COLUMNS)
        attributes = termios.tcgetattr(self.programs_end)
        attributes[_LOCAL_MODES] &= ~termios.ECHO  # so that all we read is the program's own
        termios.tcsetattr(self.programs_end, termios.TCSANOW, attributes)
        flags = os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY
        self._probe = os.open(os.ttyname(self.programs_end), flags)
        self._can_probe = not self._is_being_read()
        self._answers = deque(answers)
        self._parts = [_Part(bytearray())]
        self._last_activity = time.monotonic()

    def close(self) -> None:
        for descriptor in self._probe, self.programs_end, self.our_end:
            os.close(descriptor)

    @property
    def is_flooded(self) -> bool:
        return len(self._parts[-1].printed) > _MOST_BYTES

    def read(self) -> None:
        while not self.is_flooded and _is_readable(self.our_end):
            self._parts[-1].printed.extend(os.read(self.our_end, 65536))
            self._last_activity = time.monotonic()

    def answer_if_waiting(self) -> bool:
        """Types the next answer if the program waits. Returns False if it waits and none is left.

        We are sure that it waits if it is blocked in a read. A line editor is not, and nor can
        macOS tell us, so we also answer after a silence. That may be early, which does no harm.
        """
        is_silent = time.monotonic() - self._last_activity > _SILENCE_SECONDS
        if _is_readable(self._probe):  # it has yet to read the last answer
            return True
        if not (is_silent or self._is_surely_read()) or processes.any_working():
            return True
        is_sure = self._is_surely_read()  # again, in case it was just finishing the last read
        if not (is_sure or is_silent):
            return True
        self.read()
        if self._answers:
            self._type(self._answers.popleft(), is_sure)
        elif is_sure:
            return False
        else:
            os.write(self.our_end, _END_OF_INPUT)
        self._last_activity = time.monotonic()
        return True

    def _type(self, answer: str, is_sure: bool) -> None:
        has_editor = not termios.tcgetattr(self.programs_end)[_LOCAL_MODES] & termios.ICANON
        self._parts.append(_Part(bytearray(), answer if has_editor else "", is_sure))
        os.write(self.our_end, f"{answer}\n".encode())

    def _is_surely_read(self) -> bool:
        return self._can_probe and self._is_being_read()

    def _is_being_read(self) -> bool:
        """Linux lets one reader in at a time, and turns away even one who asks for no bytes."""
        try:
            os.read(self._probe, 0)
        except BlockingIOError:
            return True
        return False

    def shown(self) -> list[str]:
        """What a person would have seen, split wherever the program surely waited."""
        parts = [""]
        for printed, echo, follows_sure_wait in self._parts:
            text = _NOT_SHOWN.sub("", printed.decode(errors="replace"))
            if echo:
                characters = map(re.escape, "".join(echo.split()))
                text = re.sub(r"\A\s*" + r"\s*".join(characters) + r" *(?=[\r\n])", "", text)
            if follows_sure_wait:
                parts.append("")
            parts[-1] += text
        return parts


def _watch(
    terminal: _Terminal,
    reports: socket.socket,
    seconds: float,
    has_filled_folder: Callable[[], bool],
) -> tuple[str, bool]:
    """Plays until the program ends. Returns any fault, and whether a limit had to stop it."""
    timer = processes.Timer(seconds)
    status = None
    pause = _LONGEST_POLL_SECONDS
    while True:
        watched = [terminal.our_end, reports.fileno()] if status is None else [terminal.our_end]
        ready, _, _ = select.select(watched, [], [], pause)
        pause = _SHORTEST_POLL_SECONDS if ready else min(2 * pause, _LONGEST_POLL_SECONDS)
        if reports.fileno() in ready:
            status = int(reports.recv(16) or 128 + signal.SIGKILL)  # it may kill the supervisor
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


def _is_readable(descriptor: int) -> bool:
    return bool(select.select([descriptor], [], [], 0)[0])
