"""The `fivedice` command. Commands import what they need as they run, so that each starts fast."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from fivedice import __version__
from fivedice.cli import streams
from fivedice.cli.bunko import bunko
from fivedice.cli.cases import cases
from fivedice.cli.coach import coach
from fivedice.cli.contract import contract
from fivedice.cli.grade import grade
from fivedice.cli.openapi import openapi
from fivedice.cli.play import play
from fivedice.cli.rate import rate
from fivedice.cli.score import score
from fivedice.cli.serve import serve
from fivedice.cli.solve import solve


class _Commands(click.Group):
    """The group of commands. A closed or full standard stream gives a message, not a traceback."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        streams.reopen_closed()
        try:
            return super().main(*arguments, **options)
        except OSError as error:  # click itself leaves quietly on a broken pipe
            with suppress(OSError):
                click.ClickException(str(error)).show()
            sys.exit(1)
        finally:
            streams.discard_unwritable()

    def invoke(self, ctx: click.Context) -> None:
        super().invoke(ctx)
        sys.stdout.flush()  # here, where a failure can still be reported


@click.group(
    cls=_Commands,
    commands=[serve, play, score, grade, cases, bunko, coach, rate, contract, solve, openapi],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, message="fivedice %(version)s")
def main() -> None:
    """A referee for five-dice games."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only ever idle
    # Text that the terminal's encoding cannot hold is no reason for a traceback.
    for stream, errors in (sys.stdin, "surrogateescape"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
