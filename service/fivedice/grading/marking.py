"""Grades a class: copies and builds each submission, runs the cases, and has the runs judged."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fivedice.grading import processes, programs, terminal
from fivedice.grading.assignment import Assignment, CannotJudgeError, Case, Judgement, Problem, Run
from fivedice.grading.programs import Program
from fivedice.grading.sandbox import Sandbox
from fivedice.grading.submissions import Submission
from fivedice.grading.workspace import Workspace, blaming_the_submission, remove

_BUILD_TIMEOUTS = 12  # a build may take as long as this many cases
_FIRST_SAMPLE_SIZE = 6

_workspaces: dict[Path, Workspace] = {}  # a worker's own copy, by the built one that it came from


class Setup(NamedTuple):
    """How every submission is graded."""

    program: Program  # with no command, each submission's own is found
    seconds: float  # for one case
    scratch: Path  # an empty folder for the copies
    sandbox: Sandbox | None
    jobs: int


@dataclass
class Result:
    """One student's results."""

    student: str
    program: Program
    judgement: Judgement
    build_failure: Problem | None = None
    no_mark: str = ""  # why there is none
    runs: dict[str, Run] = field(default_factory=dict)  # by the name of the case

    def runs_of(self, cases: Sequence[Case]) -> list[tuple[Case, Run]]:
        return [(case, self.runs[case.name]) for case in cases if case.name in self.runs]

    def was_stopped_in(self, cases: Sequence[Case]) -> bool:
        """Whether each of these cases was run, and had to be stopped."""
        return all(case.name in self.runs and self.runs[case.name].was_stopped for case in cases)


def grade(
    assignment: Assignment,
    submissions: Sequence[Submission],
    setup: Setup,
    advance: Callable[[int], None] = lambda _: None,
) -> list[Result]:
    """The result of each submission. `advance` is told of builds and cases as they are done.

    A program that hangs must not cost a timeout for each case, so the cases run in three rounds:
    a sample of them all, a sample of each topic, and the rest. See `_worth_running`.
    """
    first = _sample(assignment.cases, _FIRST_SAMPLE_SIZE)
    of_topics = [case for cases in assignment.topics().values() for case in _sample(cases)]
    second = [case for case in of_topics if case not in first]
    rest = [case for case in assignment.cases if case not in first + second]
    unjudged = Judgement(assignment.weights)
    results = {
        setup.scratch / str(number): Result(submission.student, setup.program, unjudged)
        for number, submission in enumerate(submissions)
    }

    with processes.workers(setup.jobs) as pool:
        builds = [
            pool.submit(_build, submission, built, dict(assignment.supplied), setup)
            for submission, built in zip(submissions, results, strict=True)
        ]
        for result, build in zip(results.values(), builds, strict=True):
            try:
                result.program, result.build_failure = build.result()
            except CannotJudgeError as error:
                result.no_mark = str(error)
            advance(1)
        for cases in first, second, rest:
            due = [
                (result, case, pool.submit(_run, built, case, result.program, setup))
                for built, result in results.items()
                for case in _worth_running(cases, assignment, result)
            ]
            advance(len(results) * len(cases) - len(due))
            for result, case, run in due:
                result.runs[case.name] = run.result()
                advance(1)
            if cases is first:
                for built, result in results.items():
                    _repeat_if_wrong(assignment, result, built, setup, pool)

    for result in results.values():
        if not result.no_mark:
            result.judgement = assignment.judge(result.runs_of(assignment.cases))
    return list(results.values())


def _sample(cases: Sequence[Case], size: int = 2) -> list[Case]:
    """Evenly spread cases. They avoid the ends, whose hands are unusual, such as 1 1 1 1 1."""
    indexes = {len(cases) * step // (size + 1) for step in range(1, size + 1)}
    return [cases[index] for index in sorted(indexes)]


def _worth_running(cases: Sequence[Case], assignment: Assignment, result: Result) -> list[Case]:
    """These cases, less those in which the runs so far show that the program would be stopped."""
    if result.build_failure or result.no_mark:
        return []
    sample = _sample(assignment.cases, _FIRST_SAMPLE_SIZE)
    if result.was_stopped_in(sample) and not assignment.judge(result.runs_of(sample)).mark:
        return []
    topics = assignment.topics()
    hanging = {topic for topic in topics if result.was_stopped_in(_sample(topics[topic]))}
    # A sample can mislead, so a program that may be mostly right is given every case.
    if sum(len(topics[topic]) for topic in hanging) <= len(assignment.cases) / 2:
        return list(cases)
    return [case for case in cases if case.topic not in hanging]


def _repeat_if_wrong(
    assignment: Assignment, result: Result, built: Path, setup: Setup, pool: Executor
) -> None:
    """Lets the assignment see whether a program does the same again in the cases that it failed."""
    if not assignment.compare:
        return
    runs = result.runs_of(assignment.cases)
    passed = assignment.judge(runs).passed
    repeats = [
        (run, pool.submit(_run, built, case, result.program, setup))
        for case, run in runs
        if case.name not in passed and not run.was_stopped
    ]
    try:
        assignment.compare([(run, again.result()) for run, again in repeats])
    except CannotJudgeError as error:
        result.no_mark = str(error)


def _build(
    submission: Submission, copy: Path, supplied: dict[str, str], setup: Setup
) -> tuple[Program, Problem | None]:
    if submission.problem:
        raise CannotJudgeError(submission.problem)
    workspace = Workspace(copy, setup.scratch, setup.sandbox, setup.jobs)
    with blaming_the_submission():
        workspace.fill(submission.sources)
        workspace.unpack()
        program = programs.prepare(workspace, supplied, setup.program)
        if not program.build:
            return program, None
        run = workspace.run(["sh", "-c", program.build], _BUILD_TIMEOUTS * setup.seconds)
    if run.fault in ("", terminal.LEFT_CHILDREN):  # Gradle, for one, leaves a server running
        return program, None
    remove(copy)
    reason = f"did not compile: the build {run.fault}" if run.was_stopped else "did not compile"
    return program, Problem(reason, output=run.output[0])


def _run(built: Path, case: Case, program: Program, setup: Setup) -> Run:
    """Runs a case in this worker's own copy, since a program may write files while it runs."""
    try:
        with blaming_the_submission():
            workspace = _workspaces.get(built) or _new_workspace(built, setup)
            for name, text in case.files.items():
                workspace.write(name, text)
            variables = {**program.variables, **case.variables}
            run = workspace.run(program.command, setup.seconds, variables, case.answers)
    except CannotJudgeError as error:
        _discard_workspace(setup)
        return Run([str(error)], "spoiled its own folder")
    if run.fault == terminal.FILLED_FOLDER:
        _discard_workspace(setup)
    return run


def _new_workspace(built: Path, setup: Setup) -> Workspace:
    _discard_workspace(setup)  # the previous student's
    workspace = Workspace(_own_folder(setup) / built.name, setup.scratch, setup.sandbox, setup.jobs)
    workspace.fill({built: ""})
    _workspaces[built] = workspace
    return workspace


def _discard_workspace(setup: Setup) -> None:
    _workspaces.clear()
    if _own_folder(setup).exists():
        remove(_own_folder(setup))


def _own_folder(setup: Setup) -> Path:
    return setup.scratch / f"worker-{os.getpid()}"
