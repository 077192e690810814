"""Failed requests, double taps, and tables that are not built yet."""

import pytest
from playwright.sync_api import expect

from tests.page.driver import LUCKY, NORTH, REAL, SOUTH

pytestmark = pytest.mark.slow
AGAINST_A_BOT = LUCKY | {"players": [NORTH, SOUTH | {"bot": "medium"}]}


def refusal(status, name, detail, **headers):
    body = {"type": f"/problems/{name}", "status": status, "detail": detail}
    headers = {"Content-Type": "application/problem+json"} | headers
    return {"status": status, "json": body, "headers": headers}


BUILDING = refusal(503, "tables-unavailable", "It is being built.", **{"Retry-After": "1"})
TOO_LARGE = refusal(422, "rules-not-solved", "These rules are too large.")


def needs_a_table(request):
    body = request.post_data_json or {}
    has_bot = any("bot" in player for player in body.get("players", []))
    return has_bot or "include" in body or not request.url.endswith(("play", "options"))


def refuse(visitor, reply, applies=needs_a_table):
    """Answers some requests in the service's place, for as long as the returned list is empty."""
    stopped = []

    def answer(route):
        is_refused = not stopped and applies(route.request)
        route.fulfill(**reply) if is_refused else route.continue_()

    visitor.page.route("**/v1/scorecards/*", answer)
    return stopped


def forgive_failed_requests(visitor):
    """Chromium logs each one itself. Any other error still fails the test."""
    visitor.page.context.close()
    visitor.errors[:] = [text for text in visitor.errors if "Failed to load resource" not in text]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (None, "did not answer"),
        ({"status": 502, "body": "<h1>Bad gateway</h1>"}, "status 502"),
        ({"status": 200, "body": "<h1>Sign in to this network</h1>"}, "not the service"),
        (refusal(429, "too-many-requests", "Slow down."), "Slow down."),
    ],
)
def test_a_failed_move_keeps_the_game_and_can_be_tried_again(visit, reply, words):
    visitor = visit().resume(REAL)
    visitor.enter([5, 3, 5, 3, 3])
    visitor.page.route("**/play", lambda route: route.fulfill(**reply) if reply else route.abort())
    visitor.write("Full house")
    expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    assert (visitor.actions(), visitor.dice()) == ([], [5, 3, 5, 3, 3])
    visitor.page.unroute("**/play")
    visitor.tap("Try again")
    visitor.settle()
    assert visitor.actions() == [{"dice": [3, 3, 3, 5, 5], "box": "full_house"}]
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
    forgive_failed_requests(visitor)


def test_a_game_that_the_service_refuses_is_not_saved(visit):
    visitor = visit().open("#score")
    refuse(visitor, refusal(422, "invalid-rules", "These rules are wrong."), lambda _: True)
    visitor.tap("Start the game")
    expect(visitor.page.get_by_role("alert")).to_contain_text("These rules are wrong.")
    assert visitor.page.evaluate("localStorage.length") == 0
    forgive_failed_requests(visitor)


def test_a_double_tap_makes_one_move_however_soon_the_service_answers(visit):
    visitor = visit().resume(LUCKY)
    visitor.tap("Throw")
    button = visitor.button("Throw again")
    expect(button).to_be_enabled()
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(1000)  # so that no time passes between the taps
    button.evaluate("button => { button.click(); button.click(); }")
    expect(visitor.page.get_by_text("1 throw left")).to_be_visible()
    button.evaluate("button => button.click()")
    visitor.settle()
    assert visitor.actions() == [{"keep": []}]


def test_a_double_tap_on_the_fifth_die_does_not_claim_a_first_throw(visit):
    visitor = visit().resume(REAL | {"ruleset": "generala"})
    visitor.enter([2, 2, 5, 5])
    key = visitor.button("Enter 5").bounding_box()
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(1000)
    for _ in range(2):
        visitor.page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
    visitor.page.clock.resume()
    visitor.write("Full house")
    assert visitor.actions() == [{"dice": [2, 2, 5, 5, 5], "box": "full_house"}]


