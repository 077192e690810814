"""Links and files. A game has one identity on every device, and loading loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.page.driver import LUCKY, REAL, by_points, packed

pytestmark = pytest.mark.slow

STARTED = REAL | {"turns": [by_points(full_house=25), []]}


def fragment_of(link):
    return "#" + link.partition("#")[2]


def test_a_file_says_what_it_brought_and_two_ways_are_two_versions(visit, tmp_path):
    first, second = visit().resume(STARTED), visit()
    early = first.save_file()
    assert second.load_file(early) == "Loaded 1 game."
    second.open("#game/test").write("North", "Full house", 0)
    assert second.load_file(early) == "This browser already had 1 game."
    assert (first.load_file(second.save_file()), first.keys()) == ("Loaded 1 game.", ["test"])
    first.open("#game/test").write("North", "Twos", 4)
    second.open("#game/test").write("North", "Twos", 6)
    assert "both versions are kept" in first.load_file(second.save_file())
    expect(first.page.locator(".scores")).to_have_text(["6 · 0", "4 · 0"])
    expect(first.page.locator(".version")).to_have_text(["Version 2 of 2", "Version 1 of 2"])
    (tmp_path / "cut.json").write_bytes(early.read_bytes()[:-9])
    assert "not a whole file" in first.load_file(tmp_path / "cut.json")


def test_a_link_holds_a_move_in_flight_and_says_when_it_is_opened_again(visit):
    sender = visit().resume(STARTED).settle()
    sender.page.context.set_offline(True)
    sender.write("South", "Ones", 2)
    link = fragment_of(sender.share())
    receiver = visit()
    for punctuation in "", ".", ")!", "_%E2%80%9D":
        receiver.open(link + punctuation).expect_totals(25, 2)
    receiver.write("North", "Twos", 4)
    expect(receiver.open(link).page.locator("main")).to_contain_text("Your copy is newer")
    assert len(receiver.keys()) == 1


def test_a_link_holds_the_first_throw_and_the_held_dice(visit):
    sender = visit().resume(LUCKY, hints=False, winBar=False)
    sender.tap("Throw")
    sender.tap(sender.die(3))
    receiver = visit().open(fragment_of(sender.share()))
    expect(receiver.die(3)).to_have_attribute("aria-pressed", "true")
    assert receiver.dice() == [3, 3, 4, 6, 6]


def test_a_friends_game_of_todays_dice_is_not_ones_own(visit):
    own, friend = visit().open("#today"), visit().open("#today")
    friend.tap("Throw")
    friend.tap(friend.offered("Chance"))
    link = fragment_of(friend.share())
    assert own.load_file(friend.save_file()) == "Loaded 1 game."
    for visitor in own, visit().open(link):
        expect(visitor.open("#today").page.locator(".caption")).to_contain_text("Round 1 of")
        assert len(visitor.keys()) == 2


def test_a_browser_whose_one_visit_was_a_link_starts_a_game_offline(visit):
    visitor = visit().open(f"#shared/2.{packed(STARTED | {'rules': {'without': ['ones']}})}")
    visitor.expect_totals(25, 0)
    visitor.settle().page.context.set_offline(True)
    visitor.start("Keep score", ["East"], "yatzy").write("East", "One pair", 12)
    visitor.expect_totals(12)


def test_a_device_that_can_share_is_given_the_link(visit):
    visitor = visit()
    visitor.page.add_init_script("navigator.share = async ({url}) => { window.sent = url; }")
    visitor.resume(STARTED).menu("Share")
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
        (f"shared/3.{data}", "damaged"),
        (f"shared/4.{data}", "newer version"),
        (f"shared/1.{packed(STARTED | {'ruleset': 'ours'})}", "cannot play the game in this link"),
        (f"shared/2.{packed(STARTED | {'turns': [by_points(ones=-1), []]})}", "damaged"),
        (f"shared/2.{packed(STARTED | {'turns': [by_points(none=1), []]})}", "damaged"),
        (f"shared/2.{packed(STARTED | {'turns': [by_points(ones=1) * 2, []]})}", "damaged"),
        ("game/none", "no such game"),
    ]:
        visitor.open(f"#{fragment}")
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    assert visitor.keys() == []
