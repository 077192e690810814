"""What the machine really gives this process: CPUs and open files."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def available_cpus(root: Path = Path("/")) -> int:
    """The CPUs that we may run on, or fewer if a container's quota says so."""
    # macOS has no affinity mask.
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cpus or 1, *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    """The quota of our control group and of each above it, rounded up to whole CPUs."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, group = membership.split(":", 2)
        if not controllers:  # version 2
            mount = ""
            files = ["cpu.max"]
        elif "cpu" in controllers.split(","):
            mount = "cpu"
            files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        own = Path(group.lstrip("/"))
        for folder in (root / "sys/fs/cgroup" / mount / path for path in (own, *own.parents)):
            with suppress(OSError, ValueError):  # no such file, or "max"
                quota, period = " ".join((folder / file).read_text() for file in files).split()
                if int(quota) > 0:
                    yield math.ceil(int(quota) / int(period))


def raise_open_files(wanted: int) -> int:
    """Raises the limit on open files as near to `wanted` as is allowed, and returns it."""
    import resource  # only POSIX has it, and only the server needs it

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
