"""`fivedice score`: a verdict for each line of a file."""

import io
import os
import sys
import time
from itertools import chain

import click

from fivedice.errors import UnreadableRollsError
from fivedice.notation.table import NO_ROWS, csv_writer, judge_table
from fivedice.wording import counted


@click.command()
@click.argument("file", type=click.File("rb"))
def score(file: io.BufferedIOBase) -> None:
    """Judge a file with a hand or a turn on each line, and print CSV.

    FILE may be of any size; - is standard input. The status is 1 if any line could not be read.
    """
    progress, rows = _Progress(file), judge_table(file)
    try:
        first = next(rows)
    except StopIteration:
        raise click.ClickException(NO_ROWS) from None
    except UnreadableRollsError as refusal:
        raise click.ClickException(refusal.detail) from None
    write, bad = csv_writer(sys.stdout), 0
    for count, row in enumerate(chain([first], rows), 1):
        write(row)
        bad += not row.verdict
        progress.show(count)
    progress.finish(count)
    if bad:
        print(f"Could not read {counted(bad, 'line')} of {count:,}.", file=sys.stderr)
        print(end="", flush=True)
        sys.exit(1)


class _Progress:
    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file, self._size, self._due = file, 0, 0.0
        if file.seekable():
            start, self._size = file.tell(), file.seek(0, os.SEEK_END)
            file.seek(start)
        # Rows that scroll by on the terminal are progress enough.
        self._shown = sys.stderr.isatty() and not sys.stdout.isatty()

    def show(self, rows: int) -> None:
        if not self._size:  # from a pipe, whose next line may be a long time coming
            print(end="", flush=True)
        if self._shown and time.monotonic() > self._due:
            self._due = time.monotonic() + 0.2
            self._print(rows, self._file.tell() if self._size else 0, "")

    def finish(self, rows: int) -> None:
        if sys.stderr.isatty():
            self._print(rows, self._size, "\n")

    def _print(self, rows: int, done: int, end: str) -> None:
        share = f" ({done / self._size:.0%})" if self._size else ""
        print(f"\rScored {counted(rows, 'line')}{share}", end=end, file=sys.stderr, flush=True)
