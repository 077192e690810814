"""`fivedice score` on large files and awkward ones, and beside release 1.1.0."""

import resource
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
from tests.released.source import released_command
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


def _cpu_seconds(command, file):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([*command, "score", file], check=True, **quiet, **PINNED)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def reader():
    """Each figure is a ratio of the CPU time of whole commands, start-up included."""
    today = [sys.executable, "-m", "fivedice"]
    played = [
        (turn["rolls"], [*map(spaced, turn["rerolls"]), "", ""][:2]) for turn in turns(100_000)
    ]
    in_one_cell = [",".join([spaced(rolls), *rerolls]) for rolls, rerolls in played]
    in_cells = [",".join([*map(str, rolls), *rerolls]) for rolls, rerolls in played]
    dice = ",".join(f"d{number}" for number in range(1, 16))
    turn_files = {
        "one cell of dice": ["rolls,reroll1,reroll2", *in_one_cell],
        "15 columns": [f"{dice},reroll1,reroll2", *in_cells],
        "no header": in_cells,
    }

    def wide_header(cells, titles):
        return ["d1,d2,d3,d4,d5" + "," * cells, *["A title"] * titles, "3,3,3,5,5"]

    with tempfile.TemporaryDirectory() as folder:
        released = released_command("1.1.0", folder)

        def measure(command, name, lines):
            file = Path(folder, name)
            file.write_text("\n".join(lines))
            return partial(_cpu_seconds, command, file)

        for name, lines in turn_files.items():
            rounds = interleaved(
                3, now=measure(today, name, lines), then=measure(released, name, lines)
            )
            ratios = [r["then"] / r["now"] for r in rounds]
            row(f"turns a second / 1.1.0's, {name}", ratios, at_least=1.5)
        rounds = interleaved(
            hands=measure(today, "hands", ["3,3,3,5,5"] * 1000),
            wide=measure(today, "wide", wide_header(6000, 990)),
            wider=measure(today, "wider", wide_header(60_000, 990) + ["3,3,3,5,5"] * 9000),
        )
    ratios = [r["wide"] / r["hands"] for r in rounds]
    row("6,000 empty cells over 990 titles / 1,000 hands", ratios, at_most=3)
    row(
        "a file like it, 11 times the size / that file",
        [r["wider"] / r["wide"] for r in rounds],
        at_most=11,
    )
