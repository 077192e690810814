"""Where tables are looked for and written, and how much of them is kept."""

import os
import shutil
import subprocess
import tempfile
import weakref
from pathlib import Path

import pytest

from fivedice.app import Catalogue, Settings
from fivedice.rulesets.language import Rules
from fivedice.tables import cache as cache_module
from fivedice.tables import memory
from fivedice.tables.cache import Cache, make_room, mark_used
from tests.house_rules import save
from tests.released.source import released_command
from tests.tables.helpers import (
    FORECAST,
    cached,
    finish,
    hold_builds,
    own_rules,
    poster,
    small_file,
    tables_in,
)


@pytest.fixture
def private(tmp_path_factory, monkeypatch):
    """The path of the private temp folder, which does not exist yet."""
    temp = tmp_path_factory.mktemp("temp")
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    return temp / f"fivedice-cache-{os.getuid()}"


def cache_folder(**settings):
    return Settings(**settings).table_store().cache.folder


def test_the_setting_beats_the_variable_which_beats_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", "~/variable")
    assert cache_folder(cache_dir="setting") == Path.cwd() / "setting"
    assert cache_folder() == tmp_path / "variable"
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", "")
    assert cache_folder().relative_to(tmp_path).name == "fivedice"
    assert list(tmp_path.iterdir()) == []


def test_the_released_arguments_keep_their_places(tmp_path):
    settings = Settings(Catalogue(), None, tmp_path / "tables", str(tmp_path / "spare"))
    assert settings.table_folder == tmp_path / "tables"
    assert settings.spare_folder == tmp_path / "spare"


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


def test_a_cache_that_cannot_be_written_gives_way_to_the_spare_and_then_the_temp(tmp_path, private):
    blocked = Path(os.devnull, "cache")  # not even root can make this
    assert Cache(tmp_path / "new/cache", tmp_path).writable_folder() == tmp_path / "new/cache"
    assert Cache(blocked, tmp_path).writable_folder() == tmp_path
    (tmp_path / "new/cache/queue").touch()  # as unwritable as another user's subfolder
    assert Cache(tmp_path / "new/cache", tmp_path).writable_folder() == tmp_path
    assert not private.exists()
    assert Cache(blocked, blocked).writable_folder() == private
    assert private.stat().st_mode & 0o777 == 0o700
    assert Cache(blocked).readable_folders() == [blocked, private]


@pytest.mark.parametrize("kind", ["open to all", "a link"])
def test_a_temp_folder_that_is_not_private_is_not_used(tmp_path, private, kind):
    if kind == "a link":
        private.symlink_to(tmp_path)
    else:
        private.mkdir()
        private.chmod(0o777)
    cache = Cache(Path(os.devnull, "cache"))
    assert cache.readable_folders() == [cache.folder]
    with pytest.raises(NotADirectoryError):
        cache.writable_folder()


def test_the_least_recently_used_files_make_room(tmp_path):
    for age, name in enumerate("dcba"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(60_000_000)
        os.utime(tmp_path / name, (1000 - age, 1000))
    make_room(tmp_path, 16_000_000)
    assert len(list(tmp_path.iterdir())) == 4
    mark_used(tmp_path / "a")
    make_room(tmp_path, 16_000_001)
    assert {file.name for file in tmp_path.iterdir()} == set("acd")


def test_small_files_are_limited_in_number(tmp_path):
    for number in range(1100):
        (tmp_path / str(number)).touch()
    make_room(tmp_path, 1)
    assert len(list(tmp_path.iterdir())) == 1023


def built(store, points):
    """The tables for a request's rules, with the score table on disk."""
    rules = Rules.model_validate(own_rules(points)["rules"])
    tables = store.find(Catalogue().find("yacht", rules), solve=True)
    finish(store.builds.start(tables.scores))
    return tables


def test_memory_holds_six_requests_tables_and_they_do_not_evict_the_catalogues(
    cache, tmp_path, monkeypatch
):
    hold_builds(monkeypatch)
    monkeypatch.setattr(memory, "MAX_CATALOGUE_TABLES", 1)
    store = Settings(Catalogue(save(tmp_path, ours=small_file(0)))).table_store()
    finish(store.builds.start(store.by_id["ours"].scores))
    ours = store.by_id["ours"].solution()
    favourite = built(store, 1)
    loaded = [weakref.ref(favourite.solution().to_come)]
    for points in range(2, 11):
        loaded.append(weakref.ref(built(store, points).solution().to_come))
        favourite.solution()
    assert [array() is not None for array in loaded] == [True] + [False] * 4 + [True] * 5
    assert store.by_id["ours"].solution() is ours


def test_a_use_from_memory_counts_as_a_use_of_the_file(cache, monkeypatch):
    hold_builds(monkeypatch)
    monkeypatch.setattr(memory, "_MARK_USED_SECONDS", 0)
    store = Settings().table_store()
    first = built(store, 1)
    second = built(store, 2)
    solution = first.solution()
    second.solution()
    for tables, seconds in (first, 1), (second, 2):
        file = cache / tables.scores.name
        os.utime(file, ns=(seconds, file.stat().st_mtime_ns))
    assert first.solution() is solution
    monkeypatch.setattr(cache_module, "MAX_REQUEST_BYTES", 500_000)
    make_room(cache / "requests", 1)
    assert cached(cache) == [cache / first.scores.name]


@pytest.mark.slow
@pytest.mark.usefixtures("patient_requests")
def test_a_requests_build_evicts_only_requests_tables(cache):
    Settings().table_store().by_id["yacht"].solution()
    (catalogues,) = cached(cache)
    (cache / "requests").mkdir()
    for number in range(4):
        with (cache / f"requests/{number}.table").open("wb") as file:
            file.truncate(64_000_000)
    os.utime(catalogues, (1, 1))
    assert poster()("advice", own_rules()).status_code == 200
    assert catalogues.exists()
    assert 192e6 < sum(file.stat().st_size for file in (cache / "requests").iterdir()) <= 256e6


@pytest.mark.slow
def test_tables_that_an_earlier_release_wrote_are_used_where_they_lie(tmp_path, cache, monkeypatch):
    folder = tmp_path / "rulesets"
    elsewhere = tmp_path / "elsewhere"
    for each in folder, elsewhere:
        each.mkdir()
    save(folder, ours={"extends": "yacht"})
    solve = [*released_command("1.1.0", tmp_path), "solve", "ours", "--write", "--rulesets", folder]
    subprocess.run(solve, check=True, capture_output=True)
    builds = hold_builds(monkeypatch)

    right = poster(folder)("forecasts", FORECAST).json["cards"]
    assert right[0]["expected_total"] == 166.9551
    for suffix in "table", "forecast":
        shutil.copy(folder / f"ours.{suffix}", elsewhere / f"yacht.{suffix}")
        shutil.move(folder / f"ours.{suffix}", elsewhere)
    assert not tables_in(folder).scores.exists()
    assert poster(folder, spare_folder=elsewhere)("forecasts", FORECAST).json["cards"] == right
    for setting in "table_folder", "spare_folder":
        reply = poster(**{setting: elsewhere})("forecasts", FORECAST | {"ruleset": "yacht"})
        assert reply.json["cards"] == right
    assert not builds
