"""A cache that is read-only, full, overwritten or deleted gives the right answer or a 503."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from fivedice.app import Catalogue
from tests.house_rules import save
from tests.server.builds import YACHT, ask, built, solving
from tests.servers import load, serving, wait_for
from tests.solved import solve_beside_files
from tests.support import BIN, problem
from tests.tables.helpers import FORECAST, occupied, own_rules, small_file

pytestmark = pytest.mark.slow


def mounting(mount, prepare="true"):
    """The program, run where a file system is mounted that only it can see."""
    shell = "sh", "-c", f'mount {mount} && {prepare} && exec "$@"', "-"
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


def test_a_full_disk_is_a_503_until_there_is_room(cache, tmp_path):
    def check_refused(server):
        detail = problem(ask(server, "advice", YACHT), 503, "tables-unavailable")["detail"]
        assert "failed: the cache cannot be written (No space left on device)" in detail

    env = {"TMPDIR": str(tmp_path), "FIVEDICE_CACHE_DIR": str(tmp_path / "cache")}
    # From the start there is room for the queue, but not for Yacht's table, which is built unasked.
    fill = (
        f"cp -a {cache} {tmp_path}/cache && ! head -c 2M /dev/zero > {tmp_path}/junk "
        f"&& truncate -s -20K {tmp_path}/junk"
    )
    program = mounting(f"-t tmpfs -o size=1m none {tmp_path}", fill)
    with serving(program=program, env=env) as server:
        junk = Path(f"/proc/{server.process.pid}/root{tmp_path}/junk")
        with load(server, clients=1) as hands:
            check_refused(server)
            with pytest.raises(OSError, match="No space left"), junk.open("ab") as file:
                file.write(bytes(2**20))  # now there is none even for the queue
            check_refused(server)
            junk.unlink()
            wait_for(lambda: ask(server, "advice", YACHT).status_code == 200, 90)  # it backs off
        assert set(hands) == {"ok"}
        assert server.stderr().count("[ERROR] No table can be built") == 1
        assert "[ERROR] The build of the score table for yacht failed" in server.stderr()


def right_or_503(server, route, body, disturb, seconds=6):
    """Asks without pause while `disturb` is called again and again."""

    def answer():
        reply = ask(server, route, body)
        return reply.status_code == 200 and reply.json()

    right = wait_for(answer, 90)
    end = time.monotonic() + seconds

    def caller():
        with server.client() as client:
            while time.monotonic() < end:
                try:
                    reply = client.post(f"/v1/scorecards/{route}", json=body, timeout=0.5)
                except httpx.TimeoutException:
                    continue  # it is waiting for a build, and would be this caller's last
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
    assert wait_for(answer, 90) == right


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
