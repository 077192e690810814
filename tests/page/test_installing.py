"""The page installs, opens with no service at all, and is upgraded whole."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from fivedice.web.play_page import FOLDER
from tests.proxies import under_a_prefix
from tests.servers import free_port, serving, wait_for

pytestmark = pytest.mark.slow

SERVE_ANOTHER_PAGE = """
import pathlib, sys
from fivedice.cli import main
from fivedice.web import play_page
play_page.FOLDER = pathlib.Path(sys.argv.pop(1))
main()
"""
HAS_TAKEN_OVER = """async () => {
  const releases = await caches.keys();
  const { installing, waiting, active } = await navigator.serviceWorker.ready;
  return releases.length === 2 && !installing && !waiting && active.state === "activated";
}"""


def install(visitor):
    visitor.open().settle().page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def test_the_first_load_is_under_200_kb(visit):
    requests, sent = visit(service_workers="allow").first_load()
    assert len(requests) > len(list(FOLDER.rglob("*.js")))
    assert sent < 200_000


def test_under_a_prefix_it_installs_and_then_opens_with_no_service(visit, server):
    with under_a_prefix(server) as url:
        visitor = visit(url=url, service_workers="allow")
        page = visitor.page
        page.goto(f"{url}/")
        expect(page).to_have_url(f"{url}/play")
        expect(page.locator("code")).to_contain_text(f"{url}/v1/hands")
        install(visitor)
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == f"{url}/play"
        errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        devtools.send("Network.clearBrowserCache")
    visitor.start("Keep score", ["North"], "yatzy").write("North", "One pair", 12)
    page.reload()
    visitor.expect_totals(12)
    expect(page.locator(".status")).to_contain_text("No connection")
    assert visitor.share().startswith(f"{url}/play#shared/3.")
    assert [seen.url for seen in visitor.requests if not seen.url.startswith(url)] == []


def test_an_upgrade_never_mixes_old_and_new_files(visit, tmp_path):
    newer = shutil.copytree(FOLDER, tmp_path / "page")
    scripts = [file for file in newer.rglob("*.js") if file.name != "worker.js"]
    for file in scripts:
        file.write_text(f"{file.read_text()}\nwindow.newScripts = (window.newScripts ?? 0) + 1;")
    port = free_port()
    with serving(port=port) as old:
        visitor = visit(url=old.url, service_workers="allow")
        install(visitor)

    def new_scripts():
        return visitor.open().page.evaluate("window.newScripts ?? 0")

    with serving(port=port, program=(sys.executable, "-c", SERVE_ANOTHER_PAGE, newer)):
        assert new_scripts() == 0
        wait_for(lambda: visitor.page.evaluate(HAS_TAKEN_OVER), 60)
    visitor.page.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
    assert new_scripts() == len(scripts)
