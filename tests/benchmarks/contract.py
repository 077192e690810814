"""`fivedice contract` without Schemathesis, beside that of 2.0.0, against the same server."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

from tests.benchmarks.report import interleaved, row
from tests.servers import serving
from tests.support import ROOT

VERSION_2 = "a0cd982"
# Python's audit events count what either version really sends.
RUN = """
import atexit, collections, json, sys
from fivedice.cli import main
from fivedice.contract import fuzzing

counts = collections.Counter()

def count(event, arguments):
    if event == "socket.connect":
        counts["connections"] += 1
    elif event == "http.client.send" and arguments[1].startswith((b"GET /", b"POST /")):
        counts["requests"] += 1

sys.addaudithook(count)
atexit.register(lambda: print(json.dumps(counts)))
fuzzing.is_installed = lambda: False
main()
"""


def _run(source, url):
    """The counts and times of a whole run, from the start of Python."""
    command = [sys.executable, "-c", RUN, "contract", url]
    started, before = time.perf_counter(), sum(os.times()[2:4])
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": f"{source}/service"})
    seconds, cpu_seconds = time.perf_counter() - started, sum(os.times()[2:4]) - before
    counts = json.loads(output.splitlines()[-1])
    rates = {"rate": counts["requests"] / seconds, "cpu_rate": counts["requests"] / cpu_seconds}
    return counts | rates | {"seconds": seconds}


def contract():
    with tempfile.TemporaryDirectory() as old, serving() as server:
        archive = subprocess.check_output(["git", "archive", VERSION_2, "service"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=old, check=True)
        _run(old, server.url)  # compiles its modules, and has the server load its tables
        runs = {"ours": partial(_run, ROOT, server.url), "old": partial(_run, old, server.url)}
        rounds = interleaved(3, **runs)
    ours = [r["ours"] for r in rounds]
    row("a whole run of the contract tests", [run["seconds"] for run in ours], "s")
    row("  its requests", [run["requests"] for run in ours], "", at_most=30_000)
    row("  its connections", [run["connections"] for run in ours], "", at_most=20)
    row("  its requests a second", [run["rate"] for run in ours], "/s")
    row("  that rate / 2.0.0's", [r["ours"]["rate"] / r["old"]["rate"] for r in rounds], at_least=2)
    ratios = [r["ours"]["cpu_rate"] / r["old"]["cpu_rate"] for r in rounds]
    row("  the same for each second of its own CPU time", ratios)
