"""Whole games with dice, and their reviews. The referee totals what the test saw."""

import random
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.page.driver import AGAINST_A_BOT, NORTH, REAL, SOUTH, by_points
from tests.support import game, throw

pytestmark = pytest.mark.slow


@pytest.fixture
def boxes(definitions):
    """Each ruleset's box ids, by their names."""
    return {
        ruleset: {box["name"]: box["id"] for box in rules["boxes"]}
        for ruleset, rules in definitions.items()
    }


def write_first_box(visitor, ids):
    name = re.search(", (.*):", visitor.offered().get_attribute("aria-label"))[1]
    visitor.tap(visitor.offered(name))
    return ids[name]


def check_the_end(visitor, api, ruleset, *logs):
    standings = api("games", **game(ruleset, *logs))
    totals = [player["totals"]["total"] for player in standings["players"]]
    expect(visitor.page.locator(".result h2")).to_contain_text(f"{max(totals)} points")
    visitor.expect_totals(*totals)
    expect(visitor.page.locator(".charts h2")).to_have_count(4)


def test_real_dice_by_their_throws_and_by_their_final_faces(visit, api, boxes):
    visitor = visit("desktop").start("Keep score", ["North"])
    rng, log = random.Random(1), []
    for turn in range(13):
        is_final = turn % 4 == 3
        visitor.tap("Final dice" if is_final else "First throw")
        throws = [{"dice": throw(rng, five_alike=0.2)}]
        visitor.enter(throws[0]["dice"])
        for reroll in range(turn % 4 % 3):
            visitor.tap(visitor.die(reroll))
            keep = throws[-1]["keep"] = visitor.dice()[: reroll + 1]
            throws.append({"dice": throw(rng, keep)})
            visitor.enter(throws[-1]["dice"][len(keep) :])
        box = write_first_box(visitor, boxes["yahtzee"])
        if not is_final and len(throws) < 3:
            visitor.tap(visitor.page.get_by_role("button", name="for these dice"))
        log.append({"box": box} | (throws[0] if is_final else {"throws": throws}))
    check_the_end(visitor, api, "yahtzee", log)
    (review,) = api("reviews", **game("yahtzee", log))["players"]
    for part in "Luck", "Unknown":
        figure = visitor.page.locator(".measure", has_text=part).locator("strong")
        expect(figure).to_have_text(f"{review[part.lower()]:+.1f}".replace("-", "\N{MINUS SIGN}"))


def test_todays_dice_by_the_hints(visit, api):
    visitor = visit(timezone_id="Pacific/Auckland")
    page = visitor.page
    page.clock.set_fixed_time(datetime.fromisoformat("2027-03-04T20:00:00Z"))
    visitor.open().tap(page.get_by_role("link", name="One game a day"))
    wrong = page.locator(
        '.slot.hinted[aria-pressed="false"], .slot:not(.hinted)[aria-pressed="true"]'
    )
    for _ in range(13):
        visitor.tap("Throw")
        while not visitor.hint().text_content().startswith("Write"):
            while wrong.count():
                visitor.tap(wrong.first)
            visitor.tap("Throw again")
        visitor.tap(page.locator(".box.hinted"))
    expect(page.get_by_text("No mistake in what was entered.")).to_be_visible()

    # It is the local date that counts, and following the hints is perfect play.
    bot = [{"name": "North", "bot": "perfect"}]
    perfect = api("play", ruleset="yahtzee", players=bot, seed="today/2027-03-05")
    assert visitor.actions() == perfect["actions"]
    visitor.open("#today").expect_totals(perfect["players"][0]["totals"]["total"])


def test_against_bots_whose_review_opens_on_the_person(visit, api, boxes):
    players = [("North", "perfect"), "South", ("East", "easy")]
    visitor, log = visit(), []
    visitor.page.clock.install()
    visitor.start("Play on screen", players, "yatzy")
    for _ in range(15):
        visitor.settle().page.clock.run_for(4000)  # for which the bots' turns are shown
        visitor.tap("Throw")
        expect(visitor.offered()).to_be_visible()
        log.append({"dice": visitor.dice(), "box": write_first_box(visitor, boxes["yatzy"])})
    expect(visitor.page.locator(".review")).to_be_visible()
    saved = visitor.saved()["game"]
    north, _, east = api("play", **{key: saved[key] for key in AGAINST_A_BOT})["players"]
    check_the_end(visitor, api, "yatzy", north["turns"], log, east["turns"])
    assert set(visitor.page.locator(".decision .clip").all_text_contents()) == {"South"}


def test_a_blunder_comes_first_though_the_game_was_decided(visit, boxes):
    """North loses a little in each of ten rounds, and then throws a Yacht away."""
    early = [box for box in boxes["yacht"].values() if box not in ("yacht", "choice")]
    north = [{"dice": [1, 1, 2, 4, 6], "box": box} for box in early]
    north += [{"dice": [1] * 5, "box": "choice"}, {"dice": [1, 1, 2, 4, 6], "box": "yacht"}]
    south = [{"dice": [face] * 5, "box": box} for face, box in enumerate(early[:6], 1)]
    south += [{"dice": [6] * 5, "box": box} for box in ("yacht", "choice", *early[6:])]
    actions = [turn for both in zip(north, south, strict=True) for turn in both]
    visitor = visit().resume({"ruleset": "yacht", "players": [NORTH, SOUTH], "actions": actions})
    visitor.page.get_by_label("Whose decisions").select_option(label="North")
    for words in "Round 11", "Write 50 in Yacht":
        expect(visitor.page.locator(".decision").first).to_contain_text(words)


def test_a_hint_for_points_that_was_followed_is_no_mistake(visit):
    """South must gamble to win. The hint for the win is withheld, and so the one shown does not."""
    without = ["ones", "twos", "threes", "fours", "fives", "sixes", "full_house", "four_of_a_kind"]
    rules = {"without": [*without, "little_straight", "big_straight", "yacht"]}
    turns = [by_points(choice=28), []]
    visitor = visit("desktop")
    page = visitor.page
    page.route(
        "**/advice", lambda r: None if "opponents" in r.request.post_data_json else r.continue_()
    )
    visitor.resume(REAL | {"ruleset": "yacht", "rules": rules, "turns": turns}, hints=True)
    visitor.tap("First throw")
    visitor.enter([5] * 5)
    expect(visitor.hint()).to_have_text("Write 25 in Choice. For points.")
    visitor.tap(visitor.offered())
    visitor.tap(page.get_by_role("button", name="for these dice"))
    expect(page.get_by_text("No mistake in what was entered.")).to_be_visible()
    # Whoever plays the same with no hint is told of it.
    visitor.resume(visitor.saved()["game"] | {"hints": []})
    expect(page.locator(".decision")).to_contain_text("Write 25 in Choice")
