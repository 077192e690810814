"""`fivedice serve` builds its tables, whatever happens to the builder, the cache or the log."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count, pairwise
from pathlib import Path

import psutil
import pytest

from fivedice.app import Catalogue, Settings
from fivedice.tables import files
from tests.house_rules import save
from tests.servers import free_port, load, post, read_reply, running, serving, wait_for
from tests.solved import CACHE, solve_beside_files
from tests.support import BIN, problem
from tests.tables.helpers import (
    FORECAST,
    cached,
    occupied,
    own_rules,
    small_file,
    tables_in,
    tickets,
)

pytestmark = pytest.mark.slow

YACHT = {"ruleset": "yacht", "card": {}}
PARKED = post("/v1/scorecards/advice", json.dumps(YACHT).encode())


@pytest.fixture
def folder(tmp_path):
    """An operator's folder."""
    return tmp_path


@pytest.fixture
def cache(tmp_path_factory):
    """A cache with every built-in table but Yacht's, which take a moment to build."""
    cache = tmp_path_factory.mktemp("cache")
    store = Settings(cache_dir=CACHE).table_store()
    for table in store.catalogue_tables():
        if table.ruleset.id != "yacht":
            store.build(table)
            (cache / table.name).symlink_to(Path(CACHE, table.name))
    return cache


def built(cache):
    return [file for file in cached(cache) if not file.is_symlink()]


def ask(server, route, body):
    with server.client() as client:
        return client.post(f"/v1/scorecards/{route}", json=body, timeout=130)


def solving(server):
    """The tables whose builds the service has announced, in order."""
    return re.findall(r"Solving the (\w+) table for (.+?), which", server.stderr())


def waiting_builder(server):
    """The only builder, once it has taken over its ticket."""
    (builder,) = wait_for(server.builders)
    wait_for(lambda: any(file.path.endswith(".builder") for file in builder.open_files()))
    return builder


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_the_catalogue_is_built_unasked_scores_first_and_only_once(cache, folder):
    flags = "--cache-dir", cache, "--rulesets", save(folder, ours=small_file())
    with serving(*flags, workers=2) as server:
        wait_for(lambda: server.stderr().count("is ready") == 4, 120)
        kinds = "score", "forecast"
        assert solving(server) == [(kind, name) for kind in kinds for name in ("yacht", "ours")]
        assert "ERROR" not in server.stderr()
    assert [file.name for file in folder.iterdir()] == ["ours.toml"]
    with serving(*flags) as server:
        assert ask(server, "forecasts", FORECAST).status_code == 200
        time.sleep(1.5)
        assert not solving(server)


def test_two_workers_and_a_command_build_a_table_once(cache):
    command = [BIN / "fivedice", "rate", "150", "--ruleset", "yacht", "--cache-dir", cache]
    with ThreadPoolExecutor(9) as pool, occupied(cache) as release:
        rating = pool.submit(subprocess.run, command, capture_output=True, text=True)
        with serving("--cache-dir", cache, workers=2) as server:
            body = {"ruleset": "yacht", "cards": [{}]}
            replies = [pool.submit(ask, server, "forecasts", body) for _ in range(8)]
            time.sleep(2)
            assert len(tickets(cache)) == 2
            release()
            assert {reply.result().status_code for reply in replies} == {200}
            assert rating.result().stdout.startswith("68.4%")
            log = server.stderr() + rating.result().stderr
    assert log.count("Solving the score") == log.count("Solving the forecast") == 1


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_builder_has_low_priority_and_ends_with_the_service(cache, ending):
    with occupied(cache), serving("--cache-dir", cache) as server, server.connect() as parked:
        parked.sendall(PARKED)
        builder = waiting_builder(server)
        assert builder.nice() > psutil.Process().nice()
        assert not builder.net_connections()
        server.process.send_signal(ending)
        if ending != signal.SIGINT:
            problem(read_reply(parked), 503, "tables-unavailable")
        assert server.process.wait(10) == (-9 if ending == signal.SIGKILL else 0)
        wait_for(lambda: has_ended(builder), 10)
        assert "Traceback" not in server.stderr()
        assert "ERROR" not in server.stderr()


def test_a_reload_fails_no_parked_request(cache):
    with occupied(cache) as release, serving("--cache-dir", cache) as server:
        with server.connect() as parked:
            parked.sendall(PARKED)
            waiting_builder(server)
            server.process.send_signal(signal.SIGHUP)
            time.sleep(2)
            assert server.send(post()).status_code == 200
            release()
            reply = read_reply(parked)
        assert (reply.json()["expected_total"], reply.headers["Connection"]) == (166.9551, "close")


def test_a_build_outlives_its_worker_and_its_death_is_still_logged(cache):
    with occupied(cache, "forecast") as release, serving("--cache-dir", cache) as server:
        with occupied(cache):
            waiting_builder(server)
            server.workers()[0].kill()
        assert ask(server, "advice", YACHT).status_code == 200
        assert solving(server).count(("score", "yacht")) == 1

        builder = waiting_builder(server)
        server.workers()[0].kill()
        time.sleep(0.5)
        release()
        wait_for(lambda: [ticket for ticket in tickets(cache) if ticket["started_at"]])
        builder.kill()
        wait_for(lambda: "for yacht failed: its process was killed" in server.stderr())


