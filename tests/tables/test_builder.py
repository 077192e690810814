"""Real builder processes, started by a script as the library starts them."""

import os
import pickle
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from fivedice.app import Catalogue
from fivedice.rulesets.language import Rules
from fivedice.tables import builds
from fivedice.tables.estimate import build_bytes
from tests.house_rules import save
from tests.servers import wait_for
from tests.tables.helpers import cached, occupied, tickets

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("cache")]

YACHT = """
from fivedice.settings import Settings
tables = Settings.from_environment().table_store().by_id["yacht"]
print(round(tables.solution().to_come[-2], 6))
"""
FAILING = f"""
from fivedice.errors import TablesUnavailableError
try:
    exec({YACHT!r})
except TablesUnavailableError as error:
    print(error)
"""
WORTH = "166.955068\n"
CAPTURED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def start(script, **options):
    return subprocess.Popen([sys.executable, "-c", script], **CAPTURED | options)


def builder_of(process):
    """Its builder, once that has taken over the ticket."""
    (builder,) = wait_for(psutil.Process(process.pid).children)
    wait_for(lambda: any(file.path.endswith(".builder") for file in builder.open_files()))
    return builder


def test_a_script_with_no_guard_in_a_folder_of_stray_modules_prints_nothing_more(tmp_path, cache):
    (tmp_path / "script.py").write_text(YACHT)
    working = tmp_path / "working"
    working.mkdir()
    for name in "numpy", "fivedice", "pickle", "filelock":
        (working / f"{name}.py").write_text("raise SystemExit('a stray module')")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], cwd=working, **CAPTURED)
    assert (done.stdout, done.stderr) == (WORTH, "")
    assert len(cached(cache)) == 1


def test_a_package_found_only_through_a_changed_path(tmp_path):
    """As under an application server whose interpreter is not the environment's own."""
    script = f"import sys; sys.path += {sys.path[1:]!r}\n{YACHT}"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    done = subprocess.run([tmp_path / "bin/python", "-c", script], cwd=tmp_path, **CAPTURED)
    assert (done.stdout, done.stderr) == (WORTH, "")


def test_a_server_that_embeds_python_is_not_started_as_the_builder(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/usr/bin/uwsgi")
    assert subprocess.run([builds._python(), "-c", "import fivedice"]).returncode == 0


def test_a_terminal_shows_the_builders_progress():
    ours, theirs = pty.openpty()
    with start(YACHT.replace("yacht", "yacht_clubhouse"), stderr=theirs) as process:
        os.close(theirs)
        screen = b""
        with suppress(OSError):  # the other end has closed
            while data := os.read(ours, 10_000):
                screen += data
    os.close(ours)
    assert process.returncode == 0
    assert b"Solving the score table for yacht_clubhouse" in screen
    assert b"100%" in screen
    assert any(b" %d%%" % percent in screen for percent in range(1, 100))


def test_a_killed_builder_is_an_error_and_the_next_call_tries_at_once(cache):
    with occupied(cache), start(FAILING) as process:
        builder_of(process).kill()
        out, err = process.communicate()
    assert "failed: its process was killed by signal 9, perhaps for lack of memory." in out
    assert err == ""
    assert start(YACHT).communicate() == (WORTH, "")


def test_a_builder_that_runs_out_of_memory_says_so(cache):
    with occupied(cache, "forecast"):
        script = FAILING.replace("yacht", "yacht_clubhouse")
        process = start(script.replace("solution().to_come[-2]", "survival_functions(None)"))
        wait_for(lambda: cached(cache) and [t for t in tickets(cache) if not t["started_at"]], 120)
        builder = builder_of(process)
    # Once it is at work, it may have no more than it has already.
    wait_for(lambda: list(cache.glob(f"queue/{tickets(cache)[0]['id']}.progress")), 120)
    builder.rlimit(psutil.RLIMIT_AS, (builder.memory_info().vms,) * 2)
    assert "failed: it ran out of memory." in process.communicate()[0]


def test_a_build_outlives_the_process_that_asked_for_it(cache):
    with occupied(cache), start(YACHT) as process:
        builder_of(process)
        process.kill()
    wait_for(lambda: cached(cache) and not tickets(cache))


def test_ctrl_c_ends_the_build_and_is_no_failure(cache):
    # A test run that a shell has put in the background ignores SIGINT, and so would its children.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with occupied(cache), start(heed + YACHT, start_new_session=True) as process:
        builder_of(process)
        os.killpg(process.pid, signal.SIGINT)
        assert "KeyboardInterrupt" in process.communicate()[1]
        wait_for(lambda: len(tickets(cache)) == 1)
    assert '"failures": {}' in (cache / "queue/queue.json").read_text()
    assert not cached(cache)


PEAK = """
import pickle, sys, types
from fivedice.tables import builder
from fivedice.settings import Settings
from fivedice.tables.table import Table
table = Table(*pickle.load(sys.stdin.buffer), "request", 0, Settings().table_store().cache)
builder._solve(table, lambda _: None)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.parametrize(
    ("base", "rules", "kind"),
    [
        ("yatzy", {}, "score"),
        ("yahtzee", {"without": ["chance", "ones"]}, "forecast"),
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


def test_commands_need_no_posix_and_serve_says_that_it_does(tmp_path, cache):
    """Every Python process of this test, the builders too, starts without these."""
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
    assert run("solve", "ours", "--write", "--rulesets", folder).stdout == WORTH
    for command in ["openapi"], ["bunko"]:
        assert run(*command).returncode == 0
    refused = run("serve")
    assert refused.returncode == 1
    assert refused.stderr.startswith("Error: fivedice serve needs a POSIX system")
