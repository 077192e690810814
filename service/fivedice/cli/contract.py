"""`fivedice contract`: tests a deployment."""

import os
import sys
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, BinaryIO
from urllib.parse import urlsplit

import click

from fivedice.cli.openapi import only_option
from fivedice.wording import visible

if TYPE_CHECKING:
    from fivedice.web.openapi import Contract


def _check_url(_context: click.Context, _parameter: click.Parameter, url: str) -> str:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_valid = False
    if not is_valid or not url.isascii() or not url.isprintable() or set(url) & set(" ?#@"):
        raise click.BadParameter("Give the service's address, such as http://localhost:8000.")
    return url


def _read_headers(
    _context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]
) -> Mapping[str, str]:
    from fivedice.contract.headers import HEADERS_VARIABLE, read_headers

    try:
        return read_headers([*os.environ.get(HEADERS_VARIABLE, "").splitlines(), *given])
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=f"--header or {HEADERS_VARIABLE}") from None


@click.command(context_settings={"allow_extra_args": True})
@click.argument("url", callback=_check_url)
@only_option
@click.option(
    "--header",
    "headers",
    multiple=True,
    callback=_read_headers,
    metavar="'NAME: VALUE'",
    help="Send this header, such as a gateway's key. Repeat it, or put a header on each line of "
    "the variable FIVEDICE_CONTRACT_HEADERS.",
)
@click.option("--quick", is_flag=True, help="Check only the contract's examples.")
@click.option("--junit", type=click.File("wb", lazy=False), help="Also write a JUnit XML report.")
def contract(
    url: str, part: "Contract", headers: Mapping[str, str], quick: bool, junit: BinaryIO | None
) -> None:
    """Test the service at URL against this version's contract.

    The status is 1 if a check fails. Without --quick, it sends up to 30,000 requests, and
    then those of Schemathesis.
    """
    from fivedice.cli.junit import write_junit
    from fivedice.cli.signals import interrupt_when_told_to_end

    if click.get_current_context().args:  # click's own message would show part of a header
        raise click.UsageError("Give one URL, and put each header in quotes: 'Name: value'.")
    interrupt_when_told_to_end()
    failures: dict[str, str | None] = {}
    try:
        for name, failure in _results(url, part, headers, quick):
            failures[name] = failure
            _print_result(name, failure)
    finally:
        if junit:
            write_junit(junit, {"contract": failures})
    failed = sum(map(bool, failures.values()))
    print(f"{len(failures) - failed} passed, {failed} failed")
    if failed:
        sys.exit(1)


def _results(
    url: str, part: "Contract", headers: Mapping[str, str], quick: bool
) -> Iterator[tuple[str, str | None]]:
    """Runs the checks, and yields the name of each with its failure or None."""
    from fivedice.contract import fuzzing
    from fivedice.contract.deployment import Deployment
    from fivedice.contract.running import Run

    run = Run(Deployment(url, headers), part)
    yield from run.results(quick)
    if quick or not run.present.paths:
        return
    if fuzzing.is_installed():
        print("Running Schemathesis, which may take a few minutes...", file=sys.stderr)
        failure = fuzzing.failure(run.deployment.url, contract=run.present, headers=headers)
        yield fuzzing.NAME, failure
    else:
        print(f"skip  {fuzzing.NAME}")
        print("      It comes with the extra fivedice[contract]: pip install '.[contract]'")


def _print_result(name: str, failure: str | None) -> None:
    lines = list(map(visible, (failure or "").splitlines()))
    heading = f"{name}: {lines.pop()}" if len(lines) == 1 else name
    print(f"{'FAIL' if failure else 'ok':<4}  {heading}", *lines, sep="\n      ", flush=True)
