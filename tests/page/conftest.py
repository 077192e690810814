import httpx
import pytest

from tests.page.driver import SIZES, Visitor, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens a tab in a fresh browser profile. Unless it clears them, its errors fail the test."""
    visitors = []

    def visit(size="phone", url=server.url, **options):
        context = browser.new_context(**SIZES[size], **{"reduced_motion": "reduce"} | options)
        visitors.append(Visitor(context, url))
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def api(server):
    """Posts to a scorecard operation of the same service, and returns its reply."""

    def api(operation, **body):
        url = f"{server.url}/v1/scorecards/{operation}"
        return httpx.post(url, json=body, trust_env=False, timeout=300).raise_for_status().json()

    return api
