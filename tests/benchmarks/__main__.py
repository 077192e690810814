"""`make bench`, or `make bench ONLY='single batch'`. Fails if a target is missed."""

import os
import shutil
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the service and the commands do

if not (sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and shutil.which("wrk")):
    sys.exit("The benchmark needs Linux, two CPUs and wrk (apt-get install wrk).")

from tests.benchmarks import commands, files, game, page, playing, report, serving, solving, tables

PARTS = {
    part.__name__: part
    for part in (
        serving.single,
        serving.batch,
        serving.worst,
        serving.delays,
        serving.advice,
        serving.rules,
        serving.start,
        serving.memory,
        files.files,
        files.reader,
        commands.clone,
        commands.install,
        tables.new_rules,
        tables.many_rules,
        tables.during_builds,
        tables.many_files,
        game.last_step,
        game.whole_game,
        game.costliest_game,
        game.levels,
        page.page,
        solving.solver,
        solving.forecasts,
        playing.goal_advice,
        playing.winning,
        playing.errors,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    print(f"[{name}]")
    PARTS[name]()
    print()
if report.missed:
    sys.exit(f"Missed: {'; '.join(report.missed)}")
