"""The `fivedice` command. Commands import what they need as they run, so that each starts fast."""

import io
import sys

import click

from fivedice import __version__
from fivedice.cli.bunko import bunko
from fivedice.cli.play import play
from fivedice.cli.serve import openapi, serve
from fivedice.cli.solve import solve


@click.group(
    commands=[serve, play, bunko, solve, openapi],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, message="fivedice %(version)s")
def main() -> None:
    """A referee for five-dice games."""
    # Text that the terminal's encoding cannot hold is no reason for a traceback.
    for stream, errors in (sys.stdin, "surrogateescape"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
