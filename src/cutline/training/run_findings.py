"""Findings about a run: its test rows, and its models."""

from collections.abc import Iterator, Sequence

import numpy as np

from cutline.analyses.shared.finding import Finding
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import class_matcher
from cutline.training.crossfit import CrossFit
from cutline.training.dataset import Dataset
from cutline.training.date_parts import DAY, Dates, part_values
from cutline.training.features import Feature, level_counts
from cutline.training.model import Model
from cutline.training.predictors import Neighbours
from cutline.training.profile import finding
from cutline.training.related_rows import RelatedRows
from cutline.training.splitting import Fold
from cutline.training.storage import is_storable
from cutline.training.training_rows import TrainingRows
from cutline.training.value_codes import value_codes
from cutline.uncertainty.estimate import Estimate

_STANDARD_ERRORS = 4
_ROUNDING = 1e-12
_MANY = 0.2  # as a share of the test rows. A small table misses an hour or two by chance.


def leak_findings(data: Dataset, related: RelatedRows, split: Fold) -> Iterator[Finding]:
    """What the test rows share with the training rows."""
    training, test = split

    def shared(codes: Array) -> int:
        return int(np.isin(codes[test], codes[training][codes[training] > 0]).sum())

    is_given = data.is_test is not None
    if related.copies is not None and (rows := shared(related.copies)):
        code = "test_table_repeats_rows" if is_given else "duplicates_in_test"
        yield finding(code, rows=rows, all=len(test))
    if is_given or "time" in data.design:
        stated = [name for name, role in data.reserved.items() if role == "cluster"]
        for name in (*stated, *related.keys, *(related.loose_keys if is_given else ())):
            if rows := shared(value_codes(data.columns[name])):
                code = "test_table_shares_entities" if is_given else "clusters_in_test"
                yield finding(code, rows=rows, all=len(test), column=name)
    if time := data.design.get("time"):
        if rows := int((time.values[test] < time.values[training].max()).sum()):
            yield finding("test_table_not_later", rows=rows, all=len(test), column=time.name)
        if data.periods(test) is None:
            yield finding("one_test_period", column=time.name)


def shared_day_findings(rows: TrainingRows, test: Sequence[Column]) -> Iterator[Finding]:
    """Dates whose days each have their own luck, and are on both sides of the split.

    A month and a weekday come down to four or five days, so a model learns some of that luck.
    """
    data, names = rows.data, []
    groups = rows.every_row if data.clusters is None else data.clusters[rows.positions]
    for feature, column, tested in zip(rows.features, rows.columns, test, strict=True):
        if feature.dates and "time" not in data.design:
            is_known = column.known()
            seconds = column.values[is_known]
            is_shared = np.isin(tested.values // DAY, seconds // DAY).mean() > 0.5
            if is_shared and _days_differ(seconds, rows.labels[is_known], groups[is_known]):
                names.append(feature.name)
    if names:
        yield finding("days_in_test", columns=names)


def _days_differ(seconds: Array, labels: Array, groups: Array) -> bool:
    """Whether two groups' rows on one day share a class more than month and weekday explain.

    With residuals r, the sum of r_i r_j over such pairs has mean 0 and a variance of the sum of
    its squared terms if days do not matter (a score test for a random effect).
    """
    residuals = (labels == np.bincount(labels).argmax()).astype(float)
    months = 12 * part_values("year", seconds) + part_values("month", seconds)
    for known in (months, part_values("weekday", seconds)):
        codes = np.unique(known, return_inverse=True)[1]
        residuals -= (np.bincount(codes, residuals) / np.bincount(codes))[codes]
    days = np.unique(seconds // DAY, return_inverse=True)[1]
    groups = np.unique(groups, return_inverse=True)[1]
    _, firsts, units = np.unique(
        days * len(groups) + groups, return_index=True, return_inverse=True
    )
    totals = np.bincount(units, residuals)  # a group's rows on one day count as one

    def over_pairs(values: Array) -> float:
        return float((np.square(np.bincount(days[firsts], values)).sum() - values @ values) / 2)

    return bool(over_pairs(totals) > _STANDARD_ERRORS * np.sqrt(max(over_pairs(totals**2), 1)))


def coverage_findings(
    data: Dataset, split: Fold, model: Model, read: Sequence[Column]
) -> Iterator[Finding]:
    """`read` are the test rows as the model's features read them."""
    pairs = list(zip(model.features, read, strict=True))
    if unseen := [f.name for f, each in pairs if _has_new_levels(f, each, data, split)]:
        yield finding("unseen_levels", columns=unseen)
    if unseen := [f.name for f, each in pairs if f.dates and _has_new_dates(f.dates, each)]:
        yield finding("unseen_dates", columns=unseen)
    if dropped := len(data.rows) - sum(map(len, split)):
        yield finding("incomplete_rows", rows=dropped, all=len(data.rows))


def _has_new_levels(feature: Feature, tested: Column, data: Dataset, split: Fold) -> bool:
    """Those that may be typos, as neither a level that training had nor a first letter is."""
    raw = data.columns[feature.name]
    if feature.letters or not (unlearnt := feature.unseen(raw.take(split.held_out), tested)):
        return False
    trained = level_counts(raw.take(split.fitted))
    key = class_matcher([*trained, *unlearnt])
    return not set(map(key, unlearnt)) <= set(map(key, trained))


def _has_new_dates(dates: Dates, tested: Column) -> bool:
    return any(each.mean() > _MANY for each in dates.unseen(tested.values).values())


def model_findings(fits: CrossFit, model: Model, auc: Estimate, column: str) -> Iterator[Finding]:
    """`auc` is the model's, out of fold, and `column` is the strongest alone."""
    for name, cause in fits.failures.items():
        yield finding("fit_failed", model=name, cause=cause)
    if unsettled := [name for name, each in fits.models.items() if not each.converged]:
        yield finding("not_converged", models=unsettled)
    if auc.low <= 0.5:
        yield finding("no_better_than_chance", auc=auc.value)
    elif auc.value <= fits.alone[column] + _ROUNDING:
        yield finding("no_better_than_one_column", column=column)
    if isinstance(model.predictor, Neighbours):
        yield finding("stores_training_rows", rows=len(model.predictor.points))
    if not is_storable(model):
        yield finding("not_stored", model=model.name)
