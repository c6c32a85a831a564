"""Writing a table of numbers as CSV."""

import csv
import io
import sys
from collections.abc import Iterator, Mapping

from cutline.core.columns import Array
from cutline.core.output import PathLike, atomic_path
from cutline.core.parallel import blocks


def write_numbers(
    columns: Mapping[str, Array], path: PathLike | None, inputs: tuple[PathLike, ...]
) -> None:
    """To `path`, or to standard output. Numbers keep every digit, and undefined ones are empty."""
    if path is None:
        sys.stdout.writelines(_pieces(columns))
        return
    with atomic_path(path, inputs=inputs) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(_pieces(columns))


def _pieces(columns: Mapping[str, Array]) -> Iterator[str]:
    header = io.StringIO()
    csv.writer(header, lineterminator="\n").writerow(columns)
    yield header.getvalue()
    line = ",".join(["%r"] * len(columns)) + "\n"
    for block in blocks(len(next(iter(columns.values()))), 1 << 14):
        rows = zip(*(values[block].tolist() for values in columns.values()), strict=True)
        yield "".join([line % row for row in rows]).replace("nan", "")
