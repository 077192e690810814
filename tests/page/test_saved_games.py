"""A game is never lost, and what a release stored opens in every later one."""

import base64
import gzip
import json
from itertools import chain, zip_longest
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.driver import NORTH, REAL, SOUTH, Visitor, by_points

pytestmark = pytest.mark.slow

# Recorded from the page. Add to these files, but never change what they hold.
STORED = Path(__file__).with_name("stored")
SAMPLES = [
    pytest.param(sample, id=f"{file.stem}: {sample['about']}")
    for file in sorted(STORED.glob("version-*.json"))
    for sample in json.loads(file.read_bytes())
]
STARTED = REAL | {"turns": [by_points(full_house=25), []]}


def packed(value):
    return base64.urlsafe_b64encode(gzip.compress(json.dumps(value).encode())).decode().rstrip("=")


def game_keys(visitor):
    return [key for key in visitor.page.evaluate("Object.keys(localStorage)") if ".game." in key]


def test_a_second_tab_follows_the_first_and_neither_overwrites_the_other(visit):
    visitor = visit().resume(STARTED)
    visitor.tap(visitor.cell("North", "Ones"))
    other = Visitor(visitor.page.context, visitor.url).open("#game/test")
    other.write("South", "Large straight", 40)
    visitor.expect_totals(25, 40)
    visitor.tap("3")
    other.expect_totals(28, 40)


def test_a_row_and_the_question_before_deleting_say_which_game_it_is(visit):
    visitor = visit().open(f"#shared/2.{packed(STARTED | {'ruleset': 'yahtzee_no_extras'})}")
    visitor.write("South", "Ones", 2)
    visitor.start("Keep score", ["East"]).open()
    visitor.tap("Delete the game: North and South")
    for place in ".saved li:last-child", "dialog":
        for words in "25 · 2", "Kniffel", "Round 2", "From a link":
            expect(visitor.page.locator(place)).to_contain_text(words)
    visitor.tap("Keep it")
    visitor.tap("Delete the game: North and South")
    visitor.tap("Delete")
    expect(visitor.page.locator(".saved strong")).to_have_text(["East"])


def test_the_table_of_past_games_and_a_rematch(visit):
    visitor = visit().open()
    games = [
        ([NORTH, SOUTH], [200, 150]),
        ([SOUTH, {"name": "north"}], [251, 251]),
        ([NORTH], [99]),
    ]
    for number, (players, totals) in enumerate(games):
        game = {"ruleset": "yacht" if number == 2 else "yatzy", "players": players, "actions": []}
        record = {"version": 1, "id": str(number), "saved": f"2026-01-0{9 - number}", "game": game}
        visitor.store(
            f"fivedice.game.{number}", json.dumps(record | {"finished": True, "totals": totals})
        )
    cells = visitor.open("#past").page.locator(".records tbody :is(th, td)")
    expect(cells).to_have_text(["North", "3", "2", "183", "251", "South", "2", "1", "201", "251"])
    visitor.page.get_by_label("Which games count").select_option("Yacht")
    expect(cells).to_have_text(["North", "1", "0", "99", "99"])
    visitor.tap("Rematch: North and South")
    expect(visitor.cell("South", "One pair")).to_be_visible()
    assert (visitor.cards(), len(game_keys(visitor))) == ([{}, {}], 4)


def load(visitor, file):
    visitor.open("#past").page.locator("[type=file]").set_input_files(file)
    outcome = visitor.page.get_by_role("status")
    expect(outcome).not_to_be_empty()
    return outcome.text_content().strip()


def test_a_file_takes_the_games_to_another_device_and_replaces_no_move(visit, tmp_path):
    def save(visitor):
        with visitor.open("#past").page.expect_download() as download:
            visitor.tap("Save to a file")
        return download.value.path()

    first, second = visit().resume(STARTED), visit()
    file = save(first)
    assert load(second, file) == "Loaded 1 game."
    second.open("#game/test").write("South", "Ones", 2)
    assert load(second, file) == "Loaded 0 games. This browser already had 1."
    assert (load(first, save(second)), len(game_keys(first))) == ("Loaded 1 game.", 1)
    first.open("#game/test").write("North", "Twos", 4)
    second.open("#game/test").write("North", "Twos", 6)
    for _ in "the first time", "again":
        load(first, save(second))
        expect(first.page.locator(".scores")).to_have_text(["31 · 2", "29 · 2"])
    (tmp_path / "cut.json").write_bytes(file.read_bytes()[:-9])
    assert "not a whole file" in load(first, tmp_path / "cut.json")


