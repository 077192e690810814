import os
from itertools import pairwise
from pathlib import PurePath

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from fivedice.app import Catalogue, Settings, create_app
from fivedice.cli import main
from fivedice.errors import UnknownRulesetError
from fivedice.games.scorecard.rulesets.catalogue import built_in
from fivedice.games.scorecard.rulesets.files import RulesetFileError
from tests.house_rules import save
from tests.support import ROOT, RULESET_IDS

EXAMPLES = ROOT / "examples/rulesets"
YACHT = 'extends = "yacht"\n'


def listing(folder):
    client = create_app(Settings(Catalogue(folder))).test_client()
    return {ruleset["id"]: ruleset for ruleset in client.get("/v1/rulesets").json["rulesets"]}


def test_the_examples_follow_the_built_in_rulesets_alphabetically():
    listed = listing(EXAMPLES)
    assert list(listed) == [*built_in(), "family", "forced_yatzy", "kismet", "wild_joker", "yams"]
    assert list(listed)[:6] == RULESET_IDS
    assert [listed[name]["joker"] for name in ("family", "wild_joker")] == [None, "wild"]
    assert listed["family"]["upper_bonus"] == {"threshold": 63, "points": 50}
    assert listed["family"]["rules"]["extra_yahtzee"]["bonus"] == 100


def test_listed_rules_saved_as_files_give_the_same_games(tmp_path):
    listed = listing(EXAMPLES)
    save(tmp_path, **{name: ruleset["rules"] for name, ruleset in listed.items()})
    saved, original = Catalogue(tmp_path).added, Catalogue(EXAMPLES).rulesets
    assert saved.keys() == original.keys()
    for name, ruleset in original.items():  # a listed column spells out the order that it inherits
        assert (saved[name].column_rules or saved[name]) == (ruleset.column_rules or ruleset)


def test_the_variable_serves_other_wsgi_servers(monkeypatch):
    monkeypatch.setenv("FIVEDICE_RULESETS", str(EXAMPLES))
    body = {"ruleset": "family", "card": {"boxes": {"two_pairs": 22}}}
    assert create_app().test_client().post("/v1/scorecards/totals", json=body).status_code == 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "family.toml").write_text(
        (EXAMPLES / "family.toml").read_text(), encoding, newline="\r\n"
    )
    (tmp_path / "._family.toml").write_bytes(b"\0\5")
    assert Catalogue(tmp_path).added == {"family": Catalogue(EXAMPLES).added["family"]}


@given(name=st.text(min_size=1, max_size=100))
@example(name=' <b>"Zoe\u0308"</b>\\\r\n\0\U0001f3b2 ')
def test_names_come_back_unchanged(tmp_path_factory, name):
    rules = {"name": name, "boxes": [{"id": "a", "name": name, "face": 1}]}
    ruleset = Catalogue(save(tmp_path_factory.mktemp("names"), ours=rules)).added["ours"]
    assert (ruleset.name, ruleset.boxes[0].name) == (name, name)


def test_a_file_may_extend_a_later_one_and_never_inherits_its_name(tmp_path):
    save(tmp_path, a={"extends": "b"}, b={"name": "B", "extends": "yacht", "order": "forced"})
    ruleset = Catalogue(tmp_path).added["a"]
    assert (ruleset.name, ruleset.order) == ("a", "forced")


