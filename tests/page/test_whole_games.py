"""Whole games in each mode. The test logs what it saw, and the referee totals that log."""

import random
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.page.driver import SIZES
from tests.proxies import under_a_prefix
from tests.servers import serving
from tests.solved import solve_beside_files
from tests.support import game, throw

pytestmark = pytest.mark.slow
each_size = pytest.mark.parametrize("size", SIZES)


@pytest.fixture
def boxes(definitions):
    """Each ruleset's box ids, by their names."""
    return {
        ruleset: {box["name"]: box["id"] for box in rules["boxes"]}
        for ruleset, rules in definitions.items()
    }


def write_first_box(visitor, ids):
    name = re.match("Write in (.*):", visitor.box().get_attribute("aria-label"))[1]
    visitor.write(name)
    return ids[name]


def follow_the_hints(visitor, ids):
    """Plays a turn with dice on the screen, and returns it as a log has it."""
    visitor.tap("Throw")
    throws = []
    while True:
        hint = visitor.hint().text_content()
        throws.append({"dice": visitor.dice()})
        if written := re.fullmatch(r"Write \d+ in (.*)\.", hint):
            expect(visitor.box(written[1])).to_have_accessible_name(re.compile(", hint$"))
            visitor.write(written[1])
            return {"throws": throws, "box": ids[written[1]]}
        throws[-1]["keep"] = [int(face) for face in re.findall(r"\d", hint)]
        wrong = '.slot.hinted[aria-pressed="false"], .slot:not(.hinted)[aria-pressed="true"]'
        while visitor.page.locator(wrong).count():
            visitor.tap(visitor.page.locator(wrong).first)
        visitor.tap("Throw again")
        visitor.settle()


def throw_once(visitor, ids):
    visitor.tap("Throw")
    return {"dice": visitor.dice(), "box": write_first_box(visitor, ids)}


def check_the_end(visitor, api, ruleset, *logs):
    standings = api("games", **game(ruleset, *logs))
    assert standings["finished"]
    totals = [player["totals"]["total"] for player in standings["players"]]
    page = visitor.page
    expect(page.locator("h1")).to_contain_text(f"{max(totals)} points")
    if len(logs) > 1:
        expect(page.locator("tr.total td")).to_have_text([str(total) for total in totals])
    else:
        expect(page.locator(".totals strong")).to_have_text(f"Total {totals[0]}")
    expect(page.locator(".charts h2")).to_have_count(4)
    assert visitor.saved()["finished"]


@each_size
def test_keeping_score_by_final_dice(visit, api, boxes, size):
    visitor = visit(size).start("Keep score", ["North", "South"])
    rng = random.Random(size)
    logs = [], []
    for turn in range(26):
        dice = throw(rng, five_alike=0.2)
        visitor.enter(dice)
        logs[turn % 2].append({"dice": dice, "box": write_first_box(visitor, boxes["yahtzee"])})
    check_the_end(visitor, api, "yahtzee", *logs)
    expect(visitor.page.get_by_text("only the choice of box is judged")).to_be_visible()
    expect(visitor.page.locator(".decision", has_text="final dice")).to_have_count(4)
    expect(visitor.page.locator(".decision", has_text="Hold")).to_have_count(0)


@each_size
def test_keeping_score_throw_by_throw(visit, api, boxes, size):
    visitor = visit(size).start("Keep score", ["North"], "yacht")
    visitor.tap("Each throw")
    rng = random.Random(size)
    log = []
    for turn in range(12):
        throws = [{"dice": throw(rng)}]
        visitor.enter(throws[0]["dice"])
        for reroll in range(turn % 3):
            # The first reroll holds two dice, and the second holds those and one more.
            for _ in range(2 - reroll):
                visitor.tap(visitor.page.locator('.slot[aria-pressed="false"]').last)
            held = visitor.page.locator('.slot[aria-pressed="true"]').all()
            keep = throws[-1]["keep"] = [int(die.get_attribute("aria-label")[7]) for die in held]
            throws.append({"dice": throw(rng, keep)})
            visitor.enter(throws[-1]["dice"][len(keep) :])
        log.append({"throws": throws, "box": write_first_box(visitor, boxes["yacht"])})
    check_the_end(visitor, api, "yacht", log)
    assert len(visitor.actions()) == sum(len(turn["throws"]) + 1 for turn in log)


