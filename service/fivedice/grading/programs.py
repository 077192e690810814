"""Makes a copy of a submission ready to build, and finds the program in it."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fivedice.grading import java
from fivedice.grading.assignment import CannotJudgeError
from fivedice.grading.workspace import Workspace
from fivedice.wording import listed, shorten

_LARGEST_SOURCE = 10**6  # bytes
_MOST_NAMED = 5
_NOT_A_SCRIPT = re.compile(r"(test_.*|.*_test|tests?|conftest|setup|__init__)\.py")
_IMPORT = re.compile(r"^[ \t]*(?:from|import)\b.*", re.MULTILINE)


class Program(NamedTuple):
    """How a submission is built and run."""

    command: Sequence[str]
    build: str | None = None  # for the shell
    variables: Mapping[str, str] = {}


def prepare(workspace: Workspace, supplied: Mapping[str, str], given: Program) -> Program:
    """Returns the given program, or else the one that the copy holds."""
    sources = _rewritten_java(workspace, supplied)
    if given.command:
        return given
    found = dict([*_java_programs(sources), *_python_programs(workspace)])
    if not found:
        raise CannotJudgeError("found no Java class with a main, and no Python script")
    if len(found) > 1:
        names = [shorten(name, 100) for name in sorted(found)]
        names[_MOST_NAMED:] = ["more"] if len(names) > _MOST_NAMED else []
        raise CannotJudgeError(f"found several programs: {listed(names)}")
    (program,) = found.values()
    if program.command[0] == "java" and not shutil.which("javac"):
        raise CannotJudgeError("the program is in Java, and no JDK is on the PATH")
    return program._replace(build=given.build or program.build)


def _rewritten_java(workspace: Workspace, supplied: Mapping[str, str]) -> list[java.Source]:
    """Puts the student's Java into UTF-8, and the assignment's classes in place of theirs."""
    sources = {}
    for path, data in _sources(workspace, ".java"):
        sources[path] = java.Source(path, java.decoded(data))
        if sources[path].text.encode() != data:
            workspace.write(path, sources[path].text)
    for name, text in supplied.items():
        for source in java.with_class([*sources.values()], java.Source(Path(name), text)):
            sources[source.path] = source
            workspace.write(source.path, source.text)
        for file in workspace.own_files():  # javac would prefer a class with a later date
            if file.name == Path(name).with_suffix(".class").name:
                file.unlink()
    return list(sources.values())


def _sources(workspace: Workspace, suffix: str) -> Iterator[tuple[Path, bytes]]:
    """Files nearest the top come first. A link is never followed, as it may lead anywhere."""
    files = (file for file in workspace.own_files() if file.suffix == suffix)
    for file in sorted(files, key=lambda file: len(file.parts)):
        if not file.is_symlink() and file.stat().st_size <= _LARGEST_SOURCE:
            yield file.relative_to(workspace.copy), file.read_bytes()


def _java_programs(sources: Sequence[java.Source]) -> Iterator[tuple[str, Program]]:
    """Each class with a `main`. A file that was sent both loose and in a zip file counts once."""
    for main in {source.text: source for source in reversed(sources)}.values():
        for name in main.main_classes():
            files = (_argument(source.path) for source in java.needed_by(main, sources))
            build = shlex.join(["javac", "-encoding", "UTF-8", "-cp", ".", "-d", ".", *files])
            yield f"{name} in {main.path}", Program(["java", "-cp", ".", name], build)


def _python_programs(workspace: Workspace) -> Iterator[tuple[str, Program]]:
    """Each script that no other imports."""
    scripts = {
        java.decoded(data): path
        for path, data in reversed(list(_sources(workspace, ".py")))
        if not _NOT_A_SCRIPT.fullmatch(path.name)
    }
    imported = {
        word
        for text, path in scripts.items()
        for line in _IMPORT.findall(text)
        for word in re.findall(r"\w+", line)
        if word != path.stem
    }
    for path in scripts.values():
        if path.stem not in imported:
            build = shlex.join([sys.executable, "-m", "py_compile", _argument(path)])
            # An IDE lets a script import from the top of its project, wherever that is.
            variables = {"PYTHONPATH": os.pathsep.join(map(str, path.parents))}
            yield str(path), Program([sys.executable, _argument(path)], build, variables)


def _argument(path: Path) -> str:
    """The path in a form that no program takes for an option."""
    return str(path) if str(path)[0].isalnum() else f"./{path}"
