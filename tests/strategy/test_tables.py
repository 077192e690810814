import shutil

import pytest
from click.testing import CliRunner

from fivedice.app import Catalogue, Settings, create_app
from fivedice.cli import main
from fivedice.errors import TablesUnavailableError
from fivedice.strategy import review, solver
from fivedice.tables.store import BUILT_IN_FOLDER
from tests.house_rules import save
from tests.solved import solved_client
from tests.support import game, problem

ADVICE = {"ruleset": "ours", "card": {}}
FORECAST = {"ruleset": "ours", "cards": [{}]}


@pytest.fixture
def folder(tmp_path):
    """An operator's, with Yacht under another id and tables that the test may spoil."""
    for suffix in "table", "forecast":
        shutil.copy(BUILT_IN_FOLDER / f"yacht.{suffix}", tmp_path / f"ours.{suffix}")
    return save(tmp_path, ours={"extends": "yacht"})


def poster(folder):
    client = create_app(Settings(Catalogue(folder))).test_client()
    return lambda route, body: client.post(f"/v1/scorecards/{route}", json=body)


def tables_in(folder, **settings):
    return Settings(Catalogue(folder), **settings).table_store().by_id["ours"]


def flip(file, place):
    data = bytearray(file.read_bytes())
    data[place] ^= 1
    file.write_bytes(data)


HARMS = {
    "missing": lambda file: file.unlink(),
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-8]),
    "one bit wrong": lambda file: flip(file, 70),
    "from another solver": lambda file: flip(file, 0),
    "of other rules": lambda file: shutil.copy(
        BUILT_IN_FOLDER / f"yacht_clubhouse{file.suffix}", file
    ),
}


@pytest.mark.parametrize("running", [False, True], ids=["at start", "while running"])
@pytest.mark.parametrize("harm", HARMS)
def test_an_unsound_table_stops_only_what_needs_it(folder, harm, running, caplog):
    post, rebuild = poster(folder), f"fivedice solve ours --write --rulesets {folder}"
    sound = post("advice", ADVICE).json
    HARMS[harm](folder / "ours.table")
    if not running:
        post = poster(folder)
        assert rebuild in caplog.text

    refusal = post("advice", ADVICE)
    assert rebuild in problem(refusal, 503, "tables-unavailable")["detail"]
    assert refusal.headers["Retry-After"] == "5"
    problem(post("reviews", game("ours", [])), 503, "tables-unavailable")
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    assert (
        post("totals", ADVICE).status_code == post("odds", {"ruleset": "ours"}).status_code == 200
    )
    assert post("advice", ADVICE | {"ruleset": "yatzy"}).status_code == 200

    assert CliRunner().invoke(main, rebuild.split()[1:]).exit_code == 0
    assert post("advice", ADVICE).json == sound


@pytest.mark.parametrize("harm", HARMS)
def test_an_unsound_forecast_table_stops_only_estimates(folder, harm):
    post = poster(folder)
    sound = post("forecasts", FORECAST).json
    HARMS[harm](folder / "ours.forecast")
    problem(post("forecasts", FORECAST), 503, "tables-unavailable")
    problem(post("advice", ADVICE | {"target": 200}), 503, "tables-unavailable")
    late = {
        "boxes": dict.fromkeys(["ones", "twos", "threes", "fours", "fives", "sixes", "yacht"], 0)
    }
    assert post("advice", ADVICE).status_code == 200
    assert post("advice", ADVICE | {"card": late, "opponents": [late]}).status_code == 200
    assert (
        CliRunner().invoke(main, ["solve", "ours", "--write", "--rulesets", folder]).exit_code == 0
    )
    assert post("forecasts", FORECAST).json == sound


def overwrite_in_place(file):
    with file.open("r+b") as opened:
        opened.write(bytes(file.stat().st_size))


def test_a_table_overwritten_during_a_review_leaves_it_right(folder, monkeypatch):
    post, real = poster(folder), review.review
    body = game("ours", [{"throws": [{"dice": [2, 3, 4, 5, 5]}], "box": "fives"}])
    sound = post("reviews", body).json
    monkeypatch.setattr(
        review, "review", lambda *a: overwrite_in_place(folder / "ours.table") or real(*a)
    )
    assert post("reviews", body).json == sound
    problem(post("reviews", body), 503, "tables-unavailable")


def test_a_forecast_table_overwritten_during_a_request_is_noticed(folder, monkeypatch):
    tables = tables_in(folder)
    opened = tables.forecasts.get()
    monkeypatch.setattr(tables.forecasts, "get", lambda: opened)
    overwrite_in_place(folder / "ours.forecast")
    with pytest.raises(TablesUnavailableError, match="is damaged"):
        tables.survival_functions(tables.graph.states.layer(12))


def test_a_table_follows_the_rules_values_and_the_solvers_version(folder, monkeypatch):
    (folder / "ours.toml").write_text('# A comment\nname = "Ours"\nextends = "yacht"')
    assert tables_in(folder).scores.fault() == ""
    with monkeypatch.context() as patch:
        patch.setattr(solver, "VERSION", solver.VERSION + 1)
        assert "another solver" in tables_in(folder).scores.fault()
    save(folder, ours={"extends": "yacht", "boxes": [{"id": "yacht", "points": 51}]})
    assert "other rules" in tables_in(folder).scores.fault()
    assert "other rules" in tables_in(folder).forecasts.fault()


def test_solve_finds_a_table_that_is_whole_but_wrong(folder):
    tables = tables_in(folder)
    tables.scores.write((tables.solution().to_come + 1e-6).tobytes())
    result = CliRunner().invoke(main, ["solve", "ours", "--rulesets", folder])
    assert (result.exit_code, result.stdout) == (1, "166.955068\n")
    assert "differs from this result. Rebuild it with: fivedice solve ours --write" in result.stderr


def test_a_table_that_cannot_be_kept_goes_to_the_spare_folder(folder, tmp_path_factory, caplog):
    (folder / "ours.table").unlink()
    (folder / "ours.table").mkdir()  # not even root can write over it
    tables = tables_in(folder, spare_folder=tmp_path_factory.mktemp("spare"))
    tables.scores.mend()
    assert tables.scores.fault() == ""
    assert f"To keep it, run: fivedice solve ours --write --rulesets {folder}" in caplog.text
    assert not list(folder.glob("*.partial"))


@pytest.mark.parametrize(
    "idle",
    [
        {"order": "forced", "extra_yahtzee": {"box": "yacht", "bonus": 100}},
        {"extra_yahtzee": {"box": "choice", "joker": "wild", "after_zero": False}},
    ],
    ids=["a bonus after the last box", "a zero that cannot be"],
)
def test_a_key_without_effect_does_not_change_how_a_table_is_read(tmp_path, idle):
    rules = {"extends": "yacht"} | idle
    sound = (
        solved_client(save(tmp_path, ours=rules)).post("/v1/scorecards/advice", json=ADVICE).json
    )
    rules["extra_yahtzee"] = idle["extra_yahtzee"] | {"bonus": 0, "after_zero": True}
    assert poster(save(tmp_path, ours=rules))("advice", ADVICE).json == sound
