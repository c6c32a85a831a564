"""How much memory an evaluation may use, and whether a table fits in it."""

import os
from contextlib import suppress
from pathlib import Path

from cutline.data.option_values import size_in_bytes

_SHARE_OF_MACHINE = 0.5
_UNKNOWN_MACHINE = 8 * 10**9
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# Each column is fetched, copied and sorted. With more than a label and a score, row numbers are
# sorted too, and each amount brings its products.
_PLAIN_ROW_BYTES, _COLUMN_BYTES = 48, 40


def budget_bytes(memory: str | None) -> int:
    return int(_machine_bytes() * _SHARE_OF_MACHINE) if memory is None else size_in_bytes(memory)


def bytes_in_memory(rows: int, columns: int) -> int:
    return rows * (_PLAIN_ROW_BYTES if columns <= 2 else _COLUMN_BYTES * columns)


def _machine_bytes() -> int:
    sizes = []
    with suppress(AttributeError, ValueError, OSError):  # Windows has no sysconf
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for limit in _CONTAINER_LIMITS:
        with suppress(ValueError, OSError):
            sizes.append(int(Path(limit).read_text()))
    return min(sizes, default=_UNKNOWN_MACHINE)
