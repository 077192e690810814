"""The three panels of "Try it", and the curl commands that they show."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def visitor(visit):
    return visit(permissions=["clipboard-read", "clipboard-write"]).open("#try")


def panel(visitor, heading):
    return visitor.page.locator("section", has_text=heading)


def run_copied_command(visitor, section):
    visitor.tap(section.get_by_role("button", name="Copy"))
    expect(section.get_by_role("button", name="Copied")).to_be_visible()
    command = visitor.page.evaluate("navigator.clipboard.readText()")
    folder = ROOT / "tests/data/rolls"
    return subprocess.run(["sh", "-c", command], cwd=folder, capture_output=True, text=True).stdout


def test_a_hand(visitor):
    hand = panel(visitor, "Name a hand")
    for face in 2, 3, 4, 5, 6:
        visitor.tap(f"Enter {face}")
    expect(hand.locator("output")).to_have_text("Large straight. 40 points")
    visitor.tap("Die 3: 4")
    visitor.tap("Enter 6")
    expect(hand.locator("output")).to_have_text("Chance. 22 points")
    assert json.loads(run_copied_command(visitor, hand))["points"] == 22


def test_new_dice_never_stand_over_the_old_verdict(visitor):
    verdict = panel(visitor, "Name a hand").locator("output")
    expect(verdict).to_contain_text("Full house")
    visitor.page.route("**/v1/hands", lambda route: None)
    visitor.tap("Enter 1")
    expect(verdict).to_be_empty()


def test_pasted_rolls(visitor):
    rolls = panel(visitor, "Replay a roll file")
    rolls.get_by_label("Roll text").fill("# North's $HOME\n6 6 6 1 2\n6 3 6 1 1\n1 1 1 1 1")
    expect(rolls.locator("output")).to_contain_text("3 of a kind")
    for name in "First roll, die 1: 1", "First roll, die 2: 2", "Second roll, die 1: 3":
        visitor.tap(rolls.get_by_role("button", name=name))
    expect(rolls.get_by_role("img", name="6 6 6 6 6")).to_be_visible()
    verdict = rolls.locator("output").text_content()
    assert verdict.startswith("Yahtzee")
    assert run_copied_command(visitor, rolls).endswith(f"6 6 6 6 6\n{verdict}\n")


def test_a_roll_file_in_utf_16(visitor):
    rolls = panel(visitor, "Replay a roll file")
    rolls.locator("[type=file]").set_input_files(ROOT / "tests/data/rolls/lucky-powershell.txt")
    expect(rolls.locator("output")).to_contain_text("Small straight")
    visitor.tap(rolls.get_by_role("button", name="First roll, die 5"))
    expect(rolls.locator("output")).to_have_text("Large straight. 40 points")
    assert run_copied_command(visitor, rolls).endswith("Large straight. 40 points\n")


def test_bad_rolls_get_the_services_own_message(visitor):
    rolls = panel(visitor, "Replay a roll file")
    rolls.get_by_label("Roll text").fill("1 2 3")
    expect(rolls.get_by_role("alert")).to_contain_text("Found 3")
    rolls.get_by_label("Roll text").fill("1 2 3 4 5\n" * 4)
    expect(rolls.get_by_role("alert")).to_contain_text("Found 20")
    expect(rolls.get_by_role("alert")).not_to_contain_text("/v1/")


def test_bunko_poker(visitor):
    bunko = panel(visitor, "Play Bunko-Poker")
    expect(bunko.get_by_label("Seed")).to_have_attribute("autocapitalize", "none")
    bunko.get_by_label("Seed").fill('it\'s "ours"')
    expect(bunko.locator("code")).to_contain_text("ours")
    game = json.loads(run_copied_command(visitor, bunko))
    assert game["seed"] == 'it\'s "ours"'
    expect(bunko.locator("output")).to_contain_text(f"{game['total']} points")
    expect(bunko.locator("tbody tr")).to_have_count(len(game["throws"]))


def test_a_late_reply_does_not_erase_the_word_copied(visitor):
    hand = panel(visitor, "Name a hand")
    bunko = panel(visitor, "Play Bunko-Poker")
    expect(bunko.locator("output")).to_contain_text("points")
    held = []
    visitor.page.route("**/v1/bunko/games", lambda route: held.append(route))
    with visitor.page.expect_request("**/v1/bunko/games"):
        bunko.get_by_label("Seed").fill("late")
    run_copied_command(visitor, hand)
    (request,) = held
    request.continue_()
    expect(bunko.locator("output")).to_contain_text("points")
    expect(hand.get_by_role("button", name="Copied")).to_be_visible()
    visitor.tap("Enter 2")
    expect(visitor.button("Copied")).to_have_count(0)


def test_copying_works_without_the_clipboard_api_as_over_plain_http(visit):
    visitor = visit(permissions=["clipboard-read"])
    page = visitor.page
    page.add_init_script("window.board = navigator.clipboard; delete Navigator.prototype.clipboard")
    visitor.open().tap("Copy")
    expect(visitor.button("Copied")).to_be_visible()
    assert page.evaluate("board.readText()") == page.locator("code").text_content()
