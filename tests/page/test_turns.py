"""What the page shows and sends within a turn."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.driver import LUCKY, NORTH, REAL, SOUTH, SWITCHES

pytestmark = pytest.mark.slow


def test_final_dice_and_a_box_take_six_taps(visit, api):
    visitor = visit().resume(REAL)
    visitor.enter([5, 3, 5, 3, 3])
    expect(visitor.box("Threes")).to_have_accessible_name("Write in Threes: 9 points")
    offered = visitor.page.locator(".offered .score").all_text_contents()
    options = api("options", ruleset="yahtzee", card={}, dice=[5, 3, 5, 3, 3])["options"]
    assert offered == [str(option["points"]) for option in options]
    for box in visitor.page.locator(".offered").all():
        assert box.bounding_box()["y"] + 30 < visitor.page.locator(".tray").bounding_box()["y"]
    visitor.write("Threes")
    assert visitor.actions() == [{"dice": [3, 3, 3, 5, 5], "box": "threes"}]
    expect(visitor.page.locator(".sum")).to_contain_text("63 more for 35")
    visitor.tap(visitor.page.get_by_role("button", name="North"))
    expect(visitor.page.locator(".sum")).to_contain_text("54 more for 35")


def test_undo_goes_back_any_number_of_steps_with_real_dice(visit):
    actions = [
        {"dice": [3, 3, 3, 5, 5], "box": "threes"},
        {"dice": [1, 2, 3, 4, 4]},
        {"keep": [1, 2, 3, 4], "dice": [1, 2, 3, 4, 5]},
        {"box": "large_straight"},
    ]
    visitor = visit().resume(REAL | {"actions": actions})
    for left in 3, 2, 1, 0:
        visitor.tap("Undo")
        visitor.settle()
        assert visitor.actions() == actions[:left]
    visitor.write("Full house")  # the dice came back with the box
    assert visitor.actions() == [{"dice": [3, 3, 3, 5, 5], "box": "full_house"}]


def test_there_is_no_undo_past_a_throw_on_the_screen(visit):
    visitor = visit().resume(LUCKY)
    visitor.tap("Throw")
    expect(visitor.button("Undo")).to_be_disabled()
    visitor.write("Ones")
    assert visitor.dice() == []
    visitor.tap("Undo")
    visitor.write("Sixes")
    visitor.tap("Throw")
    assert (visitor.dice(), visitor.actions()) == ([4, 5, 5, 5, 5], [{"box": "sixes"}])
    expect(visitor.button("Undo")).to_be_disabled()


def test_held_dice_stay_where_they_lie(visit):
    visitor = visit().resume(LUCKY)
    visitor.tap("Throw")
    assert visitor.dice() == [3, 3, 4, 6, 6]
    visitor.tap(visitor.die(0))
    visitor.tap(visitor.die(3))
    visitor.tap("Throw again")
    visitor.settle()
    assert visitor.dice() == [3, 5, 5, 6, 3]


def test_a_die_tumbles_only_when_it_is_thrown(visit):
    visitor = visit(reduced_motion="no-preference").resume(LUCKY)
    page = visitor.page
    page.evaluate("() => { window.tumbles = 0; onanimationstart = () => tumbles++; }")

    def tumbles():
        page.evaluate("Promise.allSettled(document.getAnimations().map(each => each.finished))")
        return page.evaluate("tumbles")

    visitor.tap("Throw")
    assert tumbles() == 5
    for slot in 0, 1, 1:
        visitor.tap(visitor.die(slot))
    assert tumbles() == 5
    visitor.tap("Throw again")
    expect(page.get_by_text("1 throw left")).to_be_visible()
    assert tumbles() == 5 + 4


def test_hints_and_the_bar_go_by_the_win_and_can_be_hidden(visit, api):
    visitor = visit().resume(LUCKY)
    page = visitor.page
    visitor.tap("Throw")
    state = api("play", **LUCKY, include=["advice", "win"], goal="win")
    visitor.tap(visitor.hint())
    shown = [f"{choice['probability']:.1%} to win" for choice in state["turn"]["advice"]]
    expect(page.locator(".hint li .soft")).to_have_text(shown)
    bar = page.get_by_role("img", name="Probability of winning")
    expect(bar).to_have_accessible_name(re.compile(f"North {state['players'][0]['win']:.0%}"))

    visitor.tap("Hints")
    visitor.tap("Win bar")
    page.reload()
    visitor.tap("Throw")
    visitor.calls()
    visitor.tap("Throw again")
    visitor.settle()
    expect(page.locator(".hint *, .hinted, .win-bar")).to_have_count(0)
    assert [call.post_data_json for call in visitor.calls()] == [
        LUCKY | {"actions": [{"keep": []}]}
    ]


def test_a_move_costs_one_call_and_one_more_for_the_hint_and_the_bar(visit):
    visitor = visit().resume(LUCKY)
    visitor.tap("Throw")
    expect(visitor.hint()).to_be_visible()
    visitor.calls()
    visitor.tap("Throw again")
    visitor.settle()
    expect(visitor.hint()).to_be_visible()
    includes = [call.post_data_json.get("include") for call in visitor.calls()]
    assert includes == [None, ["advice", "win"]]


def test_a_bots_turn_can_be_followed(visit, api):
    game = LUCKY | {"players": [NORTH, SOUTH | {"bot": "perfect"}]}
    visitor = visit(reduced_motion="no-preference").resume(game)
    visitor.page.evaluate(
        """() => {
            const prompt = document.querySelector(".prompt");
            const held = '.slot[aria-pressed="true"]';
            window.said = new Map();
            new MutationObserver(() => said.set(
                prompt.textContent, [...document.querySelectorAll(held)].map(die => die.ariaLabel)
            )).observe(prompt, {childList: true});
        }"""
    )
    visitor.tap("Throw")
    visitor.write("Sixes")
    expect(visitor.button("Throw")).to_be_enabled()

    south = api("play", **game | {"actions": [{"box": "sixes"}]}, goal="win")["players"][1]
    steps = [
        f"{verb} {' '.join(map(str, thrown[key]))}."
        for thrown in south["turns"][0]["throws"]
        for verb, key in (("Throws", "dice"), ("Holds", "keep"))
        if key in thrown
    ]
    said = dict(visitor.page.evaluate("[...said]"))
    assert [line for line in said if line in steps] == list(dict.fromkeys(steps))
    assert said[steps[1]] == said[steps[2]] != []  # the dice held stay in their places
    assert any(line.startswith(f"Writes {south['totals']['total']} in") for line in said)
    expect(visitor.button("Undo")).to_be_disabled()


def test_a_first_throw_hand_scores_more_only_if_it_is_said_to_be_one(visit):
    visitor = visit()
    first_throw = visitor.page.get_by_role("switch", name="Made on the first throw")
    for switched, points in (0, 30), (1, 35), (2, 30):
        visitor.resume(REAL | {"ruleset": "generala"})
        visitor.enter([2, 2, 5, 5, 5])
        for count in range(1, switched + 1):
            visitor.tap(first_throw)
            expect(first_throw).to_be_checked(checked=count == 1)
        expect(visitor.box("Full house")).to_contain_text(str(points))
        expect(visitor.hint()).to_have_text(f"Write {points} in Full house.")
        visitor.write("Full house")
        expect(visitor.page.locator(".last-box")).to_contain_text(f"wrote {points} in Full house.")


def test_each_throw_earns_first_throw_points_only_on_the_first(visit):
    visitor = visit().resume(REAL | {"ruleset": "generala"})
    visitor.tap("Each throw")
    for points in "35", "30":
        visitor.enter([2, 2, 5, 5, 5])
        expect(visitor.box("Full house")).to_contain_text(points)


def test_a_die_that_was_entered_wrongly_is_corrected_by_tapping_it(visit):
    visitor = visit().resume(REAL)
    visitor.enter([5, 1, 5, 3, 3])
    expect(visitor.page.get_by_role("switch")).to_have_count(0)  # the throw does not matter here
    visitor.tap(visitor.die(1))
    expect(visitor.page.locator(".offered")).to_have_count(0)
    visitor.enter([3])
    visitor.write("Full house")
    assert visitor.actions() == [{"dice": [3, 3, 3, 5, 5], "box": "full_house"}]


def test_seats_without_a_name_are_named_by_number_or_kind(visit):
    players = ["", ("", "easy"), ("", "medium"), ("", "medium")]
    visitor = visit().without_coach().start("Play on screen", players)
    names = [player["name"] for player in visitor.saved()["game"]["players"]]
    assert names == ["Player 1", "Easy bot", "Medium bot 3", "Medium bot 4"]
    visitor.open("#new").page.get_by_label("Player 2 is").select_option("perfect")
    name = visitor.page.get_by_label("Name of player 2")
    expect(name).to_have_attribute("placeholder", "Perfect bot")
    expect(name).to_have_value("")


def test_the_card_shows_the_next_step_of_a_bonus(visit):
    steps = [{"threshold": 71, "points": 55}, {"threshold": 78, "points": 75}]
    actions = [{"dice": [6] * 5, "box": "sixes"}, {"dice": [5] * 5, "box": "fives"}]
    game = REAL | {"players": [NORTH], "rules": {"upper_bonus": {"steps": steps}}}
    visitor = visit().without_coach().resume(game | {"actions": actions})
    expect(visitor.page.locator(".sum")).to_contain_text("8 more for 35")
    visitor.enter([4, 4, 4, 1, 2])
    expect(visitor.box("Fours")).to_have_accessible_name("Write in Fours: 12 +35 bonus")
    visitor.write("Fours")
    expect(visitor.page.locator(".sum")).to_contain_text("4 more for 55")


def test_house_rules_are_played_coached_and_offered_again(visit):
    labels = ["Five alike count as a full house", "Fill the card from the top down"]
    visitor = visit().start("Keep score", ["North", "South"], "yacht", labels)
    visitor.enter([6] * 5)
    expect(visitor.hint()).to_have_text("Write 0 in Ones.")
    expect(visitor.page.locator(".offered")).to_have_count(1)
    assert visitor.saved()["game"]["rules"]["boxes"][0]["fits"] == ["aaabb", "aaaaa"]
    visitor.open("#score")
    for label in labels:
        expect(visitor.page.get_by_role("switch", name=label)).to_be_checked()


def test_every_switch_of_a_ruleset_can_be_on_together(visit, definitions):
    visitor = visit("desktop").without_coach()
    for ruleset in definitions:
        labels = [switch["label"] for switch in SWITCHES if ruleset in switch["rulesets"]]
        assert labels, ruleset
        visitor.start("Keep score", ["North"], ruleset, labels)
        expect(visitor.page.locator("h1")).to_contain_text("with house rules")
