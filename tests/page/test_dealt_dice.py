"""Dice on the screen, bots and the coach."""

import pytest
from playwright.sync_api import expect

from tests.page.driver import AGAINST_A_BOT, LUCKY

pytestmark = pytest.mark.slow


def test_held_dice_stay_where_they_lie_and_the_hold_that_is_shown_is_sent(visit):
    visitor = visit().resume(LUCKY).settle()
    visitor.tap("Throw")
    visitor.tap(visitor.die(2))
    visitor.open("#game/test").tap(visitor.die(4))
    visitor.page.context.set_offline(True)
    visitor.tap("Throw again")
    expect(visitor.page.locator(".prompt")).to_contain_text("Waiting for the connection.")
    expect(visitor.die(0)).to_be_disabled()
    visitor.page.context.set_offline(False)
    dice = visitor.settle().dice()
    assert (dice[2], dice[4], visitor.actions()) == (4, 6, [{"keep": [4, 6]}])


def test_a_box_is_undone_only_until_the_next_throw(visit):
    visitor = visit().resume(LUCKY)
    visitor.tap("Throw")
    expect(visitor.button("Undo")).to_be_disabled()
    visitor.tap(visitor.offered("Sixes"))
    visitor.settle().tap("Undo")
    assert (visitor.actions(), visitor.dice()) == ([], [3, 3, 4, 6, 6])
    visitor.tap("Redo")
    visitor.tap("Throw")
    expect(visitor.button("Undo")).to_be_disabled()
    assert (visitor.actions(), visitor.dice()) == ([{"box": "sixes"}], [4, 5, 5, 5, 5])


def test_a_double_tap_or_a_held_key_throws_once(visit):
    visitor = visit("desktop").resume(LUCKY).settle()
    visitor.double_tap("Throw", between=visitor.settle)
    assert visitor.actions() == []
    for _ in range(3):
        visitor.page.keyboard.down("Enter")  # every one but the first is a repeat
        visitor.page.wait_for_timeout(450)
        visitor.settle()
    assert visitor.actions() == [{"keep": []}]


def test_a_bots_turn_costs_one_call_is_shown_and_leaves_the_focus_alone(visit, api):
    visitor = visit(reduced_motion="no-preference")
    visitor.resume(AGAINST_A_BOT, hints=False, winBar=False).tap("Throw")
    page = visitor.settle().page
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    visitor.calls()
    visitor.tap(visitor.offered("Sixes"))
    expect(page.locator(".prompt")).to_contain_text("Throws 4 5 5 5 5.")
    visitor.button("Skip ahead").focus()
    page.clock.run_for(800)
    expect(page.locator(".prompt")).to_contain_text("Holds")
    page.clock.run_for(10_000)
    expect(visitor.button("Throw")).to_be_focused()
    expect(visitor.button("Undo")).to_be_disabled()
    assert len(visitor.calls()) == 1
    assert (
        visitor.actions()
        == api("play", **AGAINST_A_BOT | {"actions": [{"box": "sixes"}]})["actions"]
    )


def test_hints_and_the_bar_go_by_the_win_and_can_be_hidden(visit, api):
    visitor = visit().resume(AGAINST_A_BOT)
    visitor.tap("Throw")
    state = api("play", **LUCKY, goal="win", include=["advice", "win"])
    visitor.settle().tap("More")
    best = state["turn"]["advice"][0]
    expect(visitor.page.locator("dialog li").first).to_contain_text(f"{best['probability']:.1%}")
    visitor.tap("Close")
    expect(visitor.button("More")).to_be_focused()
    expect(visitor.page.locator(".win-bar")).to_contain_text(f"{state['players'][0]['win']:.0%}")
    visitor.menu("Hints")
    visitor.tap(visitor.page.get_by_role("switch", name="Win bar"))
    expect(visitor.page.locator(".hinted, .win-bar")).to_have_count(0)
    visitor.tap("Close")
    visitor.tap("Show hints")
    expect(visitor.button("More")).to_be_focused()


def test_with_reduced_motion_a_bots_turn_is_one_picture_even_the_last(visit, api):
    bots = [player | {"bot": "medium"} for player in LUCKY["players"]]
    state = api("play", **LUCKY | {"players": bots})
    throws = state["players"][1]["turns"][-1]["throws"]
    visitor = visit().open()
    page = visitor.page
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    visitor.resume(AGAINST_A_BOT | {"actions": state["actions"][: -len(throws)]})
    expect(page.locator(".prompt")).to_contain_text("Writes")
    expect(page.locator(".hint .die")).to_have_count(5 * len(throws))
    page.clock.run_for(2000)
    expect(page.locator(".result")).to_be_visible()
