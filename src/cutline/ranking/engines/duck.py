"""DuckDB as the engine: a private database that spills to a private folder."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from cutline.common.query_progress import progress
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.levels import as_integers
from cutline.data.readers.query_source import QuerySource
from cutline.data.readers.sql import Connection, Relation, connect, file_list
from cutline.data.roles import Kind
from cutline.ranking.engines.engine import Engine, Frame, Snapshot, Wanted

_BYTES_PER_THREAD = 250 * 10**6


class DuckEngine(Engine):
    """Its folder is removed by `close`, when the last result that uses it goes, or at exit."""

    name = "in_duckdb"

    def __init__(self, source: QuerySource, budget: int) -> None:
        super().__init__()
        self._source = source
        self._folder = Path(tempfile.mkdtemp(prefix="cutline-"))
        self._connection = connection = connect(self._folder / "spill", f"{budget // 1000}KB")
        self.close = weakref.finalize(self, _release, connection, self._folder, os.getpid())
        ((threads,),) = connection.sql("SELECT current_setting('threads')").fetchall()
        # The queries put each small table on the side that is hashed, and estimates that run
        # through a chain of joins could put the rows there instead.
        connection.execute(
            f"""SET threads = {max(min(threads, budget // _BYTES_PER_THREAD), 1)};
            SET disabled_optimizers = 'join_order,build_side_probe_side,join_filter_pushdown';
            SET preserve_insertion_order = false;
            SET enable_external_file_cache = false;
            SET enable_progress_bar = true;
            SET enable_progress_bar_print = false"""
        )

    def snapshot(self, wanted: Wanted) -> Snapshot:
        """The source is read here and never again, except to word the place of a bad row."""
        table = self._source
        fields = (
            f"CAST(c{i} AS DATE) - DATE '1970-01-01' AS {role}"
            if kind is Kind.DATE
            else f"c{i} AS {role}"
            for i, (role, (_, kind)) in enumerate(wanted.items())
        )
        path = self._folder / "rows.parquet"
        with progress("reading"), table.guard():
            if isinstance(table, FileSource):
                table.parse_once([name for name, _ in wanted.values()])
            relation = table.relation(list(wanted.values())).project(", ".join(fields))
            relation.write_parquet(str(path), compression="uncompressed")
        scan = f"read_parquet({file_list([path])}, hive_partitioning = false)"
        frame = nw.from_native(self._connection.sql(f"SELECT *, file_row_number FROM {scan}"))
        if not frame.head(1).to_native().fetchall():
            raise table.no_rows()

        def first_row(test: nw.Expr) -> str:
            first = frame.filter(test).select(row=nw.col("file_row_number").min())
            return table.locate(self.lists(first, "checking")["row"][0])

        names = {role: table.resolve(name) for role, (name, _) in wanted.items()}
        is_half = "score" in names and table.raw.stored_type(names["score"]).is_half
        return Snapshot(self, frame, names, first_row, is_half)

    @contextmanager
    def working(self) -> Iterator[None]:
        with super().working(), self._source.guard():
            yield

    def table(self, columns: Mapping[str, Array]) -> Frame:
        series = {name: pd.Series(each, dtype=each.dtype) for name, each in columns.items()}
        return nw.from_native(self._connection.from_df(pd.DataFrame(series)))

    def select(self, frame: Frame, expressions: list[str]) -> Frame:
        relation: Relation = frame.to_native()
        return nw.from_native(relation.project(", ".join(expressions)))

    def entries(
        self, frame: Frame, key: str, arrays: Mapping[str, Array]
    ) -> tuple[Frame, dict[str, str]]:
        # Indexing a constant list costs time in proportion to its length. A hash join does not.
        named = {f"entry_{name}": each for name, each in arrays.items()}
        indexes = np.arange(len(next(iter(arrays.values()))), dtype=np.int32)
        small = self.table({"entry": indexes, **named}).to_native().set_alias("small")
        joined = frame.to_native().set_alias("large").join(small, f"{key} = entry")
        return nw.from_native(joined), dict(zip(arrays, named, strict=True))

    def sample(self, frame: Frame, share: float) -> Frame:
        relation: Relation = frame.to_native()
        return nw.from_native(relation.filter(f"random() < {share:e}"))

    def arrays(self, frame: Frame, stage: str) -> dict[str, Array]:
        # Narwhals would collect through pyarrow, which is slow to import.
        with progress(stage, self._connection.query_progress):
            return dict(frame.to_native().fetchnumpy())

    def lists(self, frame: Frame, stage: str) -> dict[str, list[Any]]:
        relation = frame.to_native()
        with progress(stage, self._connection.query_progress):
            rows = relation.fetchall()
        return {name: [row[i] for row in rows] for i, name in enumerate(relation.columns)}

    def categories(self, values: list[Any], name: str) -> Column:
        return as_integers(super().categories(values, name))


def _release(connection: Connection, folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # a forked child must leave its parent's files alone
        try:
            connection.close()
        finally:
            shutil.rmtree(folder, ignore_errors=True)
