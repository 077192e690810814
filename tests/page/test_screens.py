"""Every screen fits, passes axe-core and works by keyboard. Screenshots go to build/page/."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.driver import AGAINST_A_BOT, LONG_NAMES, LUCKY, NORTH, REAL, SIZES, by_points
from tests.support import ROOT

pytestmark = pytest.mark.slow
PICTURES = ROOT / "build/page"


def played(api, names, rounds=13):
    """A game with real dice, in which some bots' scores are given by their points."""
    bots = [{"name": name, "bot": "easy"} for name in names]
    turns = [
        by_points(**{turn["box"]: own["card"]["boxes"][turn["box"]] for turn in own["turns"]})
        for own in api("play", **LUCKY | {"players": bots, "ruleset": "yahtzee_no_extras"})[
            "players"
        ]
    ]
    players = [{"name": name} for name in names]
    return REAL | {"players": players, "turns": [own[:rounds] for own in turns]}


def in_columns(api, ruleset, names, rounds):
    """Each player has the least score above 0 in the first boxes of the card."""
    boxes = api("play", ruleset=ruleset, players=[NORTH])["boxes"][:rounds]
    turns = by_points(**{box["id"]: box["scores"][1] for box in boxes})
    players = [{"name": name} for name in names]
    return {"ruleset": ruleset, "players": players, "turns": [turns] * len(names)}


def dealt(api, names):
    bots = [{"name": name, "bot": "easy"} for name in names]
    actions = api("play", **LUCKY | {"players": bots})["actions"]
    return LUCKY | {"players": [{"name": name} for name in names], "actions": actions}


@pytest.mark.parametrize("size", SIZES)
def test_every_screen(visit, api, size):
    visitor = visit(size)
    page = visitor.page

    def check(name):
        visitor.settle()
        for scheme in "dark", "light":
            page.emulate_media(color_scheme=scheme)
            is_whole = not page.locator("dialog[open]").count()
            page.screenshot(path=PICTURES / f"{size} {scheme} {name}.png", full_page=is_whole)
            assert visitor.violations() == [], (name, scheme)

    visitor.open("#try")
    check("try it")
    game = played(api, LONG_NAMES, rounds=7)
    game["turns"][1][0]["extra"] = True
    visitor.resume(game, hints=True, winBar=True)
    check("sheet of 8")
    visitor.tap(page.locator(".whole .marked"))
    check("marked cell")
    visitor.tap("Close")
    if size == "phone":
        visitor.tap("Enter dice")
    visitor.enter([5, 3, 5, 3, 3])
    check("tray")
    visitor.tap("Correct a die")
    check("correct a die")
    visitor.tap("Close")
    for name in "Rules", "Names", "Share":
        visitor.menu(name)
        check(name.lower())
        visitor.tap("Close")
    visitor.resume(AGAINST_A_BOT | {"actions": [{"box": "sixes"}]}).tap("Throw")
    check("dealt dice")
    visitor.resume(in_columns(api, "triple_yahtzee", LONG_NAMES[:3], rounds=20))
    check("triple yahtzee")
    visitor.resume(LUCKY | {"ruleset": "yamb"}).tap("Throw")
    check("yamb with dice")
    visitor.resume(dealt(api, LONG_NAMES))
    check("review of 8")
    visitor.open("#past")
    check("past games")
    visitor.resume(played(api, ["North", "South"], rounds=3)).open()
    check("home")
    visitor.open("#new").tap(page.get_by_text("House rules", exact=True))
    check("new game")


def test_four_players_fit_a_phone_and_nothing_covers_a_hint(visit, api):
    visitor = visit().resume(played(api, LONG_NAMES[:4], rounds=5))
    for cell in visitor.page.locator(".sheet .box").all():
        expect(cell).to_be_in_viewport(ratio=1)
    # Yatzy has the longest card, and the open hint leaves it the least room.
    visitor.resume(REAL | {"ruleset": "yatzy"}, hints=True, winBar=True, dice=True)
    visitor.enter([6] * 5)
    expect(visitor.offered("Yatzy")).to_have_class(re.compile("hinted"))
    expect(visitor.offered("Yatzy")).to_be_in_viewport(ratio=0.95)
    assert visitor.page.evaluate("document.documentElement.scrollHeight") == 640
    for has_tray in False, True:
        visitor.resume(REAL | {"ruleset": "yamb"}, dice=has_tray)
        for box in "Ones (Down)", "Yamb (Announced)":
            expect(visitor.cell("North", box)).to_be_in_viewport(ratio=0.95)