def test_scoring_goes_on_while_a_table_is_built(visit):
    visitor = visit()
    built = refuse(visitor, BUILDING)
    visitor.resume(REAL)
    expect(visitor.page.locator(".hint")).to_contain_text("working out these rules")
    visitor.enter([5, 3, 5, 3, 3])
    visitor.write("Full house")
    visitor.enter([1, 2, 3, 4, 5])
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
    built.append(True)
    expect(visitor.hint()).to_have_text("Write 40 in Large straight.")
    forgive_failed_requests(visitor)


def test_a_bot_says_that_it_waits_for_its_table_and_then_moves(visit):
    visitor = visit()
    built = refuse(visitor, BUILDING)
    visitor.resume(AGAINST_A_BOT)
    visitor.tap("Throw")
    visitor.write("Sixes")
    for _ in "before a reload", "after it":
        visitor.page.reload()
        expect(visitor.page.locator(".prompt")).to_contain_text("This bot is working out the rules")
        assert visitor.actions() == [{"box": "sixes"}]
    built.append(True)
    expect(visitor.button("Throw")).to_be_enabled()
    expect(visitor.page.locator(".latest li")).to_have_count(2)
    forgive_failed_requests(visitor)


def test_a_failed_hint_can_be_asked_for_again(visit):
    visitor = visit()
    working_again = refuse(visitor, refusal(500, "internal-error", "It broke."))
    visitor.resume(LUCKY | {"actions": [{"keep": [6, 6]}]})
    expect(visitor.hint()).to_have_text("The coach did not answer.")
    working_again.append(True)
    visitor.tap("Ask again")
    expect(visitor.hint()).to_contain_text("Hold")
    forgive_failed_requests(visitor)


def test_rules_too_large_for_forecasts_are_coached_for_points(visit):
    visitor = visit()
    refuse(visitor, TOO_LARGE, lambda request: request.post_data_json.get("goal") == "win")
    visitor.resume(AGAINST_A_BOT | {"actions": [{"keep": [6, 6]}]})
    visitor.tap(visitor.hint())
    expect(visitor.page.locator(".hint li").first).to_contain_text("ends near")
    expect(visitor.page.locator(".win-bar")).to_have_count(0)
    forgive_failed_requests(visitor)


def test_rules_that_will_not_be_solved_are_still_scored(visit):
    visitor = visit()
    refuse(visitor, TOO_LARGE)
    visitor.resume(REAL)
    visitor.enter([5, 3, 5, 3, 3])
    expect(visitor.hint()).to_have_text("No coach for these rules.")
    visitor.write("Full house")
    assert len(visitor.actions()) == 1
    forgive_failed_requests(visitor)


@pytest.mark.parametrize("latency_ms", [0, 5000])
def test_bots_are_refused_rules_that_will_not_be_solved_on_any_connection(visit, latency_ms):
    visitor = visit().open("#new")
    held_replays, held_advice = [], []
    visitor.page.route("**/play", lambda route: held_replays.append(route))
    visitor.page.route("**/advice", lambda route: held_advice.append(route))
    visitor.tap(visitor.page.get_by_text("House rules", exact=True))
    visitor.page.get_by_role("switch").first.check()
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(1000)  # so that the latency is the only time that passes
    with visitor.page.expect_request("**/play"), visitor.page.expect_request("**/advice"):
        visitor.tap("Start the game")
    visitor.page.clock.run_for(latency_ms)
    (replay,), (advice,) = held_replays, held_advice
    replay.continue_()
    advice.fulfill(**TOO_LARGE)
    expect(visitor.page.get_by_role("alert")).to_contain_text("Bots cannot play")
    assert visitor.page.evaluate("localStorage.length") == 0
    forgive_failed_requests(visitor)
