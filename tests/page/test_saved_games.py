"""A game is never lost, and what a release stored opens in every later one."""

import base64
import gzip
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.driver import LUCKY, REAL, Visitor
from tests.servers import free_port, serving
from tests.support import ROOT

pytestmark = pytest.mark.slow

# Recorded from the page. Add to these files, but never change what they hold.
SAMPLES = [
    pytest.param(sample, id=f"{file.stem}: {sample['about']}")
    for file in sorted(Path(__file__).with_name("stored").glob("*.json"))
    for sample in json.loads(file.read_bytes())
]
STARTED = REAL | {"actions": [{"dice": [3, 3, 3, 5, 5], "box": "full_house"}]}


def expect_totals(visitor, *totals):
    expect(visitor.page.locator(".tab strong, .standings strong")).to_have_text(
        [str(total) for total in totals]
    )


def packed(value):
    return base64.urlsafe_b64encode(gzip.compress(json.dumps(value).encode())).decode().rstrip("=")


def test_a_game_survives_a_reload_going_back_a_closed_tab_and_a_restart(visit):
    port = free_port()
    with serving(port=port) as first:
        visitor = visit(url=first.url).without_coach().start("Keep score", ["North", "South"])
        visitor.enter([5, 3, 5, 3, 3])
        visitor.write("Full house")
        visitor.page.reload()
        expect_totals(visitor, 25, 0)
        visitor.page.go_back()
        expect(visitor.page.get_by_role("link", name="North and South")).to_be_visible()
        visitor.page.go_forward()
        expect_totals(visitor, 25, 0)
        visitor.page.close()
    with serving(port=port) as second:
        later = Visitor(visitor.page.context, second.url).open()
        later.tap(later.page.get_by_role("link", name="North and South"))
        expect_totals(later, 25, 0)


def test_starting_another_game_keeps_the_first_and_deleting_asks(visit):
    visitor = visit().resume(STARTED).start("Keep score", ["East"]).open()
    games = visitor.page.locator(".saved strong")
    expect(games).to_have_text(["East", "North and South"])
    visitor.tap("Delete the game: East")  # Playwright says no to a dialog, unless told otherwise
    expect(games).to_have_count(2)
    visitor.page.once("dialog", lambda dialog: dialog.accept())
    visitor.tap("Delete the game: East")
    expect(games).to_have_text(["North and South"])


def test_the_list_has_each_games_totals_and_folds_the_older_ones(visit):
    visitor = visit().without_coach().resume(STARTED)
    visitor.enter([1, 2, 3, 4, 5])
    visitor.write("Large straight")
    latest = visitor.saved()
    for day in "1234":
        older = latest | {"id": day, "saved": f"2020-01-0{day}T12:00:00Z", "totals": [int(day), 0]}
        visitor.store(f"fivedice.game.{day}", json.dumps(older))
    scores = visitor.open().page.locator(".scores:visible")
    expect(scores).to_have_text(["25 · 40", "4 · 0", "3 · 0"])
    visitor.tap(visitor.page.get_by_text("2 older games"))
    expect(scores).to_have_count(5)


def test_a_second_tab_follows_the_first(visit):
    visitor = visit().resume(STARTED)
    other = Visitor(visitor.page.context, visitor.url).open("#game/test")
    other.enter([1, 2, 3, 4, 5])
    other.write("Large straight")
    expect_totals(visitor, 25, 40)


def test_a_link_gives_a_copy_and_replaces_nothing(visit):
    sender = visit().resume(STARTED)
    link = sender.share()
    receiver = visit().resume(LUCKY)
    for _ in "the first time", "again":
        receiver.page.goto(link)
        expect_totals(receiver, 25, 0)
        assert receiver.saved()["game"] == STARTED
        expect(receiver.open().page.locator(".saved li")).to_have_count(2)


def test_a_device_that_can_share_is_given_the_link(visit):
    visitor = visit()
    visitor.page.add_init_script("navigator.share = async ({url}) => { window.sent = url; }")
    visitor.resume(STARTED).tap("Share")
    visitor.tap("Send the link")
    assert visitor.page.evaluate("sent") == visitor.page.locator("dialog code").text_content()


def test_a_damaged_link_gets_a_plain_message(visit):
    data = packed(STARTED)
    altered = data[:60] + ("A" if data[60] != "A" else "B") + data[61:]
    visitor = visit()
    for fragment, words in [
        (f"shared/1.{data[:-5]}", "damaged"),
        (f"shared/1.{altered}", "damaged"),
        ("shared/1.%%%", "damaged"),
        ("shared", "damaged"),
        (f"shared/1.{packed(None)}", "damaged"),
        (f"shared/1.{packed(STARTED | {'players': [7]})}", "damaged"),
        (f"shared/2.{data}", "newer version"),
        (f"shared/1.{packed(STARTED | {'ruleset': 'ours'})}", "cannot play the game in this link"),
        ("game/none", "no such game"),
    ]:
        visitor.open(f"#{fragment}")
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    assert visitor.page.evaluate("localStorage.length") == 0
    assert "422" in visitor.errors.pop()


def test_what_cannot_be_read_is_left_in_storage(visit):
    visitor = visit().resume(STARTED)
    for key, text in {"a": "{", "b": '{"version": 2}', "c": '{"version": 1, "game": 3}'}.items():
        visitor.store(f"fivedice.game.{key}", text)
    expect(visitor.open().page.locator(".saved li")).to_have_count(1)
    assert visitor.page.evaluate("localStorage.length") == 4


def test_a_browser_that_stores_nothing_can_play_and_is_warned(visit):
    visitor = visit()
    visitor.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    visitor.start("Keep score", ["North", "South"])
    visitor.enter([5, 3, 5, 3, 3])
    visitor.write("Full house")
    expect_totals(visitor, 25, 0)
    expect(visitor.page.get_by_role("alert")).to_contain_text("keep the link")


@pytest.mark.parametrize("sample", SAMPLES)
def test_recorded_games_and_links_open_whole(visit, sample):
    record = json.loads(sample["value"])
    for fragment in f"#game/{record['id']}", sample["link"]:
        visitor = visit("desktop").without_coach()
        if fragment != sample["link"]:
            visitor.store(sample["key"], sample["value"])
        visitor.open(fragment)
        totals = visitor.page.locator("tr.total td, .totals strong")
        expect(totals).to_have_text([re.compile(rf"\b{total}$") for total in sample["totals"]])
        assert visitor.saved()["game"] == record["game"]


def test_the_manuals_example_opens(visit):
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/page.md").read_text(), re.DOTALL)[1]
    record = json.loads(example)
    visitor = visit().open()
    visitor.store(f"fivedice.game.{record['id']}", example)
    expect_totals(visitor.open(f"#game/{record['id']}"), 25, 0)
