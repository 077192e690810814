"""The `fivedice` command. Commands import what they need as they run, so that each starts fast."""

import io
import os
import sys

import click

from fivedice import __version__
from fivedice.cli.bunko import bunko
from fivedice.cli.cases import cases
from fivedice.cli.coach import coach
from fivedice.cli.contract import contract
from fivedice.cli.play import play
from fivedice.cli.rate import rate
from fivedice.cli.score import score
from fivedice.cli.serve import openapi, serve
from fivedice.cli.solve import solve


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            print(end="", flush=True)
        except BrokenPipeError:
            raise  # click leaves quietly
        except OSError as error:  # a full disk, say
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[serve, play, score, cases, bunko, coach, rate, contract, solve, openapi],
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
