"""`fivedice grade`: grades one program, or a class of them."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fivedice.cli.cases import assignment_of, game_option
from fivedice.wording import quote

if TYPE_CHECKING:
    from fivedice.grading.assignment import Assignment
    from fivedice.grading.marking import Result
    from fivedice.grading.submissions import Submission


def _check_folder(
    _context: click.Context, _option: click.Parameter, file: Path | None
) -> Path | None:
    """Finds a mistyped path now, and not after a whole class has been graded."""
    if file and not (file.exists() or os.access(file.parent, os.W_OK)):
        raise click.BadParameter(f"Cannot write in the folder {quote(str(file.parent), 200)}.")
    return file


_LEFT_OUT = "Left out {}. If it is a student's work, put it in a folder with their name."
_REPORT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command(context_settings={"allow_interspersed_args": False})
@game_option
@click.option(
    "--each",
    type=click.Path(exists=True, path_type=Path),
    metavar="DIR_OR_ZIP",
    help="Grade a class: a folder or zip file for each student, or an export of Canvas or Moodle.",
)
@click.option(
    "--no-sandbox", is_flag=True, help="Let a class's programs do whatever you can do yourself."
)
@click.option("--build", metavar="COMMAND", help="A shell command that compiles the program.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=5,
    metavar="SECONDS",
    help="The time for one case, not counting waits for a CPU. A build has twelve times as long.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    show_default="one for each CPU",
    help="How many cases run at once.",
)
@click.option(
    "--csv", type=_REPORT_FILE, callback=_check_folder, help="Also write the marks as CSV."
)
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    callback=_check_folder,
    metavar="DIR",
    help="Write each student's report to DIR/STUDENT.txt, and print only a class's table.",
)
@click.option(
    "--gradescope",
    type=_REPORT_FILE,
    callback=_check_folder,
    help="Also write the results.json of a Gradescope autograder.",
)
@click.option("--junit", type=_REPORT_FILE, callback=_check_folder, help="Also write JUnit XML.")
@click.argument("command", nargs=-1)
def grade(
    game: str | None,
    each: Path | None,
    no_sandbox: bool,
    build: str | None,
    timeout: float,
    jobs: int | None,
    csv: Path | None,
    feedback: Path | None,
    gradescope: Path | None,
    junit: Path | None,
    command: tuple[str, ...],
) -> None:
    """Mark the program in the current folder, or a class's programs, out of 100.

    It finds a Java or Python program by itself, and COMMAND runs any other. With --each, programs
    run in a sandbox. The status is 1 unless every case passes exactly.

    \b
    fivedice grade
    fivedice grade --each submissions.zip --csv marks.csv --feedback feedback
    fivedice grade --build 'cc -o game *.c' -- ./game
    """
    _require_terminals()
    from concurrent.futures import BrokenExecutor

    from fivedice.cli.signals import interrupt_when_told_to_end
    from fivedice.grading import exports, marking, submissions
    from fivedice.grading.assignment import GradingError
    from fivedice.grading.programs import Program
    from fivedice.grading.sandbox import Sandbox
    from fivedice.grading.workspace import scratch_folder
    from fivedice.machine import available_cpus

    interrupt_when_told_to_end()
    assignment = assignment_of(game)
    try:
        with scratch_folder() as scratch:
            found, sandbox = [submissions.of_one(Path.cwd())], None
            if each:
                found, left_out = submissions.of_class(each, scratch / "class", but=feedback)
                _check_class(found, each, gradescope)
                for name in left_out:
                    click.echo(_LEFT_OUT.format(quote(name, 200)), err=True)
                if not no_sandbox:
                    words = [*command, *re.findall(r"[^\s;&|()<>'\"]+", build or "")]
                    sandbox = Sandbox(words, private=[each, scratch, Path.cwd(), Path.home()])
            program = Program(command, build)
            setup = marking.Setup(program, timeout, scratch, sandbox, jobs or available_cpus())
            steps = len(found) * (1 + len(assignment.cases))
            hidden = not sys.stderr.isatty()
            with click.progressbar(
                length=steps, label="Grading", file=sys.stderr, hidden=hidden
            ) as bar:
                results = marking.grade(assignment, found, setup, bar.update)
    except GradingError as error:
        raise click.ClickException(str(error)) from None
    except BrokenExecutor:
        raise click.ClickException("Something killed one of the grader's processes.") from None

    # The files come first, since a reader such as `head` may close standard output.
    if csv:
        exports.write_csv(csv, assignment, results)
    if feedback:
        exports.write_feedback(feedback, assignment, results)
    if gradescope:
        exports.write_gradescope(gradescope, assignment, results[0])
    if junit:
        from fivedice.cli.junit import write_junit

        with junit.open("wb") as file:
            write_junit(file, {r.student: exports.by_case(assignment, r) for r in results})
    _print_report(assignment, results, is_class=bool(each), has_feedback=bool(feedback))
    if any(len(result.judgement.passed) < len(assignment.cases) for result in results):
        sys.exit(1)


def _print_report(
    assignment: "Assignment", results: "list[Result]", is_class: bool, has_feedback: bool
) -> None:
    """A class gets a table, after the reports of those who lost marks, unless files have them."""
    from fivedice.grading import report

    if is_class:
        shown = [] if has_feedback else list(filter(report.first_problem, results))
        table = report.class_table(assignment, results)
    else:
        shown, table = results, ""
    reports = (report.feedback(assignment, result) for result in shown)
    print("\n\n".join(filter(None, [assignment.note, *reports, table])))


def _require_terminals() -> None:
    try:
        for descriptor in os.openpty():
            os.close(descriptor)
    except (AttributeError, OSError):  # Windows has no such function
        raise click.ClickException(
            "Grading needs a pseudo-terminal, and this system has none to give. "
            "Use Linux, macOS or, on Windows, WSL."
        ) from None


def _check_class(found: "list[Submission]", export: Path, gradescope: Path | None) -> None:
    if not found:
        detail = (
            f"{quote(str(export), 200)} holds no submissions. Give each student a folder or a zip "
            "file, or use an export of Canvas or Moodle."
        )
        raise click.BadParameter(detail, param_hint="--each")
    if gradescope and len(found) > 1:
        raise click.UsageError("--gradescope is for one submission, and --each has several.")
