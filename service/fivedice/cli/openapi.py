"""`fivedice openapi`: prints the contract, or a part of it."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from fivedice.web.openapi import Contract


def _read_part(
    _context: click.Context, _parameter: click.Parameter, names: tuple[str, ...]
) -> "Contract":
    from fivedice.web.interface import CONTRACT

    try:
        return CONTRACT.only(names) if names else CONTRACT
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


only_option = click.option(
    "--only",
    "part",
    multiple=True,
    callback=_read_part,
    metavar="PATH_OR_TAG",
    help="Keep to a path, such as /v1/hands, or to a tag, such as bunko-poker. May be repeated.",
)


@click.command()
@only_option
def openapi(part: "Contract") -> None:
    """Print the OpenAPI contract as YAML."""
    click.echo(part.yaml, nl=False)
