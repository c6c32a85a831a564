"""The table behind a pool that DuckDB scans: files, or a relation's private copy."""

from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from cutline.analyses.audit.pools.pool_tables import Cells, PoolTable, fractional_ids
from cutline.common.lazy import lazy
from cutline.data.columns import Column
from cutline.data.readers.arrays import as_stored
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.query_source import QuerySource
from cutline.data.readers.raw_table import RawTable
from cutline.data.readers.sql import literals
from cutline.data.roles import Kind

KEY = "\x01key"  # a name that no table has


class QueryTable(PoolTable):
    """A row's key is its identifier, or else its number among all rows, from 0."""

    def __init__(self, source: QuerySource, id_name: str | None) -> None:
        self.source, self._id = source, id_name
        self.name, self.names = source.name, source.names

    def keys(self) -> Column:
        """Of the rows that `source.read` gives, which must have been called."""
        source = self.source
        with source.guard():
            rows = source.raw.filled
            if self._id is None:
                return Column(KEY, np.flatnonzero(rows.mask()))
            (found,) = rows.fetch([self._identifier(source.raw)])
            return replace(as_stored(found, source.resolve(self._id)), locate=rows.locator())

    def keyed(self, names: Sequence[str]) -> QuerySource:
        """A source of the named columns and `KEY`, in which text is parsed only once."""
        narrow = copy(self.source)
        if isinstance(narrow, FileSource):
            narrow.parse_once(names)
        with narrow.guard():
            raw = self._with_key(narrow.raw)
        keyed = QuerySource(narrow.name, raw.names, narrow.options, raw.all_rows.source)
        keyed.raw = raw
        return keyed

    def cells(self, keys: Sequence[Hashable]) -> Cells:
        if not keys:
            return {}
        raw, by_text = self._every_column, {str(key): key for key in keys}
        with self.source.guard():
            key, types = f"f{len(self.names)}", list(map(str, raw.all_rows.source.types))
            texts = [
                f"coalesce({raw._column(place, types[place], raw.kept).text}, '')"
                for place in range(len(self.names))
            ]
            rows = raw.kept.meeting(f"CAST({key} AS VARCHAR) IN ({literals(by_text)})")
            found = rows.select([f"CAST({key} AS VARCHAR)", *texts]).fetchall()
        return {by_text[key]: self._with_labels(cells) for key, *cells in found}

    def _with_labels(self, cells: list[str]) -> list[str]:
        """Whoever labels a row reads Female, and not 2."""
        for place, stored in self.source.raw.stored_types.items():
            is_key = self._id is not None and place == self.source.position(self._id)
            if len(stored.codebooks) == 1 and not is_key:
                cells[place] = str(stored.codebooks[0].name_of(cells[place]))
        return cells

    @lazy
    def _every_column(self) -> RawTable:
        if isinstance(self.source, FileSource) and self.source.parts[0].is_text:
            self.source.relation([(self._any_name, Kind.CATEGORY)])  # meets any bad line first
        with self.source.guard():
            return self._with_key(self.source.raw)

    @property
    def _any_name(self) -> str:
        return next(each for each in self.source.columns if self.names.count(each) == 1)

    def _with_key(self, raw: RawTable) -> RawTable:
        key = "row_number() OVER () - 1" if self._id is None else self._identifier(raw)
        fields, width = list(raw.all_rows.source.columns), len(self.names)
        fields.insert(width, f"{key} AS f{width}")
        keyed = raw.scanning(raw.all_rows.source.project(", ".join(fields)))
        return replace(keyed, names=(*self.names, KEY))

    def _identifier(self, raw: RawTable) -> str:
        """As whole numbers where all are written as such in a text file, and otherwise as text."""
        assert self._id is not None
        (column,) = raw.columns([self._id], raw.filled)
        if column.is_integer:
            return column.field
        if column.is_float:
            raise fractional_ids(column.name)
        column.require_every_digit()
        if not (isinstance(self.source, FileSource) and self.source.parts[0].is_text):
            return column.clean
        whole = f"try_cast({column.clean} AS BIGINT)"
        differs = f"CAST({whole} AS VARCHAR) IS DISTINCT FROM {column.clean}"
        return column.clean if raw.filled.summarise(f"bool_or({differs})")[0] else whole
