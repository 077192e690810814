"""A pseudo-terminal that types an answer whenever a program waits for one."""

import os
import re
import select
import termios
import time
from typing import NamedTuple

from fivedice.grading import processes
from fivedice.grading.assignment import Answerer

_MOST_BYTES = 200_000  # between one answer and the next
_SILENCE_SECONDS = 0.02 if processes.ARE_VISIBLE else 0.1
_ROWS_AND_COLUMNS = 24, 200  # wide enough that a line editor does not scroll a question
_LOCAL_MODES = 3  # their index in a terminal's attributes
_END_OF_INPUT = b"\x04"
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


class _Part(NamedTuple):
    """What was printed from one answer to the next."""

    printed: bytearray
    echo: str = ""  # the answer, if a line editor may have printed it back
    follows_sure_wait: bool = False


class Terminal:
    """It holds all that was printed, and asks an `Answerer` what to type.

    We keep the program's end open too, since macOS discards unread output when that is closed.
    """

    def __init__(self) -> None:
        self.our_end, self.programs_end = os.openpty()
        self._attributes = termios.tcgetattr(self.programs_end)
        self._attributes[_LOCAL_MODES] &= ~termios.ECHO  # so that all we read is the program's own
        flags = os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY
        self._probe = os.open(os.ttyname(self.programs_end), flags)
        self._can_probe = not self._is_being_read()

    def reset(self, answer_to: Answerer) -> None:
        """Comes before each run, and undoes whatever the last one changed or left unread."""
        termios.tcflush(self.programs_end, termios.TCIFLUSH)
        termios.tcsetattr(self.programs_end, termios.TCSANOW, self._attributes)
        termios.tcsetwinsize(self.programs_end, _ROWS_AND_COLUMNS)
        os.set_blocking(self.programs_end, True)
        self._answer_to = answer_to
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
        answer = self._answer_to([part.printed.decode(errors="replace") for part in self._parts])
        if answer is not None:
            self._type(answer, is_sure)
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


def _is_readable(descriptor: int) -> bool:
    return bool(select.select([descriptor], [], [], 0)[0])
