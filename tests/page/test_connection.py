"""No connection, a bad one, and a service that makes the page wait."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.page.driver import AGAINST_A_BOT, NORTH, REAL, SOUTH
from tests.servers import serving
from tests.support import throw

pytestmark = pytest.mark.slow
NAMES = "North", "South"

# Even a reply to a request that the page has dropped arrives, after up to two seconds.
LATE_AND_SHUFFLED = """
const fetchNow = fetch;
let count = 0;
window.fetch = async (url, init) => {
  const delay = 200 + ((++count * 733) % 1800);
  const reply = await fetchNow(url, { ...init, signal: undefined });
  await new Promise((resolve) => setTimeout(resolve, delay));
  return reply;
};
"""


def refusal(status, name, detail, **members):
    body = {"type": f"/problems/{name}", "status": status, "detail": detail, "errors": []}
    headers = {"Content-Type": "application/problem+json", "Retry-After": "1"}
    return {"status": status, "json": body | members, "headers": headers}


BUILDING = refusal(503, "tables-unavailable", "It is being built.", building="forecast")
TOO_LARGE = refusal(422, "rules-not-solved", "These rules are too large.")


def refuse(visitor, reply, applies):
    """Answers in the service's place, until its result is called."""

    def answer(route):
        if not applies(route.request.post_data_json):
            route.continue_()
        else:
            route.fulfill(**reply)

    visitor.page.route("**/v1/scorecards/*", answer)
    return lambda: visitor.page.unroute_all(behavior="ignoreErrors")


@pytest.fixture
def boxes(client):
    return {box["id"]: box for box in client.get("/v1/rulesets/yahtzee").json["boxes"]}


def test_a_whole_game_is_kept_while_replies_come_late_and_out_of_order(visit, api, boxes):
    rng, actions = random.Random("late"), []
    while not (state := api("play", ruleset="yahtzee", players=[NORTH, SOUTH], actions=actions))[
        "finished"
    ]:
        first = {"dice": throw(rng, five_alike=0.4)}
        turn = api("play", ruleset="yahtzee", players=[NORTH, SOUTH], actions=[*actions, first])[
            "turn"
        ]
        best = max(turn["options"], key=lambda option: option["points"])
        is_extra = (
            len(set(first["dice"])) == 1
            and "yahtzee" in state["players"][turn["player"]]["card"]["boxes"]
        )
        actions.append({"box": best["box"], "points": best["points"], "extra_yahtzee": is_extra})
    totals = [player["totals"]["total"] for player in state["players"]]
    assert any(player["totals"]["yahtzee_bonus"] for player in state["players"])

    visitor = visit()
    visitor.page.add_init_script(LATE_AND_SHUFFLED)
    visitor.start("Keep score", NAMES)
    for number, action in enumerate(actions):
        box = boxes[action["box"]]["name"]
        visitor.write(NAMES[number % 2], box, action["points"], action["extra_yahtzee"])
    visitor.expect_totals(*totals)
    visitor.page.reload()
    visitor.expect_marked()
    visitor.expect_totals(*totals)
    assert visitor.cards() == [player["card"]["boxes"] for player in state["players"]]
    expect(visitor.page.get_by_text("luck and choices are not judged")).to_be_visible()
    expect(visitor.page.locator(".measure, .decision")).to_have_count(0)


def test_dice_and_the_coach_wait_for_the_connection_and_catch_up(visit):
    visitor = visit().resume(REAL, hints=True, winBar=True, dice=True).settle()
    page = visitor.page
    page.context.set_offline(True)
    visitor.enter([5, 3, 5, 3, 3])
    expect(page.locator(".hint")).to_have_text("No hint yet. Waiting for the connection.")
    visitor.tap(visitor.cell("North", "Full house"))
    expect(page.locator(".win-bar")).to_contain_text("Waiting for the connection.")
    visitor.enter([1, 2, 3, 4, 5])
    page.context.set_offline(False)
    expect(visitor.hint()).to_have_text("Write 40 in Large straight.")
    expect(page.locator(".win-bar svg").first).to_be_visible()
    assert visitor.cards() == [{"full_house": 25}, {}]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (refusal(503, "tables-unavailable", "No memory. See /v1/rulesets."), "No memory.$"),
        ({"status": 502, "body": "<h1>Bad gateway</h1>"}, "status 502"),
        ({"content_type": "text/html", "body": "<h1>Sign in</h1>"}, "Waiting for the connection."),
    ],
)
def test_a_bot_says_why_it_waits_while_the_move_before_it_stands(visit, reply, words):
    visitor = visit().resume(AGAINST_A_BOT, hints=False, winBar=False)
    visitor.settle().tap("Throw")
    stop = refuse(visitor, reply, lambda _: True)
    visitor.tap(visitor.offered("Sixes"))
    expect(visitor.page.locator(".prompt")).to_have_text(re.compile(words))
    assert (visitor.actions(), visitor.cards()) == ([{"box": "sixes"}], [{"sixes": 12}, {}])
    stop()
    expect(visitor.button("Throw")).to_be_enabled()
    assert len(visitor.cards()[1]) == 1