def test_a_sheet_prints_on_one_page_blank_or_filled(visit, api):
    visitor = visit()
    page = visitor.page

    def printed(name, pages=1):
        page.emulate_media(media="print", color_scheme="dark")
        document = page.pdf(path=PICTURES / f"{name}.pdf", format="Letter")
        assert len(re.findall(rb"/Type /Page\b", document)) == pages
        expect(page.locator(".sheet").first).to_have_css("color", "rgb(0, 0, 0)")
        expect(page.locator(".tray:visible, .button:visible")).to_have_count(0)
        rows = page.locator(".sheet tbody tr:visible").count()
        page.emulate_media(media="screen")
        return rows

    visitor.fill_in("Keep score", ["North"], "yatzy")
    assert printed("blank") == 15 + 2
    visitor.resume(played(api, LONG_NAMES, rounds=7), dice=True)
    assert printed("half") == 13 + 3
    visitor.resume(played(api, LONG_NAMES[:2])).settle()
    assert printed("filled") == 13 + 3
    visitor.fill_in("Keep score", ["North"], "yamb")
    assert printed("blank yamb") == 4 * (13 + 3)
    visitor.resume(in_columns(api, "triple_yahtzee", LONG_NAMES[:4], rounds=20))
    assert printed("triple yahtzee") == 4 * (13 + 3)
    visitor.resume(REAL | {"rules": {"columns": [{"id": name} for name in "abcdef"]}})
    assert printed("six columns", pages=2) == 2 * (13 + 3)


def tab_to(page, name):
    """Presses Tab until a control with that in its name has the focus, and then Enter."""
    for _ in range(80):
        page.keyboard.press("Tab")
        focused = page.locator(":is(a, button):focus")
        if name in "".join(focused.evaluate_all("all => all.map(e => e.ariaLabel ?? e.innerText)")):
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab never reaches {name}.")


def test_by_keyboard_alone(visit):
    visitor = visit("desktop").open()
    page = visitor.page
    tab_to(page, "Keep score")
    page.get_by_label("Name of player 1").press_sequentially("North\nSouth\n")
    expect(visitor.button("Add a player")).to_be_focused()  # Enter has not started the game
    tab_to(page, "Start the game")
    expect(page.locator(".game")).to_be_visible()
    for key in "5", "3", "1", "Backspace", "5", "3", "3":
        page.keyboard.press(key)
    expect(visitor.offered("Full house")).to_be_visible()
    tab_to(page, "North, Full house")
    tab_to(page, "South, Chance")
    page.keyboard.type("22\n")
    assert visitor.cards() == [{"full_house": 25}, {"chance": 22}]
    expect(visitor.cell("South", "Chance")).to_be_focused()

    visitor.resume(LUCKY).settle()
    for key in "t45t":
        page.keyboard.press(key)
    expect(visitor.offered("Sixes")).to_be_visible()
    tab_to(page, "North, Sixes")
    assert visitor.actions() == [{"keep": [6, 6]}, {"box": "sixes"}]


def test_names_stay_text(visit):
    name = '<b id="bold">&amp;</b>'
    visitor = visit().start("Keep score", [name, NORTH["name"]])
    expect(visitor.page.locator(".sheet .name .clip").first).to_have_text(name)
    expect(visitor.open().page.locator(".saved strong")).to_contain_text(name)
    expect(visitor.page.locator("#bold")).to_have_count(0)


def test_the_docs_fit_a_phone_and_no_button_covers_a_verdict(visit):
    visitor = visit().open()
    page = visitor.page
    visitor.tap(page.get_by_role("link", name="API docs"))
    operation = page.locator(".opblock", has=page.locator('[data-path="/v1/verdict"]'))
    operation.locator(".opblock-summary-control").tap()
    for name in "Try it out", "Execute":
        operation.get_by_role("button", name=name).tap()
    reply = operation.locator(".live-responses-table .highlight-code")
    expect(reply).to_contain_text("points")
    reply.scroll_into_view_if_needed()
    page.screenshot(path=PICTURES / "phone docs.png")
    text = reply.locator("code").bounding_box()
    for button in reply.locator(".copy-to-clipboard, .download-contents").all():
        assert button.bounding_box()["y"] >= text["y"] + text["height"]
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
    page.locator("nav a").tap()
    expect(page).to_have_url(re.compile("/play$"))
