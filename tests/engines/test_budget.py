"""The default budget is half of the tightest limit on this process."""

from types import SimpleNamespace

import psutil
import pytest

from cutline.ranking.engines import cgroups
from cutline.ranking.engines.budget import budget_bytes

GB, MACHINE, NO_LIMIT = 10**9, 64, 2**63 - 4096
V2 = "30 23 0:26 {} /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
V1 = "41 30 0:35 {} /sys/fs/cgroup/memory rw shared:9 - cgroup cgroup rw,memory\n"
CPU = "42 30 0:36 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
# The process's groups, the mounts, the files under /sys/fs/cgroup, and the limit that binds.
SYSTEMS = {
    "Slurm, version 2": (
        "0::/slurm/job_7/step_0/task_0",
        V2.format("/"),
        {
            "slurm/job_7/memory.max": 4 * GB,
            "slurm/job_7/step_0/memory.max": 8 * GB,
            "slurm/job_7/step_0/task_0/memory.max": "max",
            "slurm/job_8/memory.max": GB,
        },
        4,
    ),
    "Slurm, version 1 beside 2": (
        "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7/task_0\n0::/user.slice",
        CPU + V1.format("/") + V2.format("/").replace("cgroup rw", "cgroup/unified rw"),
        {
            "memory/memory.limit_in_bytes": NO_LIMIT,
            "memory/other/memory.limit_in_bytes": GB,
            "memory/slurm/job_7/memory.limit_in_bytes": 6 * GB,
            "memory/slurm/job_7/task_0/memory.limit_in_bytes": NO_LIMIT,
        },
        6,
    ),
    "a container with its own namespace": ("0::/", V2.format("/"), {"memory.max": 2 * GB}, 2),
    "a group inside a container, with an escaped name": (
        "4:memory:/docker/a b/worker",
        V1.format(r"/docker/a\040b"),
        {
            "memory/memory.limit_in_bytes": 8 * GB,
            "memory/worker/memory.limit_in_bytes": 3 * GB,
        },
        3,
    ),
    "a pod's limit, hidden from its container": (
        "4:memory:/pod/container",
        V1.format("/pod/container"),
        {
            "memory/memory.limit_in_bytes": NO_LIMIT,
            "memory/memory.stat": f"cache 12\nhierarchical_memory_limit {5 * GB}\ntotal_rss 3",
        },
        5,
    ),
    "throttled by systemd": (
        "0::/user.slice/a:b.scope",
        V2.format("/"),
        {"user.slice/memory.max": "max", "user.slice/a:b.scope/memory.high": 7 * GB},
        7,
    ),
    "a limit above the machine's memory": (
        "0::/",
        V2.format("/"),
        {"memory.max": 99 * GB},
        MACHINE,
    ),
    "Windows or macOS": (None, None, {}, MACHINE),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_tightest_limit(system, tmp_path, monkeypatch):
    groups, mounts, limits, expected = SYSTEMS[system]
    files = {f"sys/fs/cgroup/{name}": text for name, text in limits.items()}
    if groups:
        files |= {"proc/self/cgroup": groups, "proc/self/mountinfo": mounts}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(cgroups, "ROOT", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=MACHINE * GB))
    assert budget_bytes(None) == expected * GB // 2
    assert budget_bytes("100GB") == 100 * GB
