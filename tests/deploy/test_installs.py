"""Each way to install, from a clean copy of the source into a clean environment."""

import re
import shutil
import subprocess
import sys
import tomllib
from codecs import BOM_UTF8
from zipfile import ZipFile

import pytest

from tests.contract.altered import altered
from tests.deploy.workspace import (
    BUILT_IN_TABLES,
    copy_built_in_tables,
    copy_source,
    run,
    solved_tables,
)
from tests.proxies import under_a_prefix
from tests.released.calls import ask
from tests.released.test_promises import RELEASES, as_then
from tests.server.test_connection import BROKEN
from tests.servers import HAND, post, running, serving
from tests.solved import CACHE
from tests.support import BIN, ROOT, problem, solvable

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installs")]  # they share one wheel

UV = ROOT / ".tools/bin/uv"
WITHOUT_SHARED_CACHE = "env", "-u", "FIVEDICE_CACHE_DIR"
# A game that is solved in a moment.
SMALL_GAME = 'extends = "yacht"\norder = "forced"\n'

CALLER = """
import fivedice

def points(dice: list[int]) -> int:
    try:
        return fivedice.score_hand(dice)["points"]
    except fivedice.FivediceError as error:
        return -error.status

turn = fivedice.replay_turn([4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3], rerolls=[[5]])
advice = fivedice.advise_move("yahtzee", card={}, dice=(2, 3, 4, 5, 5), rerolls_left=2)
expected: float = advice["expected_total"]
print(points([5, 3, 5, 3, 3]), points([7]), turn["points"] + 0, expected > 200)
"""
WRONG_USES = {
    'fivedice.score_hand("53533")': "arg-type",
    'fivedice.score_hand([5, 3, 5, 3, 3])["score"]': "misc",
    'fivedice.score_hand([5, 3, 5, 3, 3])["points"].upper()': "attr-defined",
    'fivedice.advise_move("yahtzee", card={}, rerolls=2)': "call-arg",
    "fivedice.score_dice([5, 3, 5, 3, 3])": "attr-defined",
}


@pytest.fixture
def source(tmp_path):
    return copy_source(tmp_path / "source")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The wheel, built from the sdist."""
    folder = tmp_path_factory.mktemp("wheel")
    source = copy_source(folder / "source")
    run(UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=source)
    shutil.rmtree(source)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def installed(wheel):
    """The `bin` folder of an environment that has the wheel."""
    return pip_install(wheel.parent / "env", wheel)


def pip_install(environment, requirement):
    run(sys.executable, "-m", "venv", environment)
    run(environment / "bin/pip", "install", requirement)
    return environment / "bin"


def check_it_serves(server):
    with server.client() as client:
        assert client.post("/v1/hands", content=HAND).json()["points"] == 25
        assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
        assert "swagger-ui-bundle.js" in client.get("/docs").text
        assert client.get("/docs/swagger-ui-bundle.js").status_code == 200
        assert "main.js" in client.get("/play").text
        assert client.get("/play/main.js").status_code == 200
        for ruleset in solvable(client.get("/v1/rulesets").json()):
            body = {"ruleset": ruleset["id"], "card": {}}
            advice = client.post("/v1/scorecards/advice", json=body).json()
            assert advice["expected_total"] > (100 if ruleset["id"] == "generala" else 166)
            client.post("/v1/scorecards/advice", json=body | {"target": 200}).raise_for_status()
    assert "ERROR" not in server.stderr()


def check_it_solves_into_the_users_cache(program, folder):
    """A command builds a missing table once, and keeps it in the user's cache folder."""
    (folder / "rulesets").mkdir()
    (folder / "rulesets/small.toml").write_text(SMALL_GAME, "utf-8-sig")
    copy_built_in_tables(folder / "cache/fivedice")
    settings = f"XDG_CACHE_HOME={folder}/cache", f"FIVEDICE_RULESETS={folder}/rulesets"
    command = *WITHOUT_SHARED_CACHE, *settings, *program, "solve", "--all"
    assert run(*command, cwd=folder).count("Solving") == 2
    assert len(solved_tables(folder / "cache") - BUILT_IN_TABLES) == 2
    assert "Solving" not in run(*command, cwd=folder)


def test_the_wheel_is_small_and_has_every_file_of_the_package(wheel, source):
    assert wheel.stat().st_size < 1_000_000
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    package = source / "service"
    files = [path for path in package.glob("fivedice/**/*") if path.is_file()]
    assert packed == {str(path.relative_to(package)) for path in files}
    ruleset = "games/scorecard/rulesets/yacht.toml"
    for name in "py.typed", "page/index.html", "api/examples/one_turn.yaml", ruleset:
        assert f"fivedice/{name}" in packed


