"""`fivedice score` on large files and beside release 1.2.0, and the route on awkward bodies."""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from fivedice.app import create_app
from fivedice.dice import spaced
from tests.benchmarks.bodies import hands, turns
from tests.benchmarks.load import PINNED
from tests.benchmarks.report import interleaved, row
from tests.released.source import released_command
from tests.support import BIN
from tests.worst_bodies import AWKWARD_FILES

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


def _cpu_seconds(command, file):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([*command, "score", file], check=True, **quiet, **PINNED)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def reader():
    """Each figure is a ratio of CPU times. Those of the command include its start-up."""
    _beside_the_last_release()
    _costliest_body()


def _beside_the_last_release():
    today = [sys.executable, "-m", "fivedice"]
    played = [
        (turn["rolls"], [*map(spaced, turn["rerolls"]), "", ""][:2]) for turn in turns(100_000)
    ]
    dice = ",".join(f"d{number}" for number in range(1, 16))
    turn_files = {
        "one cell of dice": [
            "rolls,reroll1,reroll2",
            *(",".join([spaced(rolls), *rerolls]) for rolls, rerolls in played),
        ],
        "15 columns and an id": [
            f"id,{dice},reroll1,reroll2",
            *(
                ",".join(map(str, [n, *rolls, *rerolls]))
                for n, (rolls, rerolls) in enumerate(played)
            ),
        ],
        "no header": [",".join(map(str, rolls)) for rolls, _ in played],
    }
    with tempfile.TemporaryDirectory() as folder:
        released = released_command("1.2.0", folder)
        file = Path(folder, "turns.csv")
        for name, lines in turn_files.items():
            file.write_text("\n".join(lines))
            rounds = interleaved(
                3,
                now=partial(_cpu_seconds, today, file),
                then=partial(_cpu_seconds, released, file),
            )
            ratios = [r["then"] / r["now"] for r in rounds]
            row(f"turns a second / 1.2.0's, {name}", ratios, at_least=0.8)


def _costliest_body():
    client = create_app().test_client()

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