def test_it_says_that_a_table_is_being_built_although_the_service_only_holds_the_request(
    visit, tmp_path
):
    """A perfect bot needs the forecast table, which takes far longer than the page's patience."""
    game = AGAINST_A_BOT | {"players": [NORTH | {"bot": "perfect"}, SOUTH]}
    with serving(env={"FIVEDICE_CACHE_DIR": str(tmp_path)}) as server:
        visitor = visit(url=server.url)
        page, statuses = visitor.page, set()
        page.on("response", lambda response: statuses.add(response.status))
        visitor.resume(game)
        expect(page.locator(".prompt")).to_contain_text("The service is working out these rules.")
        assert statuses == {200}
    # A service that answers nothing at all is another matter.
    visitor = visit().resume(REAL).settle()
    visitor.page.route(re.compile("/v1/|/healthz"), lambda route: None)
    visitor.store("fivedice.game.test", json.dumps(visitor.saved() | {"game": game}))
    prompt = visitor.open("#game/test").page.locator(".prompt")
    expect(prompt).to_contain_text("Waiting for the service to answer.")


def test_a_late_hint_moves_no_box(visit):
    """The card is too long for the screen, and the hint names its last box."""
    visitor, held = visit(), []
    page = visitor.page
    page.set_viewport_size({"width": 360, "height": 520})
    page.route("**/advice", lambda route: held.append(route))
    visitor.resume(REAL | {"ruleset": "yatzy"}, hints=True, winBar=False, dice=True)
    visitor.enter([6] * 5)
    expect(visitor.offered("Yatzy")).not_to_be_in_viewport(ratio=0.5)
    places = "all => all.map(box => JSON.stringify(box.getBoundingClientRect()))"
    before = page.locator(".card .box").evaluate_all(places)
    held.pop(0).continue_()
    expect(visitor.hint()).to_contain_text("Write 50 in Yatzy")
    assert page.locator(".card .box").evaluate_all(places) == before


@pytest.mark.parametrize("reply", [BUILDING, TOO_LARGE], ids=["building", "too large"])
def test_without_the_forecast_table_the_hint_is_for_points(visit, reply):
    visitor = visit()
    refuse(visitor, reply, lambda body: "opponents" in body)
    visitor.resume(AGAINST_A_BOT | {"actions": [{"keep": [6, 6]}]})
    expect(visitor.hint()).to_contain_text("For points.")


def test_bots_play_for_points_where_the_rules_are_too_large_for_the_win(visit):
    visitor = visit()
    refuse(visitor, TOO_LARGE, lambda body: body.get("goal") == "win")
    visitor.resume(AGAINST_A_BOT | {"actions": [{"box": "sixes"}]})
    expect(visitor.page.locator(".last-box")).to_contain_text("South wrote")


def test_rules_that_will_not_be_solved_are_still_scored(visit):
    visitor = visit()
    refuse(visitor, TOO_LARGE, lambda body: body.get("solve"))
    visitor.resume(REAL | {"rules": {"without": ["ones"]}}, hints=True, dice=True)
    visitor.enter([5, 3, 5, 3, 3])
    expect(visitor.page.locator(".hint")).to_have_text("No hint for these rules.")
    visitor.tap(visitor.offered("Full house"))
    assert visitor.cards() == [{"full_house": 25}, {}]


def test_bots_are_refused_house_rules_however_late_the_refusal(visit):
    visitor, held = visit().open("#new"), []
    page = visitor.page
    page.route("**/advice", lambda route: held.append(route))
    visitor.tap(page.get_by_text("House rules", exact=True))
    visitor.tap(page.get_by_role("switch").first)
    visitor.tap("Start the game")
    expect(page.get_by_role("status")).to_contain_text("working out these rules")
    held.pop().fulfill(**TOO_LARGE)
    expect(page.get_by_role("alert")).to_contain_text("Bots cannot play")
    assert visitor.keys() == []
