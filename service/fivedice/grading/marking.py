"""Grades a class: copies and builds each submission, runs the cases, and has the runs judged."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fivedice.grading import processes, programs, shell
from fivedice.grading.assignment import Assignment, CannotJudgeError, Case, Judgement, Problem, Run
from fivedice.grading.programs import Program
from fivedice.grading.sandbox import Sandbox
from fivedice.grading.submissions import Submission
from fivedice.grading.workspace import Workspace, blaming_the_submission, remove

_BUILD_TIMEOUTS = 12  # a build may take as long as this many cases
_FIRST_SAMPLE_SIZE = 6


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
                (result, share)
                for built, result in results.items()
                for share in _start(
                    _worth_running(cases, assignment, result), built, result, setup, pool
                )
            ]
            steps = len(results) * len(cases)
            for result, share in due:
                result.runs |= share.result()
                advance(len(share.result()))
                steps -= len(share.result())
            advance(steps)  # for the cases that were not worth running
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


def _start(
    cases: Sequence[Case], built: Path, result: Result, setup: Setup, pool: Executor
) -> list[Future[dict[str, Run]]]:
    """Gives each worker a share of the cases."""
    shares = filter(None, (cases[job :: setup.jobs] for job in range(setup.jobs)))
    return [pool.submit(_run, built, share, result.program, setup) for share in shares]


def _repeat_if_wrong(
    assignment: Assignment, result: Result, built: Path, setup: Setup, pool: Executor
) -> None:
    """Lets the assignment see whether a program does the same again in the cases that it failed."""
    if not assignment.compare:
        return
    runs = result.runs_of(assignment.cases)
    passed = assignment.judge(runs).passed
    failed = [case for case, run in runs if case.name not in passed and not run.was_stopped]
    shares = _start(failed, built, result, setup, pool)
    repeats = [(result.runs[name], run) for share in shares for name, run in share.result().items()]
    try:
        assignment.compare(repeats)
    except CannotJudgeError as error:
        result.no_mark = str(error)


def _build(
    submission: Submission, copy: Path, supplied: dict[str, str], setup: Setup
) -> tuple[Program, Problem | None]:
    if submission.problem:
        raise CannotJudgeError(submission.problem)
    workspace = Workspace(copy, setup.scratch, setup.sandbox, setup.jobs)
    with blaming_the_submission(), closing(workspace):
        workspace.fill(submission.sources)
        workspace.unpack()
        program = programs.prepare(workspace, supplied, setup.program)
        if not program.build:
            return program, None
        run = workspace.run(["sh", "-c", program.build], _BUILD_TIMEOUTS * setup.seconds)
    if run.fault in ("", shell.LEFT_CHILDREN):  # Gradle, for one, leaves a server running
        return program, None
    remove(copy)
    reason = f"did not compile: the build {run.fault}" if run.was_stopped else "did not compile"
    return program, Problem(reason, output=run.output[0])


def _run(built: Path, cases: Sequence[Case], program: Program, setup: Setup) -> dict[str, Run]:
    """Runs cases in a copy of their own, since a program may write files while it runs."""
    runs: dict[str, Run] = {}
    copy = setup.scratch / f"worker-{os.getpid()}"
    while left := cases[len(runs) :]:  # more than once if a case spoils the copy
        workspace = Workspace(copy, setup.scratch, setup.sandbox, setup.jobs)
        try:
            with blaming_the_submission(), closing(workspace):
                workspace.fill({built: ""})
                for case in left:
                    runs[case.name] = _run_case(workspace, case, program, setup.seconds)
                    if runs[case.name].fault == shell.FILLED_FOLDER:
                        break
        except CannotJudgeError as error:
            runs[cases[len(runs)].name] = Run([str(error)], "spoiled its own folder")
        remove(copy)
    return runs


def _run_case(workspace: Workspace, case: Case, program: Program, seconds: float) -> Run:
    for name, text in case.files.items():
        workspace.write(name, text)
    variables = {**program.variables, **case.variables}
    return workspace.run(program.command, seconds, variables, case.answer_to)
