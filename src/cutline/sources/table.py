"""The one way in to every table."""

import os
from collections.abc import Sequence

from cutline.sources.base import Request, Table
from cutline.sources.foreign import library_of
from cutline.sources.options import ReadOptions

__all__ = ["Request", "Table", "open_table"]


def open_table(source: object, options: ReadOptions, wanted: Sequence[str] = ()) -> Table:
    """Open a path, glob, folder, "-", mapping of arrays, data frame or DuckDB relation.

    `wanted` are the columns that the user named. They tell the header from a title above it.
    """
    if isinstance(source, Table):  # opened already, to learn its size
        return source
    # Imported here so that frames do not wait for DuckDB to load.
    if isinstance(source, str | os.PathLike):
        from cutline.sources.files import FileTable

        return FileTable(os.fsdecode(source), options, wanted)
    if library_of(source) in ("duckdb", "_duckdb") and hasattr(source, "project"):
        from cutline.sources.relations import RelationTable

        return RelationTable(source, options)
    from cutline.sources.frames import FrameTable

    return FrameTable(source, options)