def test_a_caller_of_the_installed_library_is_type_checked(installed, tmp_path):
    mypy = [BIN / "mypy", "--strict", f"--python-executable={installed}/python"]
    (tmp_path / "caller.py").write_text(CALLER)
    run(*mypy, "caller.py", cwd=tmp_path)
    env = {"FIVEDICE_CACHE_DIR": CACHE}
    assert run(installed / "python", "caller.py", cwd=tmp_path, env=env) == "25 -400 40 True\n"

    (tmp_path / "wrong.py").write_text("\n".join(["import fivedice", *WRONG_USES]))
    done = subprocess.run([*mypy, "wrong.py"], cwd=tmp_path, capture_output=True, text=True)
    errors = re.findall(r"^wrong.py:(\d+): error: .*\[(.*)\]$", done.stdout, re.MULTILINE)
    assert errors == [(str(line), code) for line, code in enumerate(WRONG_USES.values(), 2)]


def test_the_installed_contract_runs_with_and_without_its_extra(wheel, installed, tmp_path):
    program = installed / "fivedice"

    def one_wrong_score(path, reply):
        wrong = path == "/v1/hands" and reply.get("dice") == [2, 2, 3, 5, 6]
        return reply | {"points": 17} if wrong else reply

    with altered(one_wrong_score) as url:
        done = subprocess.run(
            [program, "contract", url, "--only", "/v1/hands"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert (done.returncode, done.stdout.count("FAIL")) == (1, 1), done.stdout + done.stderr
    assert "skip  Schemathesis" in done.stdout

    run(installed / "pip", "install", f"{wheel}[contract]")
    with serving(program=[program], cwd=tmp_path) as server, under_a_prefix(server) as url:
        check_it_serves(server)
        assert "ok    Schemathesis" in run(program, "contract", url, cwd=tmp_path)


def test_pip_install_from_git(source, tmp_path):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        run("git", *identity, *command, cwd=source)
    program = [pip_install(tmp_path / "env", f"git+file://{source}") / "fivedice"]
    shutil.rmtree(source)
    assert not solved_tables(tmp_path)
    with serving(program=program, cwd=tmp_path) as server:
        check_it_serves(server)


def test_make_solves_only_what_is_needed_and_keeps_it_in_the_checkout(source):
    make = *WITHOUT_SHARED_CACHE, "make"
    contract = subprocess.run(
        [*make, "contract", "URL=nowhere"], cwd=source, capture_output=True, text=True
    )
    assert "Give the service's address" in contract.stderr
    assert not solved_tables(source)

    copy_built_in_tables(source / ".tools/tables")
    rulesets = source / "service/fivedice/games/scorecard/rulesets"
    (rulesets / "yacht.toml").write_text((rulesets / "yacht.toml").read_text().replace("50", "51"))
    with running([*make, "run"], cwd=source, env={"FIVEDICE_PORT": "0"}) as server:
        body = b'{"ruleset": "yacht", "cards": [{}]}'
        assert server.send(post("/v1/scorecards/forecasts", body)).status_code == 200
    assert len(solved_tables(source) - BUILT_IN_TABLES) == 2

    for changed in rulesets / "yacht.toml", source / "service/fivedice/strategy/solver/solver.py":
        changed.write_text(changed.read_text() + "# A comment\n")
    assert "Solving" not in run(*make, "tables", cwd=source)


def test_one_more_built_in_ruleset_is_one_file(source, tmp_path):
    (source / "service/fivedice/games/scorecard/rulesets/abacus.toml").write_text(SMALL_GAME)
    cache = copy_built_in_tables(tmp_path / "cache")
    env = {"PYTHONPATH": str(source / "service"), "FIVEDICE_CACHE_DIR": str(cache)}
    assert run(sys.executable, "-m", "fivedice", "solve", "--all", env=env).count("for abacus") == 2
    with serving(program=(sys.executable, "-m", "fivedice"), env=env) as server:
        body = b'{"ruleset": "abacus", "card": {}, "target": 100}'
        assert server.send(post("/v1/scorecards/advice", body)).json()["ruleset"] == "abacus"


def test_the_lowest_versions_that_we_allow(tmp_path):
    python = tmp_path / "env/bin/python"
    floors = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    run(UV, "venv", "--python", sys.executable, tmp_path / "env")
    run(UV, "pip", "install", "--python", python, "--resolution", "lowest-direct", *floors)
    assert "flask-swagger-ui==5.32.1.post2" in run(UV, "pip", "freeze", "--python", python)
    program = "env", f"PYTHONPATH={ROOT / 'service'}", python, "-m", "fivedice"
    with serving(program=program) as server, server.client() as client:
        check_it_serves(server)
        client.get("/docs", headers={"Host": "callers-text.test"})
        assert "callers-text" not in client.get("/docs").text
        for call in RELEASES["1.0.0"]:
            if "request" in call:
                assert as_then(ask(client, call), call["reply"]) == call["reply"]
        for data, status, name in BROKEN.values():
            problem(server.send(data), status, name)
        # webencodings decodes JSON and files.
        assert client.post("/v1/hands", content=BOM_UTF8 + HAND).json()["points"] == 25
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            file = "Spieler,dice,Würfe\nSüd,33355,1\n".encode(encoding)
            reply = client.post("/v1/verdicts", content=file)
            assert "Full house" in reply.text
            assert reply.headers["X-Ignored-Columns"] == "Spieler,W%C3%BCrfe"
    # This needs platformdirs.
    check_it_solves_into_the_users_cache(program, tmp_path)
