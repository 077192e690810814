import httpx
import pytest

from fivedice.contract import fuzzing


@pytest.fixture
def without_schemathesis(monkeypatch):
    monkeypatch.setattr(fuzzing, "is_installed", lambda: False)


@pytest.fixture(scope="session")
def url(request):
    """The deployment named by --url, or else a server of our own."""
    given = request.config.getoption("--url")
    if not given:
        return request.getfixturevalue("server").url
    try:
        httpx.get(f"{given.rstrip('/')}/healthz").raise_for_status()
    except httpx.HTTPError as error:
        pytest.exit(f"No fivedice answers at {given}: {error}", returncode=1)
    return given.rstrip("/")
