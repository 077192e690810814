"""No connection, a bad one, and a service that makes the page wait."""

import copy
import random
import re

import pytest
from playwright.sync_api import expect

from tests.page.driver import AGAINST_A_BOT, HOME_NETWORK, NORTH, REAL, SOUTH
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
    """Answers in the service's place, or holds the request, until its result is called."""

    def answer(route):
        if not applies(route.request.post_data_json):
            route.continue_()
        elif reply:
            route.fulfill(**reply)

    visitor.page.route("**/v1/scorecards/*", answer)
    return lambda: visitor.page.unroute_all(behavior="ignoreErrors")


@pytest.fixture
def boxes(client):
    return {box["id"]: box for box in client.get("/v1/rulesets/yahtzee").json["boxes"]}


@pytest.mark.parametrize("network", ["off", "late"])
def test_a_whole_game_is_kept_whatever_the_network(visit, api, boxes, server, network):
    """Over plain HTTP, so there is no service worker either."""
    rng, actions = random.Random(network), []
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

    visitor = visit(url=f"http://{HOME_NETWORK}:{server.port}")
    if network == "late":
        visitor.page.add_init_script(LATE_AND_SHUFFLED)
    assert not visitor.open().settle().page.evaluate("isSecureContext")
    visitor.page.context.set_offline(network == "off")
    visitor.tap(visitor.page.get_by_role("link", name="Keep score"))
    for number, name in enumerate(NAMES, 1):
        visitor.page.get_by_label(f"Name of player {number}").fill(name)
    visitor.start()
    for number, action in enumerate(actions):
        box = boxes[action["box"]]["name"]
        visitor.write(NAMES[number % 2], box, action["points"], action["extra_yahtzee"])
    visitor.expect_totals(*totals)
    if network == "off":
        expect(
            visitor.page.get_by_text("No review yet. Waiting for the connection.")
        ).to_be_visible()
    visitor.page.context.set_offline(False)
    visitor.page.reload()
    visitor.expect_marked()
    visitor.expect_totals(*totals)
    assert visitor.cards() == [player["card"]["boxes"] for player in state["players"]]
    expect(visitor.page.get_by_text("luck and choices are not judged")).to_be_visible()
    expect(visitor.page.locator(".measure, .decision")).to_have_count(0)


class Walk:
    """Random steps on the page, and the same steps on a model of it."""

    def __init__(self, visitor, boxes, rng):
        self.visitor, self.boxes, self.rng = visitor, boxes, rng
        self.cells = {}  # by player and box: points, or the dice that were written
        self.tray = []
        self.past, self.future = [], []
        self.is_failing = False
        visitor.page.route("**/v1/**", lambda r: r.abort() if self.is_failing else r.continue_())

    def remember(self):
        self.past.append(copy.deepcopy((self.cells, self.tray)))
        self.future.clear()

    def any_cell(self):
        return self.rng.choice(NAMES), self.rng.choice(list(self.boxes))

    def tap(self, cell):
        self.visitor.tap(self.visitor.cell(cell[0], self.boxes[cell[1]]["name"]))

    def write(self):
        cell = self.any_cell()
        points = self.rng.choice(self.boxes[cell[1]]["scores"])
        if not isinstance(self.cells.get(cell), list) and self.cells.get(cell) != points:
            self.remember()
            self.visitor.write(cell[0], self.boxes[cell[1]]["name"], points)
            self.cells[cell] = points

    def clear(self):
        if self.cells:
            self.remember()
            self.tap(cell := self.rng.choice(list(self.cells)))
            self.visitor.tap("Clear")
            del self.cells[cell]

    def move(self):
        if self.cells and (target := self.any_cell()) not in self.cells:
            self.remember()
            self.tap(cell := self.rng.choice(list(self.cells)))
            self.visitor.tap("Move")
            self.tap(target)
            self.visitor.page.keyboard.press("Escape")  # it may ask for a score that fits
            self.cells[target] = self.cells.pop(cell)

    def enter_dice(self):
        """Never five alike, so that any open box may take them."""
        for _ in range(min(3, 5 - len(self.tray))):
            self.remember()
            self.tray.append(self.rng.choice([1, 2, 3] if self.tray else [4, 5, 6]))
            self.visitor.enter(self.tray[-1:])
        if len(self.tray) == 5:
            self.write_dice()

    def write_dice(self):
        self.remember()
        name = NAMES[int(self.visitor.page.get_by_label("Whose dice").input_value())]
        cell = name, self.rng.choice([box for box in self.boxes if (name, box) not in self.cells])
        self.tap(cell)
        self.cells[cell], self.tray = self.tray, []

    def travel(self, label, source, sink):
        """With five dice in the tray a tap writes them, so it goes on past such a state."""
        while source:
            self.visitor.tap(label)
            sink.append((self.cells, self.tray))
            self.cells, self.tray = source.pop()
            if len(self.tray) < 5:
                return

    def undo(self):
        self.travel("Undo", self.past, self.future)

    def redo(self):
        self.travel("Redo", self.future, self.past)

    def reload(self):
        self.visitor.open("#game/test")

    def flip_network(self):
        self.is_failing = not self.is_failing

    def check(self):
        stored = {
            (name, turn["box"]): turn["throws"][0]["dice"] if "throws" in turn else turn["points"]
            for name, turns in zip(NAMES, self.visitor.saved()["game"]["turns"], strict=True)
            for turn in turns
        }
        assert (stored, self.visitor.dice()) == (self.cells, self.tray)
        assert self.visitor.page.locator(".sheet .filled").count() == len(self.cells)


def test_a_random_walk_never_loses_or_invents_an_entry(visit, boxes):
    rng = random.Random(26)
    walk = Walk(visit("desktop").resume(REAL), boxes, rng)
    weights = {"write": 5, "enter_dice": 3, "move": 2, "undo": 4, "redo": 4}
    weights |= {"clear": 1, "reload": 1, "flip_network": 2}
    for step in rng.choices(list(weights), list(weights.values()), k=120):
        getattr(walk, step)()
        walk.check()
    walk.is_failing = False
    walk.reload()
    walk.visitor.settle()
    walk.check()
    assert len(walk.cells) > 8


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
        (None, "Waiting for the service to answer."),
        (BUILDING, "working out these rules"),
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
    if reply is None:
        visitor.page.reload()  # the request was lost, and a person would not wait for its timeout
    expect(visitor.button("Throw")).to_be_enabled()
    assert len(visitor.cards()[1]) == 1


@pytest.mark.parametrize(
    "reply", [None, BUILDING, TOO_LARGE], ids=["held", "building", "too large"]
)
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
    expect(page.get_by_role("status")).to_contain_text("Waiting for the service")
    held.pop().fulfill(**TOO_LARGE)
    expect(page.get_by_role("alert")).to_contain_text("Bots cannot play")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if ".game." in key]
