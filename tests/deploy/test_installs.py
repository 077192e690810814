"""Each way to install, from a clean copy of the source into a clean environment."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest

from tests.contract.altered import altered
from tests.proxies import under_a_prefix
from tests.released.calls import ask
from tests.released.test_promises import RELEASES, as_then
from tests.server.test_connection import BROKEN
from tests.servers import HAND, running, serving, wait_for
from tests.support import ROOT, problem

pytestmark = pytest.mark.slow

NOBODY = 65534


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def folder():
    """Outside the checkout, and open to another user."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def source(folder):
    """What a clone would hold if the work in the checkout were committed."""
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.splitlines():
        if (ROOT / name).exists():
            (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / "source" / name)
    assert not [*folder.rglob("*.table"), *folder.rglob("*.forecast")]
    return folder / "source"


def check_it_serves(server, with_every_table=True):
    with server.client() as client:
        assert client.post("/v1/hands", content=HAND).json()["points"] == 25
        assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
        assert "swagger-ui-bundle.js" in client.get("/docs").text
        assert client.get("/docs/swagger-ui-bundle.js").status_code == 200
        for ruleset in client.get("/v1/rulesets").json()["rulesets"]:
            body = {"ruleset": ruleset["id"], "card": {}}
            assert client.post("/v1/scorecards/advice", json=body).json()["expected_total"] > 166
            if with_every_table:
                client.post("/v1/scorecards/advice", json=body | {"target": 200}).raise_for_status()
    assert "ERROR" not in server.stderr()
    assert ("in the background" not in server.stderr()) is with_every_table


def pip_install(folder, requirement):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", requirement)
    shutil.rmtree(folder / "source")
    return [folder / "env/bin/fivedice"]


def test_a_wheel_built_from_the_sdist(folder, source):
    run(ROOT / ".tools/bin/uv", "build", "--python", sys.executable, "-o", folder, cwd=source)
    (wheel,) = folder.glob("*.whl")
    (program,) = pip_install(folder, wheel)

    def one_wrong_score(path, reply):
        wrong = path == "/v1/hands" and reply.get("dice") == [2, 2, 3, 5, 6]
        return reply | {"points": 17} if wrong else reply

    with altered(one_wrong_score) as url:
        done = subprocess.run(
            [program, "contract", url], cwd=folder, capture_output=True, text=True
        )
    assert (done.returncode, done.stdout.count("FAIL")) == (1, 1), done.stdout + done.stderr
    assert "skip  Schemathesis" in done.stdout

    run(folder / "env/bin/pip", "install", f"{wheel}[contract]")
    with serving(program=[program], cwd=folder) as server, under_a_prefix(server) as url:
        check_it_serves(server)
        assert "ok    Schemathesis" in run(program, "contract", url, cwd=folder)


