"""Cards with columns, and the page's sums beside the service's."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.actions import random_rules, under
from tests.columns import random_rules_with_columns, random_steps
from tests.page.driver import HOME_NETWORK, LUCKY, NORTH, REAL, by_points
from tests.support import throw

pytestmark = pytest.mark.slow

TOTALS_ON_THE_PAGE = """async (states) => {
  const root = document.querySelector("script").src;
  const { turnsOf } = await import(new URL("game/dealt-state.js", root));
  const { totalOf } = await import(new URL("game/sums.js", root));
  return JSON.parse(states).map((state) => totalOf(state, turnsOf(state, state.players[0])));
}"""


def test_a_whole_game_of_yamb_offline_has_the_services_totals(visit, api, server):
    """Over plain HTTP, so there is no service worker either."""
    rng, card = random.Random(37), {}
    layout = api("play", ruleset="yamb", players=[NORTH])
    columns = {column["id"]: column["name"] for column in layout["columns"]}
    names = {box["id"]: f"{box['name']} ({columns[box['column']]})" for box in layout["boxes"]}
    upper = {box["id"] for box in layout["boxes"] if box["section"] == "upper"}
    visitor = visit(url=f"http://{HOME_NETWORK}:{server.port}")
    page = visitor.page
    assert not visitor.open().settle().page.evaluate("isSecureContext")
    page.context.set_offline(True)
    visitor.tap(page.get_by_role("link", name="Keep score"))
    visitor.tap("Remove Player 2")
    page.get_by_label("Name of player 1").fill("North")
    page.get_by_label("Ruleset").select_option("yamb")
    visitor.start()
    for _ in names:
        dice = throw(rng, [rng.randint(1, 6)] * 4)
        options = api("options", ruleset="yamb", card={"boxes": card}, dice=dice)["options"]
        best = max(
            options, key=lambda option: option["points"] * (9 if option["box"] in upper else 1)
        )
        card[best["box"]] = best["points"]
        visitor.write("North", names[best["box"]], best["points"])

    totals = api("totals", ruleset="yamb", card={"boxes": card})["totals"]
    visitor.expect_totals(totals["total"])
    for row, key in ("Bonus at 60", "upper_bonus"), ("Difference", "difference"), ("Sum", "total"):
        figures = [column[key] for column in totals["columns"].values()]
        assert any(figures)
        cells = page.locator("tr", has=page.get_by_role("rowheader", name=row)).locator("td")
        expect(cells).to_have_text([str(figure) for figure in figures])
    expect(page.get_by_text("no hints, bots or review")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    visitor.expect_marked()
    assert visitor.cards() == [card]


def test_the_page_adds_up_as_the_service_does_under_random_rules(visit, client):
    states = []
    for seed in range(150):
        rng = random.Random(seed)
        rules = random_rules_with_columns(rng) if seed % 3 else random_rules(rng, 6)
        actions = [step.action for step in random_steps(rng, rules)[0]]
        body = under(rules) | {"players": [NORTH], "actions": actions[: rng.choice([20, 999])]}
        states.append(client.post("/v1/scorecards/play", json=body).json)
    totals = visit().open().page.evaluate(TOTALS_ON_THE_PAGE, json.dumps(states))
    assert totals == [state["players"][0]["totals"]["total"] for state in states]


def test_a_phone_shows_one_players_columns_and_which_cells_come_next(visit):
    turns = [by_points(**{"down.ones": 3}), by_points(**{"up.yamb": 80})]
    visitor = visit().resume(REAL | {"ruleset": "yamb", "turns": turns})
    page = visitor.page

    def next_cells():
        return page.locator(".next:visible").evaluate_all("all => all.map(one => one.ariaLabel)")

    assert [label.split(":")[0] for label in next_cells()] == [
        "North, Twos (Down)",
        "North, Yamb (Up)",
    ]
    visitor.tap("South 80")
    visitor.tap(visitor.cell("South", "Threes (Down)"))
    expect(page.get_by_role("alert")).to_have_text(
        "Down is filled from the top down, and Ones comes first."
    )
    visitor.tap("9")
    visitor.expect_marked("South, Threes (Down)")


def test_an_announced_box_ends_the_turn_and_the_others_say_why_not(visit):
    visitor = visit().resume(LUCKY | {"ruleset": "yamb"})
    visitor.tap("Throw")
    visitor.tap(visitor.offered("Sixes (Announced)"))
    for control in "Announce it", visitor.die(3), visitor.die(4), "Throw again":
        visitor.tap(control)
    visitor.settle().tap(visitor.cell("North", "Sixes (Free)"))
    expect(visitor.page.locator("dialog")).to_contain_text("You announced Sixes")
    visitor.tap("Close")
    visitor.tap(visitor.offered())
    assert visitor.actions() == [
        {"keep": [6, 6], "announce": "announced.sixes"},
        {"box": "announced.sixes"},
    ]
    for control in "Throw", "Throw again":
        visitor.settle().tap(control)
    visitor.settle().tap(visitor.cell("South", "Sixes (Announced)"))
    expect(visitor.page.locator("dialog")).to_contain_text("named before the second throw")
    # A reroll would leave no box for the turn, until one is announced.
    only = {"columns": [{"id": "announced", "announced": True}]}
    visitor.resume(LUCKY | {"ruleset": "yamb", "rules": only}).tap("Throw")
    expect(visitor.page.locator(".prompt")).to_contain_text("or to announce it")
    expect(visitor.button("Throw again")).to_be_disabled()


def test_a_new_game_chooses_its_columns_and_then_seats_no_bot(visit):
    visitor = visit().fill_in("Play on screen", ["North", ("South", "easy")], "triple_yahtzee")
    page = visitor.page
    expect(page.get_by_text("no hints, bots or review")).to_be_visible()
    expect(page.get_by_label("Player 2 is")).to_have_count(0)
    visitor.tap("Double")
    visitor.tap("Down")
    visitor.start()
    expect(page.locator(".viewed .column-name")).to_have_text(["Single", "Triple", "Down"])
    assert visitor.saved()["game"]["players"] == REAL["players"]
