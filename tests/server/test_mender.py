"""An operator drops in a file and starts the service."""

import signal

import psutil
import pytest

from tests.house_rules import save
from tests.servers import listening, serving, wait_for
from tests.support import BIN, problem

pytestmark = pytest.mark.slow

LONG = {"extends": "yatzy", "upper_bonus": {"points": 51}}
QUICK = {"extends": "yacht", "boxes": [{"id": "yacht", "points": 60}]}


def ask(server, route, **body):
    with server.client() as client:
        return client.post(f"/v1/scorecards/{route}", json={"ruleset": "ours"} | body)


def wait_for_the_coach(server):
    wait_for(lambda: ask(server, "forecasts", cards=[{}]).status_code == 200, 60)
    return ask(server, "advice", card={}).json()["expected_total"]


def child_of(server):
    children = psutil.Process(server.process.pid).children
    (child,) = wait_for(lambda: [child for child in children() if child.nice() == 19])
    return child


def test_the_referee_is_there_at_once_and_the_coach_soon_after(tmp_path):
    with serving("--rulesets", save(tmp_path, ours=QUICK), workers=2) as server:
        assert ask(server, "totals", card={"boxes": {"yacht": 60}}).status_code == 200
        expected = wait_for_the_coach(server)
        assert {file.name for file in tmp_path.iterdir()} == {
            "ours.toml",
            "ours.table",
            "ours.forecast",
        }
        (tmp_path / "ours.table").write_bytes(b"damaged")
        assert wait_for_the_coach(server) == expected
        assert "ERROR" not in server.stderr()
    with serving("--rulesets", tmp_path) as server:
        assert ask(server, "advice", card={}).json()["expected_total"] == expected
        assert "Solving" not in server.stderr()
    with serving("--rulesets", save(tmp_path, ours={"extends": "yacht"})) as server:
        assert wait_for_the_coach(server) == 166.9551 < expected


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_meanwhile_only_what_needs_the_table_waits_and_the_child_ends_too(tmp_path, ending):
    with serving("--rulesets", save(tmp_path, ours=LONG)) as server:
        child = child_of(server)
        refusal = ask(server, "advice", card={})
        problem(refusal, 503, "tables-unavailable")
        assert refusal.headers["Retry-After"]
        assert ask(server, "odds").status_code == 200
        assert ask(server, "forecasts", ruleset="yatzy", cards=[{}]).status_code == 200
        server.process.send_signal(ending)
        wait_for(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE, 5)
        wait_for(lambda: not listening(server.port))
        assert "Traceback" not in server.stderr()
    assert [file.name for file in tmp_path.iterdir()] == ["ours.toml"]


def test_a_read_only_folder(tmp_path):
    mount = f'mount --bind -o ro {tmp_path} {tmp_path} && exec "$@"'
    program = "unshare", "--map-root-user", "--mount", "sh", "-c", mount, "-", BIN / "fivedice"
    with serving(
        program=program, env={"FIVEDICE_RULESETS": str(save(tmp_path, ours=QUICK))}
    ) as server:
        assert wait_for_the_coach(server) > 167
        assert (
            f"To keep it, run: fivedice solve ours --write --rulesets {tmp_path}" in server.stderr()
        )
    assert [file.name for file in tmp_path.iterdir()] == ["ours.toml"]
