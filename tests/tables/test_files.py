"""A table's file may be damaged, replaced or overwritten at any moment."""

import os
import shutil
import threading
from concurrent.futures import Future

import pytest

from fivedice.errors import TablesUnavailableError
from fivedice.strategy import review, solver
from fivedice.tables import files
from fivedice.tables.builds import Builds
from fivedice.tables.errors import BuildFailedError, InvalidTableError
from fivedice.web import waiting
from tests.house_rules import save
from tests.servers import wait_for
from tests.solved import solve_beside_files, solved_client
from tests.support import game, problem
from tests.tables.helpers import (
    ADVICE,
    FORECAST,
    cached,
    occupied,
    poster,
    small_file,
    tables_in,
    tickets,
)

pytestmark = pytest.mark.usefixtures("cache")


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = save(tmp_path_factory.mktemp("solved"), ours=small_file(), other=small_file(61))
    return solve_beside_files(folder, forecasts=True)


@pytest.fixture
def folder(solved, tmp_path):
    """An operator's, with tables that the test may spoil."""
    return shutil.copytree(solved, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def builds_fail(monkeypatch):
    def start(*_arguments, **_options):
        build = Future()
        build.set_exception(BuildFailedError("The build failed.", 15))
        return build

    monkeypatch.setattr(Builds, "start", start)


def flip(file, place):
    data = bytearray(file.read_bytes())
    data[place] ^= 1
    file.write_bytes(data)


HARMS = {
    "missing": lambda file: file.unlink(),
    "empty": lambda file: file.write_bytes(b""),
    "only a header": lambda file: file.write_bytes(file.read_bytes()[:64]),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-8]),
    "one bit wrong": lambda file: flip(file, 70),
    "a wrong last byte": lambda file: flip(file, -1),
    "from another solver": lambda file: flip(file, 0),
    "of other rules": lambda file: shutil.copy(file.with_stem("other"), file),
}


@pytest.mark.usefixtures("builds_fail")
@pytest.mark.parametrize("running", [False, True], ids=["at start", "while running"])
@pytest.mark.parametrize("harm", HARMS)
def test_an_invalid_table_stops_only_what_needs_it(solved, folder, harm, running):
    post = poster(folder)
    right = post("advice", ADVICE).json
    HARMS[harm](folder / "ours.table")
    post = post if running else poster(folder)

    problem(post("advice", ADVICE), 503, "tables-unavailable")
    problem(post("reviews", game("ours", [])), 503, "tables-unavailable")
    assert post("totals", ADVICE).status_code == 200
    assert post("advice", ADVICE | {"ruleset": "other"}).status_code == 200

    shutil.copy(solved / "ours.table", folder)
    assert post("advice", ADVICE).json == right


@pytest.mark.usefixtures("builds_fail")
@pytest.mark.parametrize("harm", HARMS)
def test_an_invalid_forecast_table_stops_only_estimates(solved, folder, harm):
    post = poster(folder)
    right = post("forecasts", FORECAST).json
    HARMS[harm](folder / "ours.forecast")
    problem(post("forecasts", FORECAST), 503, "tables-unavailable")
    problem(post("advice", ADVICE | {"target": 100}), 503, "tables-unavailable")
    late = {"boxes": {"yacht": 0}}
    assert post("advice", ADVICE).status_code == 200
    assert post("advice", ADVICE | {"card": late, "opponents": [late]}).status_code == 200
    shutil.copy(solved / "ours.forecast", folder)
    assert post("forecasts", FORECAST).json == right


@pytest.mark.slow
@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.usefixtures("patient_requests")
def test_invalid_tables_are_built_again_in_the_cache(folder, cache, harm):
    post = poster(folder)
    right = post("forecasts", FORECAST).json
    assert not cached(cache)
    for name in "ours.table", "ours.forecast":
        HARMS[harm](folder / name)
    assert post("forecasts", FORECAST).json == right
    assert len(cached(cache)) == 2


