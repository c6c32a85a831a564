"""The one way in to every table."""

import os
from collections.abc import Sequence

from cutline.data.readers.foreign import library_of
from cutline.data.readers.read_options import ReadOptions
from cutline.data.readers.source import Request, Table

__all__ = ["Request", "Table", "open_table"]


def open_table(source: object, options: ReadOptions, wanted: Sequence[str] = ()) -> Table:
    """Open a path, glob, folder, "-", mapping of arrays, data frame or DuckDB relation.

    `wanted` are the columns that the user named. They tell the header from a title above it.
    """
    if isinstance(source, Table):  # opened already, to learn its size
        return source
    # Imported here so that frames do not wait for DuckDB to load.
    if isinstance(source, str | os.PathLike):
        from cutline.data.readers.file_source import FileTable

        return FileTable(os.fsdecode(source), options, wanted)
    if library_of(source) in ("duckdb", "_duckdb") and hasattr(source, "project"):
        from cutline.data.readers.relations import RelationTable

        return RelationTable(source, options)
    from cutline.data.readers.frames import FrameTable

    return FrameTable(source, options)
