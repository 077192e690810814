"""The checks of `fivedice contract`, on a right deployment and on altered ones."""

from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from fivedice.cli import main
from fivedice.contract import checks, fuzzing, real_ids
from fivedice.contract.deployment import Deployment
from tests.contract.altered import altered
from tests.servers import free_port

CHECKS = checks.checks()


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_the_deployment_passes(url, check):
    failure = check.failure(Deployment(url))
    assert failure is None, failure


def test_no_two_checks_share_a_name():
    assert len({check.name for check in CHECKS}) == len(CHECKS)


def newer(path, value):
    if isinstance(value, list):
        return [newer(path, item) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: newer(path, child) for key, child in value.items()} | {"new": 1}
    for key, change in ("detail", "Reworded."), ("version", "9.0"), ("errors", [{}]):
        if key in value and path != "/openapi.json":
            value[key] += change
    if path == "/v1/rulesets" and "rulesets" in value:
        value["rulesets"].insert(0, {"id": "poker"})
    return value


@pytest.mark.slow
def test_a_later_release_passes():
    with altered(newer) as url:
        for check in CHECKS:
            if len(check.expectations) == 1:
                assert check.failure(Deployment(url)) is None


def test_one_wrong_score_fails_with_the_request_and_both_values(tmp_path, monkeypatch):
    def miscount(path, reply):
        wrong = path == "/v1/hands" and reply["dice"] == [1, 1, 2, 4, 6]
        return reply | {"points": 15} if wrong else reply

    monkeypatch.setattr(fuzzing, "is_installed", lambda: False)
    monkeypatch.setattr(checks, "checks", lambda: [c for c in CHECKS if "/v1/hands" in c.name])
    with altered(miscount) as url:
        result = CliRunner().invoke(
            main, ["contract", url, "--junit", str(tmp_path / "report.xml")]
        )
    assert result.exit_code == 1
    assert (
        "FAIL  POST /v1/hands: Every hand\n"
        '      request: POST /v1/hands {"dice": [6, 4, 2, 1, 1]}\n'
        "      wanted:  14 at #/points\n"
        "      got:     15\n"
    ) in result.stdout
    assert "pip install '.[contract]'" in result.stdout
    assert result.stdout.endswith("4 passed, 1 failed\n")
    report = ElementTree.parse(tmp_path / "report.xml")
    assert (len(report.findall("testcase")), len(report.findall("*/failure"))) == (5, 1)


def test_a_service_that_is_not_there():
    result = CliRunner().invoke(main, ["contract", f"http://127.0.0.1:{free_port()}"])
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "0 passed, 1 failed")
    assert "Connection refused" in result.stdout


@pytest.mark.parametrize(
    "text", ["localhost:8000", "file:///tmp", "http://[", "http://a:b", "http://a..b"]
)
def test_an_address_that_is_none(text):
    result = CliRunner().invoke(main, ["contract", text])
    assert (result.exit_code, "such as http://" in result.stderr) == (2, True)


@pytest.mark.parametrize(("generated", "sent"), [(True, False), ("invalid", "invalid")])
def test_generated_requests_never_ask_a_deployment_to_solve(generated, sent):
    body = {"ruleset": "yacht", "rules": {"without": ["choice"]}, "solve": generated}
    assert real_ids.map_body(None, body) == body | {"solve": sent}
