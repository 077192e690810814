"""Every screen fits, passes axe-core and works by keyboard. Screenshots go to build/page/."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.driver import LONG_NAMES, LUCKY, NORTH, REAL, SIZES
from tests.support import ROOT

pytestmark = pytest.mark.slow


def finished_game(api, names):
    bots = [{"name": name, "bot": "easy"} for name in names]
    actions = api("play", **LUCKY | {"players": bots})["actions"]
    return LUCKY | {"players": [{"name": name} for name in names], "actions": actions}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", SIZES)
def test_every_screen(visit, api, size, scheme):
    visitor = visit(size, color_scheme=scheme)
    page = visitor.page

    def check(name, last_to_arrive):
        expect(page.locator(last_to_arrive).last).to_be_visible()
        page.screenshot(path=ROOT / f"build/page/{name} {size} {scheme}.png", full_page=True)
        assert visitor.violations() == [], name

    visitor.open("#try")
    check("try it", ".throws")
    visitor.resume(REAL | {"players": [{"name": name} for name in LONG_NAMES]})
    visitor.enter([5, 3, 5, 3, 3])
    check("keep score", ".box.hinted")
    visitor.resume(REAL | {"ruleset": "generala"})
    visitor.enter([5, 3, 5, 3, 3])
    check("first throw", ".box.hinted")
    visitor.tap("Share")
    check("share", "dialog")
    visitor.resume(LUCKY | {"actions": [{"box": "sixes"}, {"keep": [5, 5, 5, 5]}]})
    visitor.tap(visitor.hint())
    check("play", ".hint li")
    for names in ["North"], LONG_NAMES:
        visitor.resume(finished_game(api, names))
        check(f"review of {len(names)}", ".charts > :nth-child(4)")
    visitor.open()
    check("home", ".saved")
    visitor.open("#new")
    visitor.tap(page.get_by_text("House rules", exact=True))
    check("new game", ".switch")
    visitor.open("#shared/1.x")
    check("damaged link", ".notice")


def tab_to(page, name):
    """Presses Tab until a control with that in its name has the focus, and then Enter."""
    for _ in range(60):
        page.keyboard.press("Tab")
        focused = page.locator(":focus:not(body, main)")
        if name in "".join(focused.evaluate_all("all => all.map(e => e.ariaLabel ?? e.innerText)")):
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab never reaches {name}.")


def test_by_keyboard_alone(visit):
    visitor = visit("desktop").open()
    page = visitor.page
    tab_to(page, "Keep score")
    expect(page.locator("form")).to_be_visible()
    tab_to(page, "Start the game")
    visitor.settle()
    for key in "5", "3", "1", "Backspace", "5", "3", "3":
        page.keyboard.press(key)
    expect(visitor.box("Full house")).to_be_enabled()
    tab_to(page, "Write in Full house")
    visitor.settle()
    assert visitor.actions() == [{"dice": [3, 3, 3, 5, 5], "box": "full_house"}]
    expect(page.locator(".keypad")).to_be_focused()

    visitor.resume(LUCKY)
    page.keyboard.press("t")
    page.keyboard.press("4")
    tab_to(page, "Die 5")
    expect(visitor.button("Throw again")).to_be_enabled()
    page.keyboard.press("t")
    visitor.settle()
    tab_to(page, "Write in Sixes")
    expect(visitor.button("Throw")).to_be_focused()
    assert visitor.actions() == [{"keep": [6, 6]}, {"box": "sixes"}]


def test_names_stay_text(visit):
    name = '<b id="bold">&amp;</b>'
    visitor = visit().start("Keep score", [name, NORTH["name"]])
    expect(visitor.page.locator(".whose .clip")).to_have_text(name)
    expect(visitor.open().page.locator(".saved strong")).to_contain_text(name)
    expect(visitor.page.locator("#bold")).to_have_count(0)


def test_the_page_and_the_docs_link_to_each_other_and_the_docs_fit_a_phone(visit):
    visitor = visit().open()
    page = visitor.page
    visitor.tap(page.get_by_role("link", name="API docs"))
    operation = page.locator(".opblock[id$=-play_game]")
    visitor.tap(operation.locator(".opblock-summary-control"))
    expect(operation).to_contain_text("/problems/invalid-request")
    page.screenshot(path=ROOT / "build/page/docs phone.png")
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
    visitor.tap(page.locator("nav a"))
    expect(page).to_have_url(re.compile("/play$"))
