"""The games of one browser: in several tabs, in lists, and where storage fails."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.driver import NORTH, REAL, SOUTH, Visitor, by_points, packed

pytestmark = pytest.mark.slow

STARTED = REAL | {"turns": [by_points(full_house=25), []]}


def test_a_second_tab_follows_the_first_and_neither_overwrites_the_other(visit):
    visitor = visit().resume(STARTED)
    visitor.tap(visitor.cell("North", "Ones"))
    other = Visitor(visitor.page.context, visitor.url).open("#game/test")
    other.write("South", "Large straight", 40)
    visitor.expect_totals(25, 40)
    visitor.tap("3")
    other.expect_totals(28, 40)


def test_a_row_and_the_question_before_deleting_say_which_game_it_is(visit):
    visitor = visit().open(f"#shared/2.{packed(STARTED | {'ruleset': 'yahtzee_no_extras'})}")
    visitor.write("South", "Ones", 2)
    visitor.start("Keep score", ["East"]).open()
    visitor.tap("Delete the game: North and South")
    for place in ".saved li:last-child", "dialog":
        for words in "25 · 2", "Kniffel", "Round 2", "From a link":
            expect(visitor.page.locator(place)).to_contain_text(words)
    visitor.tap("Keep it")
    visitor.tap("Delete the game: North and South")
    visitor.tap("Delete")
    expect(visitor.page.locator(".saved strong")).to_have_text(["East"])


def test_the_table_of_past_games_and_a_rematch(visit, definitions):
    visitor = visit().open()
    games = [([NORTH, SOUTH], [20, 15]), ([SOUTH, {"name": "north"}], [25, 25]), ([NORTH], [9])]
    for number, (players, totals) in enumerate(games):
        ruleset, box = ("yacht", "choice") if number == 2 else ("yatzy", "chance")
        others = [one["id"] for one in definitions[ruleset]["boxes"] if one["id"] != box]
        game = {"ruleset": ruleset, "rules": {"without": others}, "players": players}
        game["turns"] = [by_points(**{box: total}) for total in totals]
        record = {"version": 2, "id": str(number), "saved": f"2026-01-0{9 - number}", "game": game}
        visitor.store(f"fivedice.game.{number}", json.dumps(record))
    visitor.open("#past").expect_standings(("North", 3, 2, 18, 25), ("South", 2, 1, 20, 25))
    visitor.page.get_by_label("Which games count").select_option("Yacht, house rules")
    visitor.expect_standings(("North", 1, 0, 9, 9))
    visitor.tap("Rematch: North and South")
    expect(visitor.cell("South", "Chance")).to_be_visible()
    assert (visitor.cards(), len(visitor.keys())) == ([{}, {}], 4)


@pytest.mark.parametrize("is_granted", [True, False])
def test_it_asks_for_lasting_storage_and_otherwise_offers_the_install_or_the_file(
    visit, is_granted
):
    visitor = visit()
    page = visitor.page
    page.add_init_script(f"navigator.storage.persist = async () => {json.dumps(is_granted)}")
    visitor.start("Keep score", ["North"]).open()
    page.evaluate("dispatchEvent(new Event('beforeinstallprompt'))")
    offers = page.locator("section", has_text="Keep your games").get_by_role("button")
    expect(offers).to_have_text([] if is_granted else ["Install", "Save to a file"])


def test_what_cannot_be_read_is_left_in_storage(visit):
    visitor = visit().resume(STARTED)
    for key, text in {"a": "{", "b": '{"version": 4}', "c": '{"version": 1, "game": 3}'}.items():
        visitor.store(f"fivedice.game.{key}", text)
    expect(visitor.open().page.locator(".saved li")).to_have_count(1)
    assert len(visitor.keys()) == 4


def test_a_browser_that_stores_nothing_can_play_and_is_warned(visit):
    visitor = visit()
    visitor.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    visitor.start("Keep score", ["North", "South"]).write("North", "Full house", 25)
    visitor.expect_totals(25, 0)
    expect(visitor.page.get_by_role("alert")).to_contain_text("keep the link")
    file = Path(__file__).with_name("stored") / "file-1.json"
    assert visitor.load_file(file) == "This browser would not store 2 games, so keep the file."
