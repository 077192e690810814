"""Each way to install, from a clean copy of the source into a clean environment."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.servers import HAND, running, serving
from tests.support import ROOT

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
    assert not list(folder.rglob("*.table"))
    return folder / "source"


def check_it_serves(server):
    with server.client() as client:
        assert client.post("/v1/hands", content=HAND).json()["points"] == 25
        assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
        assert "swagger-ui-bundle.js" in client.get("/docs").text
        assert client.get("/docs/swagger-ui-bundle.js").status_code == 200
        for ruleset in client.get("/v1/rulesets").json()["rulesets"]:
            body = {"ruleset": ruleset["id"], "card": {}}
            assert client.post("/v1/scorecards/advice", json=body).json()["expected_total"] > 166
    assert "ERROR" not in server.stderr()


def pip_install(folder, requirement):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", requirement)
    shutil.rmtree(folder / "source")
    return [folder / "env/bin/fivedice"]


def test_a_wheel_built_from_the_sdist(folder, source):
    run(ROOT / ".tools/bin/uv", "build", "--python", sys.executable, "-o", folder, cwd=source)
    (wheel,) = folder.glob("*.whl")
    with serving(program=pip_install(folder, wheel), cwd=folder) as server:
        check_it_serves(server)


def test_pip_install_from_git(folder, source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        run("git", *identity, *command, cwd=source)
    with serving(program=pip_install(folder, f"git+file://{source}"), cwd=folder) as server:
        check_it_serves(server)


def test_make_run_solves_once_and_again_only_when_the_rules_change(source):
    with running(["make", "run"], cwd=source, env={"FIVEDICE_PORT": "0"}) as server:
        check_it_serves(server)
        assert server.stderr().count("Solving") == 4
    for changed, solved in ("api/coach.py", 0), ("games/scorecard/rulesets.py", 4):
        with (source / "service/fivedice" / changed).open("a") as file:
            file.write("\n")
        assert run("make", "tables", cwd=source).count("Solving") == solved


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
