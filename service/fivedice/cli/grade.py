"""`fivedice grade`: grades one program, or a class of them."""

import os
import sys
from pathlib import Path

import click

from fivedice.cli.cases import assignment_of, game_option
from fivedice.wording import quote


def _check_folder(
    _context: click.Context, _option: click.Parameter, file: Path | None
) -> Path | None:
    """Finds a mistyped path now, and not after a whole class has been graded."""
    if file and not (file.exists() or os.access(file.parent, os.W_OK)):
        raise click.BadParameter(f"Cannot write in the folder {quote(str(file.parent), 200)}.")
    return file


_REPORT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command(context_settings={"allow_interspersed_args": False})
@game_option
@click.option("--build", metavar="COMMAND", help="A shell command that compiles the program.")
@click.option(
    "--each",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Grade every folder in DIR, and not the current folder.",
)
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
@click.option("--junit", type=_REPORT_FILE, callback=_check_folder, help="Also write JUnit XML.")
@click.argument("command", nargs=-1, required=True)
def grade(
    game: str | None,
    build: str | None,
    each: Path | None,
    timeout: float,
    jobs: int | None,
    csv: Path | None,
    junit: Path | None,
    command: tuple[str, ...],
) -> None:
    """Grade a program that COMMAND runs, in a copy of the current folder.

    The status is 1 if a case fails. This is no sandbox: the program runs with all your rights.

    \b
    fivedice grade --build 'javac Yahtzee.java' -- java Yahtzee
    """
    _require_terminals()
    from concurrent.futures import BrokenExecutor

    from fivedice.cli.junit import write_junit
    from fivedice.cli.signals import interrupt_when_told_to_end
    from fivedice.grading import marking, report
    from fivedice.machine import available_cpus

    interrupt_when_told_to_end()
    assignment = assignment_of(game)
    folders = _folders_in(each) if each else [Path.cwd()]
    program = marking.Program(command, build, timeout)
    steps = len(folders) * (1 + len(assignment.cases))
    hidden = not sys.stderr.isatty()
    jobs = jobs or available_cpus()
    with click.progressbar(length=steps, label="Grading", file=sys.stderr, hidden=hidden) as bar:
        try:
            results = marking.grade(assignment, folders, program, jobs, bar.update)
        except BrokenExecutor:
            raise click.ClickException("Something killed one of the grader's processes.") from None

    # The files come first, since a reader such as `head` may close standard output.
    if csv:
        csv.write_text(report.class_csv(assignment, results), encoding="utf-8")
    if junit:
        with junit.open("wb") as file:
            write_junit(file, {m.student: report.by_case(assignment, m, command) for m in results})
    print(report.full_text(assignment, results, command, with_table=each is not None))
    if any(marks.failures for marks in results):
        sys.exit(1)


def _require_terminals() -> None:
    try:
        for descriptor in os.openpty():
            os.close(descriptor)
    except (AttributeError, OSError):  # Windows has no such function
        raise click.ClickException(
            "Grading needs a pseudo-terminal, and this system has none to give. "
            "Use Linux, macOS or, on Windows, WSL."
        ) from None


def _folders_in(parent: Path) -> list[Path]:
    """The folders of a class. Hidden ones, such as .git, are no student's."""
    folders = [path for path in parent.iterdir() if path.is_dir() and not path.name.startswith(".")]
    if not folders:
        detail = f"{quote(str(parent), 200)} holds no folders. Give each student one."
        raise click.BadParameter(detail, param_hint="--each")
    return sorted(folders, key=lambda folder: (folder.name.casefold(), folder.name))
