"""What the machine really gives this process: CPUs, memory and open files."""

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


def container_memory(root: Path = Path("/")) -> Iterator[tuple[int, int]]:
    """Each memory limit that applies to us, with the bytes in use that cannot be reclaimed."""
    for version, folder in _control_groups("memory", root):
        limit_file = "memory.max" if version == 2 else "memory.limit_in_bytes"
        keys = ("anon", "shmem") if version == 2 else ("total_rss", "total_shmem")
        used = 0
        with suppress(OSError):
            lines = map(str.split, (folder / "memory.stat").read_text().splitlines())
            used = sum(int(size) for key, size in lines if key in keys)
        with suppress(OSError, ValueError):  # no such file, or "max"
            yield int((folder / limit_file).read_text()), used


def _quotas(root: Path) -> Iterator[int]:
    """Each CPU quota that applies to us, rounded up to whole CPUs."""
    for version, folder in _control_groups("cpu", root):
        files = ["cpu.max"] if version == 2 else ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = " ".join((folder / file).read_text() for file in files).split()
            if int(quota) > 0:
                yield math.ceil(int(quota) / int(period))


def _control_groups(controller: str, root: Path) -> Iterator[tuple[int, Path]]:
    """The cgroup version and the folder of our control group, and of each above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, group = membership.split(":", 2)
        if not controllers or controller in controllers.split(","):
            version, mount = (1, controller) if controllers else (2, "")
            own = Path(group.lstrip("/"))
            for path in own, *own.parents:
                yield version, root / "sys/fs/cgroup" / mount / path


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
