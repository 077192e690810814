import tempfile

import pytest


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    """An empty cache folder, which everything that the test makes or runs uses by default."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", str(folder))
    # Tables are also read from the temp folder, where the user may have some.
    temp = str(tmp_path_factory.mktemp("temp"))
    monkeypatch.setenv("TMPDIR", temp)
    monkeypatch.setattr(tempfile, "tempdir", temp)
    return folder
