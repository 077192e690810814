"""`fivedice serve`: runs the service."""

import logging
import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import click

from fivedice.cli.options import cache_dir_option, read_catalogue, rulesets_option
from fivedice.wording import quote, shorten

_log = logging.getLogger(__name__)


class _WholeNumber(click.IntRange):
    name = "whole number"


class _CommaSeparated(click.types.StringParamType):
    envvar_list_splitter = ","


class _Network(_CommaSeparated):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return ip_network(value.strip(), strict=False)
        except ValueError:
            self.fail(
                f"{quote(value)} is no IP address or network, such as 10.0.0.0/8.", param, ctx
            )


class _PortOption(click.Option):
    """Ignores the FIVEDICE_PORT=tcp://... that Kubernetes sets for a Service named fivedice."""

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        value = super().resolve_envvar_value(ctx)
        if value and value.startswith(("tcp://", "udp://", "sctp://")):
            _log.warning(
                "Ignoring FIVEDICE_PORT=%s, which is the address of a Kubernetes Service and not "
                "a port to bind.",
                shorten(value),
            )
            return None
        return value


@click.command()
@click.option(
    "--host", default="127.0.0.1", envvar="FIVEDICE_HOST", show_envvar=True, help="Address to bind."
)
@click.option(
    "--port",
    cls=_PortOption,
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
@click.option(
    "--trusted-proxy",
    "trusted_proxies",
    type=_Network(),
    multiple=True,
    metavar="ADDRESS",
    envvar="FIVEDICE_TRUSTED_PROXIES",
    show_envvar=True,
    show_default="none",
    help="The IP address or network of a proxy whose X-Forwarded-For header names the caller; "
    "repeat it for more.",
)
@rulesets_option
@cache_dir_option
@click.option(
    "--solve-requests/--no-solve-requests",
    default=True,
    envvar="FIVEDICE_SOLVE_REQUESTS",
    show_envvar=True,
    help='Whether a request with "solve": true may have its own rules solved.',
)
@click.option(
    "--access-log/--no-access-log",
    default=True,
    envvar="FIVEDICE_ACCESS_LOG",
    show_envvar=True,
    help="Whether to write a line on standard output for each request.",
)
def serve(
    host: str,
    port: int,
    workers: int | None,
    origins: tuple[str, ...],
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...],
    folder: Path | None,
    cache_dir: Path | None,
    solve_requests: bool,
    access_log: bool,
) -> None:
    """Run the service."""
    if not hasattr(os, "fork"):
        raise click.ClickException(
            "fivedice serve needs a POSIX system, such as Linux, macOS or WSL. Here, run "
            "fivedice.app:create_app() on another WSGI server, such as Waitress. The library and "
            "the other commands need no POSIX."
        )
    # gunicorn reads these as it is imported, and fails on a value meant for something else.
    for foreign in "WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS", "GUNICORN_PID":
        os.environ.pop(foreign, None)
    from fivedice.app import Settings, create_app
    from fivedice.machine import available_cpus
    from fivedice.origins import read_origins
    from fivedice.server import master
    from fivedice.server.listener import StartupError

    try:
        allowed = read_origins(origins)
    except ValueError as error:
        hint = "--cors-origin (FIVEDICE_CORS_ORIGINS)"
        raise click.BadParameter(str(error), param_hint=hint) from None
    logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")
    logging.getLogger("fivedice.tables").setLevel(logging.INFO)
    settings = Settings(
        read_catalogue(folder),
        allowed,
        cache_dir=cache_dir,
        solve_requests=solve_requests,
        access_log=access_log,
    )
    try:
        master.serve(
            host, port, workers or available_cpus(), lambda: create_app(settings), trusted_proxies
        )
    except StartupError as error:
        raise click.ClickException(str(error)) from None
