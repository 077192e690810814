"""Students' programs, and ways to run them."""

import builtins
import io
import subprocess
import sys
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

from click.testing import CliRunner

from fivedice.cli import main
from fivedice.cli.cases import assignment_of
from fivedice.grading import marking, submissions
from fivedice.grading.assignment import Run
from fivedice.grading.programs import Program
from fivedice.grading.workspace import scratch_folder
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


def write(folder, files):
    """Writes text or bytes at each path under the folder, and returns the folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def results_of(assignment, folders, command=(), build=None, seconds=60):
    """Grades the folders in this process, with no sandbox."""
    with scratch_folder() as scratch:
        setup = marking.Setup(Program(command, build), seconds, scratch, None, jobs=2)
        return marking.grade(assignment, [submissions.of_one(f) for f in folders], setup)


def grade(folder, *arguments, **options):
    command = [BIN / "fivedice", "grade", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


@cache
def sample_of(game):
    """The assignment with one case of each topic, since a whole class would take minutes."""
    whole = assignment_of(game)
    return whole._replace(cases=[cases[-1] for cases in whole.topics().values()])


def graded_on_a_sample(game, *arguments):
    """Runs the command in this process."""
    with patch.object(sys.modules["fivedice.cli.grade"], "assignment_of", sample_of):
        arguments = ["grade", "--game", game, "--jobs=2", *map(str, arguments)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)


@cache
def _compiled(source):
    return compile(source.replace("from pathlib import Path", ""), "student.py", "exec")


def run_of(source, case, **names):
    """What a Python program does in a case. It runs in this process, for speed."""
    output, answers = [""], iter(case.answers)

    def show(text):
        output[-1] += text

    def ask(question):
        show(question)
        output.append("")
        return next(answers)

    names |= {
        "__name__": "__main__",
        "input": ask,
        "print": lambda *args, **kw: builtins.print(*args, **kw, file=SimpleNamespace(write=show)),
        "Path": lambda name: SimpleNamespace(read_text=lambda: case.files[name]),
    }
    try:
        exec(_compiled(source), names)
    except (IndexError, ValueError) as error:
        show(f"{error!r}\n\tat Yahtzee.main(Yahtzee.java:18)")  # Java's reads like a verdict
        return Run(output, "crashed with exit status 1")
    return Run(output)
