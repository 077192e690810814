"""Which tables `fivedice serve` builds, in what order, and within which bounds."""

import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise

import psutil
import pytest

from fivedice.app import Settings
from fivedice.tables import files
from tests.house_rules import save
from tests.server.builds import ask, built, solving
from tests.servers import serving, wait_for
from tests.support import BIN, problem
from tests.tables.helpers import FORECAST, occupied, own_rules, small_file, tables_in, tickets

pytestmark = pytest.mark.slow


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
