import httpx
import pytest

from tests.page.driver import SIZES, Visitor, chromium

# A service worker would store the whole page anew in every test, and hide requests from routes.
DEFAULTS = {"reduced_motion": "reduce", "service_workers": "block"}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens a tab in a fresh browser profile. An error in any of its scripts fails the test."""
    visitors = []

    def visit(size="phone", url=server.url, **options):
        visitors.append(Visitor(browser.new_context(**SIZES[size], **DEFAULTS | options), url))
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    # Chromium itself logs each request that fails or is refused, which is how cells get marked.
    assert [error for error in errors if "Failed to load resource" not in error] == []


@pytest.fixture
def api(server):
    """Posts to a scorecard operation of the same service, and returns its reply."""

    def api(operation, **body):
        url = f"{server.url}/v1/scorecards/{operation}"
        return httpx.post(url, json=body, trust_env=False, timeout=300).raise_for_status().json()

    return api
