"""A table's file may be damaged, replaced or overwritten at any moment."""

import os
import shutil

import pytest

from fivedice.strategy.solver import solver
from tests.house_rules import save
from tests.tables.helpers import ADVICE, FORECAST, cached, poster, small_file, tables_in

pytestmark = pytest.mark.usefixtures("cache", "patient_requests")


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path, ours=small_file(), other=small_file(61))


def flip(file, place):
    data = bytearray(file.read_bytes())
    data[place] ^= 1
    file.write_bytes(data)


HARMS = {
    "missing": lambda file, _: file.unlink(),
    "empty": lambda file, _: file.write_bytes(b""),
    "only a digest": lambda file, _: file.write_bytes(file.read_bytes()[:32]),
    "cut short": lambda file, _: file.write_bytes(file.read_bytes()[:-8]),
    "one bit wrong": lambda file, _: flip(file, 70),
    "a wrong last byte": lambda file, _: flip(file, -1),
    "of other rules": lambda file, other: shutil.copy(other, file),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_file_does_not_affect_a_loaded_table_and_is_rebuilt(folder, cache, harm):
    ours, other = tables_in(folder), tables_in(folder, "other")
    for tables in ours, other:
        tables.forecast_table()
    whole = {file: file.read_bytes() for file in cached(cache)}
    running = poster(folder)
    right = running("forecasts", FORECAST).json
    for own, others in (ours.scores, other.scores), (ours.forecasts, other.forecasts):
        HARMS[harm](cache / own.name, cache / others.name)
    assert running("forecasts", FORECAST).json == right
    assert poster(folder)("forecasts", FORECAST).json == right
    assert {file: file.read_bytes() for file in cached(cache)} == whole


def test_a_table_that_cannot_be_saved_is_used_and_leaves_nothing(folder, cache, caplog):
    right = poster(folder)("advice", ADVICE).json
    (file,) = cached(cache)
    file.unlink()
    file.mkdir()  # not even root can write over it
    for cache_dir in cache, os.devnull:
        assert poster(folder, cache_dir=cache_dir)("advice", ADVICE).json == right
        assert f"Cannot save the score table for ours in {cache_dir}" in caplog.text
    assert list(cache.iterdir()) == [file]


def test_what_a_killed_process_half_saved_is_swept_up_with_the_next_build(folder, cache):
    tables = tables_in(folder)
    (cache / f"{tables.scores.name}.0123.partial").write_bytes(b"half")
    tables.solution()
    assert [file.name for file in cache.iterdir()] == [tables.scores.name]


def test_a_table_follows_the_rules_values_and_the_solvers_version(folder, cache, monkeypatch):
    def tables_after_use():
        tables_in(folder).solution()
        return len(cached(cache))

    assert tables_after_use() == 1
    save(folder, ours=small_file() | {"name": "Ours"})
    assert tables_after_use() == 1
    save(folder, ours=small_file(51))
    assert tables_after_use() == 2
    monkeypatch.setattr(solver, "VERSION", solver.VERSION + 1)
    assert tables_after_use() == 3


@pytest.mark.parametrize(
    "idle",
    [
        {"order": "forced", "extra_yahtzee": {"box": "yacht", "bonus": 100}},
        {"extra_yahtzee": {"box": "choice", "joker": "wild", "after_zero": False}},
    ],
    ids=["a bonus after the last box", "a zero that cannot be"],
)
def test_a_key_without_effect_does_not_change_how_a_table_is_read(tmp_path, cache, idle):
    rules = {"extends": "yacht"} | idle
    right = poster(save(tmp_path, ours=rules))("advice", ADVICE).json
    rules["extra_yahtzee"] = idle["extra_yahtzee"] | {"bonus": 0, "after_zero": True}
    assert poster(save(tmp_path, ours=rules))("advice", ADVICE).json == right
    assert len(cached(cache)) == 1
