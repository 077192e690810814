"""What any release stored opens, whole, in every later one."""

import json
from itertools import chain, zip_longest
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.driver import GAME

pytestmark = pytest.mark.slow

# Recorded from the page. Add to these files, but never change what they hold.
STORED = Path(__file__).with_name("stored")


def named(files):
    return [pytest.param(file, id=file.stem) for file in sorted(files)]


@pytest.mark.parametrize("file", named(STORED.glob("version-*.json")))
def test_recorded_games_and_links_open_whole(visit, file):
    visitor = visit("desktop").open()
    for sample in json.loads(file.read_bytes()):
        record = json.loads(sample["value"])
        visitor.store(sample["key"], sample["value"])
        for fragment in f"#game/{sample['key'].removeprefix(GAME)}", sample["link"]:
            visitor.open(fragment).expect_totals(*sample["totals"])
            visitor.expect_marked()
            game, kept = visitor.saved()["game"], record["game"]
            if record["version"] == 1 and "seed" not in kept:
                kept = {key: value for key, value in kept.items() if key != "actions"}
                assert actions_in(game) == record["game"]["actions"]
            if record["version"] < 3 and fragment == sample["link"]:
                kept = {key: value for key, value in kept.items() if key != "deal"}
            assert {key: game[key] for key in kept} == kept
            visitor.page.evaluate("localStorage.clear()")


def actions_in(game):
    """The turns and the tray of a sheet, as version 1 would list them."""
    rounds = zip_longest(*game["turns"])
    actions = []
    for turn in filter(None, [*chain.from_iterable(rounds), game.get("tray")]):
        keep = {}
        for one in turn["throws"]:
            actions.append(keep | {"dice": sorted(one["dice"])})
            keep = {"keep": sorted(one["dice"][slot] for slot in one["held"])}
        if turn["final"]:
            actions[-1]["box"] = turn["box"]
        elif "box" in turn:
            actions.append({"box": turn["box"]})
    return actions


@pytest.mark.parametrize("name", ["file-1.json", "file-2.json"])
def test_a_recorded_file_of_games_loads_whole(visit, name):
    visitor = visit()
    games = json.loads((STORED / name).read_bytes())["games"]
    assert visitor.load_file(STORED / name) == f"Loaded {len(games)} games."
    for record in games:
        assert visitor.saved(record["id"])["game"] == record["game"]
    expect(visitor.page.locator(".saved .scores:not(:empty)")).to_have_count(len(games))


def test_the_copies_that_version_2_made_of_one_game_count_once(visit):
    """The file has the game, the same from a link, a correction of it, and today's dice."""
    file = STORED / "file-1-copies.json"
    loader, owner = visit(), visit().open()
    loader.load_file(file)
    for record in json.loads(file.read_bytes())["games"]:
        owner.store(GAME + record["id"], json.dumps(record))
    for visitor in loader, owner.open("#past"):
        visitor.expect_standings(("North", 1, 1, 90, 90), ("South", 1, 0, 43, 43))
        assert set(visitor.page.locator(".scores").all_inner_texts()) == {
            "90 · 43",
            "90 · 41",
            "19",
        }


def test_a_finished_game_from_a_link_is_listed_as_finished(visit):
    """Its link holds only the seed and the actions."""
    sample = json.loads((STORED / "version-1.json").read_bytes())[-1]
    visitor = visit().open(sample["link"])
    visitor.expect_totals(*sample["totals"])
    expect(visitor.open("#past").page.locator(".saved")).to_contain_text("Finished")
    assert visitor.load_file(visitor.save_file()) == "This browser already had 1 game."
