"""Grades a class: copies and builds each submission, runs the cases, and judges what they print."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fivedice.grading import terminal
from fivedice.grading.assignment import Assignment, Case, Difference
from fivedice.grading.terminal import Run

_BUILD_TIMEOUTS = 12  # a build may take as long as this many cases
_FIRST_SAMPLE_SIZE = 6


class Program(NamedTuple):
    """How every submission is built and run."""

    command: Sequence[str]
    build: str | None  # for the shell
    seconds: float  # for one case


class Failure(NamedTuple):
    """Why a case failed. The reason reads on from "The program"."""

    reason: str
    difference: Difference | None = None
    output: str = ""  # if it may explain the reason, as a stack trace does
    was_run: bool = True


class Marks(NamedTuple):
    """One student's results."""

    student: str
    failures: Mapping[str, Failure]  # by the name of the case
    scoring: str = ""
    build_failure: Failure | None = None

    def passed(self, cases: Sequence[Case]) -> int:
        return sum(case.name not in self.failures for case in cases)


@dataclass
class _Submission:
    original: Path
    built: Path  # the copy in which it is built
    build_failure: Failure | None = None
    runs: dict[str, Run] = field(default_factory=dict)  # by the name of the case

    def was_stopped_in(self, cases: Sequence[Case]) -> bool:
        """Whether each of these cases was run, and had to be stopped."""
        return all(case.name in self.runs and self.runs[case.name].limit_reached for case in cases)


def grade(
    assignment: Assignment,
    folders: Sequence[Path],
    program: Program,
    jobs: int,
    advance: Callable[[int], None] = lambda _: None,
) -> list[Marks]:
    """The marks for the program in each folder. `advance` is told of cases as they are done.

    A program that hangs must not cost a timeout for each case, so the cases run in three rounds:
    a sample of them all, a sample of each topic, and the rest. See `_worth_running`.
    """
    first = _sample(assignment.cases, _FIRST_SAMPLE_SIZE)
    of_topics = [case for cases in assignment.topics().values() for case in _sample(cases)]
    second = [case for case in of_topics if case not in first]
    rest = [case for case in assignment.cases if case not in first + second]

    with (
        tempfile.TemporaryDirectory(prefix="fivedice-", ignore_cleanup_errors=True) as scratch,
        terminal.workers(jobs) as pool,
    ):
        submissions = [_Submission(path, Path(scratch, str(n))) for n, path in enumerate(folders)]
        builds = [
            pool.submit(_build, submission.original, submission.built, assignment.supplied, program)
            for submission in submissions
        ]
        for submission, build in zip(submissions, builds, strict=True):
            submission.build_failure = build.result()
            advance(1)
        for cases in first, second, rest:
            due = [
                (submission, case, pool.submit(_run, submission.built, case, program))
                for submission in submissions
                for case in _worth_running(cases, assignment, submission)
            ]
            advance(len(submissions) * len(cases) - len(due))
            for submission, case, run in due:
                submission.runs[case.name] = run.result()
                advance(1)
    return [_marks(assignment, submission) for submission in submissions]


def _sample(cases: Sequence[Case], size: int = 2) -> list[Case]:
    """Evenly spread cases. They avoid the ends, whose hands are unusual, such as 1 1 1 1 1."""
    indexes = {len(cases) * step // (size + 1) for step in range(1, size + 1)}
    return [cases[index] for index in sorted(indexes)]


def _worth_running(
    cases: Sequence[Case], assignment: Assignment, submission: _Submission
) -> list[Case]:
    """These cases, less those in which the runs so far show that the program would be stopped."""
    whole_sample = _sample(assignment.cases, _FIRST_SAMPLE_SIZE)
    if submission.build_failure or submission.was_stopped_in(whole_sample):
        return []
    topics = assignment.topics()
    hanging = {topic for topic in topics if submission.was_stopped_in(_sample(topics[topic]))}
    # A sample can mislead, so a program that may be mostly right is given every case.
    if sum(len(topics[topic]) for topic in hanging) <= len(assignment.cases) / 2:
        return list(cases)
    return [case for case in cases if case.topic not in hanging]


def _build(
    original: Path, copy: Path, supplied: Mapping[str, str], program: Program
) -> Failure | None:
    try:
        _copy(original, copy)
        _write(copy, supplied)
        if not program.build:
            return None
        for name in supplied:  # javac would prefer a student's class with a later date
            (copy / name).with_suffix(".class").unlink(missing_ok=True)
    except OSError as error:
        return Failure("could not be copied", output=str(error))
    run = terminal.run(["sh", "-c", program.build], copy, _BUILD_TIMEOUTS * program.seconds)
    if run.fault in ("", terminal.LEFT_CHILDREN):  # Gradle, for one, leaves a server running
        return None
    reason = f"did not compile: the build {run.fault}" if run.limit_reached else "did not compile"
    return Failure(reason, output=run.output[0])


def _copy(original: Path, copy: Path) -> None:
    """Makes a writable copy of a folder, none of whose links leads back into the original."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        """Pipes and sockets cannot be copied, and the original may hold the folder of copies."""
        paths = (Path(folder, name) for name in names)
        return [p.name for p in paths if p == copy.parent or p.is_fifo() or p.is_socket()]

    original = original.resolve()
    copy = copy.resolve()
    shutil.copytree(original, copy, symlinks=True, ignore=left_out)
    for path in (copy, *copy.rglob("*")):
        if path.is_symlink():
            target = Path(os.path.realpath(original / path.relative_to(copy)))
            if target.is_relative_to(original):
                target = copy / target.relative_to(original)
            path.unlink()
            path.symlink_to(target)
        else:
            path.chmod(path.stat().st_mode | stat.S_IWUSR)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).unlink(missing_ok=True)  # a link might lead out of the copy
        (folder / name).write_text(text)


def _run(built: Path, case: Case, program: Program) -> Run:
    """Runs a case in this worker's own copy, since a program may write files while it runs."""
    copy = built.parent / f"worker-{os.getpid()}" / built.name
    try:
        if not copy.exists():
            shutil.rmtree(copy.parent, ignore_errors=True)  # the previous student's
            _copy(built, copy)
        _write(copy, case.files)
    except OSError as error:
        return Run([str(error)], "could not be copied")
    return terminal.run(program.command, copy, program.seconds, case.variables, case.exchanges)


def _marks(assignment: Assignment, submission: _Submission) -> Marks:
    """The marks under the scoring that suits the program best."""
    student = submission.original.name
    if failure := submission.build_failure:
        not_run = failure._replace(was_run=False)
        return Marks(student, {case.name: not_run for case in assignment.cases}, "", failure)

    def under(scoring: str) -> Marks:
        runs = submission.runs
        results = {c.name: _failure(c, runs.get(c.name), scoring) for c in assignment.cases}
        return Marks(student, {name: f for name, f in results.items() if f}, scoring)

    return min(map(under, assignment.scorings), key=lambda marks: len(marks.failures))


def _failure(case: Case, run: Run | None, scoring: str) -> Failure | None:
    if run is None:
        return Failure("was not run, since it had to be stopped in similar cases", was_run=False)
    difference = case.difference(run.output, scoring)
    if not run.fault:
        return Failure("printed a wrong line", difference) if difference else None
    if run.limit_reached == "time" and difference and difference.printed:
        # Most likely it waits for the answer to a question that we did not recognise.
        return Failure(f"printed a wrong line, and {run.fault}", difference)
    return Failure(run.fault, difference, run.output[-1])
