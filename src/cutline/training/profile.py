"""`describe`: the roles and summaries of a table's columns, its class balance and findings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.table import Table, table_of
from cutline.common.errors import InputError, unknown_name
from cutline.common.language_setting import check_language
from cutline.common.parallel import spread
from cutline.common.types import Array, Label, Names, PathLike, Record
from cutline.data.columns import Column
from cutline.data.declaring import takes
from cutline.data.readers.column_names import find_column
from cutline.data.validation import NONE_COMPLETE, no_rows
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.text.language import Language
from cutline.training.by_class import ClassRows, ColumnByClass
from cutline.training.column_roles import ColumnRole, assign_roles, complete_rows, without_keys
from cutline.training.dataset import Dataset, read_dataset
from cutline.training.duplicates import count_duplicates
from cutline.training.features import huge_rows
from cutline.training.one_column import auc_alone
from cutline.training.profile_columns import ColumnProfile, profile_column, shows_feature
from cutline.training.profile_distributions import Distribution
from cutline.training.profile_error_phrases import PROFILE_ERRORS
from cutline.training.profile_view import STATISTICS, profile_blocks
from cutline.training.related_rows import RelatedRows, find_related
from cutline.training.train_options import TableOptions, TrainOptions
from cutline.training.training_findings_phrases import TRAINING_FINDINGS

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from cutline.render.plots.figure_size import Size

_LEAK_AUC = 0.98  # the AUC of one column alone
_FEWEST_FOR_LEAK = 20  # rows
_IMBALANCED = 0.1  # the rarest class's rows, as a share of the commonest's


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
    _distributions: Mapping[str, Distribution]
    _inputs: tuple[PathLike, ...]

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

    def _has_clinical_form(self) -> bool:
        return False

    def _input_paths(self) -> Sequence[PathLike]:
        return self._inputs

    def _blocks(self, lang: str = "en") -> list[Block]:
        return profile_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each column of the table."""
        names = ("name", "role", "reason", "missing", "zeros", "distinct", *STATISTICS, "auc")
        rows = [{name: each.get(name, np.nan) for name in names} for each in self._columns.values()]
        return table_of(rows).to_frame().set_index("name")

    def _find(self, column: object) -> tuple[str, Distribution]:
        """A column's name as the table spells it, and its counts. `date:month` is a date's."""
        if not isinstance(column, str | int | np.integer):
            raise InputError(PROFILE_ERRORS.say("one_column", kind=type(column).__name__))
        cycles = {
            f"{name}:{unit}": (name, cycle)
            for name, each in self._distributions.items()
            for unit, cycle in each.cycles.items()
        }
        known = cycles | {name: (name, each) for name, each in self._distributions.items()}
        names = list({**self._distributions, **cycles})
        return known[names[find_column(column, names, self._overview["source"])]]

    def distribution(self, column: str) -> Table:
        """The counts behind a column's plot: one row for each bin or bar, and each class."""
        from cutline.training.profile_counts import column_counts

        return column_counts(*self._find(column), self._overview)

    def plot(
        self,
        column: str | None = None,
        ax: "Axes | None" = None,
        *,
        classes: Label | Iterable[Label] | None = None,
        lang: Language | None = None,
        title: str | None = None,
        size: "Size | None" = None,
        dpi: int | None = None,
    ) -> "Axes":
        """Draw a column by class, on `ax` or on a new figure, and return the axes.

        With no column, or with the target, it draws the class balance. `classes` picks up to eight
        to draw. For example: `profile.plot("Age")`, or for dates `profile.plot("sold:weekday")`.
        """
        from cutline.render.plots.drawing import draw
        from cutline.training.profile_charts import ProfileCharts

        if column is None and self.target is None:
            raise InputError(PROFILE_ERRORS.say("no_target_to_plot", column=next(iter(self))))
        charts = ProfileCharts(self._overview, check_language(lang), classes)
        name, distribution = self._find(self.target if column is None else column)
        chart = charts.balance() if name == self.target else charts.column(name, distribution)
        return draw(chart if title is None else chart._replace(title=str(title)), ax, size, dpi)

    def report(self, path: PathLike, *, lang: Language | None = None) -> Path:
        """Write every column's picture as one HTML file that works offline, and return its path."""
        from cutline.training.profile_page import profile_page

        chosen = check_language(lang)
        page = profile_page(self._record(chosen), self._distributions, self._inputs, chosen)
        return page.write(path)


@takes(TableOptions)
def describe(
    source: object,
    target: str | None = None,
    *,
    # From here on, written by `make reference` from TableOptions.
    numeric: Names | None = None,
    nominal: Names | None = None,
    ordinal: Names | Mapping[str, Sequence[Label] | None] | None = None,
    first_letter: Names | Mapping[str, int] | None = None,
    bands: Names | Mapping[str, Sequence[object]] | None = None,
    dates: Names | None = None,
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
    # Training refuses an infinity, but a look at the table must show it.
    finite = replace(data, columns={n: _without_infinities(c) for n, c in data.columns.items()})
    roles = assign_roles(finite, rows)
    related = find_related(finite, roles)
    roles = without_keys(roles, related.identifiers)
    if settings.impute == "drop":
        rows = complete_rows(roles, rows)
        if not len(rows):
            raise no_rows(NONE_COMPLETE)
    return profile_of(data, roles, rows, related)


def _without_infinities(column: Column) -> Column:
    if (is_huge := huge_rows(column)) is None:
        return column
    return replace(column, values=np.where(is_huge, np.nan, column.values))


def profile_of(
    data: Dataset, roles: Sequence[ColumnRole], rows: Array, related: RelatedRows
) -> Profile:
    """Summarise these rows of the table."""
    is_whole = data.is_whole(rows)

    def among_rows(column: Column) -> Column:
        return column if is_whole else column.take(rows)

    table = ClassRows(data.labels if is_whole else data.labels[rows], len(data.classes))
    counts = dict(zip(data.classes, table.totals.tolist(), strict=False))
    raw = {name: among_rows(column) for name, column in data.columns.items()}
    columns, distributions = {}, {}
    flagged: dict[str, list[str]] = {"target_leak": []}  # columns by finding, with a leak first

    def profiled(role: ColumnRole) -> ColumnProfile:
        read = role.column and among_rows(role.column)
        shown = read if shows_feature(role) and read else raw[role.name]
        found, counter = profile_column(role, shown, table, data.settings)
        if role.feature and read and np.count_nonzero(table.totals) > 1:
            by_class = counter if counter.column is read else ColumnByClass(read, table)
            found.summary["auc"] = auc = auc_alone(role.feature, by_class)
            if auc >= _LEAK_AUC and len(rows) >= _FEWEST_FOR_LEAK:
                found.findings.append("target_leak")
        return found

    found = spread(profiled, roles, len(rows))
    for role, (summary, distribution, codes) in zip(roles, found, strict=True):
        columns[role.name], distributions[role.name] = summary, distribution
        for code in codes:
            flagged.setdefault(code, []).append(role.name)
    findings = [finding(code, columns=names) for code, names in flagged.items() if names]
    duplicates = count_duplicates([raw[each.name] for each in roles], roles, table.labels)
    findings += [*_related_findings(data, related), *_row_findings(data, duplicates, counts)]
    overview = {
        "source": data.source,
        "rows": len(rows),
        "rows_without_target": data.unlabelled,
        "duplicate_rows": duplicates,
        "target": data.target,
        "classes": [{"class": c, "rows": n, "share": n / len(rows)} for c, n in counts.items()],
    }
    return Profile(
        len(rows), data.target, tuple(findings), columns, overview, distributions, data.paths
    )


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
