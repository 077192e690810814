"""Students' programs, and ways to run them."""

import builtins
import subprocess
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from tests.support import BIN, ROOT

KEYBOARD = (ROOT / "tests/reference/keyboard.py").read_text()


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


def submit(folder, file_name, **sources):
    """Makes a folder for each student, and returns them."""
    for student, source in sources.items():
        (folder / student).mkdir(parents=True)
        (folder / student / file_name).write_text(source)
    return [folder / student for student in sources]


def grade(folder, *arguments):
    command = [BIN / "fivedice", "grade", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@cache
def _compiled(source):
    return compile(source.replace("from pathlib import Path", ""), "student.py", "exec")


def output_of(source, case, **names):
    """What a Python program prints for a case. It runs in this process, for speed."""
    output, answers = [""], (answer for _, answer in case.exchanges)

    def write(text):
        output[-1] += text

    def ask(question):
        write(question)
        output.append("")
        return next(answers)

    names |= {
        "__name__": "__main__",
        "input": ask,
        "print": lambda *args, **kw: builtins.print(*args, **kw, file=SimpleNamespace(write=write)),
        "Path": lambda name: SimpleNamespace(read_text=lambda: case.files[name]),
    }
    with suppress(IndexError, ValueError):
        exec(_compiled(source), names)
    return output
