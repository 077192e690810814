"""The folders that the tests of a service's builds use."""

import pytest

from tests.solved import link_built_in_tables


@pytest.fixture
def folder(tmp_path):
    """An operator's folder."""
    return tmp_path


@pytest.fixture
def cache(tmp_path_factory):
    """A cache with every built-in table but Yacht's, which take a moment to build."""
    return link_built_in_tables(tmp_path_factory.mktemp("cache"), but=["yacht"])
