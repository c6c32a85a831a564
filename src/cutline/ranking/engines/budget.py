"""How much memory an evaluation may use, and whether a table fits in it."""

from cutline.data.option_values import size_in_bytes
from cutline.ranking.engines.cgroups import cgroup_limits

_SHARE_OF_MACHINE = 0.5
# Each column is fetched, copied and sorted. With more than a label and a score, row numbers are
# sorted too, and each amount brings its products.
_PLAIN_ROW_BYTES, _COLUMN_BYTES = 48, 40


def budget_bytes(memory: str | None) -> int:
    return int(_machine_bytes() * _SHARE_OF_MACHINE) if memory is None else size_in_bytes(memory)


def bytes_in_memory(rows: int, columns: int) -> int:
    return rows * (_PLAIN_ROW_BYTES if columns <= 2 else _COLUMN_BYTES * columns)


def _machine_bytes() -> int:
    import psutil

    return min([int(psutil.virtual_memory().total), *cgroup_limits()])