def test_a_killed_builder_is_logged_and_backs_off_while_the_others_go_on(cache, folder):
    flags = "--cache-dir", cache, "--rulesets", save(folder, ours=small_file())
    with occupied(cache) as release, serving(*flags, workers=2) as server:
        waiting_builder(server).kill()
        wait_for(lambda: "ERROR" in server.stderr())
        refusal = ask(server, "advice", YACHT)
        detail = problem(refusal, 503, "tables-unavailable")["detail"]
        assert "score table for yacht failed: its process was killed by signal 9" in detail
        assert 5 < int(refusal.headers["Retry-After"]) <= 15
        release()
        wait_for(lambda: len(built(cache)) == 4, 120)
        assert [name for _, name in solving(server)] == ["yacht", "ours", "ours", "yacht", "yacht"]
        assert server.stderr().count("ERROR") == 1
        assert ask(server, "advice", YACHT).status_code == 200


def test_a_huge_builds_memory_is_logged_before_it_starts(cache, folder):
    huge = {
        "extends": "yatzy",
        "boxes": [{"id": "pot", "fits": ["?????"], "points": 10}],
        "extra_yahtzee": {"box": "yatzy", "bonus": 100},
    }
    tables = tables_in(save(folder, ours=huge))
    # Only its key is looked at before the forecast build, which never gets its turn.
    files.write(tables.scores.path_by_id(folder), tables.scores.key, b"")
    store = Settings(cache_dir=cache).table_store()
    store.build(store.by_id["yacht"].forecasts)
    with occupied(cache, "forecast"), serving("--cache-dir", cache, "--rulesets", folder) as server:
        line = r"WARNING\] Solving the forecast table for ours, which needs about ([\d,]+) MB"
        estimate = wait_for(lambda: re.search(line, server.stderr()))[1]
        assert int(estimate.replace(",", "")) > 2500


@contextmanager
def full_pipe():
    read_end, write_end = os.pipe()
    with os.fdopen(read_end), os.fdopen(write_end, "w"):

        def fill():
            with open(f"/proc/self/fd/{write_end}", "wb", buffering=0) as own:  # noqa: PTH123
                os.set_blocking(own.fileno(), False)
                while own.write(b"."):
                    pass

        yield write_end, fill


@pytest.mark.parametrize("stderr", ["2>&-", "2>/dev/full", "2>&{pipe}"])
def test_tables_are_built_while_stderr_is_closed_or_full(cache, stderr):
    port = free_port()
    with full_pipe() as (pipe, fill):
        shell = "bash", "-c", f'exec "$@" {stderr.format(pipe=pipe)}', "-"
        command = [*shell, BIN / "fivedice", "serve", "--port", str(port), "--cache-dir", cache]
        with running(command, port, pass_fds=[pipe]) as server:
            assert server.send(post()).status_code == 200
            fill()
            assert ask(server, "forecasts", {"ruleset": "yacht", "cards": [{}]}).status_code == 200
            assert server.send(post()).status_code == 200


def mounting(mount):
    """The program, run where a file system is mounted that only it can see."""
    shell = "sh", "-c", f'mount {mount} && exec "$@"', "-"
    return "unshare", "--map-root-user", "--mount", *shell, BIN / "fivedice"


def test_a_read_only_home_is_read_and_new_tables_go_to_a_private_folder(cache, tmp_path):
    shutil.copytree(cache, tmp_path / ".cache/fivedice", symlinks=True)
    env = {"HOME": str(tmp_path), "XDG_CACHE_HOME": "", "FIVEDICE_CACHE_DIR": ""}
    with serving(program=mounting(f"--bind -o ro {tmp_path} {tmp_path}"), env=env) as server:
        with load(server, clients=1) as hands:
            assert ask(server, "advice", YACHT).json()["expected_total"] == 166.9551
            assert ask(server, "advice", YACHT | {"ruleset": "yatzy"}).status_code == 200
        assert set(hands) == {"ok"}
        assert {name for _, name in solving(server)} == {"yacht"}
        assert server.stderr().count("Cannot write to the cache folder") == 1
        assert built(*server.folder.glob("fivedice-cache-*"))


def test_a_full_disk_is_a_503_until_there_is_room(tmp_path):
    env = {"TMPDIR": str(tmp_path), "FIVEDICE_CACHE_DIR": str(tmp_path / "cache")}
    with serving(program=mounting(f"-t tmpfs -o size=1m none {tmp_path}"), env=env) as server:
        junk = Path(f"/proc/{server.process.pid}/root{tmp_path}/junk")
        with pytest.raises(OSError, match="No space left"):
            junk.write_bytes(bytes(2**21))
        with load(server, clients=1) as hands:
            for room in 0, 20_000:  # none even for the queue, and then none for the table
                os.truncate(junk, junk.stat().st_size - room)
                detail = problem(ask(server, "advice", YACHT), 503, "tables-unavailable")["detail"]
                assert "failed: the cache cannot be written (No space left on device)" in detail
            junk.unlink()
            assert ask(server, "advice", own_rules()).status_code == 200
        assert set(hands) == {"ok"}
        assert server.stderr().count("ERROR") == 2