def test_a_file_replaces_a_built_in_ruleset_with_a_warning(tmp_path, caplog):
    save(
        tmp_path,
        yahtzee={"extends": "yahtzee", "upper_bonus": {"points": 1}},
        a={"extends": "yahtzee"},
    )
    listed = listing(tmp_path)
    assert next(iter(listed)) == "yahtzee"
    bonuses = [
        listed[name]["upper_bonus"]["points"] for name in ("yahtzee", "a", "yahtzee_no_extras")
    ]
    assert bonuses == [1, 1, 35]
    assert "replaces the built-in" in caplog.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "at boxes: A card needs a box"),
        (f'{YACHT}joker = "wild"', 'at joker: There is no field "joker" here'),
        (f'{YACHT}without = ["chance"]', "at without[0]: There is no box chance"),
        (f'{YACHT}[[boxes]]\nid = "pair"\nfits = ["aa"]', "at boxes[0].fits[0]: A shape is five"),
        (f'{YACHT}[[boxes]]\nid = "yacht"\norder = "forced"', "at boxes[0].order: There is no"),
        (f"{YACHT}[boxes]\nid = 1", "at boxes: The boxes are a list"),
        (f'{YACHT}extra_yahtzee = {{ joker = "free" }}', "at extra_yahtzee: A bonus or a joker"),
        (f"{YACHT}name = 2026-12-25", "at name: A name is a text"),
        (f"{YACHT}upper_bonus.points = nan", "at upper_bonus.points: Points are"),
        (f"{YACHT}upper_bonus.points = 0x{'f' * 5000}", "at upper_bonus.points: Points are"),
        (f"{YACHT}name = Ours", "not TOML: Invalid value (at line 2, column 8)"),
        (f'{YACHT}name =\xa0"Ours"\r\n', 'The line is: name =\\xa0"Ours"\n'),
        (f"```toml\n{YACHT}```", "(at line 1, column 1). The line is: ```toml"),
        (f"{YACHT}{YACHT}", "not TOML"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ('"\\u001b" = 1', "\\x1b"),
        (f'{YACHT}name = "W\udcfcrfel"', "Line 2 is not UTF-8"),
        ('extends = "poker"', "at extends: There is no ruleset poker. Extend "),
        ('extends = "ours"', "at extends: This makes a cycle: ours extends ours."),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_faulty_file_stops_the_start_and_names_the_place(tmp_path, text, words):
    (tmp_path / "ours.toml").write_text(text, "utf-8", "surrogateescape")
    result = CliRunner().invoke(main, ["serve", "--rulesets", str(tmp_path)])
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert result.stderr.startswith(f"Error: {tmp_path}/ours.toml")
    assert words in result.stderr


def test_a_longer_cycle(tmp_path):
    save(tmp_path, a={"extends": "b"}, b={"extends": "c"}, c={"extends": "b"})
    with pytest.raises(RulesetFileError, match=r"c\.toml, at extends: .* b extends c extends b\."):
        Catalogue(tmp_path)


@pytest.mark.parametrize("name", ["Our Rules.toml", "ours.TOML", "ours.v2.toml"])
def test_a_name_that_is_no_id(tmp_path, name):
    (tmp_path / name).write_text(YACHT)
    with pytest.raises(RulesetFileError, match="Rename it"):
        Catalogue(tmp_path)


@pytest.mark.parametrize("step", [1, -1], ids=["towards later files", "towards earlier files"])
def test_a_chain_of_a_thousand_files(tmp_path, step):
    ids = [f"r{number:04}" for number in range(1000)][::step]
    chain = {name: {"extends": base} for name, base in pairwise(ids)}
    save(tmp_path, **chain, **{ids[-1]: {"extends": "yacht", "order": "forced"}})
    catalogue = Catalogue(tmp_path)
    assert list(catalogue.added) == sorted(ids)
    assert catalogue.find(ids[0]).order == "forced"
    shown = 30 - len(Catalogue().rulesets)  # the message lists 30 ids, the built-in ones first
    with pytest.raises(UnknownRulesetError, match=rf"r{shown - 1:04} and {1000 - shown} more\.$"):
        catalogue.find("poker")


def test_a_long_cycle_gets_a_short_message(tmp_path):
    save(tmp_path, **{f"r{n}": {"extends": f"r{(n + 1) % 600}"} for n in range(600)})
    with pytest.raises(RulesetFileError, match=r"cycle: r0 extends r1 .{1,200}\.\.\. Let one"):
        Catalogue(tmp_path)


@pytest.mark.parametrize("kind", [str, PurePath, os.fsencode])
def test_the_folder_may_be_any_kind_of_path(tmp_path, monkeypatch, kind):
    save(tmp_path, ours={"extends": "yacht"})
    monkeypatch.chdir(tmp_path.parent)
    catalogue = Catalogue(kind(tmp_path.name))
    assert list(catalogue.added) == ["ours"]
    for wrong in "missing", "ours.toml":
        with pytest.raises(RulesetFileError, match=f"{wrong}: Cannot read this folder"):
            Catalogue(kind(tmp_path / wrong))


def test_a_byte_order_mark_does_not_shift_the_line_of_a_bad_byte(tmp_path):
    (tmp_path / "ours.toml").write_bytes(b"\xef\xbb\xbf#\n\xfc\n\n")
    with pytest.raises(RulesetFileError, match="Line 2 is not UTF-8"):
        Catalogue(tmp_path)
