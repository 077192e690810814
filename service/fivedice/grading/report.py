"""The marks as text and as CSV. Whatever came from a student is made safe to show."""

import csv
import io
import shlex
from collections.abc import Iterator, Sequence

from fivedice.grading.assignment import Assignment, Case
from fivedice.grading.marking import Failure, Marks
from fivedice.wording import shorten, visible

_LONGEST_LINE = 200
_LINES_AT_EACH_END = 6  # of long output: Java names an error at the top, and Python at the bottom


def full_text(
    assignment: Assignment, results: Sequence[Marks], command: Sequence[str], with_table: bool
) -> str:
    """Each student's report. A class gets a table, and reports only for those who lost marks."""
    shown = [marks for marks in results if marks.failures or not with_table]
    reports = ["\n".join(_student_report(assignment, marks, command)) for marks in shown]
    table = "\n".join(_class_table(assignment, results)) if with_table else ""
    return "\n\n".join(filter(None, [assignment.note, *reports, table]))


def by_case(assignment: Assignment, marks: Marks, command: Sequence[str]) -> dict[str, str | None]:
    """For each case's name, the account of its failure, or None if it passed."""
    accounts: dict[str, str | None] = {}
    for case in assignment.cases:
        failure = marks.failures.get(case.name)
        accounts[case.name] = "\n".join(_account(case, failure, command)) if failure else None
    return accounts


def _student_report(assignment: Assignment, marks: Marks, command: Sequence[str]) -> Iterator[str]:
    """One student's marks by topic, and the first failure in each topic."""
    scoring = f", with {marks.scoring} scoring" if marks.scoring else ""
    yield f"{visible(marks.student)}: {_passed(marks, assignment.cases)} cases passed{scoring}"
    if marks.build_failure:
        yield f"  The program {marks.build_failure.reason}."
        yield from _labelled("output", _excerpt(marks.build_failure.output))
        return
    topics = assignment.topics()
    width = max(map(len, topics))
    for topic, cases in topics.items():
        yield f"  {topic:<{width}}  {_passed(marks, cases):>8}"
    if skipped := sum(not failure.was_run for failure in marks.failures.values()):
        yield f"  {skipped} cases were not run: the program had to be stopped in similar ones."
    for cases in topics.values():
        if case := _first_failed(marks, cases):
            yield ""
            yield from _account(case, marks.failures[case.name], command)


def _first_failed(marks: Marks, cases: Sequence[Case]) -> Case | None:
    """The first of these cases that was run and failed."""
    failed = (case for case in cases if case.name in marks.failures)
    return next((case for case in failed if marks.failures[case.name].was_run), None)


def _account(case: Case, failure: Failure, command: Sequence[str]) -> Iterator[str]:
    """What a program was given, where it went wrong, and how to repeat that by hand."""
    yield f"{case.topic}: the program {visible(failure.reason)}."
    repeat = visible(shlex.join(command))
    for name, text in case.files.items():
        line = text.removesuffix("\n")
        yield from _labelled("file", [f'{name}, which holds "{line}"'])
        repeat = f"printf '{visible(text)}' > {name}; {repeat}"
    for name, value in case.variables.items():
        yield from _labelled("dice", [value])
        repeat = f"{name}={shlex.quote(value)} {repeat}"
    if case.exchanges:
        yield from _labelled("typed", [", ".join(f'"{typed}"' for _, typed in case.exchanges)])
    if failure.difference:
        for label, line in failure.difference._asdict().items():
            yield from _labelled(label, [shorten(line, _LONGEST_LINE) or "(nothing more)"])
    yield from _labelled("output", _excerpt(failure.output))
    yield from _labelled("repeat", [repeat])


def _passed(marks: Marks, cases: Sequence[Case]) -> str:
    return f"{marks.passed(cases)} of {len(cases)}"


def _labelled(label: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"  {'' if index else label + ':':<10}{line}"


def _excerpt(output: str) -> list[str]:
    lines = [line.expandtabs().rstrip() for line in output.splitlines() if line.strip()]
    if len(lines) > 2 * _LINES_AT_EACH_END:
        lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END] = ["..."]
    return [shorten(line, _LONGEST_LINE) for line in lines]


def _class_table(assignment: Assignment, results: Sequence[Marks]) -> Iterator[str]:
    """A heading, and a line for each student."""
    rows = [("Student", "Passed", "First problem")]
    for marks in results:
        passed = _passed(marks, assignment.cases)
        rows.append((visible(marks.student), passed, _first_problem(assignment, marks)))
    width = max(len(student) for student, _, _ in rows)
    for student, passed, problem in rows:
        yield f"{student:<{width}}  {passed:>10}  {problem}".rstrip()


def class_csv(assignment: Assignment, results: Sequence[Marks]) -> str:
    """A header, and a row for each student with the marks in all and by topic."""
    topics = assignment.topics()
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    headings = [f"{topic} (of {len(cases)})" for topic, cases in topics.items()]
    writer.writerow(["student", "passed", "cases", *headings, "first_problem"])
    for marks in results:
        student = visible(marks.student)
        if student.lstrip().startswith(("=", "+", "-", "@")):  # a spreadsheet would run it
            student = f"'{student}"
        in_all = marks.passed(assignment.cases), len(assignment.cases)
        by_topic = map(marks.passed, topics.values())
        writer.writerow([student, *in_all, *by_topic, _first_problem(assignment, marks)])
    return text.getvalue()


def _first_problem(assignment: Assignment, marks: Marks) -> str:
    if marks.build_failure:
        return marks.build_failure.reason
    case = _first_failed(marks, assignment.cases)
    return f"{case.topic}: {visible(marks.failures[case.name].reason)}" if case else ""
