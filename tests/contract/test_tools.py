"""The tools that integrators point at the contract."""

import json
import os
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from fivedice.contract import fuzzing
from tests.contract.altered import intercepted
from tests.support import BIN, LUCKY, ROOT

pytestmark = pytest.mark.slow


def test_schemathesis_with_all_checks(url, tmp_path):
    har = tmp_path / "calls.har"
    failure = fuzzing.failure(url, "--report-har-path", str(har), exact=True)
    assert failure is None, failure

    calls = json.loads(har.read_text())["log"]["entries"]
    accepted = [call["request"]["url"] for call in calls if call["response"]["status"] == 200]
    for route in "options", "moves", "totals", "games", "odds", "advice", "reviews", "play":
        assert accepted.count(f"{url}/v1/scorecards/{route}") > 10, route


def test_only_this_release_must_refuse_what_its_schema_refuses():
    def accept_more(request):
        is_new = request.method == "PUT" or b"null" in request.get_data()
        return {"dice": None} if is_new else None

    def answer_wrongly(request):
        return {"dice": None} if request.method == "POST" else None

    one_route = "--include-path", "/v1/hands", "--phases", "coverage", "--continue-on-failure"
    with intercepted(accept_more) as url:
        assert fuzzing.failure(url, *one_route) is None
        failure = fuzzing.failure(url, *one_route, exact=True)
    assert "should have been rejected" in failure
    assert "Unsupported method PUT" in failure
    with intercepted(answer_wrongly) as url:
        assert "Response violates schema" in fuzzing.failure(url, *one_route)


def test_a_generated_client_makes_real_calls(url, tmp_path, monkeypatch):
    command = [BIN / "openapi-python-client", "generate", "--path", ROOT / "openapi.yaml"]
    options = ["--meta", "none", "--output-path", "generated"]
    done = subprocess.run(command + options, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    models = import_module("generated.models")

    with import_module("generated").Client(url, raise_on_unexpected_status=True) as client:

        def call(operation, body=None):
            module = import_module(f"generated.api.{operation}")
            return module.sync(client=client, **({"body": body} if body else {}))

        hand = call("one_turn_yahtzee.score_hand", models.HandRequest(dice=[5, 3, 5, 3, 3]))
        assert (hand.name, hand.points) == ("Full house", 25)
        refusal = call("one_turn_yahtzee.score_hand", models.HandRequest(dice=[5, 3, 5, 3, 7]))
        assert refusal.errors[0].pointer == "#/dice/4"
        assert call("one_turn_yahtzee.replay_turn", models.TurnRequest(LUCKY, [[5]])).points == 40
        assert call("bunko_poker.play_bunko_game", models.BunkoGameRequest("lucky")).total == 109
        text = import_module("generated.types").File(b"3 3 3 5 5")
        assert call("one_turn_yahtzee.read_verdict", text) == "Full house. 25 points\n"
        assert call("scorecards.list_rulesets").rulesets[3].upper_bonus is None

        move = models.MoveRequest("yahtzee", models.Card(), [4] * 5, "yahtzee")
        card = call("scorecards.play_move", move).card
        request = models.AdviceRequest(ruleset="yahtzee", card=card, dice=[4] * 5, rerolls_left=2)
        best, second, *_ = call("coach.advise_move", request).choices
        assert (best.box, second.keep) == ("fours", [4, 4, 4, 4])

        players = [models.Player("North", [models.Turn(box="choice", dice=[6] * 5)])]
        standings = call("scorecards.check_game", models.GameRequest("yacht", players))
        assert standings.players[0].totals.total == 30


@pytest.fixture(scope="module")
def node_tool(tmp_path_factory):
    assert shutil.which("npm"), "These tests need npm on PATH."
    folder = tmp_path_factory.mktemp("node")
    shutil.copytree(Path(__file__).with_name("typescript"), folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "openapi.yaml", folder)
    env = os.environ | {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    env["PATH"] = f"{folder}/node_modules/.bin:{env['PATH']}"

    def run(*command):
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
    return run


def test_redoclys_default_lint_finds_no_error(node_tool):
    assert "is valid" in node_tool("redocly", "lint", "openapi.yaml")


def test_a_typescript_caller_compiles(node_tool):
    node_tool("openapi-typescript", "openapi.yaml", "--output", "fivedice.d.ts")
    options = "--strict", "--noEmit", "--target", "es2022", "--module", "preserve", "--skipLibCheck"
    assert node_tool("tsc", *options, "caller.ts") == ""
