"""A file of SPSS, Stata or SAS, written out as Parquet so that one set of rules reads both."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.parquet import ParquetReader
from cutline.data.readers.formats.statistical.package_file import PackageFile
from cutline.data.readers.formats.statistical.variables import Variable, read_variable
from cutline.data.readers.paths import scratch_file
from cutline.data.readers.sql import Connection
from cutline.data.readers.stored_types import StoredType

_CELLS_A_PASS = 10_000_000  # pyreadstat makes a Python object of each, at 32 bytes or more


class PackageReader(ParquetReader):
    """Only the columns that `is_needed` accepts hold their values.

    `for_copy` adds what a copy in another format would lose: after the file's own columns come
    `sex_label` with each cell's value label, and `sex_missing` with any declared missing code.
    It gives each label as that format should have it.
    """

    def __init__(
        self,
        file: PackageFile,
        scratch: Path,
        connection: Connection,
        is_needed: Callable[[str], bool],
        for_copy: Callable[[str], str] | None,
    ) -> None:
        if not file.names:
            raise InputError(ERRORS.say("no_named_columns", name=file.given.name))
        read = dict(_variables(file, [*filter(is_needed, file.names)] or file.names[:1]))
        unread = pa.nulls(len(next(iter(read.values())).values), pa.int8())
        columns = {name: read[name].values if name in read else unread for name in file.names}
        self.added_names = _add_companions(columns, read, for_copy) if for_copy else []
        described = file.dictionary.column_names_to_labels
        schema = pa.schema(
            pa.field(name, cells.type, metadata=described.get(name) and {"label": described[name]})
            for name, cells in columns.items()
        )
        with (copy := scratch_file(scratch)).open("wb") as out:
            table = pa.table(columns, schema)
            pq.write_table(table, out, compression="none", use_dictionary=False)
        super().__init__(replace(file.given, path=copy), scratch, connection)
        self.weighted_by = file.weighted_by()
        self.stored_types = [read[n].stored if n in read else StoredType() for n in columns]


def _variables(file: PackageFile, names: Sequence[str]) -> Iterator[tuple[str, Variable]]:
    # A file that does not count its rows is taken to hold eight bytes a cell.
    rows = file.dictionary.number_rows or file.given.path.stat().st_size // (8 * len(file.names))
    step = max(1, _CELLS_A_PASS // max(rows, 1))
    for start in range(0, len(names), step):
        for name, cells, declared in file.variables(names[start : start + step]):
            yield name, read_variable(cells, declared)


def _add_companions(
    columns: dict[str, pa.Array], read: dict[str, Variable], spell: Callable[[str], str]
) -> list[str]:
    own, taken = len(columns), set(map(fold, columns))
    for name, variable in read.items():
        labels = variable.cell_labels(spell) if variable.labels else None
        for ending, cells in (("label", labels), ("missing", variable.missing_codes)):
            if cells is not None:
                companion = f"{name}_{ending}"
                while fold(companion) in taken:
                    companion += "_"
                columns[companion] = cells
                taken.add(fold(companion))
    return list(columns)[own:]
