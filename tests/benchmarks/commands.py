"""A newcomer's first install and first run."""

import subprocess
import sys
import tempfile
import time
from functools import partial

from tests.benchmarks.report import interleaved, row
from tests.servers import running
from tests.support import ROOT


def clone():
    """`make run` in a fresh clone of the last commit, with no package or table in any cache."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        env = {
            "FIVEDICE_PORT": "0",
            "FIVEDICE_CACHE_DIR": f"{folder}/.tools/tables",
            "UV_CACHE_DIR": f"{folder}/.tools/cache",
        }
        started = time.perf_counter()
        with running(["make", "run"], cwd=folder, env=env) as server, server.client() as client:
            client.post("/v1/verdict", content="33355").raise_for_status()
            row("from a fresh clone to the first verdict", [time.perf_counter() - started], "s")


def install():
    """`pip install` from a git URL, beside that of the usual stack for such a service."""

    def pip_install(*requirements):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            pip = [f"{folder}/bin/pip", "install", "--no-cache-dir", *requirements]
            started = time.perf_counter()
            subprocess.run(pip, check=True, capture_output=True)
            return time.perf_counter() - started

    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    rounds = interleaved(
        2,
        ours=partial(pip_install, f"git+file://{ROOT}@{head}"),
        stack=partial(pip_install, "fastapi", "uvicorn[standard]", "numpy"),
    )
    row("pip install from a git URL", [r["ours"] for r in rounds], "s")
    row("  its time / FastAPI, uvicorn and NumPy", [r["ours"] / r["stack"] for r in rounds])
