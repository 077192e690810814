"""A short game and a little Yamb in Firefox and in WebKitGTK, which stands in for Safari."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.page.driver import DOUBLE_TAP_SECONDS, PATIENCE_MS
from tests.support import ROOT

pytestmark = pytest.mark.slow
EXTRA = "An extra Yahtzee, for a bonus of 100"


def program(name):
    """Given the path of each program, Selenium looks for nothing to download."""
    path = shutil.which(name)
    assert path, f"These tests need {name} on PATH."
    return path


@contextmanager
def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit(folder):
    """It has no headless mode, and so gets a display of its own."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1024x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(folder)}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            display.terminate()


# Selenium's own class for WebKitGTK calls a part of Selenium that it has deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_short_game(server, tmp_path, launch):
    with launch(tmp_path) as browser:
        wait = WebDriverWait(browser, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException])

        def find(path):
            def shown(_):
                return [one for one in browser.find_elements(By.XPATH, path) if one.is_displayed()]

            return wait.until(shown)[0]

        def named(name):
            is_named = f'.="{name}" or starts-with(@aria-label, "{name}")'
            return find(f"//*[self::button or self::summary][{is_named}]")

        def tap(*names, pause=DOUBLE_TAP_SECONDS):
            for name in names:
                time.sleep(pause)
                named(name).click()

        browser.set_window_size(1100, 950)
        browser.get(f"{server.url}/play#score")
        start = named("Start the game")
        before = start.rect
        webdriver.ActionChains(browser).move_to_element(start).perform()
        assert start.rect == before
        tap("House rules")
        tap(
            "Ones", "Twos", "Threes", "Fours", "Fives", "Three of a kind", "Four of a kind", pause=0
        )
        tap("Small straight", "Large straight", "Chance", pause=0)
        tap("Start the game", "Player 2, Yahtzee", "50", "Player 2, Sixes", EXTRA, "30")
        tap("Player 1, Sixes", "18", "Player 2, Full house", "0")
        tap(*(f"Enter {face}" for face in (5, 3, 5, 3, 3)), pause=0)
        named("Player 1, Full house: 25, to write")
        (ROOT / "build/page").mkdir(parents=True, exist_ok=True)
        browser.save_screenshot(ROOT / f"build/page/{launch.__name__}.png")
        tap("Player 1, Full house")
        browser.refresh()
        tap("Player 1, Yahtzee", "0")
        assert find('//*[@class="result"]/h2').text == "Player 2 wins with 180 points"
        assert find('//tr[@class="total"]/td').text == "43"
        find('//h2[.="Luck and mistakes"]')
        tap("Menu", "Share")
        browser.get(find("//dialog//code").get_attribute("textContent"))
        wait.until(lambda _: "#game/" in browser.current_url)

        browser.get(f"{server.url}/play#score")
        find('//option[@value="yamb"]').click()
        tap("Start the game", "Player 1, Ones (Free)", "4", "Player 1, Max (Free)", "28")
        tap("Player 1, Min (Free)", "7")
        find('//tr[@class="total"]/td[.="88"]')
        browser.save_screenshot(ROOT / f"build/page/{launch.__name__} yamb.png")
