import os

import pytest

from fivedice.machine import available_cpus, container_memory

V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("membership", "files", "cpus"),
    [
        ("0::/", {"cpu.max": "max 100000\n"}, 8),
        ("0::/", {"cpu.max": "150000 100000\n"}, 2),
        ("0::/", {"cpu.max": "10000 100000\n"}, 1),
        ("0::/", {"cpu.max": "6400000 100000\n"}, 8),
        ("0::/a/b", {"a/cpu.max": "300000 100000\n", "a/b/cpu.max": "max 100000\n"}, 3),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/x", V1 | {"cpu/cpu.cfs_quota_us": "400000\n"}, 4),
        ("2:cpu,cpuacct:/", V1 | {"cpu/cpu.cfs_quota_us": "-1\n"}, 8),
    ],
)
def test_a_quota_caps_the_cpus(tmp_path, monkeypatch, membership, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    mount(tmp_path, membership, files)
    assert available_cpus(tmp_path) == cpus


@pytest.mark.parametrize(
    ("membership", "files", "limits"),
    [
        ("0::/", {"memory.max": "max\n"}, []),
        (
            "0::/",
            {"memory.max": "900\n", "memory.stat": "anon 20\nfile 700\nshmem 3\n"},
            [(900, 23)],
        ),
        ("0::/a/b", {"a/memory.max": "900\n", "a/b/memory.max": "max\n"}, [(900, 0)]),
        (
            "4:memory:/docker/x\n0::/",
            {"memory/memory.limit_in_bytes": "900\n", "memory/memory.stat": "total_rss 20\n"},
            [(900, 20)],
        ),
    ],
)
def test_a_containers_memory(tmp_path, membership, files, limits):
    mount(tmp_path, membership, files)
    assert list(container_memory(tmp_path)) == limits


def mount(root, membership, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def test_without_affinity_or_control_groups_as_on_macos(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 10)
    assert available_cpus(tmp_path) == 10