@pytest.mark.parametrize("is_granted", [True, False])
def test_it_asks_for_lasting_storage_and_otherwise_offers_the_install_or_the_file(
    visit, is_granted
):
    visitor = visit()
    page = visitor.page
    page.add_init_script(f"navigator.storage.persist = async () => {json.dumps(is_granted)}")
    visitor.start("Keep score", ["North"]).open()
    page.evaluate("dispatchEvent(new Event('beforeinstallprompt'))")
    offers = page.locator("section", has_text="Keep your games").get_by_role("button")
    expect(offers).to_have_text([] if is_granted else ["Install", "Save to a file"])


def test_a_link_holds_a_move_in_flight_and_says_when_it_is_opened_again(visit):
    sender = visit().resume(STARTED).settle()
    sender.page.context.set_offline(True)
    sender.write("South", "Ones", 2)
    link = "#" + sender.share().partition("#")[2]
    receiver = visit().open("#today")
    for punctuation in "", ".", ")!", "_%E2%80%9D":
        receiver.open(link + punctuation).expect_totals(25, 2)
    receiver.write("North", "Twos", 4)
    expect(receiver.open(link).page.locator("h1")).to_have_text("You have this game already")
    assert len(game_keys(receiver)) == 2
    receiver.tap("Open the link as another copy")
    receiver.expect_totals(25, 2)
    assert len(game_keys(receiver)) == 3


def test_a_device_that_can_share_is_given_the_link(visit):
    visitor = visit()
    visitor.page.add_init_script("navigator.share = async ({url}) => { window.sent = url; }")
    visitor.resume(STARTED).menu("Share")
    visitor.tap("Send the link")
    assert visitor.page.evaluate("sent") == visitor.page.locator("dialog code").text_content()


def test_a_damaged_link_gets_a_plain_message(visit):
    data = packed(STARTED)
    altered = data[:60] + ("A" if data[60] != "A" else "B") + data[61:]
    visitor = visit()
    for fragment, words in [
        (f"shared/1.{data[:-5]}", "damaged"),
        (f"shared/1.{altered}", "damaged"),
        ("shared/1.%%%", "damaged"),
        ("shared", "damaged"),
        (f"shared/1.{packed(None)}", "damaged"),
        (f"shared/1.{packed(STARTED | {'players': [7]})}", "damaged"),
        (f"shared/3.{data}", "newer version"),
        (f"shared/1.{packed(STARTED | {'ruleset': 'ours'})}", "cannot play the game in this link"),
        (f"shared/2.{packed(STARTED | {'turns': [by_points(ones=-1), []]})}", "damaged"),
        (f"shared/2.{packed(STARTED | {'turns': [by_points(none=1), []]})}", "damaged"),
        (f"shared/2.{packed(STARTED | {'turns': [by_points(ones=1) * 2, []]})}", "damaged"),
        ("game/none", "no such game"),
    ]:
        visitor.open(f"#{fragment}")
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    assert game_keys(visitor) == []


def test_what_cannot_be_read_is_left_in_storage(visit):
    visitor = visit().resume(STARTED)
    for key, text in {"a": "{", "b": '{"version": 3}', "c": '{"version": 1, "game": 3}'}.items():
        visitor.store(f"fivedice.game.{key}", text)
    expect(visitor.open().page.locator(".saved li")).to_have_count(1)
    assert len(game_keys(visitor)) == 4


def test_a_browser_that_stores_nothing_can_play_and_is_warned(visit):
    visitor = visit()
    visitor.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    visitor.start("Keep score", ["North", "South"]).write("North", "Full house", 25)
    visitor.expect_totals(25, 0)
    expect(visitor.page.get_by_role("alert")).to_contain_text("keep the link")


@pytest.mark.parametrize("sample", SAMPLES)
def test_recorded_games_and_links_open_whole(visit, sample):
    record = json.loads(sample["value"])
    visitor = visit("desktop").open()
    visitor.store(sample["key"], sample["value"])
    for fragment in f"#game/{record['id']}", sample["link"]:
        visitor.open(fragment).expect_totals(*sample["totals"])
        visitor.expect_marked()
        game, kept = visitor.saved()["game"], record["game"]
        if record["version"] == 1 and "seed" not in kept:
            kept = {key: value for key, value in kept.items() if key != "actions"}
            assert actions_in(game) == record["game"]["actions"]
        assert {key: game[key] for key in kept.keys() - {"deal"}}.items() <= kept.items()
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


def test_a_recorded_file_of_games_loads_whole(visit):
    visitor, file = visit(), STORED / "file-1.json"
    games = json.loads(file.read_bytes())["games"]
    assert load(visitor, file) == f"Loaded {len(games)} games."
    for record in games:
        visitor.open(f"#game/{record['id']}").expect_totals(*record["totals"])
        assert visitor.saved()["game"] == record["game"]
