import pytest


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    """An empty cache folder, which everything that the test makes or runs uses by default."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", str(folder))
    return folder