@pytest.mark.slow
@pytest.mark.parametrize("harm", ["missing", "cut short"])
def test_a_file_that_is_put_back_is_used_while_its_build_is_still_pending(
    solved, folder, cache, harm, monkeypatch
):
    def read(path, *arguments, **keywords):
        if threading.current_thread() is threading.main_thread():
            reads.append(path)
        return real_read(path, *arguments, **keywords)

    reads, real_read = [], files.read
    monkeypatch.setattr(files, "read", read)
    monkeypatch.setattr(waiting, "OTHER_RULES_SECONDS", 0)
    post = poster(folder)
    right = post("advice", ADVICE).json
    HARMS[harm](folder / "ours.table")
    with occupied(cache):
        for _ in range(2):
            problem(post("advice", ADVICE), 503, "tables-unavailable")
        wait_for(lambda: len(tickets(cache)) == 2)
        reads.clear()
        problem(post("advice", ADVICE), 503, "tables-unavailable")
        assert not reads, "a file that has not changed was hashed again"
        shutil.copy(solved / "ours.table", folder)
        assert post("advice", ADVICE).json == right
    wait_for(lambda: not tickets(cache))
    assert not cached(cache)


def overwrite_in_place(file):
    """Leaves its size and time as they were, so that only its contents show the change."""
    before = file.stat()
    with file.open("r+b") as opened:
        opened.write(bytes(before.st_size))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_table_overwritten_during_a_review_leaves_it_right(folder, monkeypatch):
    post = poster(folder)
    real = review.review
    body = game("ours", [{"throws": [{"dice": [2, 3, 4, 5, 5]}], "box": "choice"}])
    right = post("reviews", body).json
    monkeypatch.setattr(
        review, "review", lambda *a, **k: overwrite_in_place(folder / "ours.table") or real(*a, **k)
    )
    assert post("reviews", body).json == right
    assert not any((folder / "ours.table").read_bytes())


@pytest.mark.usefixtures("builds_fail")
def test_a_forecast_table_overwritten_after_it_was_loaded_is_noticed(folder):
    tables = tables_in(folder)
    empty_card = tables.graph.states.layer(6)
    tables.survival_functions(empty_card)
    overwrite_in_place(folder / "ours.forecast")
    with pytest.raises(TablesUnavailableError):
        tables.survival_functions(empty_card)


def test_the_index_that_is_used_is_the_one_that_was_hashed(folder, monkeypatch):
    """`cp` empties the file right after its check, and has written it again by the time of use."""
    right = poster(folder)("forecasts", FORECAST).json
    file = folder / "ours.forecast"
    whole = file.read_bytes()
    read = files.read
    read_part = files.read_part

    def read_then_empty(path, *arguments, **options):
        contents = read(path, *arguments, **options)
        file.write_bytes(b"" if path == file else whole)
        return contents

    def refill_then_read(*arguments):
        file.write_bytes(whole)
        return read_part(*arguments)

    monkeypatch.setattr(files, "read", read_then_empty)
    monkeypatch.setattr(files, "read_part", refill_then_read)
    assert poster(folder)("forecasts", FORECAST).json == right


def test_a_table_follows_the_rules_values_and_the_solvers_version(folder, monkeypatch):
    save(folder, ours=small_file() | {"name": "Ours"})
    assert tables_in(folder).scores.is_valid()
    with monkeypatch.context() as patch:
        patch.setattr(solver, "VERSION", solver.VERSION + 1)
        with pytest.raises(InvalidTableError, match="another solver"):
            tables_in(folder).scores.read_contents()
    save(folder, ours=small_file(51))
    for table in tables_in(folder).scores, tables_in(folder).forecasts:
        with pytest.raises(InvalidTableError, match="other rules"):
            table.read_contents()


@pytest.mark.usefixtures("builds_fail")
@pytest.mark.parametrize(
    "idle",
    [
        {"order": "forced", "extra_yahtzee": {"box": "yacht", "bonus": 100}},
        {"extra_yahtzee": {"box": "choice", "joker": "wild", "after_zero": False}},
    ],
    ids=["a bonus after the last box", "a zero that cannot be"],
)
def test_a_key_without_effect_does_not_change_how_a_table_is_read(tmp_path, idle):
    rules = {"extends": "yacht"} | idle
    client = solved_client(save(tmp_path, ours=rules))
    right = client.post("/v1/scorecards/advice", json=ADVICE).json
    rules["extra_yahtzee"] = idle["extra_yahtzee"] | {"bonus": 0, "after_zero": True}
    assert poster(save(tmp_path, ours=rules))("advice", ADVICE).json == right
