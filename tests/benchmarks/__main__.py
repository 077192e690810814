"""`make bench`, or `make bench ONLY='single batch'`. Fails if a target is missed."""

import os
import shutil
import sys

if not (sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and shutil.which("wrk")):
    sys.exit("The benchmark needs Linux, two CPUs and wrk (apt-get install wrk).")

from tests.benchmarks import report, serving, solving

PARTS = {
    part.__name__: part
    for part in (
        serving.single,
        serving.batch,
        serving.advice,
        serving.start,
        serving.memory,
        solving.solver,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
    print()
if report.missed:
    sys.exit(f"Missed: {'; '.join(report.missed)}")
