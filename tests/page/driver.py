"""Uses the page as a person would: by the names of its controls, waiting only for conditions."""

import base64
import gzip
import json
import math
import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support import ROOT

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SIZES = {"phone": PHONE, "desktop": DESKTOP}
AXE = ROOT / "tests/page/node_modules/axe-core/axe.min.js"
LONG_NAMES = [
    f"{point} by the long way round the garden"
    for point in ("North", "South", "East", "West", "Up", "Down", "Left", "Right")
]

NORTH = {"name": "North"}
SOUTH = {"name": "South"}
REAL = {"ruleset": "yahtzee", "players": [NORTH, SOUTH], "turns": [[], []]}
# North's first throw is 3 3 4 6 6, and South's is 4 5 5 5 5.
LUCKY = {"ruleset": "yahtzee", "players": [NORTH, SOUTH], "seed": "lucky", "actions": []}
AGAINST_A_BOT = LUCKY | {"players": [NORTH, SOUTH | {"bot": "medium"}]}

GAME = "fivedice.game."
# A name for loopback that the browser does not trust as it does localhost.
HOME_NETWORK = "kitchen.test"

# Only a failing test waits this long.
PATIENCE_MS = 40_000
# The page takes two taps that are closer than both of these for a double tap.
DOUBLE_TAP_SECONDS = 0.42
DOUBLE_TAP_PIXELS = 26

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        flags = ["--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


def with_dice(box, *throws):
    """A turn as the page stores it, not yet scored. A throw is its dice and the slots held."""
    return {"box": box, "throws": [{"dice": dice, "held": held} for dice, held in throws]}


def by_points(**scores):
    """One player's turns, as the page stores them."""
    return [{"box": box, "points": points} for box, points in scores.items()]


def packed(value):
    """The data of a link."""
    return base64.urlsafe_b64encode(gzip.compress(json.dumps(value).encode())).decode().rstrip("=")


_AIM = """(control) => {
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const place = [x + width / 2, y + height / 2];
  const isFree = control.contains(document.elementFromPoint(...place));
  return [place, isFree, control.closest("[data-repeats]")?.dataset.repeats];
}"""


class Visitor:
    """One tab on the page, with a record of its calls to the API and of its console errors."""

    def __init__(self, context, url):
        self.url = url
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.requests = []
        self.errors = []
        self._last_tap = (0, (0, 0), None)
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, fragment="#"):
        """Goes to a screen, and waits until it has taken the place of the one before."""
        address = f"{self.url}/play{fragment}"
        self.page.evaluate("document.querySelector('main')?.classList.add('left')")
        self.page.reload() if self.page.url == address else self.page.goto(address)
        expect(self.page.locator("main:not(.left) > *").first).to_be_visible()
        return self

    def first_load(self):
        """The requests of a first visit, with the service worker's, and the bytes sent in reply."""
        requests = []
        self.page.context.on("requestfinished", lambda request: requests.append(request))
        self.open().settle().page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        # The worker takes most files from the browser's cache, so each address counts once.
        first = {request.url: request for request in reversed(requests)}.values()
        sizes = [request.sizes() for request in first]
        return first, sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def place_of(self, control):
        """Where to tap a control, once it is enabled. Nothing may lie over it."""
        control = self.button(control) if isinstance(control, str) else control
        place, is_free, group = control.and_(
            self.page.locator(':visible:not([aria-disabled="true"])')
        ).evaluate(_AIM)
        assert is_free, f"Something covers {control}."
        return place, group

    def tap(self, control):
        """Taps a control, or the button of that name. It pauses only to avoid a double tap."""
        place, group = self.place_of(control)
        when, last_place, last_group = self._last_tap
        if math.dist(place, last_place) < DOUBLE_TAP_PIXELS and not (group and group == last_group):
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        is_phone = self.page.viewport_size == PHONE["viewport"]
        self.page.touchscreen.tap(*place) if is_phone else self.page.mouse.click(*place)
        self._last_tap = time.monotonic(), place, group

    def double_tap(self, control, between=lambda: None):
        """Two clicks in one place, stamped 0.15 s apart however long the machine takes."""
        (x, y), _ = self.place_of(control)
        time.sleep(DOUBLE_TAP_SECONDS)
        devtools, start = self.page.context.new_cdp_session(self.page), time.time()
        for stamp in start, start + 0.15:
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                devtools.send("Input.dispatchMouseEvent", event | {"timestamp": stamp})
            between()
        self._last_tap = time.monotonic(), (x, y), None

    def menu(self, name):
        self.tap("Menu")
        self.tap(self.page.locator("dialog").get_by_text(name, exact=True))

    def fill_in(self, mode, players, ruleset="yahtzee"):
        """The form for a new game. A player is a name, or a name and a bot's level."""
        self.open()
        self.tap(self.page.get_by_role("link", name=mode))
        expect(self.page.get_by_label("Ruleset")).to_be_visible()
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
        return self

    def start(self, *form):
        """Starts the game that is on the form, or else fills that in first."""
        if form:
            self.fill_in(*form)
        self.tap("Start the game")
        expect(self.page.locator(".game")).to_be_visible()
        return self

    def resume(self, game, **shows):
        """Stores a game, as an earlier visit would have, and opens it."""
        if not self.page.url.startswith(self.url):
            self.open()
        saved = {"version": 2, "id": "test", "saved": "2026-01-01T12:00:00Z", "shows": shows}
        self.page.evaluate("localStorage.removeItem('fivedice.history')")
        self.store(f"{GAME}test", json.dumps(saved | {"game": game}))
        self.open("#game/test")
        expect(self.page.locator(".game, .review")).to_be_visible()
        return self

    def keys(self):
        """Where each game, or each version of one, is stored."""
        keys = self.page.evaluate("Object.keys(localStorage)")
        return sorted(key.removeprefix(GAME) for key in keys if key.startswith(GAME))

    def store(self, key, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def settle(self):
        """Waits until the service has answered all that the page asks."""
        expect(self.page.locator('#page[data-answered="true"]')).to_be_attached()
        return self

    def cell(self, player, box):
        return self.page.locator(f'.box[aria-label^="{player}, {box}:"]:visible')

    def write(self, player, box, points, extra=False):
        """Writes a score on the sheet, in two taps or three."""
        self.tap(self.cell(player, box))
        if extra:
            self.tap(self.page.get_by_role("switch"))
        self.tap(self.page.locator(".scores-grid").get_by_text(str(points), exact=True))

    def expect_totals(self, *totals):
        expect(self.page.locator("tr.total td")).to_have_text([str(total) for total in totals])

    def expect_marked(self, *cells):
        """Each is a player and a box, as "North, Fives"."""
        marked = self.settle().page.locator(".sheet .marked")
        labels = marked.evaluate_all("all => all.map(cell => cell.ariaLabel.split(':')[0])")
        assert labels == list(cells)

    def enter(self, dice):
        for face in dice:
            self.tap(self.page.locator(f'[aria-label="Enter {face}"]'))

    def die(self, slot):
        return self.page.locator(".tray .slot").nth(slot)

    def dice(self):
        labels = self.page.locator(".tray .slot").evaluate_all("all => all.map(d => d.ariaLabel)")
        return [int(face) for label in labels for face in re.findall(r": (\d)", label)]

    def offered(self, box=""):
        """The box of that name, or else the first, among those that the dice may go in."""
        return self.page.locator(f'.box.offered[aria-label*="{box}: "]:visible').first

    def hint(self):
        return self.page.locator(".hint .best")

    def saved(self, key=None):
        """The stored record of a game, or of the one that is open."""
        key = GAME + (key or self.page.url.partition("#game/")[2])
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", key))

    def actions(self):
        return self.saved()["game"]["actions"]

    def cards(self):
        """What is stored in each player's cells."""
        turns = self.saved()["game"]["turns"]
        return [{turn["box"]: turn.get("points") for turn in own} for own in turns]

    def calls(self):
        """The requests to the API since this was last called."""
        calls = [request for request in self.requests if "/v1/" in request.url]
        self.requests.clear()
        return calls

    def share(self):
        self.menu("Share")
        link = self.page.locator("dialog code").text_content()
        self.tap("Close")
        return link

    def save_file(self):
        with self.open("#past").page.expect_download() as download:
            self.tap("Save to a file")
        return download.value.path()

    def load_file(self, file):
        """Returns what the page says of it."""
        self.open("#past").page.locator("[type=file]").set_input_files(file)
        outcome = self.page.get_by_role("status")
        expect(outcome).not_to_be_empty()
        return outcome.text_content()

    def expect_standings(self, *rows):
        """Each row of the table of past games: a name, its games, wins, mean and best."""
        cells = self.page.locator(".records tbody :is(th, td)")
        expect(cells).to_have_text([str(cell) for row in rows for cell in row])

    def violations(self):
        """What axe-core finds serious, and any content that is wider than the screen."""
        assert AXE.exists(), "These tests need axe-core: npm --prefix tests/page ci"
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        run = "axe.run({preload: false, resultTypes: ['violations']}).then(r => r.violations)"
        found = [
            (violation["id"], node["html"][:200], node["failureSummary"])
            for violation in self.page.evaluate(run)
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return found + ([("too wide", width)] if width > self.page.viewport_size["width"] else [])
