"""Whole commands: scoring a large file, and a newcomer's first run."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from fivedice.dice import spaced
from tests.benchmarks.bodies import turns
from tests.benchmarks.load import PINNED
from tests.benchmarks.report import interleaved, row
from tests.servers import running
from tests.support import BIN, ROOT

FIRST_RELEASE = "c6fcbc4"

# A process starts with its parent's peak, so the parent must be a small one.
_PEAK_KIB = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def files():
    def score(file):
        started = time.perf_counter()
        command = [sys.executable, "-c", _PEAK_KIB, BIN / "fivedice", "score", file]
        kib = int(subprocess.check_output(command, **PINNED))
        return {"seconds": time.perf_counter() - started, "kib": kib}

    lines = [
        f"{spaced(t['rolls'])},{','.join(map(spaced, t['rerolls']))}\n" for t in turns(500_000)
    ]
    with tempfile.TemporaryDirectory() as folder:
        for count in 50_000, 500_000:
            Path(folder, str(count)).write_text("rolls,reroll1,reroll2\n" + "".join(lines[:count]))
        rounds = interleaved(
            3, few=partial(score, f"{folder}/50000"), many=partial(score, f"{folder}/500000")
        )
    row("fivedice score, turns", [500_000 / r["many"]["seconds"] for r in rounds], "/s")
    for figure, what, most in ("seconds", "time", 11), ("kib", "memory", 1.2):
        shares = [r["many"][figure] / r["few"][figure] for r in rounds]
        row(f"its {what} for 500,000 lines / 50,000", shares, at_most=most)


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
