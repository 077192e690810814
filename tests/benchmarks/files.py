"""`fivedice score` on large files, and the route on awkward bodies."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from fivedice.app import Settings, create_app
from fivedice.dice import spaced
from tests.benchmarks.awkward_files import AWKWARD_FILES
from tests.benchmarks.bodies import hands, turns
from tests.benchmarks.load import PINNED
from tests.benchmarks.report import interleaved, row
from tests.support import BIN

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


def costliest_file():
    """The CPU time of /v1/verdicts on the costliest body, beside that on 10,000 hands."""
    client = create_app(Settings(access_log=False)).test_client()

    def cost(query, body, status):
        started = time.process_time()
        assert client.post(f"/v1/verdicts{query}", data=body).status_code == status, body[:50]
        return time.process_time() - started

    lines = [spaced(hand["dice"]) for hand in (hands() * 2)[:10_000]]
    plain = partial(cost, "", "\n".join(lines).encode(), 200)
    plain()
    awkward = {kind: partial(cost, *case) for kind, case in AWKWARD_FILES.items()}
    rounds = interleaved(3, plain=plain, **awkward)
    kind = max(awkward, key=lambda kind: median(r[kind] / r["plain"] for r in rounds))
    row(f"{kind} / 10,000 hands", [r[kind] / r["plain"] for r in rounds], at_most=5)