@each_size
def test_todays_dice_by_the_hints(visit, api, boxes, size):
    visitor = visit(size, timezone_id="Pacific/Auckland")
    visitor.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-04T20:00:00Z"))
    visitor.open().tap(visitor.page.get_by_role("link", name="One game a day"))
    log = [follow_the_hints(visitor, boxes["yahtzee"]) for _ in range(13)]
    check_the_end(visitor, api, "yahtzee", log)
    expect(visitor.page.get_by_text("No mistake in what was entered.")).to_be_visible()

    # It is the local date that counts, and following the hints is perfect play.
    bot = [{"name": "North", "bot": "perfect"}]
    perfect = api("play", ruleset="yahtzee", players=bot, seed="today/2027-03-05")
    assert visitor.actions() == perfect["actions"]
    visitor.open("#today")
    expect(visitor.page.locator("h1")).to_contain_text("points")


@each_size
def test_passing_the_phone(visit, api, boxes, size):
    visitor = visit(size).start("Play on screen", ["North", "South"], "yacht_clubhouse")
    logs = [], []
    for turn in range(24):
        expect(visitor.page.locator(".whose h2")).to_contain_text(["North", "South"][turn % 2])
        logs[turn % 2].append(throw_once(visitor, boxes["yacht_clubhouse"]))
    check_the_end(visitor, api, "yacht_clubhouse", *logs)


@each_size
def test_against_bots(visit, api, boxes, size):
    players = [("North", "perfect"), "South", ("East", "easy")]
    visitor = visit(size).start("Play on screen", players, "yatzy")
    log = [throw_once(visitor, boxes["yatzy"]) for _ in range(15)]
    expect(visitor.page.locator(".review")).to_be_visible()
    north, _, east = api("play", **visitor.saved()["game"])["players"]
    check_the_end(visitor, api, "yatzy", north["turns"], log, east["turns"])
    visitor.page.get_by_label("Whose decisions").select_option(label="North")
    expect(visitor.page.get_by_text("No mistake in what was entered.")).to_be_visible()


def test_alone_under_a_prefix(visit, api, boxes, server):
    with under_a_prefix(server) as url:
        visitor = visit(url=url)
        page = visitor.page
        page.goto(f"{url}/")
        expect(page).to_have_url(f"{url}/play")
        expect(page.locator("code")).to_contain_text(f"{url}/v1/hands")
        visitor.start("Play on screen", ["North"], "yacht")
        log = [throw_once(visitor, boxes["yacht"]) for _ in range(12)]
        check_the_end(visitor, api, "yacht", log)
        assert visitor.share().startswith(f"{url}/play#shared/1.")
        assert [seen.url for seen in visitor.requests if not seen.url.startswith(url)] == []


PICNIC = """
name = "Picnic"
upper_bonus = { threshold = 12, points = 7, steps = [{ threshold = 24, points = 9 }] }
boxes = [
    { id = "sixes", name = "Cherries", face = 6 },
    { id = "pair", name = "Pie", fits = ["aa???"], points = 4, also = [{ throw = 1, points = 8 }] },
    { id = "more", name = "Seconds", fits = ["?????"], adds = "all", times = 2, needs = "pair" },
]
"""


def test_a_game_that_the_page_has_never_heard_of(visit, tmp_path):
    (tmp_path / "picnic.toml").write_text(PICNIC)
    with serving("--rulesets", solve_beside_files(tmp_path, forecasts=True)) as server:
        visitor = visit(url=server.url).start("Keep score", ["North"], "picnic")
        visitor.enter([6, 6, 6, 6, 1])
        expect(visitor.page.locator(".offered .score")).to_have_text(["24 +9", "4", "0"])
        visitor.tap(visitor.page.get_by_role("switch"))
        expect(visitor.box("Pie")).to_contain_text("8")
        visitor.write("Pie")
        for box in "Seconds", "Cherries":
            visitor.enter([6, 6, 6, 6, 1])
            visitor.write(box)
        expect(visitor.page.locator("h1")).to_have_text(f"{8 + 2 * 25 + 24 + 9} points")
        expect(visitor.page.locator(".charts h2")).to_have_count(4)
