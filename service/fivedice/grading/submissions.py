"""Finds each student's files in a folder or a zip file, as a course site or a teacher named it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipInfo

from fivedice.grading import archives
from fivedice.grading.assignment import CannotJudgeError, GradingError
from fivedice.grading.workspace import blaming_the_submission
from fivedice.wording import quote

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_)?(?P<id>\d+)_(?P<upload>\d+)_(?P<file>.+)")
_SENT_AGAIN = re.compile(r"(?:-\d+)+(?=\.\w+$)")  # as in Yahtzee-1.java


class Submission(NamedTuple):
    """A student's work. Each of `sources` is a folder's contents, or a file under a new name."""

    student: str
    sources: Mapping[Path, str]
    problem: str = ""  # why it cannot be judged


class Class(NamedTuple):
    submissions: list[Submission]  # in order of name
    left_out: list[str]  # files whose names show no student, though they may be someone's work


class _Owner(NamedTuple):
    """What the name of a file or folder of the class says."""

    student: str
    id: str = ""
    file: str = ""
    upload: int = 0


def of_one(folder: Path) -> Submission:
    return Submission(folder.name, {folder: ""})


def of_class(export: Path, scratch: Path, but: Path | None = None) -> Class:
    """A zip file is unpacked in the new folder `scratch`. `but` is a folder that is nobody's."""
    problems: Mapping[str, str] = {}
    folder = export
    if not export.is_dir():
        scratch.mkdir()
        folder, problems = scratch, _unpack_class(export, scratch)
    paths = (path for path in folder.iterdir() if not but or path.resolve() != but.resolve())
    entries = {path.name: path.is_dir() for path in paths}

    students: dict[tuple[str, str], list[tuple[_Owner, str]]] = defaultdict(list)
    left_out = []
    for name in sorted({*entries, *problems}):
        if owner := _owner(name, entries.get(name, not PurePosixPath(name).suffix)):
            students[owner.student, owner.id].append((owner, name))
        elif not archives.is_nobodys(name):
            left_out.append(name)
    namesakes = Counter(student.casefold() for student, _ in students)
    submissions = []
    for (student, number), owned in students.items():
        owned.sort(key=lambda entry: entry[0].upload)  # so that a later file replaces an earlier
        submissions.append(
            Submission(
                f"{student}_{number}" if number and namesakes[student.casefold()] > 1 else student,
                {folder / name: owner.file for owner, name in owned},
                next((problems[name] for _, name in owned if name in problems), ""),
            )
        )
    submissions.sort(key=lambda found: (found.student.casefold(), found.student))
    return Class(submissions, left_out)


def _owner(name: str, is_folder: bool) -> _Owner | None:
    if archives.is_nobodys(name):
        return None
    if match := _MOODLE.fullmatch(name):
        return _Owner(match["name"], match["id"], "" if is_folder else _file(match["file"], name))
    if is_folder:
        return _Owner(name)
    if match := _CANVAS.fullmatch(name):
        file = _file(_SENT_AGAIN.sub("", match["file"]), name)
        return _Owner(match["name"], match["id"], file, int(match["upload"]))
    return _Owner(name[: -len(".zip")], file=name) if name.lower().endswith(".zip") else None


def _file(without_prefix: str | None, name: str) -> str:
    """The shorter name, unless it is none that a file can have, or would hide the file."""
    return without_prefix if without_prefix and not without_prefix.startswith(".") else name


def _unpack_class(file: Path, folder: Path) -> dict[str, str]:
    """Unpacks each file and folder of the class by itself. Returns the problem of any that fail."""
    problems = {}
    try:
        with archives.opened(file) as (archive, entries):
            groups = _by_first_name(entries)
            if inner := _students_in_only_folder(groups):
                groups = inner
            for name, group in groups.items():
                try:
                    with blaming_the_submission():
                        paths = {name / path: entry for path, entry in group.items()}
                        archives.Unpacker().unpack(archive, paths, folder)
                except CannotJudgeError as error:
                    problems[name] = str(error)
    except CannotJudgeError:
        raise GradingError(f"{quote(str(file), 200)} is neither a folder nor a zip file.") from None
    return problems


def _by_first_name(entries: archives.Entries) -> dict[str, archives.Entries]:
    """What lies under each name at the top. A file there has the one path "."."""
    groups: dict[str, dict[PurePosixPath, ZipInfo]] = defaultdict(dict)
    for path, entry in entries.items():
        if path.parts and not path.is_absolute() and not archives.is_nobodys(path.parts[0]):
            groups[path.parts[0]][PurePosixPath(*path.parts[1:])] = entry
    return dict(groups)


def _students_in_only_folder(groups: Mapping[str, archives.Entries]) -> dict[str, archives.Entries]:
    """What the one folder holds, unless there are more, or it is a single student's."""
    if len(groups) != 1 or any(map(_MOODLE.fullmatch, groups)):
        return {}
    inner = _by_first_name(*groups.values())
    unowned = [name for name, group in inner.items() if not _owner(name, _is_folder(group))]
    is_a_program = any(name.endswith((".java", ".py")) for name in unowned)
    return {} if is_a_program else inner


def _is_folder(group: Iterable[PurePosixPath]) -> bool:
    return any(path.parts for path in group)
