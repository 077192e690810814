"""`fivedice contract`: tests a deployment."""

import sys
import textwrap
from typing import BinaryIO
from urllib.parse import urlsplit

import click

from fivedice.wording import visible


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


@click.command()
@click.argument("url", callback=_check_url)
@click.option("--junit", type=click.File("wb", lazy=False), help="Also write a JUnit XML report.")
def contract(url: str, junit: BinaryIO | None) -> None:
    """Test the service at URL against this version's contract.

    The status is 1 if a check fails. It sends some thousands of requests.
    """
    from fivedice.contract import checks, fuzzing
    from fivedice.contract.deployment import Deployment

    deployment = Deployment(url)
    failures: dict[str, str | None] = {}

    def report(name: str, failure: str | None) -> None:
        failures[name] = failure and "\n".join(map(visible, failure.splitlines()))
        print(f"{'FAIL' if failure else 'ok':<4}  {name}", flush=True)
        if failure:
            print(textwrap.indent(failures[name] or "", " " * 6), flush=True)

    report(f"fivedice answers at {deployment.url}", deployment.check(checks.HEALTH))
    if not any(failures.values()):
        for check in checks.checks():
            report(check.name, check.failure(deployment))
        if fuzzing.is_installed():
            print("Running Schemathesis, which takes a few minutes...", file=sys.stderr)
            report(fuzzing.NAME, fuzzing.failure(deployment.url))
        else:
            print(f"skip  {fuzzing.NAME}")
            print("      It comes with the extra fivedice[contract]: pip install '.[contract]'")
    failed = sum(map(bool, failures.values()))
    print(f"{len(failures) - failed} passed, {failed} failed", flush=True)
    if junit:
        _write_junit(junit, failures)
    if failed:
        sys.exit(1)


def _write_junit(file: BinaryIO, failures: dict[str, str | None]) -> None:
    from xml.etree.ElementTree import Element, ElementTree, SubElement

    failed = sum(map(bool, failures.values()))
    suite = Element("testsuite", name="fivedice", tests=str(len(failures)), failures=str(failed))
    for name, failure in failures.items():
        case = SubElement(suite, "testcase", classname="contract", name=name)
        if failure:
            SubElement(case, "failure", message=failure.splitlines()[0]).text = failure
    ElementTree(suite).write(file, encoding="utf-8", xml_declaration=True)
