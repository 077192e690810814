import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import ROOT

pytestmark = pytest.mark.slow


def test_try_it_out_in_a_browser(server):
    chromium = shutil.which("chromium")
    assert chromium, "This test needs chromium on PATH."
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(server.url)

        operation = page.locator(".opblock[id$=-score_hand]")
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        operation.get_by_role("button", name="Execute").click()
        answer = operation.locator(".live-responses-table .highlight-code code")
        expect(answer).to_contain_text("Full house", timeout=20_000)
        assert json.loads(answer.inner_text())["points"] == 25
        top = {"x": 0, "y": 0, "width": 1280, "height": 2000}
        page.screenshot(path=ROOT / "build/docs.png", full_page=True, clip=top)

    assert f"{server.url}/v1/hands" in requests
    assert [url for url in requests if not url.startswith((f"{server.url}/", "data:"))] == []
    assert errors == []  # a request that the page's policy blocked would show here
