"""The sheet for real dice: any cell can be changed, and the referee marks what cannot be right."""

import pytest
from playwright.sync_api import expect

from tests.page.driver import NORTH, REAL, by_points, with_dice

pytestmark = pytest.mark.slow

EXTRA_FOURS = {"box": "fours", "points": 20, "extra": True}


def sheet(north, south=(), **changes):
    return REAL | {"turns": [north, list(south)]} | changes


def test_a_score_takes_two_taps_and_an_extra_yahtzee_three(visit):
    visitor = visit().start("Keep score", ["North", "South"])
    visitor.tap(visitor.cell("South", "Fives"))
    choices = visitor.page.locator(".scores-grid button")
    expect(choices).to_have_text(["0", "5", "10", "15", "20", "25"])
    visitor.tap(choices.first)
    visitor.write("South", "Yahtzee", 50)
    visitor.write("South", "Fours", 20, extra=True)
    visitor.write("North", "Chance", 22)
    visitor.expect_totals(22, 170)
    visitor.expect_marked()
    # Among several people the coach starts hidden, and so no table is needed.
    assert {call.url.rpartition("/")[2] for call in visitor.calls()} == {
        "rulesets",
        "hands",
        "games",
    }


def test_a_cell_is_changed_moved_swapped_or_cleared_and_nothing_else_is(visit):
    visitor = visit().resume(sheet(by_points(ones=3, twos=6, chance=20), by_points(fours=12)))

    def move(cell, target):
        visitor.tap(visitor.cell(*cell))
        visitor.tap("Move")
        visitor.tap(visitor.cell(*target))

    visitor.write("North", "Ones", 4)
    move(("North", "Twos"), ("North", "Threes"))
    move(("North", "Chance"), ("South", "Chance"))
    assert visitor.cards() == [{"ones": 4, "threes": 6}, {"fours": 12, "chance": 20}]
    move(("South", "Fours"), ("South", "Chance"))
    visitor.tap(visitor.cell("North", "Ones"))
    visitor.tap("Clear")
    assert visitor.cards() == [{"threes": 6}, {"chance": 12, "fours": 20}]
    move(("North", "Threes"), ("North", "Fives"))  # which cannot hold 6, so it asks
    expect(visitor.page.get_by_role("alert")).to_have_text("No dice score 6 in this box.")


def test_an_entry_that_becomes_impossible_is_marked_explained_and_kept(visit):
    visitor = visit().resume(sheet([*by_points(yahtzee=50), EXTRA_FOURS, *by_points(chance=9)]))
    visitor.tap(visitor.cell("North", "Yahtzee"))
    visitor.tap("Clear")
    visitor.expect_marked("North, Fours")
    visitor.tap("1 cell cannot be right")
    expect(visitor.page.get_by_role("alert")).to_contain_text("nothing is written in Yahtzee")
    visitor.tap("Close")
    assert visitor.cards() == [{"fours": 20, "chance": 9}, {}]
    visitor.write("North", "Yahtzee", 50)
    visitor.expect_marked("North, Fours")  # it stands only if the turns were in another order
    visitor.tap(visitor.cell("North", "Fours"))
    visitor.tap("It came later")
    visitor.expect_marked()
    visitor.expect_totals(179, 0)


def test_five_alike_after_a_yahtzee_are_queried_and_may_have_come_first(visit):
    visitor = visit().resume(sheet(by_points(yahtzee=50, fives=25)))
    visitor.expect_marked("North, Fives")
    visitor.tap(visitor.cell("North", "Fives"))
    visitor.tap("It came before Yahtzee")
    visitor.expect_marked()
    visitor.expect_totals(75, 0)


def test_cells_written_out_of_a_forced_order_are_marked_until_they_came_later(visit):
    rules = {"ruleset": "yacht", "rules": {"order": "forced"}}
    visitor = visit().resume(sheet(by_points(fours=4, threes=3, ones=1), **rules))
    visitor.expect_marked("North, Threes", "North, Fours")
    visitor.write("North", "Twos", 2)
    visitor.expect_marked("North, Threes", "North, Fours")
    visitor.tap(visitor.cell("North", "Fours"))
    visitor.tap(visitor.page.get_by_role("button", name="It came later"))
    visitor.expect_marked()


def test_dice_whose_score_an_earlier_change_alters_keep_it_until_asked(visit):
    joker = with_dice("large_straight", ([4] * 5, []))
    game = sheet([*by_points(yahtzee=50, fours=8), joker], ruleset="yahtzee_free_joker")
    visitor = visit().resume(game)
    visitor.expect_totals(198, 0)
    visitor.tap(visitor.cell("North", "Fours"))
    visitor.tap("Clear")
    visitor.expect_marked("North, Large straight")
    visitor.expect_totals(190, 0)
    visitor.tap(visitor.cell("North", "Large straight"))
    visitor.tap("Score the dice again")
    visitor.expect_totals(150, 0)


