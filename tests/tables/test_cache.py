"""Where tables are looked for and written, and how much of them is kept."""

import os
import weakref
from pathlib import Path

import pytest

from fivedice.app import Catalogue, Settings
from fivedice.games.scorecard.rulesets.language import Rules
from fivedice.tables import folder as folder_module
from fivedice.tables import memory
from tests.house_rules import save
from tests.tables.helpers import cached, own_rules, small_file


def cache_folder(**settings):
    return Settings(**settings).cache_folder().path


def test_the_setting_beats_the_variable_which_beats_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", "~/variable")
    assert cache_folder(cache_dir="setting") == Path.cwd() / "setting"
    assert cache_folder() == tmp_path / "variable"
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", "")
    assert cache_folder().relative_to(tmp_path).name == "fivedice"
    assert list(tmp_path.iterdir()) == []


def test_a_third_argument_is_not_taken_for_the_cache(tmp_path):
    with pytest.raises(TypeError):
        Settings(Catalogue(), None, tmp_path)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"catalogue": "house-rules"}, r"catalogue must be a Catalogue, .* not 'house-rules'"),
        ({"solve_requests": "0"}, "solve_requests must be True or False, not '0'"),
        ({"access_log": None}, "access_log must be True or False, not None"),
    ],
)
def test_a_setting_of_the_wrong_type_is_refused_at_once(setting, words):
    with pytest.raises(TypeError, match=words):
        Settings(**setting)


@pytest.mark.parametrize("name", ["solve_requests", "access_log"])
def test_a_switch_in_the_environment(monkeypatch, name):
    variable = f"FIVEDICE_{name.upper()}"
    for value, meant in {"": True, "1": True, "0": False, "False": False, "off ": False}.items():
        monkeypatch.setenv(variable, value)
        assert getattr(Settings.from_environment(), name) is meant
    monkeypatch.setenv(variable, "never")
    with pytest.raises(ValueError, match=f'{variable} must be 1 or 0, not "never"'):
        Settings.from_environment()


def found(store, points):
    rules = Rules.model_validate(own_rules(points)["rules"])
    return store.find(Catalogue().find("yacht", rules), solve=True)


@pytest.mark.parametrize(("size", "files", "kept"), [(64_000_000, 4, 3), (0, 1100, 1023)])
def test_a_requests_table_evicts_only_requests_tables(cache, tmp_path, size, files, kept):
    store = Settings(Catalogue(save(tmp_path, ours=small_file(1)))).table_store()
    store.by_id["ours"].solution()
    (catalogues,) = cached(cache)
    os.utime(catalogues, (1, 1))
    (cache / "requests").mkdir()
    for number in range(files):
        with (cache / f"requests/{number}.table").open("wb") as file:
            file.truncate(size)
    found(store, 2).solution()
    assert catalogues.exists()
    assert len(cached(cache / "requests")) == kept + 1


def test_the_least_recently_used_file_goes_though_the_use_was_from_memory(cache, monkeypatch):
    monkeypatch.setattr(folder_module, "MAX_REQUEST_BYTES", 500_000)
    store = Settings().table_store()
    for points in 1, 2:
        found(store, points).solution()
    first, second, third = (store.folder.file_of(found(store, n).scores) for n in (1, 2, 3))
    os.utime(first, (1, 1))
    os.utime(second, (2, 2))
    for points in 1, 3:
        found(store, points).solution()
    assert set(cached(cache)) == {first, third}


def test_memory_drops_the_least_recently_used_of_either_kind(cache, monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 4_000_000)
    store = Settings().table_store()
    favourite = found(store, 1)
    loaded = [weakref.ref(favourite.forecast_table()), weakref.ref(favourite.solution().to_come)]
    for points in range(2, 7):
        loaded.append(weakref.ref(found(store, points).solution().to_come))
        favourite.solution()
    assert [each() is not None for each in loaded] == [False, True, False, False, True, True, True]


def test_two_tables_too_large_for_memory_stay_in_it(cache, monkeypatch):
    """Or, with no cache to write to, each would evict the other for ever."""
    monkeypatch.setattr(memory, "MAX_BYTES", 1)
    tables = found(Settings().table_store(), 1)
    solution, forecasts = tables.solution(), tables.forecast_table()
    assert tables.solution() is solution
    assert tables.forecast_table() is forecasts
