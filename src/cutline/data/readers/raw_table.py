"""A table as DuckDB scans it, before its columns have a meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cutline.data.options import ReadOptions
from cutline.data.readers.column_names import find_column
from cutline.data.readers.conditions import Condition
from cutline.data.readers.filters import row_test
from cutline.data.readers.guessing.suspect_rows import SuspectRow, refuse_suspect_rows
from cutline.data.readers.raw_column import RawColumn, RowQuery
from cutline.data.readers.sql import Relation
from cutline.data.readers.stored_types import StoredType, exact_type

_SAMPLE_ROWS, _SAMPLE_CELLS = 2_000, 200_000


@dataclass(frozen=True)
class RawTable:
    """`all_rows` has the columns f0, f1 and so on, one for each of `names`."""

    name: str
    names: Sequence[str]
    options: ReadOptions
    conditions: Sequence[Condition]
    all_rows: RowQuery
    is_blank: str | None = None  # an expression for the empty rows that are only spacing
    stored_types: Mapping[int, StoredType] = field(default_factory=dict)  # by position
    file_mark: str | None = None
    may_group_by_points: bool = False
    may_hold_underscores: bool = True
    suspect_rows: Sequence[SuspectRow] = ()
    _samples: dict[int, list[str]] = field(default_factory=dict, init=False)

    @cached_property
    def kept(self) -> RowQuery:
        """The rows that meet the conditions."""
        rows = self.all_rows
        # Equalities go first, so that rows which they leave out need not hold numbers or dates.
        for condition in sorted(self.conditions, key=lambda each: not each.operator.endswith("in")):
            (raw,) = self.columns([condition.column], rows)
            rows = rows.meeting(row_test(condition, raw))
        refuse_suspect_rows(self.suspect_rows, self.names, rows)
        return rows

    @property
    def filled(self) -> RowQuery:
        """The kept rows that are not blank."""
        return self.kept.meeting(f"NOT ({self.is_blank})") if self.is_blank else self.kept

    def columns(self, names: Sequence[str], rows: RowQuery) -> list[RawColumn]:
        """The named columns of `rows`. Those of text are sampled together, and only once."""
        types = [str(each) for each in rows.source.types]
        positions = [find_column(name, self.names, self.name) for name in names]
        found = {i: self._column(i, types[i], rows) for i in positions}
        if new := [i for i in found if i not in self._samples and not found[i].is_numeric]:
            amount = max(50, min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(new)))
            first = self.all_rows.select([found[i].text for i in new]).limit(amount).fetchall()
            for column, index in enumerate(new):
                self._samples[index] = list({row[column] for row in first} - {None})
        return [replace(found[i], sample=self._samples.get(i, ())) for i in positions]

    def stored_type(self, name: str) -> StoredType:
        return self.stored_types.get(find_column(name, self.names, self.name), StoredType())

    def _column(self, index: int, stored: str, rows: RowQuery) -> RawColumn:
        cell = f"f{index}"
        if exact := exact_type(cell, stored, self.all_rows.summarise):
            cell, stored = f"CAST({cell} AS {exact})", exact.replace("STRING", "VARCHAR")
        marks = self.file_mark, self.may_group_by_points, self.may_hold_underscores
        beyond = self.stored_types.get(index, StoredType())
        return RawColumn(self.names[index], cell, stored, rows, self.options, *marks, beyond)

    def needed_fields(self, names: Sequence[str]) -> str:
        """A select list with NULL in each column that is not needed to read the named ones."""
        asked = [*names, *(each.column for each in self.conditions)]
        needed = {f"f{find_column(name, self.names, self.name)}" for name in asked}
        needed |= {each.field(self.names) for each in self.suspect_rows}
        fields = (f"f{index}" for index in range(len(self.names)))
        return ", ".join(each if each in needed else f"NULL AS {each}" for each in fields)

    def scanning(self, source: Relation) -> "RawTable":
        """The same table, read from a copy."""
        return replace(self, all_rows=replace(self.all_rows, source=source))
