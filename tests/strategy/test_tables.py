import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from fivedice.app import create_app
from fivedice.cli import main
from fivedice.games.scorecard.rulesets import YACHT
from fivedice.strategy import tables
from tests.support import game, problem

ADVICE = {"ruleset": "yacht", "card": {}}
REBUILD = "fivedice solve yacht --write"


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Yacht's table, in a copy of the folder that the test may spoil."""
    monkeypatch.setattr(tables, "FOLDER", shutil.copytree(tables.FOLDER, tmp_path / "solved"))
    return tables.path_of(YACHT)


def flip(file, place):
    data = bytearray(file.read_bytes())
    data[place] ^= 1
    file.write_bytes(data)


HARMS = {
    "missing": lambda file: file.unlink(),
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-8]),
    "one bit wrong": lambda file: flip(file, 70),
    "from other code": lambda file: flip(file, 0),
    "of another ruleset": lambda file: shutil.copy(file.with_stem("yahtzee"), file),
}


@pytest.mark.parametrize("running", [False, True], ids=["at start", "while running"])
@pytest.mark.parametrize("harm", HARMS)
def test_an_unsound_table_stops_only_what_needs_it(file, harm, running, caplog):
    client = create_app().test_client()
    sound = client.post("/v1/scorecards/advice", json=ADVICE).json
    HARMS[harm](file)
    if not running:
        client = create_app().test_client()
        assert REBUILD in caplog.text

    def post(route, body):
        return client.post(f"/v1/scorecards/{route}", json=body)

    assert REBUILD in problem(post("advice", ADVICE), 503, "tables-unavailable")["detail"]
    problem(post("reviews", game("yacht", [])), 503, "tables-unavailable")
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    assert client.get("/healthz").status_code == post("totals", ADVICE).status_code == 200
    assert post("odds", {"ruleset": "yacht"}).status_code == 200
    assert post("advice", ADVICE | {"ruleset": "yatzy"}).status_code == 200

    assert CliRunner().invoke(main, REBUILD.split()[1:]).exit_code == 0
    assert post("advice", ADVICE).json == sound


def test_building_solves_only_what_is_unsound(file, capsys):
    file.unlink()
    tables.build()
    tables.build()
    assert capsys.readouterr().err == "Solving yacht for the advice routes...\n"


def test_solve_finds_a_table_that_is_whole_but_wrong(file):
    tables.save(YACHT, tables.load(YACHT) + 1e-6)
    result = CliRunner().invoke(main, ["solve", "yacht"])
    assert (result.exit_code, result.stdout) == (1, "166.955068\n")
    assert f"differs from this result. Rebuild it with: {REBUILD}" in result.stderr


def test_the_fingerprint_covers_all_the_code_that_shapes_a_table():
    script = "import sys, fivedice.strategy.solver; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    covered = {
        f"fivedice.{source.removesuffix('.py').replace('/', '.')}" for source in tables.SOURCES
    }
    assert {name for name in imported if name.startswith("fivedice.")} - covered == {
        "fivedice.games",
        "fivedice.games.scorecard",
        "fivedice.games.scorecard.card",  # named in an annotation
        "fivedice.refusals",
        "fivedice.strategy",
        "fivedice.wording",
    }
