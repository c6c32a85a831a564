"""The limits that Linux's control groups put on this process's memory.

A limit binds every group below it. Slurm and systemd put it on a job or a slice, and the process in
a group further down that has none of its own.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

ROOT = Path("/")
# By the type of the mount. Version 1 also reports the limits of groups that a container hides.
_LIMITS = {
    "cgroup2": {"memory.max": r"^(\d+)", "memory.high": r"^(\d+)"},
    "cgroup": {
        "memory.limit_in_bytes": r"^(\d+)",
        "memory.stat": r"hierarchical_memory_limit (\d+)",
    },
}


def cgroup_limits() -> Iterator[int]:
    """In bytes. There are none on other systems."""
    groups = {}
    for line in _text(ROOT / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            groups["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for kind, shown, place in _mounts():
        if kind not in groups:
            continue
        # A container's mount shows only its own part of the tree.
        is_inside = groups[kind].is_relative_to(shown) and ".." not in groups[kind].parts
        own = groups[kind].relative_to(shown) if is_inside else PurePosixPath()
        for group in (own, *own.parents):
            for name, pattern in _LIMITS[kind].items():
                yield from map(int, re.findall(pattern, _text(place / group / name)))


def _mounts() -> Iterator[tuple[str, str, Path]]:
    """Each one's type, the group at its top, and its folder. See proc_pid_mountinfo(5)."""
    for line in _text(ROOT / "proc/self/mountinfo").splitlines():
        mount, _, system = line.partition(" - ")
        kind, options = system.partition(" ")[0], system.rpartition(" ")[2].split(",")
        if kind == "cgroup2" or (kind == "cgroup" and "memory" in options):
            shown, place = map(_unescaped, mount.split(" ")[3:5])
            yield kind, shown, ROOT / place.lstrip("/")


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), field)


def _text(path: Path) -> str:
    with suppress(OSError):
        return os.fsdecode(path.read_bytes())
    return ""
