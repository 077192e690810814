"""The marks as files for other programs: a spreadsheet, Gradescope, a CI system, a course site."""

import csv
import json
import os
from collections.abc import Sequence
from pathlib import Path

from fivedice.grading import report
from fivedice.grading.assignment import Assignment, of_topic, rounded_down
from fivedice.grading.marking import Result
from fivedice.wording import visible

_LONGEST_STEM = 250  # bytes, since most file systems allow a name 255


def write_csv(path: Path, assignment: Assignment, results: Sequence[Result]) -> None:
    """A row for each student. Without the byte order mark, Excel would garble accents."""
    weights = assignment.weights
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        headings = [f"{topic} (of {of_topic(weights[topic]):g})" for topic in weights]
        writer.writerow(["student", "passed", "cases", "mark", *headings, "first_problem"])
        for result in results:
            marks = result.judgement.by_topic.values()
            writer.writerow(
                [
                    _as_text(visible(result.student)),
                    len(result.judgement.passed),
                    len(assignment.cases),
                    report.mark_of(result),
                    *("" if result.no_mark else of_topic(mark) for mark in marks),
                    _as_text(report.first_problem(result)),
                ]
            )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that looks like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_feedback(folder: Path, assignment: Assignment, results: Sequence[Result]) -> None:
    folder.mkdir(exist_ok=True)
    for result in results:
        stem = os.fsdecode(os.fsencode(result.student)[:_LONGEST_STEM])
        text = "\n\n".join(filter(None, [report.feedback(assignment, result), assignment.note]))
        (folder / f"{stem}.txt").write_text(f"{text}\n", encoding="utf-8")


def write_gradescope(path: Path, assignment: Assignment, result: Result) -> None:
    """Gradescope needs a score, so a submission with no mark has 0, and the reason."""
    accounts: dict[str, list[str]] = {topic: [] for topic in assignment.weights}
    for cause in report.causes(result):
        first, *others = cause.topics
        accounts[first].append("\n".join(cause.account(result.program)))
        for topic in others:
            accounts[topic].append(f'See "{first}".')
    tests = [
        {
            "name": topic,
            "score": of_topic(mark),
            "max_score": of_topic(assignment.weights[topic]),
            "output": "\n\n".join(accounts[topic]) or report.topic_note(result, topic),
        }
        for topic, mark in result.judgement.by_topic.items()
    ]
    output = "\n".join([*report.summary(assignment, result), assignment.note]).strip()
    document = {"score": rounded_down(result.judgement.mark), "output": output, "tests": tests}
    path.write_text(json.dumps(document, indent=2) + "\n")


def by_case(assignment: Assignment, result: Result) -> dict[str, str | None]:
    """For each case's name, the account of its first problem, or None if it passed."""
    not_run = report.first_problem(result) if result.no_mark or result.build_failure else ""
    accounts: dict[str, str | None] = {
        case.name: None if case.name in result.judgement.passed else not_run or report.NOT_RUN
        for case in assignment.cases
    }
    for case, topic, problems, _ in reversed(result.judgement.checks):
        for problem in problems[:1]:
            heading = f"{topic}: the program {visible(problem.reason)}."
            details = report.details(case, problem, result.program)
            accounts[case.name] = "\n".join([heading, *details])
    return accounts
