"""`describe`: the roles and summaries of a table's columns, its class balance and findings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.table import table_of
from cutline.common.errors import unknown_name
from cutline.common.types import Array, Label, Names, Record
from cutline.data.columns import Column, fold
from cutline.data.declaring import takes
from cutline.data.labels import plain
from cutline.data.validation import NONE_COMPLETE, no_rows
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.training.column_roles import (
    DROPPED,
    ColumnRole,
    assign_roles,
    complete_rows,
    without_keys,
)
from cutline.training.dataset import Dataset, read_dataset
from cutline.training.duplicates import count_duplicates
from cutline.training.features import (
    LARGEST,
    NOMINAL,
    NUMERIC,
    ORDINAL,
    as_floats,
    holds_numbers,
    level_counts,
    level_indexes,
)
from cutline.training.one_column import auc_alone
from cutline.training.related_rows import RelatedRows, find_related
from cutline.training.train_options import TableOptions, TrainOptions
from cutline.training.training_findings_phrases import TRAINING_FINDINGS
from cutline.training.training_view import STATISTICS, profile_blocks

if TYPE_CHECKING:
    import pandas as pd

_BARS = 10
_FEWEST_SHOWN = 5  # rows
_LEAK_AUC = 0.98  # the AUC of one column alone
_IMBALANCED = 0.1  # the rarest class's rows, as a share of the commonest's
_FEWEST_ZEROS = 3  # one or two may be the tail of a count
_LOW_VALUES = 20  # how many of the lowest show how densely a column starts


def finding(code: str, **values: object) -> Finding:
    return Finding(code, values, TRAINING_FINDINGS)


@dataclass(frozen=True, eq=False, repr=False)
class Profile(Result):
    """Made by `cutline.describe`. `profile["Age"]` is one column's summary."""

    rows: int
    target: str | None
    findings: tuple[Finding, ...]
    _columns: Mapping[str, Record]
    _overview: Record  # the figures about the table as a whole

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    @property
    def roles(self) -> dict[str, str]:
        """Each column's role, by name."""
        return {name: each["role"] for name, each in self._columns.items()}

    def __getitem__(self, name: str) -> Record:
        if name not in self._columns:
            raise unknown_name("column", name, self._columns)
        return deepcopy(self._columns[name])

    def _record(self, lang: str = "en") -> dict[str, Any]:
        figures = deepcopy({**self._overview, "columns": list(self._columns.values())})
        return figures | {"findings": [each.to_dict(lang) for each in self.findings]}

    def _blocks(self, lang: str = "en") -> list[Block]:
        return profile_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each column of the table."""
        names = ("name", "role", "reason", "missing", "zeros", "distinct", *STATISTICS, "auc")
        rows = [{name: each.get(name, np.nan) for name in names} for each in self._columns.values()]
        return table_of(rows).to_frame().set_index("name")


@takes(TableOptions)
def describe(
    source: object,
    target: str | None = None,
    *,
    # From here on, written by `make reference` from TableOptions.
    numeric: Names | None = None,
    nominal: Names | None = None,
    ordinal: Mapping[str, Sequence[Label]] | None = None,
    drop: Names | None = None,
    zero_is_missing: Names | None = None,
    classes: Iterable[Label] | None = None,
    keep_together: bool = True,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
) -> Profile:
    """Summarise each column of a table, with the role that `train` would give it.

    Parameters
    ----------
    source
        A file or a data frame.
    target
        The name of its column of classes.
    {options}

    Examples
    --------
    >>> cutline.describe({"age": [31, 45, 27], "left": [0, 1, 0]}, target="left").roles
    {'age': 'numeric', 'left': 'target'}
    """
    settings = TrainOptions(**TableOptions.stated(locals()))
    data = read_dataset(source, target, settings, needs_positive=False)
    rows = np.arange(len(data.rows))
    roles = assign_roles(data, rows)
    related = find_related(data, roles)
    roles = without_keys(roles, related.identifiers)
    if settings.impute == "drop":
        rows = complete_rows(roles, rows)
        if not len(rows):
            raise no_rows(NONE_COMPLETE)
    return profile_of(data, roles, rows, related)


def profile_of(
    data: Dataset, roles: Sequence[ColumnRole], rows: Array, related: RelatedRows
) -> Profile:
    """Summarise these rows of the table."""
    counts, labels, columns = data.class_counts(rows), data.labels[rows], {}
    flagged: dict[str, list[str]] = {"target_leak": []}  # columns by finding, with a leak first
    for role in roles:
        column = data.columns[role.name].take(rows)
        columns[role.name] = summary = _summary(role, column, data.settings)
        if role.feature and role.column and sum(map(bool, counts.values())) > 1:
            summary["auc"] = auc_alone(role.feature, role.column.take(rows), labels, len(counts))
        for code in _finding_codes(role, summary, column, data.settings):
            flagged.setdefault(code, []).append(role.name)
    findings = [finding(code, columns=names) for code, names in flagged.items() if names]
    duplicates = count_duplicates(data, roles, rows)
    findings += [*_related_findings(data, related), *_row_findings(data, duplicates, counts)]
    overview = {
        "source": data.source,
        "rows": len(rows),
        "rows_without_target": data.unlabelled,
        "duplicate_rows": duplicates,
        "target": data.target,
        "classes": [{"class": c, "rows": n, "share": n / len(rows)} for c, n in counts.items()],
    }
    return Profile(len(rows), data.target, tuple(findings), columns, overview)


def _related_findings(data: Dataset, related: RelatedRows) -> Iterator[Finding]:
    if data.settings.time is None:  # time alone decides a split
        if related.keys:
            yield finding("entities_kept_together", columns=related.keys)
        if related.has_copies:
            yield finding("copies_kept_together")
    if related.loose_keys:
        yield finding("repeated_identifier", columns=related.loose_keys)


def _row_findings(data: Dataset, duplicates: int, counts: Mapping[Label, int]) -> Iterator[Finding]:
    if data.unlabelled:
        yield finding("missing_target", rows=data.unlabelled, target=data.target)
    if duplicates:
        yield finding("duplicate_rows", rows=duplicates)
    if counts:
        label, rows = min(counts.items(), key=lambda each: each[1])
        if rows < _IMBALANCED * max(counts.values()):
            yield finding("imbalanced_classes", label=label, share=rows / sum(counts.values()))


def _summary(role: ColumnRole, column: Column, settings: TrainOptions) -> dict[str, Any]:
    summary = _full_summary(role, column, settings)
    if role.role in (DROPPED, "cluster"):  # such values are often personal, and this is saved
        summary = {key: summary[key] for key in ("zeros", "missing", "distinct") if key in summary}
    return {"name": role.name, "role": role.role, "reason": role.reason} | summary


def _full_summary(role: ColumnRole, column: Column, settings: TrainOptions) -> dict[str, Any]:
    if role.role == NUMERIC or (role.feature is None and holds_numbers(column)):
        values = as_floats(column, settings)
        zeros = values == 0
        if role.feature and role.feature.zero_is_missing:
            values[zeros] = np.nan
        return {"zeros": int(zeros.sum())} | _number_summary(values)
    counts = level_counts(column)
    if role.feature and role.role == ORDINAL:
        order = role.feature.levels
        rows = np.bincount(level_indexes(column, order), minlength=len(order)).tolist()
        shown = counts = dict(zip(order, rows, strict=False))
    else:
        # Among many levels, a rare one may be a name or an address.
        fewest = _FEWEST_SHOWN if role.role == NOMINAL and len(counts) > _BARS else 0
        shown = {level: n for level, n in Counter(counts).most_common(_BARS) if n >= fewest}
    return {
        "missing": len(column) - sum(counts.values()),
        "distinct": sum(map(bool, counts.values())),
        "histogram": {"levels": list(shown), "counts": list(shown.values())},
    }


def _number_summary(values: Array) -> dict[str, Any]:
    present = values[np.abs(values) <= LARGEST]
    distinct, counts = np.unique(present, return_counts=True)
    if len(distinct) <= _BARS:
        histogram = {"levels": list(map(plain, distinct)), "counts": counts.tolist()}
    else:
        edges = np.linspace(distinct[0], distinct[-1], _BARS + 1)
        histogram = {"edges": edges.tolist(), "counts": np.histogram(present, edges)[0].tolist()}
    missing = len(values) - len(present)
    summary = {"missing": missing, "distinct": len(distinct), "histogram": histogram}
    if not len(present):
        return summary
    spread = float(present.std(ddof=1)) if len(present) > 1 else np.nan
    figures = [float(present.mean()), spread, *np.quantile(present, np.linspace(0, 1, 5)).tolist()]
    return summary | dict(zip(STATISTICS, figures, strict=True))


def _finding_codes(
    role: ColumnRole, summary: Record, column: Column, settings: TrainOptions
) -> Iterator[str]:
    """The findings that apply to one column."""
    if role.role == DROPPED and role.reason != "stated":
        yield f"{role.reason}_column"
    if summary.get("auc", 0) >= _LEAK_AUC and len(column) >= 20:
        yield "target_leak"
    if role.role == NOMINAL and _has_misspelt_level(level_counts(column)):
        yield "similar_levels"
    starts_at_zero = role.role == NUMERIC and summary.get("min") == 0
    if starts_at_zero and _zeros_stand_apart(as_floats(column, settings)):
        yield "zeros_look_missing"


def _has_misspelt_level(counts: Mapping[Label, int]) -> bool:
    """Whether a rare level differs from a common one only in its spaces or punctuation."""
    alike: dict[str, list[int]] = {}
    for level, rows in counts.items():
        if isinstance(level, str):
            alike.setdefault(re.sub(r"[\s._'-]", "", fold(level)), []).append(rows)
    return any(10 * min(rows) <= max(rows) for rows in alike.values())


def _zeros_stand_apart(values: Array) -> bool:
    """Whether several zeros lie below a gap that is wide for the column's low values.

    It must be four times the usual step between them, and a quarter of the way to the 20th lowest:
    a count that is dense near zero leaves no such gap by chance.
    """
    above = np.sort(values[values > 0])
    distinct = np.unique(above)
    if len(distinct) < 10 or np.count_nonzero(values == 0) < _FEWEST_ZEROS:
        return False
    step = np.median(np.diff(distinct[: len(distinct) // 2]))
    return bool(above[0] >= max(4 * step, above[:_LOW_VALUES][-1] / 4))
