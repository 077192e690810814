"""Uses the page as a person would: by the names of its controls, waiting only for conditions."""

import json
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from fivedice.web.play_page import FOLDER
from tests.support import ROOT

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SIZES = {"phone": PHONE, "desktop": DESKTOP}
AXE = ROOT / "tests/page/node_modules/axe-core/axe.min.js"
LONG_NAMES = [
    f"{point} by the long way round the garden"
    for point in ("North", "South", "East", "West", "Up", "Down", "Left", "Right")
]
SWITCHES = json.loads((FOLDER / "house-rules.json").read_text())

NORTH = {"name": "North"}
SOUTH = {"name": "South"}
REAL = {"ruleset": "yahtzee", "players": [NORTH, SOUTH], "actions": []}
# North's first throw is 3 3 4 6 6, and South's is 4 5 5 5 5.
LUCKY = REAL | {"seed": "lucky"}

# Only a failing test waits this long.
PATIENCE_MS = 40_000

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Visitor:
    """One tab on the page, with a record of its calls to the API and of its console errors."""

    def __init__(self, context, url):
        self.url = url
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.requests = []
        self.errors = []
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, fragment="#"):
        """Goes to a screen, and waits until it has taken the place of the one before."""
        address = f"{self.url}/play{fragment}"
        self.page.evaluate("document.querySelector('main')?.classList.add('left')")
        self.page.reload() if self.page.url == address else self.page.goto(address)
        expect(self.page.locator("main:not(.left) h1")).to_be_visible()
        return self

    def without_coach(self):
        """Switches hints and the win bar off, so that the page asks for no table."""
        self.open().store("fivedice.preferences", '{"hints": false, "winBar": false}')
        return self.open()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, control):
        """Waits until the control, or the button of that name, is enabled, and then uses it."""
        control = self.button(control) if isinstance(control, str) else control
        is_phone = self.page.viewport_size == PHONE["viewport"]
        control.tap() if is_phone else control.click()

    def start(self, mode, players, ruleset="yahtzee", house_rules=()):
        """Fills in the form for a new game. A player is a name, or a name and a bot's level."""
        self.open()
        self.tap(self.page.get_by_role("link", name=mode))
        expect(self.page.locator("h1")).to_have_text(mode)
        while self.page.locator(".seat").count() > len(players):
            self.tap("Remove Player 2")
        while self.page.locator(".seat").count() < len(players):
            self.tap("Add a player")
        for number, player in enumerate(players, 1):
            name, bot = (player, "") if isinstance(player, str) else player
            self.page.get_by_label(f"Name of player {number}").fill(name)
            if mode == "Play on screen":
                self.page.get_by_label(f"Player {number} is").select_option(bot)
        self.page.get_by_label("Ruleset").select_option(ruleset)
        if house_rules and not self.page.locator("details[open]").count():
            self.tap(self.page.get_by_text("House rules", exact=True))
        for label in house_rules:
            self.page.get_by_role("switch", name=label).check()
        self.tap("Start the game")
        self.settle()
        return self

    def resume(self, game):
        """Stores a game, as an earlier visit would have, and opens it."""
        saved = {"version": 1, "id": "test", "saved": "2026-01-01T12:00:00Z", "finished": False}
        if not self.page.url.startswith(self.url):
            self.open()
        self.store("fivedice.game.test", json.dumps(saved | {"game": game}))
        self.open("#game/test")
        self.settle()
        return self

    def store(self, key, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def settle(self):
        """Waits until no move is on its way to the service."""
        expect(self.page.locator('.game[aria-busy="false"], .review')).to_be_visible()

    def enter(self, dice):
        for face in dice:
            self.tap(f"Enter {face}")
        self.settle()

    def die(self, slot):
        return self.page.locator(".tray .slot").nth(slot)

    def dice(self):
        labels = self.page.locator(".tray .slot").evaluate_all("all => all.map(d => d.ariaLabel)")
        return [int(face) for label in labels for face in re.findall(r": (\d)", label)]

    def box(self, name=None):
        """The box of that name, or else the first, among those that may be written."""
        return self.page.get_by_role("button", name=re.compile(f"^Write in {name or '.*'}:")).first

    def write(self, name=None):
        self.tap(self.box(name))
        self.settle()

    def hint(self):
        return self.page.locator(".hint summary")

    def saved(self):
        """The stored record of the game that is open."""
        key = "fivedice.game." + self.page.url.partition("#game/")[2]
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", key))

    def actions(self):
        return self.saved()["game"]["actions"]

    def calls(self):
        """The requests to the API since this was last called."""
        calls = [request for request in self.requests if "/v1/" in request.url]
        self.requests.clear()
        return calls

    def share(self):
        self.tap("Share")
        link = self.page.locator("dialog code").text_content()
        self.tap("Done")
        return link

    def violations(self):
        """What axe-core finds serious, and any content that is wider than the screen."""
        assert AXE.exists(), "These tests need axe-core: npm --prefix tests/page ci"
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = [
            (violation["id"], node["html"][:200], node["failureSummary"])
            for violation in self.page.evaluate("axe.run({preload: false})")["violations"]
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return found + ([("too wide", width)] if width > self.page.viewport_size["width"] else [])
