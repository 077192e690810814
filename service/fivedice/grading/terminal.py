"""Runs a program on a pseudo-terminal, answers its questions, and ends whatever it started."""

import ctypes
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pexpect import EOF, TIMEOUT
from pexpect.fdpexpect import fdspawn

from fivedice.grading.assignment import Exchange
from fivedice.grading.processes import Timer, any_working, kill_all

LEFT_CHILDREN = "left child processes running"

_MOST_CHARACTERS = 200_000  # between one answer and the next
_POLL_SECONDS = 0.02
_EXIT_POLL_SECONDS = 0.001
_ROWS_AND_COLUMNS = 24, 200  # wide enough that a line editor does not scroll a question
_ENDING_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B|c)"  # sets a colour, moves the cursor, or resets
# Java itself prints this first if the teacher's environment holds options for it.
_JAVA_NOTICE = r"(?:NOTE: )?Picked up \w*JAVA\w*_OPTIONS: .*"


class Run(NamedTuple):
    """What a program printed, split wherever an answer was typed, and any fault of the run."""

    output: list[str]
    fault: str = ""
    limit_reached: Literal["time", "output"] | None = None


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    """Processes in which to call `run`. An exception, such as that of Ctrl-C, ends them at once."""
    with ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _become_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _become_worker() -> None:
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    # Programs inherit this. Without it, a shell's exit would end a child that is still printing.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGTERM))  # end with the grader
        prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))  # adopt orphans, even daemons


def run(
    command: Sequence[str],
    folder: Path,
    seconds: float,
    variables: Mapping[str, str] = {},
    exchanges: Sequence[Exchange] = (),
) -> Run:
    """Runs a command to its end, or to a limit. Only a worker may call this."""
    # pexpect.spawn would wait for ever on a program that closes its terminal and then hangs.
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, _ROWS_AND_COLUMNS)
    with fdspawn(ours, encoding="utf-8", codec_errors="replace", searchwindowsize=4000) as terminal:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, "TERM": "dumb", **variables},
                stdin=theirs,
                stdout=theirs,
                stderr=theirs,
                start_new_session=True,
            )
        except OSError as error:
            return Run([""], f"could not start {command[0]}: {error.strerror}")
        finally:
            os.close(theirs)
        # The worker must not end before the program, so signals are held for `_may_go_on`.
        signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
        try:
            result = _play(terminal, process, exchanges, Timer(seconds))
        finally:
            any_left = kill_all(process)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING_SIGNALS)
    if any_left and not result.fault:
        return result._replace(fault=LEFT_CHILDREN)
    return result


def _play(
    terminal: "fdspawn[str]",
    process: subprocess.Popen[bytes],
    exchanges: Sequence[Exchange],
    timer: Timer,
) -> Run:
    output: list[str] = []
    typed = ""
    for question, answer in (*exchanges, ("", "")):
        text, is_asked = _read(terminal, process, question, timer)
        shown = re.sub(f"{_ESCAPE}|{_JAVA_NOTICE}", "", text)
        # The terminal, or else the program's line editor, echoes what was typed.
        output.append(re.sub(rf"\A\s*{_loosely(typed)}", "", shown))
        if len(text) > _MOST_CHARACTERS:
            return Run(output, "printed without end", "output")
        if not is_asked:
            break
        typed = answer
        with suppress(OSError):  # it has just exited
            terminal.sendline(answer)
    while not _has_ended(process) and _may_go_on(timer):
        time.sleep(_EXIT_POLL_SECONDS)
    if (status := process.poll()) is None:
        return Run(output, f"timed out after {timer.seconds:g} s", "time")
    if not _has_ended(process):
        return Run(output, LEFT_CHILDREN, "time")
    if status < 0:
        return Run(output, f"crashed: {signal.strsignal(-status)}")
    return Run(output, f"crashed with exit status {status}" if status else "")


def _read(
    terminal: "fdspawn[str]", process: subprocess.Popen[bytes], question: str, timer: Timer
) -> tuple[str, bool]:
    """Reads up to the end of a question, if there is one, and says whether it was asked."""
    asked = [re.compile(_loosely(question), re.IGNORECASE)] if question else []
    text = ""
    while _may_go_on(timer) and len(text) <= _MOST_CHARACTERS:
        had_ended = _has_ended(process)
        terminal.expect([*asked, EOF, TIMEOUT], timeout=_POLL_SECONDS)
        text, earlier = terminal.before or "", text
        if isinstance(terminal.after, str):
            return text + terminal.after, True
        # There is no end of file while a child of the program keeps the terminal open.
        if terminal.after is EOF or (had_ended and text == earlier):
            break
    return text, False


def _may_go_on(timer: Timer) -> bool:
    if signal.sigpending() & _ENDING_SIGNALS:
        raise KeyboardInterrupt
    return timer.has_time_left()


def _has_ended(process: subprocess.Popen[bytes]) -> bool:
    """Whether the program has exited, and any child, such as `tee`, has finished its work."""
    return process.poll() is not None and not any_working()


def _loosely(text: str) -> str:
    """A pattern for the text with any white space and escape sequences between its characters."""
    return rf"(?:\s|{_ESCAPE})*".join(map(re.escape, "".join(text.split())))
