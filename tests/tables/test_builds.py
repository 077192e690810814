"""Builds by the library and the commands, in processes that meet awkward surroundings."""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from fivedice.app import Catalogue
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.settings import Settings
from fivedice.tables.estimate import build_bytes
from tests.house_rules import save
from tests.tables.helpers import cached, small_file

pytestmark = pytest.mark.usefixtures("cache")

LIBRARY = """
import fivedice
print(fivedice.advise_move("yacht", card={})["expected_total"])
"""
SERVICE = """
from fivedice.app import create_app, Settings
client = create_app(Settings(access_log=False)).test_client()
reply = client.post("/v1/scorecards/advice", json={"ruleset": "yacht", "card": {}})
print(reply.json["expected_total"])
"""
WORTH = "166.9551\n"
CAPTURED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
REFUSE = """
import errno, fcntl, os, pathlib, sys
def refusing(number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))
    return refuse
"""
SURROUNDINGS = {
    "a Path in sys.path": "sys.path.append(pathlib.Path.cwd())",
    "a frozen app": "sys.frozen, sys.executable, sys.exec_prefix = True, '/no/app', '/no'",
    "a sandbox": "os.nice = os.setpriority = os.fork = refusing(errno.EPERM)",
    "no locks": "fcntl.flock = fcntl.lockf = refusing(errno.ENOLCK)",
}
# A build that stops halfway, and says so.
HALFWAY = """
import signal, time
from fivedice.strategy.solver import solver
# A test run that a shell has put in the background ignores SIGINT, and so would its children.
signal.signal(signal.SIGINT, signal.default_int_handler)
def pause(share):
    if share > 0.5:
        print("Halfway", flush=True)
        time.sleep(600)
solver.solve = lambda graph, _, solve=solver.solve: solve(graph, pause)
"""


def start(script):
    return subprocess.Popen([sys.executable, "-c", script], **CAPTURED)


@pytest.mark.slow
@pytest.mark.parametrize("name", SURROUNDINGS)
def test_a_table_is_built_in_awkward_surroundings(cache, name):
    forget = f"\nfor file in pathlib.Path({str(cache)!r}).iterdir(): file.unlink()\n"
    script = REFUSE + SURROUNDINGS[name] + LIBRARY + forget + SERVICE
    assert start(script).communicate() == (WORTH * 2, "")
    assert len(cached(cache)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("script", [LIBRARY, SERVICE], ids=["library", "service"])
def test_a_process_that_is_suspended_in_a_build_holds_up_no_other(script):
    with start(HALFWAY + script) as suspended:
        assert suspended.stdout.readline() == "Halfway\n"
        suspended.send_signal(signal.SIGSTOP)
        try:
            assert start(script).communicate(timeout=60) == (WORTH, "")
        finally:
            suspended.kill()


@pytest.mark.slow
def test_ctrl_c_ends_a_build_and_leaves_nothing_that_another_user_could_trip_on(cache):
    with start(HALFWAY + LIBRARY) as process:
        assert process.stdout.readline() == "Halfway\n"
        process.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in process.communicate(timeout=20)[1]
    assert list(cache.iterdir()) == []
    assert start(LIBRARY).communicate() == (WORTH, "")


def test_threads_that_want_one_table_compute_it_once(tmp_path):
    said = []
    settings = Settings(Catalogue(save(tmp_path, ours=small_file())))
    tables = settings.table_store(report=lambda _, text: said.append(text)).by_id["ours"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: tables.forecast_table(), range(8)))
    assert [text.split()[:3] for text in said] == [
        ["Solving", "the", kind] for kind in ("score", "forecast")
    ]


PEAK = """
import pickle, sys
from fivedice.settings import Settings
from fivedice.tables.store import Tables
ruleset, kind = pickle.load(sys.stdin.buffer)
tables = Tables(ruleset, "operator", Settings().table_store())
tables.solution() if kind == "score" else tables.forecast_table()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "rules", "kind"),
    [
        ("yatzy", {}, "score"),
        ("yahtzee", {"without": ["chance", "ones"]}, "forecast"),
        (
            "yahtzee",
            {"without": ["chance", "ones"], "extra_yahtzee": {"most_bonuses": 3}},
            "forecast",
        ),
        ("yacht_clubhouse", {"boxes": [{"id": "yacht", "points": 1000}]}, "forecast"),
    ],
)
def test_the_estimate_is_above_a_real_builds_memory_but_near_it(base, rules, kind):
    ruleset = Catalogue().find(base, Rules.model_validate(rules))
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", PEAK]
    peak = (
        int(subprocess.check_output(command, input=pickle.dumps((ruleset, kind)), env=env)) * 1024
    )
    assert peak <= build_bytes(ruleset, kind) <= 1.5 * peak


@pytest.mark.slow
def test_commands_need_no_posix_and_serve_says_that_it_does(tmp_path, cache):
    """Every Python process of this test starts without these."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.modules['resource'] = None\n"
        "del os.pread, os.fork, os.nice, os.getuid, os.sched_getaffinity\n"
    )
    folder = save(tmp_path, ours={"extends": "yacht"})

    def run(*arguments):
        command = [sys.executable, "-m", "fivedice", *arguments]
        return subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, **CAPTURED)

    assert run("rate", "150", "--ruleset", "yacht").stdout.startswith("68.4% of perfect games")
    assert len(cached(cache)) == 2
    assert run("solve", "ours", "--rulesets", folder).stdout == "166.955068\n"
    for command in ["openapi"], ["bunko"]:
        assert run(*command).returncode == 0
    refused = run("serve")
    assert refused.returncode == 1
    assert refused.stderr.startswith("Error: fivedice serve needs a POSIX system")