def test_pip_install_from_git(folder, source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        run("git", *identity, *command, cwd=source)
    with serving(program=pip_install(folder, f"git+file://{source}"), cwd=folder) as server:
        check_it_serves(server)


def test_make_solves_only_what_is_needed_and_only_once(source):
    contract = subprocess.run(
        ["make", "contract", "URL=nowhere"], cwd=source, capture_output=True, text=True
    )
    assert "Give the service's address" in contract.stderr
    assert not list(source.rglob("*.table"))

    with running(["make", "run"], cwd=source, env={"FIVEDICE_PORT": "0"}) as server:
        wait_for(lambda: "in the background" in server.stderr())
        check_it_serves(server, with_every_table=False)
        assert server.stderr().count("Solving the score table") == 6
        wait_for(lambda: server.stderr().count("The forecast table") == 6, 600)

    rulesets = source / "service/fivedice/rulesets"
    for changed in rulesets / "yacht.toml", rulesets.parent / "strategy/solver.py":
        changed.write_text(changed.read_text() + "# A comment\n")
    assert "Solving" not in run("make", "tables", cwd=source)
    (rulesets / "yacht.toml").write_text((rulesets / "yacht.toml").read_text().replace("50", "51"))
    assert run("make", "tables", cwd=source).count("Solving") == 2


def test_one_more_built_in_ruleset_is_one_file(source):
    shutil.copytree(
        ROOT / "service/fivedice/tables/solved", source / "service/fivedice/tables/solved"
    )
    (source / "service/fivedice/rulesets/abacus.toml").write_text(
        'extends = "yacht"\norder = "forced"'
    )
    env = os.environ | {"PYTHONPATH": str(source / "service")}
    assert run(sys.executable, "-m", "fivedice.build_tables", env=env).count("for abacus") == 2
    tests = "tests/api", "tests/contract", "tests/released", "tests/rulesets"
    run(sys.executable, "-m", "pytest", "-m", "not slow", "-n", "2", *tests, cwd=source, env=env)


def test_the_lowest_versions_that_we_allow(folder):
    uv, python = ROOT / ".tools/bin/uv", folder / "bin/python"
    floors = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    run(uv, "venv", "--python", sys.executable, "--allow-existing", folder)
    run(uv, "pip", "install", "--python", python, "--resolution", "lowest-direct", *floors)
    assert "flask-swagger-ui==5.32.1.post2" in run(uv, "pip", "freeze", "--python", python)
    env = {"PYTHONPATH": str(ROOT / "service")}
    with serving(program=[python, "-m", "fivedice"], env=env) as server, server.client() as client:
        check_it_serves(server)
        client.get("/docs", headers={"Host": "callers-text.test"})
        assert "callers-text" not in client.get("/docs").text
        for call in RELEASES["1.0.0"]:
            if "request" in call:
                assert as_then(ask(client, call), call["reply"]) == call["reply"]
        for data, status, name in BROKEN.values():
            problem(server.send(data), status, name)


def test_the_dockerfiles_steps_give_a_service_that_needs_no_privilege(folder, source):
    """Follows the Dockerfile with its paths moved: no container engine is needed, or tested."""
    dockerfile = (source / "service/Dockerfile").read_text().replace("/opt/", f"{folder}/")
    # Debian's own Python stands in for the image's: any user can read it.
    (folder / "bin").mkdir()
    (folder / "bin/python").symlink_to("/usr/bin/python3")
    env = os.environ | {"PATH": f"{folder}/bin:/usr/bin:/bin"}
    build, steps = folder / "src", {}
    build.mkdir()
    for verb, _, rest in (line.partition(" ") for line in dockerfile.splitlines()):
        steps[verb] = rest
        if verb == "ENV":
            env |= dict(pair.replace("$PATH", env["PATH"]).split("=") for pair in rest.split())
        elif verb == "RUN":
            run(*shlex.split(rest), cwd=build, env=env)
        elif verb == "COPY" and not rest.startswith("--from"):
            *names, target = rest.split()
            (build / target).parent.mkdir(exist_ok=True)
            run("cp", "-r", *names, build / target, cwd=source)
    for left_behind in build, source, folder / "uv":
        shutil.rmtree(left_behind)

    home, temp = folder / "home", folder / "temp"
    home.mkdir(0o555)
    temp.mkdir()
    temp.chmod(0o1777)
    run("chmod", "-R", "a-w", folder / "fivedice")
    assert steps["USER"] == f"{NOBODY}:{NOBODY}"
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    env |= {
        "HOME": str(home),
        "TMPDIR": str(temp),
        "FIVEDICE_HOST": "127.0.0.1",
        "FIVEDICE_PORT": "0",
    }
    command = json.loads(steps["ENTRYPOINT"]) + json.loads(steps["CMD"])
    health_check = json.loads(steps["HEALTHCHECK"].partition("CMD ")[2])
    with running(command, env=env, cwd=home, **user) as server:
        check_it_serves(server)
        env["FIVEDICE_PORT"] = str(server.port)
        run(*health_check, env=env)
        assert list(temp.iterdir())
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    assert list(temp.iterdir()) == []
    assert subprocess.run(health_check, env=env, capture_output=True).returncode == 1
