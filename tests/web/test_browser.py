"""Real pages in headless Chromium. Screenshots go to build/."""

import json
import shutil
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.proxies import proxy, under_a_prefix
from tests.servers import free_port, running, serving
from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def page():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


@pytest.fixture(scope="module")
def elsewhere():
    """The example page, on a port of its own."""
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with running(command, port, cwd=ROOT / "examples") as server:
        yield f"{server.url}/page.html"


def score(page, dice, words):
    page.get_by_label("Dice").fill(dice)
    page.get_by_role("button").click()
    expect(page.locator("output")).to_contain_text(words)


@pytest.mark.parametrize("way", ["directly", "through nginx"])
def test_a_page_on_another_port_scores_a_hand_and_reads_a_refusal(page, elsewhere, server, way):
    with ExitStack() as stack:
        service = server if way == "directly" else stack.enter_context(proxy(server))
        page.goto(elsewhere)
        page.get_by_label("Service").fill(service.url)
        score(page, "5 3 5 3 3", "Full house: 25 points")
        score(page, "5 3 5 3 7", "A die shows 1 to 6, not 7.")
        page.screenshot(
            path=ROOT / f"build/page {way}.png", clip={"x": 0, "y": 0, "width": 800, "height": 200}
        )
        # The worker, or else nginx, refuses this one before any route sees it.
        too_long = """async url => {
            const headers = {"X-Request-Id": "x".repeat(9000)};
            const reply = await fetch(url + "/v1/hands", {method: "POST", headers});
            return [(await reply.json()).status, reply.headers.get("X-Request-Id").length];
        }"""
        assert page.evaluate(too_long, service.url) == [431, 32]


def test_a_page_that_is_not_named_cannot(page, elsewhere):
    with serving("--cors-origin", "https://game.test") as server:
        page.goto(elsewhere)
        page.get_by_label("Service").fill(server.url)
        score(page, "5 3 5 3 3", "Failed to fetch")


@pytest.mark.parametrize(("prefix", "start"), [(False, "/docs"), (True, "/docs"), (True, "/docs/")])
def test_try_it_out(page, server, prefix, start):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    with ExitStack() as stack:
        url = stack.enter_context(under_a_prefix(server)) if prefix else server.url
        page.goto(url + start)
        operation = page.locator(".opblock[id$=-score_hand]")
        operation.locator(".opblock-summary-control").click()
        expect(operation).to_contain_text("/problems/invalid-request")
        assert '"string"' not in operation.inner_text()
        operation.get_by_role("button", name="Try it out").click()
        operation.get_by_role("button", name="Execute").click()
        answer = operation.locator(".live-responses-table .highlight-code code")
        expect(answer).to_contain_text("Full house", timeout=20_000)
        assert json.loads(answer.inner_text())["points"] == 25
        top = {"x": 0, "y": 0, "width": 1280, "height": 2900}
        page.screenshot(
            path=ROOT / f"build/docs{' prefixed' * prefix}.png", full_page=True, clip=top
        )

    assert f"{url}/v1/hands" in requests
    assert [seen for seen in requests if not seen.startswith((url, "data:"))] == []
    assert errors == []  # a request that the page's policy blocked would show here
