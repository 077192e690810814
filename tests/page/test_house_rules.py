"""Choosing the rules, and seeing which are in force."""

import json

import pytest
from playwright.sync_api import expect

from fivedice.api.service import Service
from fivedice.app import Catalogue
from fivedice.games.scorecard.rulesets.language import Rules
from tests.servers import serving

pytestmark = pytest.mark.slow

# For each ruleset: no change, each switch alone, each column, each box left out, and all at once.
WHAT_THE_FORM_SENDS = """async () => {
  const root = document.querySelector("script").src;
  const { RulesForm } = await import(new URL("rules/form.js", root));
  const { SWITCHES } = await import(new URL("rules/built-in.js", root));
  const { rulesets } = await (await fetch("v1/rulesets")).json();
  return rulesets.map((ruleset) => {
    const sent = (changes) => Object.assign(new RulesForm(ruleset), changes).rules;
    const offered = SWITCHES.filter((entry) => entry.rulesets.includes(ruleset.id));
    const all = { switches: new Set(offered), isForced: true };
    return [ruleset.id, sent({}) ?? null, [
      ...offered.map((entry) => sent({ switches: new Set([entry]) })),
      ...new RulesForm(ruleset).columns.offered.map(({ id }) => {
        const form = new RulesForm(ruleset);
        if (!form.columns.ids.delete(id)) form.columns.ids.add(id);
        return form.rules;
      }),
      ...ruleset.rules.boxes
        .filter(({ id }) => !Object.values(ruleset.rules.difference ?? {}).includes(id))
        .map(({ id }) => sent({ ...all, without: new Set([id]) })),
    ]];
  });
}"""


def how_it_plays(ruleset):
    cards = ruleset.column_rules.values() or [ruleset]
    return ruleset.columns, [card.fingerprint for card in cards]


def test_every_choice_on_the_form_is_accepted_and_changes_the_game(visit):
    service = Service(Catalogue(), None)
    forms = visit().open().page.evaluate(f"({WHAT_THE_FORM_SENDS})().then(JSON.stringify)")
    for ruleset, unchanged, choices in json.loads(forms):
        assert unchanged is None
        for rules in choices:
            changed = service.find_ruleset(ruleset, Rules.model_validate(rules))
            assert how_it_plays(changed) != how_it_plays(service.find_ruleset(ruleset, None))


def test_house_rules_are_set_shown_and_offered_again_even_offline(visit):
    visitor = visit().fill_in("Keep score", ["North", "South"])
    page = visitor.page
    expect(page.get_by_label("Ruleset")).to_contain_text("Kniffel")
    visitor.tap(page.get_by_text("House rules", exact=True))
    visitor.tap("Chance")
    visitor.tap(page.get_by_role("switch", name="A full house scores its dice"))
    page.get_by_label("Points, or 0 for no bonus").fill("50")
    page.get_by_label("The bonus is paid").select_option(label="Once")
    page.get_by_label("For a total of at least").fill("")
    visitor.tap("Start the game")
    expect(page.get_by_role("alert")).to_contain_text("a total from 1 to 105")
    page.get_by_label("For a total of at least").fill("60")
    rules = visitor.start().saved()["game"]["rules"]
    assert rules == {
        "without": ["chance"],
        "boxes": [{"id": "full_house", "points": 0, "adds": "all"}],
        "upper_bonus": {"threshold": 60, "points": 50},
        "extra_yahtzee": {"most_bonuses": 1},
    }
    visitor.tap(page.locator(".caption"))
    for words in "50 for 60 or more", "at most 1 time", "scores its dice", "leaves out Chance":
        expect(page.locator("dialog")).to_contain_text(words)
    page.context.set_offline(True)
    assert visitor.open("#score").start().saved()["game"]["rules"] == rules


def test_seats_without_a_name_are_named_by_number_or_kind(visit):
    visitor = visit().start("Play on screen", ["", ("", "easy"), ("", "perfect"), ("", "easy")])
    names = [player["name"] for player in visitor.saved()["game"]["players"]]
    assert names == ["Player 1", "Easy bot 2", "Perfect bot", "Easy bot 4"]


PICNIC = """
name = "Picnic"
upper_bonus = { threshold = 12, points = 7, steps = [{ threshold = 24, points = 9 }] }
boxes = [
    { id = "sixes", name = "Cherries", face = 6 },
    { id = "pair", name = "Pie", fits = ["aa???"], points = 4, also = [{ throw = 1, points = 8 }] },
    { id = "more", name = "Seconds", fits = ["?????"], adds = "all", times = 2, needs = "pair" },
]
"""


def test_a_game_that_the_page_has_never_heard_of(visit, tmp_path):
    (tmp_path / "picnic.toml").write_text(PICNIC)
    with serving(
        "--rulesets", tmp_path, env={"FIVEDICE_CACHE_DIR": str(tmp_path / "cache")}
    ) as server:
        visitor = visit(url=server.url).start("Keep score", ["North"], "picnic")
        visitor.write("North", "Seconds", 50)
        visitor.expect_marked("North, Seconds")
        visitor.write("North", "Pie", 8)
        visitor.settle().tap(visitor.cell("North", "Seconds"))
        visitor.tap("It came later")
        visitor.tap("Enter dice")
        visitor.enter([6, 6, 6, 6, 1])
        expect(visitor.offered()).to_contain_text("24 +9")
        visitor.tap(visitor.offered())
        expect(visitor.page.locator(".result h2")).to_have_text(f"{8 + 50 + 24 + 9} points")
        expect(visitor.page.locator(".charts h2")).to_have_count(3)
