"""`fivedice serve` and `fivedice openapi`."""

import logging
import os
from pathlib import Path

import click

from fivedice.cli.options import read_catalogue, rulesets_option


class _WholeNumber(click.IntRange):
    name = "whole number"


class _CommaSeparated(click.types.StringParamType):
    envvar_list_splitter = ","


@click.command()
@click.option(
    "--host", default="127.0.0.1", envvar="FIVEDICE_HOST", show_envvar=True, help="Address to bind."
)
@click.option(
    "--port",
    type=_WholeNumber(0, 65535),
    metavar="N",
    default=8000,
    envvar="FIVEDICE_PORT",
    show_envvar=True,
    help="Port to bind; 0 takes any free one.",
)
@click.option(
    "--workers",
    type=_WholeNumber(1, 1024),
    metavar="N",
    envvar="FIVEDICE_WORKERS",
    show_envvar=True,
    show_default="one for each available CPU",
    help="Worker processes.",
)
@click.option(
    "--cors-origin",
    "origins",
    type=_CommaSeparated(),
    multiple=True,
    metavar="ORIGIN",
    envvar="FIVEDICE_CORS_ORIGINS",
    show_envvar=True,
    show_default="any",
    help="An origin whose pages may call; repeat it for more. `none` turns CORS off.",
)
@rulesets_option
def serve(
    host: str, port: int, workers: int | None, origins: tuple[str, ...], folder: Path | None
) -> None:
    """Run the service."""
    # gunicorn reads these as it is imported, and fails on a value meant for something else.
    for foreign in "WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS":
        os.environ.pop(foreign, None)
    from fivedice.app import Settings, create_app
    from fivedice.machine import available_cpus
    from fivedice.origins import read_origins
    from fivedice.server import master

    try:
        allowed = read_origins(origins)
    except ValueError as fault:
        hint = "--cors-origin (FIVEDICE_CORS_ORIGINS)"
        raise click.BadParameter(str(fault), param_hint=hint) from None
    logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")
    catalogue = read_catalogue(folder)
    try:
        master.serve(
            host,
            port,
            workers or available_cpus(),
            lambda temp: create_app(Settings(catalogue, allowed, spare_folder=temp)),
        )
    except master.StartupError as fault:
        raise click.ClickException(str(fault)) from None


@click.command()
def openapi() -> None:
    """Print the OpenAPI contract as YAML."""
    from fivedice.web.interface import CONTRACT

    click.echo(CONTRACT.yaml, nl=False)
