"""The checks of `fivedice contract`, on a right deployment and on altered ones."""

import json
import re
import subprocess
from contextlib import closing
from xml.etree import ElementTree

import pytest

from fivedice.contract import real_ids
from fivedice.contract.case import Case, Reply
from fivedice.contract.comparing import differences
from fivedice.contract.deployment import Deployment
from fivedice.contract.examples import examples
from fivedice.contract.running import rule_checks
from fivedice.web.interface import CONTRACT
from tests.contract.altered import altered, contract, intercepted
from tests.servers import free_port

pytestmark = pytest.mark.usefixtures("without_schemathesis")

CHECKS = [*(check for check, _ in examples(CONTRACT)), *rule_checks(CONTRACT)]


def test_the_deployment_passes_the_examples(url):
    result = contract(url, "--quick")
    assert result.exit_code == 0, result.output


@pytest.mark.slow
def test_the_deployment_passes_every_check_in_at_most_30000_requests(url, monkeypatch):
    sent = []
    replies = Deployment.replies
    monkeypatch.setattr(
        Deployment, "replies", lambda own, cases: replies(own, (sent.append(c) or c for c in cases))
    )
    result = contract(url)
    assert result.exit_code == 0, result.output
    assert result.stdout.endswith(f"{len(CHECKS) + 1} passed, 0 failed\n")
    assert 25_000 < len(sent) <= 30_000


def test_no_two_checks_share_a_name():
    assert len({check.name for check in CHECKS}) == len(CHECKS)


def newer(path, value):
    if isinstance(value, list):
        return [newer(path, item) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: newer(path, child) for key, child in value.items()} | {"new": None}
    for key, change in ("detail", "Reworded."), ("version", "9.0"), ("errors", [{}]):
        if key in value and path != "/openapi.json":
            value[key] += change
    if path == "/v1/rulesets" and "rulesets" in value:
        value["rulesets"].insert(0, {"id": "poker"})
    return value


@pytest.mark.slow
def test_a_later_release_passes():
    with altered(newer) as url, closing(Deployment(url)) as deployment:
        for check in CHECKS:
            cases = list(check.cases())
            for case, reply in deployment.replies([cases[0], cases[-1]]):
                assert not differences(case, reply), check.name


@pytest.mark.parametrize(
    ("change", "is_wrong"),
    [
        ({}, False),
        ({"title": "Bad dice", "detail": "No."}, False),
        ({"errors": [{"pointer": "#/dice/4", "detail": "No."}, {"pointer": "#"}]}, False),
        ({"errors": [{"pointer": "#/dice", "detail": "No."}]}, True),
        ({"errors": []}, True),
        ({"type": "/problems/malformed-json"}, True),
        ({"status": 422}, True),
    ],
)
def test_a_refusal_is_judged_by_its_status_type_and_pointer(change, is_wrong):
    case = Case("/v1/hands", {"dice": [6, 6, 6, 6, 7]})
    problem = case.right_value() | change
    reply = Reply(problem["status"], "application/problem+json", json.dumps(problem).encode())
    assert bool(differences(case, reply)) == is_wrong


def test_a_further_box_on_a_card_is_no_new_field():
    case = Case("/v1/scorecards/totals", {"ruleset": "yacht", "card": {}})
    for held, count in (None, 0), (0, 1):
        value = case.right_value()
        value["card"]["boxes"]["ones"] = held
        reply = Reply(200, "application/json", json.dumps(value).encode())
        assert len(differences(case, reply)) == count


@pytest.mark.parametrize(
    ("added", "count"), [({"announce": "ones"}, 1), ({"extra_yahtzee": False}, 0), ({"new": 1}, 0)]
)
def test_an_action_may_gain_only_a_field_that_does_not_change_it(added, count):
    game = {"ruleset": "yacht", "players": [{"name": "A"}], "seed": "7", "actions": [{"keep": []}]}
    case = Case("/v1/scorecards/play", game)
    value = case.right_value()
    value["actions"][0] |= added
    reply = Reply(200, "application/json", json.dumps(value).encode())
    assert len(differences(case, reply)) == count


def test_a_failure_counts_its_cases_and_shows_the_simplest(tmp_path):
    def miscount(_path, reply):
        for result in reply.get("results", []):
            result["points"] += result["dice"] == [1, 1, 1, 1, 4]
        return reply

    with altered(miscount) as url:
        options = "--header", "X-Api-Key: sesame", "--junit", tmp_path / "report.xml"
        result = contract(url, "--only", "/v1/hands/batch", *options)
    assert result.exit_code == 1
    assert (
        "FAIL  POST /v1/hands/batch: Every throw\n"
        "      5 of 7,776 cases failed. The simplest:\n"
        f"      curl {url}/v1/hands/batch -H 'X-Api-Key: '\"$X_API_KEY\" "
        "-H 'Content-Type: application/json' -d '{\"hands\":[[1,1,1,1,4]]}'\n"
        "      wanted: 8 at #/results/0/points\n"
        "      got:    9\n"
    ) in result.stdout
    assert "pip install '.[contract]'" in result.stdout
    assert result.stdout.endswith("3 passed, 1 failed\n")
    suite = ElementTree.parse(tmp_path / "report.xml").getroot()
    assert suite.attrib == {"name": "fivedice", "tests": "4", "failures": "1", "errors": "0"}
    assert (len(suite.findall("testcase")), len(suite.findall("*/failure"))) == (4, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", ["/v1/verdict", "/v1/verdicts", "/v1/bunko/games", "/v1/rulesets/{id}"]
)
def test_each_curl_repeats_a_request_of_the_run(path):
    sent = []

    def refuse(request):
        key = request.headers.get("X-Key")
        sent.append((request.method, request.url, request.content_type, key, request.get_data()))
        return "No.", 500

    with intercepted(refuse) as url:
        report = contract(url, "--only", path, "--header", "X-Key: sesame").stdout
        of_the_run = set(sent)
        sent.clear()
        commands = re.findall(r"failed\..*\n +(.*)", report)
        for command in commands:
            subprocess.run(f"X_KEY=sesame; {command}", shell=True, capture_output=True, check=True)
    assert len(sent) == len(commands) == report.count("FAIL") > 1
    assert set(sent) <= of_the_run


def test_a_service_that_is_not_there():
    result = contract(f"http://127.0.0.1:{free_port()}")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "0 passed, 1 failed")
    assert "Connection refused" in result.stdout


@pytest.mark.parametrize(
    "text", ["localhost:8000", "file:///tmp", "http://[", "http://a:b", "http://a..b"]
)
def test_an_address_that_is_none(text):
    result = contract(text)
    assert (result.exit_code, "such as http://" in result.stderr) == (2, True)


@pytest.mark.parametrize(("generated", "sent"), [(True, False), ("invalid", "invalid")])
def test_generated_requests_never_ask_a_deployment_to_solve(generated, sent):
    body = {"ruleset": "yacht", "rules": {"without": ["choice"]}, "solve": generated}
    assert real_ids.map_body(None, body) == body | {"solve": sent}
