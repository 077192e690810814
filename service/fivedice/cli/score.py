"""`fivedice score`: a verdict for each row of a file."""

import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

import click

from fivedice.errors import UnreadableRollsError
from fivedice.wording import counted

_BLOCK_SIZE = 256 * 1024
_ROWS_BEFORE_PRINTING = 1000
_SECONDS_BETWEEN_UPDATES = 0.2


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--dice",
    metavar="NAMES",
    help="The 1, 5 or 15 columns that hold the dice, in order, separated by commas. "
    "By default they are d1 to d15, or rolls, dice or hand.",
)
@click.option(
    "--rerolls",
    metavar="NAMES",
    help="The one or two columns that hold the positions to throw again, or '' for none. "
    "By default they are reroll1 and reroll2, or rerolls.",
)
def score(file: io.BufferedIOBase, dice: str | None, rerolls: str | None) -> None:
    """Judge a file with a hand or a turn on each line, and print CSV.

    FILE may be of any size, and - is standard input. The exit status is 1 if the file is refused
    or any line cannot be read. If it is refused after printing has begun, the last row says so.
    """
    from fivedice.notation.names import ColumnNames, list_names
    from fivedice.notation.records import read_lines
    from fivedice.notation.verdicts import CSV_HEADER, RowResult, TurnFile

    try:
        names = ColumnNames(dice, rerolls)
    except UnreadableRollsError as error:
        raise click.BadParameter(error.detail, param_hint=f"'--{error.location[0]}'") from None
    stream = _Stream(file, CSV_HEADER)
    unreadable = 0
    try:
        turns = TurnFile(read_lines(stream.read_blocks()), names)
        for row in turns.results():
            stream.unwritten.append(row.as_csv())
            unreadable += not row.hand
    except UnreadableRollsError as error:
        if stream.written:  # so that nobody takes what was printed for the whole
            refusal = f"The file is refused, and the rest of it is not judged. {error.detail}"
            stream.unwritten.append(RowResult(int(error.location[0]), None, refusal).as_csv())
            stream.finish()
        raise click.ClickException(error.detail) from None
    stream.finish()
    if turns.reader and (ignored := turns.reader.unused.filled_labels()):
        used = turns.reader.used_labels
        with suppress(OSError):  # the verdicts stand even if this note cannot be written
            click.echo(f"Used {list_names(used)}. Ignored {list_names(ignored)}.", err=True)
    if unreadable:
        click.echo(f"Could not read {counted(unreadable, 'line')} of {stream.written:,}.", err=True)
        sys.exit(1)


class _Stream:
    """Reads the input a block at a time, and writes the output and the progress between blocks.

    Writing in batches is fast, and means that a file refused in its first rows prints no verdict.
    """

    def __init__(self, file: io.BufferedIOBase, header: str) -> None:
        self.unwritten: list[str] = []  # lines of CSV
        self.written = 0
        self._file = file
        self._header = header
        self._bytes_read = 0
        self._size = _bytes_left(file)
        self._next_update = 0.0
        self._progress_is_showing = False

    def read_blocks(self) -> Iterator[bytes]:
        while True:
            if not self._size:  # a pipe, whose writer may be waiting for these verdicts
                self._write()
            block = self._file.read1(_BLOCK_SIZE)
            if not block:
                return
            if self.written + len(self.unwritten) >= _ROWS_BEFORE_PRINTING:
                self._write()
            self._bytes_read += len(block)
            yield block

    def finish(self) -> None:
        self._write()
        self._show_progress()
        if self._progress_is_showing:
            click.echo(err=True)

    def _write(self) -> None:
        if not self.unwritten:
            return
        print(
            "" if self.written else self._header,
            "".join(self.unwritten),
            sep="",
            end="",
            flush=True,
        )
        self.written += len(self.unwritten)
        self.unwritten.clear()
        # Rows that scroll by on the terminal are progress enough.
        if not _is_terminal(sys.stdout) and time.monotonic() > self._next_update:
            self._next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            self._show_progress()

    def _show_progress(self) -> None:
        if _is_terminal(sys.stderr):
            share = f" ({self._bytes_read / self._size:.0%})" if self._size else ""
            click.echo(f"\rScored {counted(self.written, 'line')}{share}", err=True, nl=False)
            self._progress_is_showing = True


def _bytes_left(file: io.BufferedIOBase) -> int:
    """How much of a file remains to be read, or 0 for a pipe."""
    if not file.seekable():
        return 0
    start = file.tell()
    end = file.seek(0, os.SEEK_END)
    file.seek(start)
    return end - start


def _is_terminal(stream: TextIO | None) -> bool:
    """A standard stream that was closed before the command started is None."""
    return stream is not None and stream.isatty()
