"""The one way in to every table."""

import os
from collections.abc import Callable, Sequence

from cutline.data.options import ReadOptions
from cutline.data.readers.foreign import library_of
from cutline.data.readers.source import Source


def open_source(
    source: object,
    options: ReadOptions,
    wanted: Sequence[str] = (),
    may_lack: Sequence[str] = (),
    only: Callable[[Sequence[str]], Sequence[str]] | None = None,
) -> Source:
    """Open a path, glob, folder, "-", mapping of arrays, data frame or DuckDB relation.

    `wanted` are the columns that the user named. They tell the header from a title above it.
    `may_lack` names, or has patterns for, the columns that only some files of a folder need have.
    `only` picks from a file's names all those that will be read, if that is known.
    """
    if isinstance(source, Source):  # opened already, to learn its size
        return source
    # Imported here so that frames do not wait for DuckDB to load.
    if isinstance(source, str | os.PathLike):
        from cutline.data.readers.file_source import FileSource

        return FileSource(os.fsdecode(source), options, wanted, may_lack=may_lack, only=only)
    if is_relation(source):
        from cutline.data.readers.relations import RelationSource

        return RelationSource(source, options)
    from cutline.data.readers.frames import FrameSource

    return FrameSource(source, options)


def is_relation(source: object) -> bool:
    return library_of(source) in ("duckdb", "_duckdb") and hasattr(source, "project")
