import pytest
from hypothesis import settings

from fivedice.app import create_app
from tests.servers import serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--url", help="Run the contract tests against this deployment.")


@pytest.fixture(scope="session")
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def ask(client):
    """Posts JSON that must be accepted, and returns the reply's."""

    def ask(path, body):
        reply = client.post(f"/v1/{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json

    return ask


@pytest.fixture(scope="session")
def server():
    """A real server that tests share, and so must leave running."""
    with serving(workers=2) as server:
        yield server
