"""The input checks of `core.checks`, made by the engine in one pass."""

from typing import Any, NamedTuple

import narwhals as nw
import numpy as np

from cutline.common.errors import InputError
from cutline.data import validation as checks
from cutline.data.columns import Array, Column
from cutline.data.labels import (
    MOST_CLASSES,
    BinaryClasses,
    Labels,
    binary_classes,
    class_matcher,
    holds_class,
    too_many_classes,
)
from cutline.data.options import Options, flag
from cutline.ranking.engines.engine import Frame, Snapshot
from cutline.ranking.engines.expressions import is_among

_CLASS_ROLES = ("label", "prediction")
_AMOUNTS = ("weight", "count")
_MOST_GROUPS = 200 * MOST_CLASSES


class Checked(NamedTuple):
    frame: Frame  # the rows that count
    size: int
    dropped: int
    classes: BinaryClasses
    is_positive: dict[str, nw.Expr]  # by role: the label, and any hard prediction
    has_both_classes: bool
    ranges: dict[str, tuple[Any, Any]]  # the lowest and highest of each column of numbers
    incomplete: Frame  # the dropped rows
    has_value: dict[str, nw.Expr]  # by role: the label, and any hard prediction


class EngineValidator:
    """Counts the rows by label and by what is wrong with them, and judges that small table."""

    def __init__(self, snapshot: Snapshot, options: Options) -> None:
        self._snapshot, self._options = snapshot, options
        self._roles = [role for role in snapshot.names if not role.startswith(checks.SLICE_ROLE)]
        self._labelled = [role for role in _CLASS_ROLES if role in self._roles]
        self._numbers = [role for role in self._roles if role not in _CLASS_ROLES]
        self._tests = self._faults()
        self._groups = self._grouped()
        self._sizes = np.array(self._groups["size"])
        self._kept = np.ones(len(self._sizes), bool)
        self._exclusions: list[nw.Expr] = []

    def _faults(self) -> dict[tuple[str, str], nw.Expr]:
        """In the order in which memory reports them."""
        tests = {(role, "missing"): nw.col(role).is_null() for role in self._numbers}
        for role in (each for each in self._numbers if each != "score"):
            value = nw.col(role).cast(nw.Float64)
            tests[role, "non-finite"] = value.abs() == float("inf")
            if role in _AMOUNTS:
                tests[role, "negative"], tests[role, "zero"] = value < 0, value == 0
            if role == "count":
                tests[role, "fractional"] = value % 1 != 0
        return tests

    def _grouped(self) -> dict[str, list[Any]]:
        engine, frame = self._snapshot.engine, self._snapshot.frame
        marks = {f"fault{i}": test for i, test in enumerate(self._tests.values())}
        figures = {"size": nw.len()}
        for role in self._numbers:
            figures |= {f"{role}_low": nw.col(role).min(), f"{role}_high": nw.col(role).max()}
        groups = (
            frame.select(*self._roles, **marks).group_by(*self._labelled, *marks).agg(**figures)
        )
        found = engine.lists(groups.head(_MOST_GROUPS), "checking")
        if len(found["size"]) == _MOST_GROUPS:
            role = max(self._labelled, key=lambda each: len(set(found[each])))
            raise too_many_classes(self._snapshot.names[role], role)
        return found

    def checked(self) -> Checked:
        columns = {role: self._column(role) for role in self._labelled}
        faults = {
            key: (np.array([bool(each) for each in self._groups[f"fault{i}"]]), test)
            for i, (key, test) in enumerate(self._tests.items())
        }
        for role, column in columns.items():
            if (missing := column.missing()) is not None:
                faults[role, "missing"] = missing, self._holds(role, missing)
        for key in ((role, "missing") for role in self._roles if (role, "missing") in faults):
            if not self._options.drop_missing:
                self._refuse(*key, *faults[key])
            self._exclude(*faults[key], checks.NONE_COMPLETE)
        dropped, is_complete = int(self._sizes[~self._kept].sum()), self._is_kept()
        for key in (key for key in faults if key[1] not in ("missing", "zero")):
            self._refuse(*key, *faults[key])
        for key in (key for key in faults if key[1] == "zero"):
            self._exclude(*faults[key], checks.NONE_WEIGHTED)
        kept, ranges = np.flatnonzero(self._kept), {}
        for role in self._numbers:
            low, high = (
                [self._groups[f"{role}_{end}"][i] for i in kept] for end in ("low", "high")
            )
            ranges[role] = min(low), max(high)
        classes, masks = self._classes({role: each.take(kept) for role, each in columns.items()})
        frame, positive = self._snapshot.frame, {}
        for role, column in columns.items():
            positive[role] = holds_class(column, classes.positive) & column.known()
            positive[role][kept] = masks[role]
        return Checked(
            frame.filter(self._is_kept()) if self._exclusions else frame,
            int(self._sizes[kept].sum()),
            dropped,
            classes,
            {role: self._holds(role, groups) for role, groups in positive.items()},
            bool(masks["label"].any() and not masks["label"].all()),
            ranges,
            frame.filter(~is_complete) if dropped else frame.head(0),
            {
                role: ~(nw.col(role).is_null() | self._holds(role, ~each.known()))
                for role, each in columns.items()
            },
        )

    def _column(self, role: str) -> Column:
        column = self._snapshot.engine.categories(self._groups[role], self._snapshot.names[role])
        if role == "label" and not self._options.one_vs_rest:
            return checks.with_marks_missing(column, self._options.positive)
        return column

    def _holds(self, role: str, groups: Array) -> nw.Expr:
        """Whether a row has the value, as stored, of one of these groups."""
        values = np.array(self._groups[role], object)[groups].tolist()
        return is_among(role, list(dict.fromkeys(values)))

    def _is_kept(self) -> nw.Expr:
        return ~nw.any_horizontal(nw.lit(False), *self._exclusions, ignore_nulls=True)

    def _refuse(self, role: str, fault: str, groups: Array, test: nw.Expr) -> None:
        if rows := int(self._sizes[groups & self._kept].sum()):
            first = self._snapshot.first_row(test & self._is_kept())
            raise checks.bad_values(role, self._snapshot.names[role], fault, rows, first)

    def _exclude(self, groups: Array, test: nw.Expr, reason: str) -> None:
        if groups.any():
            self._kept &= ~groups
            self._exclusions.append(test)
            if not self._kept.any():
                raise checks.no_rows(reason)

    def _classes(self, columns: dict[str, Column]) -> tuple[BinaryClasses, dict[str, Array]]:
        """The two classes, and for each role which of the kept groups are positive."""
        options, sizes = self._options, self._sizes[self._kept]
        found = [Labels(column, role) for role, column in columns.items()]
        codes = [each.lookup(np.arange(len(each.values))) for each in found]
        values = [value for each in found for value in each.values]
        only_predictions = "score" not in self._roles and options.positive is None
        if only_predictions and len(set(map(class_matcher(values), values))) > 2:
            raise InputError(
                "A multiclass evaluation needs the rows in memory, and is not available in an "
                f"engine. Name one class with {flag('positive')} and add one_vs_rest=True "
                "(--one-vs-rest)."
            )
        classes, is_positive = binary_classes(
            values,
            lambda: [int(rows) for each in codes for rows in np.bincount(each, sizes)],
            options.positive,
            options.one_vs_rest,
            "' and '".join(column.name for column in columns.values()),
        )
        tables = np.split(np.array(is_positive), [len(found[0].values)])
        return classes, {role: t[c] for role, t, c in zip(columns, tables, codes, strict=False)}
