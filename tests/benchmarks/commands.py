"""A newcomer's first install and first run."""

import subprocess
import tempfile
import time
from functools import partial

from tests.benchmarks.report import interleaved, row
from tests.servers import running
from tests.support import ROOT

FIRST_RELEASE = "c6fcbc4"


def clone():
    def first_verdict(commit):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
            subprocess.run(["git", "reset", "--quiet", "--hard", commit], cwd=folder, check=True)
            env = {"FIVEDICE_PORT": "0", "UV_CACHE_DIR": f"{folder}/.tools/cache"}
            started = time.perf_counter()
            with running(["make", "run"], cwd=folder, env=env) as server, server.client() as client:
                client.post("/v1/verdict", content="33355").raise_for_status()
                return time.perf_counter() - started

    rounds = interleaved(
        3, now=partial(first_verdict, "HEAD"), then=partial(first_verdict, FIRST_RELEASE)
    )
    row("from a fresh clone to the first verdict", [r["now"] for r in rounds], "s")
    row("  against 1.0.0", [r["now"] / r["then"] for r in rounds], at_most=1.3)