def right_or_503(server, route, body, disturb, seconds=6):
    """Asks without pause while `disturb` is called again and again."""
    right = ask(server, route, body).json()
    end = time.monotonic() + seconds

    def caller():
        with server.client() as client:
            while time.monotonic() < end:
                reply = client.post(f"/v1/scorecards/{route}", json=body)
                if reply.status_code != 200:
                    problem(reply, 503, "tables-unavailable")
                assert reply.status_code == 503 or reply.json() == right

    workers = server.workers()
    with load(server, clients=1) as hands, ThreadPoolExecutor(2) as pool:
        callers = [pool.submit(caller) for _ in range(2)]
        while time.monotonic() < end:
            disturb()
        for each in callers:
            each.result()
    assert set(hands) == {"ok"}
    assert server.workers() == workers
    assert "Traceback" not in server.stderr()
    wait_for(lambda: ask(server, route, body).json() == right, 90)


def test_a_forecast_table_overwritten_again_and_again(cache, folder):
    file = solve_beside_files(save(folder, ours=small_file()), forecasts=True) / "ours.forecast"
    whole = file.read_bytes()
    # While its build waits, a copy in the cache cannot take the overwritten file's place.
    flags = "--cache-dir", cache, "--rulesets", folder
    with occupied(cache, "forecast"), serving(*flags, workers=2) as server:
        right_or_503(server, "forecasts", FORECAST, lambda: file.write_bytes(whole))


def test_a_cache_deleted_under_load(folder, tmp_path_factory):
    cache = tmp_path_factory.mktemp("deleted")
    # Small rulesets replace the built-in ones, so that an empty cache is soon full again.
    save(folder, **dict.fromkeys(Catalogue().rulesets.keys() - {"yacht"}, small_file()))

    def delete():
        shutil.rmtree(cache, ignore_errors=True)
        time.sleep(0.7)

    with serving("--cache-dir", cache, "--rulesets", folder, workers=2) as server:
        right_or_503(server, "advice", own_rules(61, target=90), delete)


def test_new_rules_without_pause_stay_within_the_queue_and_take_turns(cache, folder):
    save(folder, **{f"ours_{points}": small_file(points) for points in range(3)})
    numbers = count(100)
    outcomes = set()
    started = {}
    with (
        serving("--cache-dir", cache, "--rulesets", folder, workers=2) as server,
        ThreadPoolExecutor(12) as pool,
    ):
        end = time.monotonic() + 120

        def is_over():
            return (
                server.stderr().count("score table for ours_2 is ready") or time.monotonic() > end
            )

        def caller():
            while not is_over():
                reply = ask(server, "advice", own_rules(next(numbers) % 1000))
                outcomes.add(reply.json().get("type", "answered"))
                time.sleep(0.2)

        callers = [pool.submit(caller) for _ in range(12)]
        while not is_over():
            pending = [ticket for ticket in tickets(cache) if ticket["kind"] == "score"]
            assert sum(ticket["for_request"] for ticket in pending) <= 8
            running_now = [ticket for ticket in pending if ticket["started_at"]]
            assert len(running_now) <= 1
            for ticket in running_now:
                started[ticket["id"]] = ticket["for_request"]
            time.sleep(0.01)
        for each in callers:
            each.result()
    assert "/problems/busy" in outcomes
    assert outcomes <= {"answered", "/problems/busy", "/problems/tables-unavailable"}
    assert sum(started.values()) >= 3
    turns = [place for place, for_request in enumerate(started.values()) if not for_request]
    assert len(turns) == 4
    assert max(later - earlier for earlier, later in pairwise(turns)) <= 2


def test_a_service_with_1000_rulesets_is_idle(cache, folder):
    save(folder, **{f"ours_{number}": small_file() for number in range(1000)})
    with serving("--cache-dir", cache, "--rulesets", folder) as server:
        wait_for(lambda: len(built(cache)) == 4, 120)
        processes = [psutil.Process(server.process.pid), *server.workers()]
        wait_for(lambda: processes[1].num_threads() == 1)  # nothing is left that could poll
        reads = [process.io_counters().read_count for process in processes]
        time.sleep(2)
        assert [process.io_counters().read_count for process in processes] == reads


def test_the_access_log_and_solving_can_be_turned_off():
    with serving("--no-access-log", env={"FIVEDICE_SOLVE_REQUESTS": "0"}) as server:
        problem(ask(server, "advice", own_rules()), 422, "rules-not-solved")
        with server.client() as client:
            wait_for(lambda: 'status="422"} 1.0' in client.get("/metrics").text)
        assert server.access_log() == []
