"""`fivedice contract` on a service that shares no code with ours, and has only two routes."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.contract.altered import contract
from tests.servers import free_port, running

pytestmark = pytest.mark.slow

SERVER = Path(__file__).with_name("two_routes.mjs")
RANGES = "Both sides of each range and count"
# Each bug, and a check that must fail for it.
BUGS = {
    "takes a 7": f"/v1/hands: {RANGES}",
    "takes six dice": f"/v1/hands: {RANGES}",
    "compares the first and last die unsorted": "/v1/hands: Every throw",
    "misses a straight with a pair inside it": "/v1/turns: Every hand",
    "sees a full house only with the pair high": "/v1/turns: Every hand",
    "adds only four of a kind": "/v1/turns: Every hand",
    "points at the wrong die": f"/v1/turns: {RANGES}",
    "takes a position twice": f"/v1/turns: {RANGES}",
    "ignores the second reroll after a pass": "/v1/turns: Every two rerolls",
    "deals the second reroll from the sixth value": "/v1/turns: Every two rerolls",
    "sorts after each new die": "/v1/turns: Every two rerolls",
    "does not sort between rerolls": "/v1/turns: Every two rerolls",
}


@contextmanager
def two_routes(*bug):
    port = free_port()
    with running(["node", SERVER, str(port), *bug], port) as server:
        yield server.url


def test_it_passes_with_only():
    with two_routes() as url:
        result = contract(url, "--only", "/v1/hands", "--only", "/v1/turns")
    assert result.exit_code == 0, result.output
    assert "ok    Schemathesis" in result.stdout


@pytest.mark.usefixtures("without_schemathesis")
def test_without_only_the_absent_routes_are_one_line():
    with two_routes() as url:
        result = contract(url)
    (failure,) = re.findall(r"^(?!ok  |skip  |  ).+", result.stdout, re.MULTILINE)[:-1]
    assert failure.startswith("FAIL  Every route is there: ")
    assert "/v1/bunko/hands" in failure
    assert failure.endswith("use --only /v1/hands --only /v1/turns")
    assert "ok    POST /v1/turns: Every two rerolls" in result.stdout
    assert result.exit_code == 1


def test_each_bug_of_the_server_is_tried():
    assert set(re.findall(r'has\("(.*?)"\)', SERVER.read_text())) == set(BUGS)


@pytest.mark.usefixtures("without_schemathesis")
@pytest.mark.parametrize(("bug", "check"), BUGS.items(), ids=BUGS)
def test_a_bug_fails_with_a_curl_that_repeats_it(bug, check):
    def run(command):
        return subprocess.run(command, shell=True, capture_output=True, check=True).stdout

    with two_routes(bug) as url, two_routes() as right:
        result = contract(url, "--only", check.partition(":")[0])
        found = re.search(f"FAIL  POST {check}\n.* failed.*\n +(curl .*)", result.stdout)
        assert (result.exit_code, bool(found)) == (1, True), result.output
        assert run(found[1]) != run(found[1].replace(url, right))
