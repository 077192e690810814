"""The marks as text. Whatever came from a student is made safe to show."""

import shlex
import sys
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from fivedice.grading.assignment import Assignment, Case, Problem, of_topic, rounded_down
from fivedice.grading.marking import Result
from fivedice.grading.programs import Program
from fivedice.wording import counted, listed, shorten, visible

NOT_RUN = "not run, since the program had to be stopped in similar ones"

_LONGEST_LINE = 200
_LINES_AT_EACH_END = 6  # of long output: Java names an error at the top, and Python at the bottom
_MOST_CAUSES = 12
_MOST_TOPICS_NAMED = 3


@dataclass
class Cause:
    """One mistake, as far as we can tell, with the first case that shows it."""

    case: Case
    problem: Problem
    topics: dict[str, None] = field(default_factory=dict)  # that it costs, as an ordered set
    cases: set[str] = field(default_factory=set)

    def heading(self) -> str:
        topics = list(self.topics)
        if len(topics) > _MOST_TOPICS_NAMED:
            topics[1:] = [f"{len(topics) - 1} more topics"]
        return listed(topics)

    def account(self, program: Program) -> Iterator[str]:
        cases = counted(len(self.cases), "case")
        yield f"{self.heading()}: the program {visible(self.problem.reason)}, in {cases}."
        yield from details(self.case, self.problem, program)


def causes(result: Result) -> list[Cause]:
    """Each cause once, in the order of the topics."""
    found: dict[Hashable, Cause] = {}
    order = list(result.judgement.weights)
    for check in sorted(
        result.judgement.checks, key=lambda c: (not c.counts, order.index(c.topic))
    ):
        for problem in check.problems:
            cause = found.setdefault((problem.reason, problem.cause), Cause(check.case, problem))
            cause.topics[check.topic] = None
            cause.cases.add(check.case.name)
    return list(found.values())


def mark_of(result: Result) -> str:
    """Empty if there is none."""
    return "" if result.no_mark else str(rounded_down(result.judgement.mark))


def first_problem(result: Result) -> str:
    if result.no_mark or result.build_failure:
        return visible(result.build_failure.reason if result.build_failure else result.no_mark)
    return next((f"{c.heading()}: {visible(c.problem.reason)}" for c in causes(result)), "")


def class_table(assignment: Assignment, results: Sequence[Result]) -> str:
    """A heading, and a line for each student."""
    rows = [("Student", "Mark", "Passed", "First problem")]
    for result in results:
        passed = _passed(assignment, result)
        rows.append((visible(result.student), mark_of(result), passed, first_problem(result)))
    width = max(len(row[0]) for row in rows)
    return "\n".join(
        f"{student:<{width}}  {mark:>5}  {passed:>10}  {problem}".rstrip()
        for student, mark, passed, problem in rows
    )


def feedback(assignment: Assignment, result: Result) -> str:
    """One student's marks by topic, and each cause of a lost mark."""
    lines = list(summary(assignment, result))
    if result.runs and not result.no_mark:
        width = max(map(len, assignment.weights))
        for topic, mark in result.judgement.by_topic.items():
            marks = f"{of_topic(mark):>5g} of {of_topic(assignment.weights[topic]):g}"
            lines.append(f"  {topic:<{width}}  {marks}  {topic_note(result, topic)}".rstrip())
        found = causes(result)
        for cause in found[:_MOST_CAUSES]:
            lines += ["", *cause.account(result.program)]
        if len(found) > _MOST_CAUSES:
            lines += ["", f"There may be {len(found) - _MOST_CAUSES} more causes."]
    return "\n".join(lines)


def summary(assignment: Assignment, result: Result) -> Iterator[str]:
    student = visible(result.student)
    if result.no_mark:
        yield f"{student}: no mark: {visible(result.no_mark)}."
        return
    passed = _passed(assignment, result)
    yield f"{student}: {mark_of(result)} of 100, and {passed} cases passed exactly"
    if result.build_failure:
        yield f"  The program {result.build_failure.reason}."
        yield from _labelled("output", _excerpt(result.build_failure.output))
        return
    if result.judgement.reading:
        yield f"  It was judged with {result.judgement.reading}."
    if skipped := len(assignment.cases) - len(result.runs):
        yield f"  {counted(skipped, 'case')} failed and were {NOT_RUN}."


def topic_note(result: Result, topic: str) -> str:
    """Explains a topic that earned nothing although no cause names it."""
    is_checked = any(check.topic == topic and check.counts for check in result.judgement.checks)
    return "" if is_checked else "(another mistake kept it from being tested)"


def details(case: Case, problem: Problem, program: Program) -> Iterator[str]:
    """What a program was given, where it went wrong, and how to repeat that by hand."""
    # A student does not have the Python that the grader was installed with.
    command = ["python3" if word == sys.executable else word for word in program.command]
    repeat = visible(shlex.join(command))
    for name, value in case.variables.items():
        yield from _labelled("dice", [value])
        repeat = f"{name}={shlex.quote(value)} {repeat}"
    for name, text in case.files.items():
        line = text.removesuffix("\n")
        yield from _labelled("file", [f'{name}, which holds "{line}"'])
        repeat = f"printf '{visible(text)}' > {name}; {repeat}"
    if any(case.answers):
        yield from _labelled("typed", [", ".join(f'"{answer}"' for answer in case.answers)])
    if problem.mismatch:
        yield from _labelled("expected", [problem.mismatch.expected or "(no such line)"])
        if problem.mismatch.printed or not problem.output.strip():
            printed = shorten(problem.mismatch.printed, _LONGEST_LINE)
            yield from _labelled("printed", [printed or "(no such line)"])
    yield from _labelled("output", _excerpt(problem.output))
    yield from _labelled("repeat", [repeat])


def _passed(assignment: Assignment, result: Result) -> str:
    return f"{len(result.judgement.passed)} of {len(assignment.cases)}"


def _labelled(label: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"  {'' if index else label + ':':<10}{line}"


def _excerpt(output: str) -> list[str]:
    lines = [line.expandtabs().rstrip() for line in output.splitlines() if line.strip()]
    if len(lines) > 2 * _LINES_AT_EACH_END:
        lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END] = ["..."]
    return [shorten(line, _LONGEST_LINE) for line in lines]
