"""`fivedice serve` and `fivedice openapi`."""

import os

import click


class _WholeNumber(click.IntRange):
    name = "whole number"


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
def serve(host: str, port: int, workers: int | None) -> None:
    """Run the service."""
    # gunicorn reads these as it is imported, and fails on a value meant for something else.
    for foreign in "WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS":
        os.environ.pop(foreign, None)
    from fivedice.server import master
    from fivedice.server.resources import available_cpus

    try:
        master.serve(host, port, workers or available_cpus())
    except master.CannotServe as fault:
        raise click.ClickException(str(fault)) from None


@click.command()
def openapi() -> None:
    """Print the OpenAPI contract as YAML."""
    from fivedice.api.interface import CONTRACT

    click.echo(CONTRACT.yaml, nl=False)
