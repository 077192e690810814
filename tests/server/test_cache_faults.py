"""A cache that is read-only, full, overwritten or deleted gives the right answer."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from fivedice import advise_move
from tests.server.builds import YACHT, ask, built, solving
from tests.servers import load, serving, wait_for
from tests.support import BIN
from tests.tables.helpers import cached, own_rules

pytestmark = pytest.mark.slow


def mounting(mount, prepare="true"):
    """The program, run where a file system is mounted that only it can see."""
    shell = "sh", "-c", f'mount {mount} && {prepare} && exec "$@"', "-"
    return "unshare", "--map-root-user", "--mount", *shell, BIN / "fivedice"


def test_a_read_only_home_is_read_and_what_it_lacks_is_built_once(cache, tmp_path):
    shutil.copytree(cache, tmp_path / ".cache/fivedice", symlinks=True)
    env = {"HOME": str(tmp_path), "XDG_CACHE_HOME": "", "FIVEDICE_CACHE_DIR": ""}
    with serving(program=mounting(f"--bind -o ro {tmp_path} {tmp_path}"), env=env) as server:
        with load(server, clients=1) as hands:
            for _ in range(2):
                assert ask(server, "advice", YACHT).json()["expected_total"] == 166.9551
            assert ask(server, "advice", YACHT | {"ruleset": "yatzy"}).status_code == 200
        assert set(hands) == {"ok"}
        assert solving(server) == [("score", "yacht")]
        assert server.stderr().count("(Read-only file system)") == 1
        assert not built(server.folder)


def test_a_full_disk_costs_only_the_saving(tmp_path):
    env = {"TMPDIR": str(tmp_path), "FIVEDICE_CACHE_DIR": str(tmp_path / "cache")}
    fill = f"! head -c 2M /dev/zero > {tmp_path}/junk && truncate -s -20K {tmp_path}/junk"
    program = mounting(f"-t tmpfs -o size=1m none {tmp_path}", fill)
    with serving(program=program, env=env) as server:
        with load(server, clients=1) as hands:
            assert ask(server, "advice", YACHT).json()["expected_total"] == 166.9551
        assert set(hands) == {"ok"}
        assert "(No space left on device)" in server.stderr()
        assert list(Path(f"/proc/{server.process.pid}/root{tmp_path}/cache").iterdir()) == []


def overwrite(cache):
    for file in cached(cache):
        file.write_bytes(bytes(file.stat().st_size))


@pytest.mark.parametrize("disturb", [shutil.rmtree, overwrite])
def test_a_cache_that_is_disturbed_under_load(tmp_path, cache, monkeypatch, disturb):
    """Each of these rules is new, so tables are being built, saved and loaded all the while."""
    bodies = [own_rules(points, target=90) for points in range(12) for _ in range(3)]
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", str(cache))
    right = [advise_move(**body) for body in bodies]
    with (
        serving("--cache-dir", tmp_path, workers=2) as server,
        load(server, clients=1) as hands,
        ThreadPoolExecutor(3) as pool,
    ):
        workers = server.workers()
        replies = [pool.submit(ask, server, "advice", body) for body in bodies]

        def disturb_until_answered():
            with suppress(OSError):
                disturb(tmp_path)
            return all(reply.done() for reply in replies)

        wait_for(disturb_until_answered, 120)
        assert [reply.result().json() for reply in replies] == right
        assert server.workers() == workers
        assert "ERROR" not in server.stderr()
    assert set(hands) == {"ok"}