def test_a_die_of_an_earlier_turn_is_corrected_in_every_throw_that_held_it(visit):
    turn = with_dice(
        "chance", ([5, 1, 1, 2, 2], [0]), ([5, 3, 3, 4, 4], [0, 1]), ([5, 3, 6, 6, 6], [])
    )
    visitor = visit().resume(sheet([turn, *by_points(ones=2)]))
    visitor.expect_totals(28, 0)
    visitor.tap(visitor.cell("North", "Chance"))
    visitor.tap(visitor.page.locator(".thrown-dice"))
    visitor.tap("Second throw, die 1: 5")
    visitor.tap(visitor.page.locator("dialog").get_by_label("Enter 2"))
    visitor.expect_totals(25, 0)
    throws = visitor.saved()["game"]["turns"][0][0]["throws"]
    assert [one["dice"] for one in throws] == [[2, 1, 1, 2, 2], [2, 3, 3, 4, 4], [2, 3, 6, 6, 6]]


def test_the_tray_takes_each_throw_and_survives_a_reload(visit):
    visitor = visit().resume(REAL | {"ruleset": "generala"})
    visitor.tap("Enter dice")
    visitor.enter([2, 5, 2, 5, 5])
    expect(visitor.offered("Full house")).to_contain_text("30")
    visitor.tap("First throw")
    expect(visitor.offered("Full house")).to_contain_text("35")
    for slot in 1, 3, 4:
        visitor.tap(visitor.die(slot))
    visitor.enter([1])
    visitor.open("#game/test")
    assert visitor.dice() == [1, 5, 5, 5]
    visitor.tap("Erase the last die")
    assert visitor.dice() == [2, 5, 2, 5, 5]
    visitor.enter([5, 3])
    visitor.page.get_by_label("Whose dice").select_option(label="South")
    visitor.tap(visitor.offered("Four of a kind"))
    expect(visitor.page.locator(".scores-grid button")).to_have_text(["0", "40", "45first throw"])
    visitor.tap(visitor.page.get_by_role("button", name="Write 40 for these dice"))
    assert visitor.cards() == [{}, {"four_of_a_kind": 40}]
    visitor.expect_marked()


def test_a_box_says_why_it_does_not_take_a_joker_and_its_points_end_the_turn(visit):
    visitor = visit("desktop").resume(sheet(by_points(yahtzee=50), by_points(ones=1)))
    visitor.enter([4] * 5)
    visitor.settle().tap(visitor.cell("North", "Chance"))
    expect(visitor.page.get_by_role("alert")).to_contain_text("Yahtzee, which must go in Fours")
    visitor.tap("20")
    assert (visitor.dice(), visitor.page.get_by_label("Whose dice").input_value()) == ([], "1")


def test_after_a_first_throw_a_tap_on_the_sheet_asks_for_the_score(visit):
    visitor = visit("desktop").resume(REAL)
    visitor.tap("First throw")
    visitor.enter([5, 1, 2, 2, 6])
    visitor.settle().write("North", "Fives", 20)
    assert (visitor.cards(), visitor.dice()) == ([{"fives": 20}, {}], [])


def test_a_second_yahtzee_is_found_from_the_yahtzee_box(visit):
    visitor = visit().resume(sheet(by_points(yahtzee=50)))
    visitor.tap(visitor.cell("North", "Yahtzee"))
    for name in "Write another Yahtzee", "Fours", "20":
        visitor.tap(name)
    visitor.expect_totals(170, 0)


def test_a_typed_score_is_written_whole_or_not_at_all(visit):
    visitor = visit("desktop").resume(REAL)
    visitor.tap(visitor.cell("North", "Threes"))
    visitor.page.keyboard.type("13\n")
    expect(visitor.page.locator(".typed")).to_have_text("This box cannot hold 13.")
    assert visitor.cards() == [{}, {}]
    visitor.page.keyboard.type("12\n")
    assert visitor.cards() == [{"threes": 12}, {}]


def test_quick_taps_on_undo_and_redo_all_count_and_outlast_a_reload(visit):
    visitor = visit("desktop").resume(REAL)
    for box, points in ("Ones", 1), ("Twos", 2), ("Threes", 3):
        visitor.write("North", box, points)
    visitor.double_tap("Undo")
    assert visitor.cards() == [{"ones": 1}, {}]
    visitor.open("#game/test").double_tap("Redo")
    visitor.expect_totals(6, 0)
    expect(visitor.button("Redo")).to_be_disabled()


def test_a_second_tap_does_not_land_on_what_has_moved_under_it(visit):
    visitor = visit().resume(REAL)
    visitor.double_tap(visitor.cell("North", "Chance"))  # the scores rise under this cell
    assert visitor.cards() == [{}, {}]
    visitor.double_tap("19")  # and a cell lies under this score
    expect(visitor.page.locator("dialog")).to_be_hidden()
    assert visitor.cards() == [{"chance": 19}, {}]


def test_names_change_during_a_game(visit):
    visitor = visit().resume(sheet(by_points(ones=3)))
    visitor.tap("South")
    visitor.page.get_by_label("Name of player 1").fill(" ")
    visitor.page.get_by_label("Name of player 2").fill("West")
    visitor.open("#game/test")
    assert visitor.saved()["game"]["players"] == [NORTH, {"name": "West"}]
    expect(visitor.cell("West", "Ones")).to_be_visible()
