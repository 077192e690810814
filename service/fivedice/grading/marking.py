"""Grades a class: copies and builds each submission, runs the cases, and judges what they print."""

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
    copy: Path
    build_failure: Failure | None = None
    runs: dict[str, Run] = field(default_factory=dict)  # by the name of the case

    def reached_limits(self, cases: Sequence[Case]) -> bool:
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

    A program that hangs must not cost a timeout for each case. So the first and last case run
    ahead of the others, and then the first and last of each topic. If both of such a pair have to
    be stopped, the cases between them are not run.
    """
    ends = [assignment.cases[0], assignment.cases[-1]]
    ends_of = {topic: [cases[0], cases[-1]] for topic, cases in assignment.topics().items()}
    rounds: list[list[Case]] = [[], [], []]
    for case in assignment.cases:
        rounds[0 if case in ends else 1 if case in ends_of[case.topic] else 2].append(case)

    with (
        tempfile.TemporaryDirectory(prefix="fivedice-", ignore_cleanup_errors=True) as scratch,
        terminal.workers(jobs) as pool,
    ):
        submissions = [_Submission(path, Path(scratch, str(n))) for n, path in enumerate(folders)]
        builds = [
            pool.submit(_build, submission.original, submission.copy, assignment.supplied, program)
            for submission in submissions
        ]
        for submission, build in zip(submissions, builds, strict=True):
            submission.build_failure = build.result()
            advance(1)
        for cases in rounds:
            due = [
                (submission, case, pool.submit(_run, submission.copy, case, program))
                for submission in submissions
                if not (submission.build_failure or submission.reached_limits(ends))
                for case in cases
                if not submission.reached_limits(ends_of[case.topic])
            ]
            advance(len(submissions) * len(cases) - len(due))
            for submission, case, run in due:
                submission.runs[case.name] = run.result()
                advance(1)
    return [_marks(assignment, submission) for submission in submissions]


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
    """Copies a folder, which may be read-only or hold the folder of copies."""
    shutil.copytree(original, copy, symlinks=True, ignore=lambda *_: [copy.parent.name])
    for path in (copy, *copy.rglob("*")):
        if not path.is_symlink():
            path.chmod(path.stat().st_mode | stat.S_IWUSR)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).unlink(missing_ok=True)  # a link might lead back to the submission
        (folder / name).write_text(text)


def _run(copy: Path, case: Case, program: Program) -> Run:
    try:
        _write(copy, case.files)
    except OSError as error:
        return Run([""], f"could not be given its file: {error.strerror}")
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
