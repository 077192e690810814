"""A newcomer's first install and first run, beside those of release 1.1.0."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.report import interleaved, row
from tests.released.source import COMMITS
from tests.servers import running
from tests.support import ROOT


def _against_the_release(work, seconds, rounds, at_most):
    """Reports `seconds(commit)` for the last commit, and its ratio to that for 1.1.0."""
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    times = interleaved(rounds, now=partial(seconds, head), then=partial(seconds, COMMITS["1.1.0"]))
    row(work, [r["now"] for r in times], "s")
    row("  the same for 1.1.0", [r["then"] for r in times], "s")
    row(f"{work} / 1.1.0", [r["now"] / r["then"] for r in times], at_most=at_most)


def clone():
    """`make run` in a fresh clone, with no package and no table in any cache."""

    def first_verdict(commit):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
            subprocess.run(["git", "reset", "--quiet", "--hard", commit], cwd=folder, check=True)
            env = {
                "FIVEDICE_PORT": "0",
                "FIVEDICE_CACHE_DIR": f"{folder}/.tools/tables",
                "UV_CACHE_DIR": f"{folder}/.tools/cache",
            }
            started = time.perf_counter()
            with running(["make", "run"], cwd=folder, env=env) as server, server.client() as client:
                client.post("/v1/verdict", content="33355").raise_for_status()
                return time.perf_counter() - started

    _against_the_release("fresh clone to the first verdict", first_verdict, 3, at_most=0.6)


def install():
    """`pip install` from a git URL into a new environment, and the size of the wheel."""

    def pip_install(commit):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            # With its cache, pip would build each commit only once.
            pip = [f"{folder}/bin/pip", "install", "--no-cache-dir", f"git+file://{ROOT}@{commit}"]
            started = time.perf_counter()
            subprocess.run(pip, check=True, capture_output=True)
            return time.perf_counter() - started

    # Two rounds only, since 1.1.0 solves six games as it is installed.
    _against_the_release("pip install from a git URL", pip_install, 2, at_most=0.35)
    with tempfile.TemporaryDirectory() as folder:
        build = [ROOT / ".tools/bin/uv", "build", "--quiet", "--wheel", "--python", sys.executable]
        subprocess.run([*build, "--out-dir", folder], cwd=ROOT, check=True)
        (wheel,) = Path(folder).glob("*.whl")
        row("the wheel", [wheel.stat().st_size / 1e6], "MB", at_most=1)
