"""The folders that the tests of a service's builds use."""

from pathlib import Path

import pytest

from fivedice.app import Settings
from tests.solved import CACHE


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
