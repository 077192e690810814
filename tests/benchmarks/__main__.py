"""`make bench`, or `make bench ONLY='single batch'`. Fails if a target is missed."""

import os
import shutil
import sys
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the service and the commands do

if not (sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and shutil.which("wrk")):
    sys.exit("The benchmark needs Linux, two CPUs and wrk (apt-get install wrk).")

from tests.benchmarks import (
    bots,
    columns,
    commands,
    contract,
    files,
    grading,
    page,
    playing,
    report,
    serving,
    solving,
    tables,
)

TIMED = (
    serving.single,
    serving.batch,
    serving.worst,
    serving.delays,
    columns.columns,
    files.files,
    files.costliest_file,
    commands.clone,
    commands.install,
    serving.start,
    tables.scoring_only,
    serving.memory,
    tables.many_rules,
    tables.new_rules,
    tables.during_a_build,
    solving.solver,
    solving.one_position,
    bots.perfect_games,
    bots.many_positions,
    bots.random_games,
    grading.grading,
    contract.contract,
    page.page,
)
# These change only with the solver or the bots, so they run only when they are named.
SEEDED = playing.levels, playing.winning, playing.errors
PARTS = {part.__name__: part for part in (*TIMED, *SEEDED)}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
for part in [PARTS[name] for name in sys.argv[1:]] or TIMED:
    print(f"[{part.__name__}]")
    started = time.monotonic()
    part()
    print(f"({time.monotonic() - started:.0f} s)\n")
if report.missed:
    sys.exit(f"Missed: {'; '.join(report.missed)}")
