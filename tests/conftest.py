import os

import pytest
from hypothesis import settings

from fivedice.app import create_app
from tests.servers import serving
from tests.solved import CACHE, fill_cache
from tests.support import asker
from tests.tables.helpers import closed_gate

os.environ["FIVEDICE_CACHE_DIR"] = CACHE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--url", help="Run the contract tests against this deployment.")


def pytest_sessionstart(session):
    """Fills the cache if `make` has not, so that no test waits for a table or builds one."""
    if not (session.config.option.collectonly or session.config.getoption("url", None)):
        fill_cache()


@pytest.fixture(scope="session")
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def ask(client):
    return asker(client)


@pytest.fixture(scope="session")
def definitions(client):
    """The whole `rules` of each built-in ruleset."""
    return {
        ruleset["id"]: ruleset["rules"] for ruleset in client.get("/v1/rulesets").json["rulesets"]
    }


@pytest.fixture(scope="session")
def server():
    """A real server that tests share, and so must leave running."""
    with serving(workers=2) as server:
        yield server


@pytest.fixture
def patient_requests(monkeypatch):
    """For tests of real builds, which a busy machine may not finish within the usual wait."""
    monkeypatch.setattr("fivedice.web.waiting.OTHER_RULES_SECONDS", 120)


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    """An empty cache folder, which everything that the test makes or runs uses by default."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("FIVEDICE_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def gate(monkeypatch):
    with closed_gate(monkeypatch) as gate:
        yield gate
