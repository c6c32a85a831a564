"""Splitting rows into training and test rows, and into cross-validation folds."""

import math
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import train_test_split

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.option_values import flag
from cutline.text.formats import listing, plural
from cutline.training.dataset import Dataset

MOST_CLASSES, FEWEST_ROWS = 100, 5


class Fold(NamedTuple):
    fitted: Array
    held_out: Array


def check_classes(data: Dataset) -> None:
    counts = data.class_counts(slice(None))
    if sum(map(bool, counts.values())) < 2:
        raise InputError(
            f"The target {data.target!r} has only one class, so there is nothing to learn."
        )
    if len(counts) > MOST_CLASSES:
        raise InputError(
            f"The target {data.target!r} has {len(counts):,} different values, and training takes "
            f"up to {MOST_CLASSES} classes. Group them, or name a column that holds classes."
        )
    if rare := [f"{c!r} ({plural(n, 'row')})" for c, n in counts.items() if n < FEWEST_ROWS]:
        raise InputError(
            f"Each class of {data.target!r} needs {FEWEST_ROWS} rows, and these have fewer: "
            f"{listing(rare)}. A rare one is usually a typo or a totals row. Correct or delete "
            "those rows, or leave them out with --where."
        )


def split_rows(data: Dataset) -> Fold:
    """The training and test rows. The test rows are the latest, whole clusters or stratified."""
    labels, design = data.labels, data.design
    size, seed = data.settings.test_size, data.settings.seed
    rows, wanted = np.arange(len(labels)), math.ceil(size * len(labels))
    if "time" in design:
        times = design["time"].values
        is_test = times >= np.sort(times)[-wanted]
    elif data.clusters is not None or min(wanted, len(rows) - wanted) < len(data.classes):
        groups = rows if data.clusters is None else data.clusters
        is_test = _stratified_positions(labels, groups, seed) < size
    else:
        held_out = train_test_split(rows, test_size=size, stratify=labels, random_state=seed)[1]
        is_test = np.isin(rows, held_out)
    return checked_split(data, rows[~is_test], rows[is_test])


def checked_split(data: Dataset, training: Array, test: Array) -> Fold:
    """Refuse a split that leaves nothing to test, or under two training rows of a class."""
    counts = data.class_counts(training)
    rarest = min(counts, key=counts.__getitem__)
    if counts[rarest] < 2:
        raise _too_few(f"too few training rows of class {rarest!r}", data)
    if not len(test):
        raise _too_few("no test rows", data)
    return Fold(training, test)


def make_folds(data: Dataset, training: Array) -> list[Fold]:
    """Cross-validation folds, as indexes into `training`.

    With a time column, each fold is fitted to earlier rows only. Otherwise the folds are
    stratified, and keep together each cluster.
    """
    labels, settings = data.labels[training], data.settings
    rows, amount, counts = np.arange(len(labels)), settings.folds, np.bincount(labels)
    if "time" not in data.design:
        groups = rows if data.clusters is None else data.clusters[training]
        amount = min(amount, counts.min())
        parts = (_stratified_positions(labels, groups, settings.seed) * amount).astype(int)
        folds = [Fold(rows[parts != part], rows[parts == part]) for part in range(amount)]
    else:
        times = data.design["time"].values[training]
        starts = np.sort(times)[np.arange(1, amount + 1) * len(rows) // (amount + 1)]
        parts = np.searchsorted(starts, times, "right")
        folds = [Fold(rows[parts < part], rows[parts == part]) for part in range(1, amount + 1)]

    def has_every_class(part: Array) -> bool:
        return len(np.unique(labels[part])) == len(counts)

    folds = [fold for fold in folds if len(fold.held_out) and has_every_class(fold.fitted)]
    if not folds or not has_every_class(np.concatenate([fold.held_out for fold in folds])):
        raise _too_few("no way to both learn and validate every class", data)
    return folds


def _stratified_positions(labels: Array, groups: Array, seed: int) -> Array:
    """A random number from 0 to 1 for each row, shared by its group and even within each class.

    The rows in any range of these are then a stratified sample of whole groups.
    """
    _, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    rarity = np.argsort(np.argsort(np.bincount(labels), kind="stable"))
    strata = np.full(len(sizes), len(rarity))
    np.minimum.at(strata, codes, rarity[labels])  # a group goes with its rarest class
    # Groups are shuffled from the order in which they appear, so that their names do not matter.
    appearing = np.argsort(np.unique(codes, return_index=True)[1])
    order = np.random.default_rng(seed).permutation(appearing)
    positions = np.empty(len(sizes))
    for stratum in np.unique(strata):
        members = order[strata[order] == stratum]
        ends = np.cumsum(sizes[members])
        positions[members] = (ends - sizes[members] / 2) / ends[-1]
    return positions.take(codes)


def _too_few(what: str, data: Dataset) -> InputError:
    settings = data.settings
    causes = [flag(name) for name in ("cluster", "time") if getattr(settings, name) is not None]
    causes += [flag("impute")] * (settings.impute == "drop")
    advice = f"Add rows, or change {' or '.join([*causes, flag('test_size')])}."
    if data.groups is not None:
        advice += (
            " Copies and the rows of one entity are kept together; if they are separate cases, "
            "give keep_together=False (--no-keep-together)."
        )
    return InputError(f"The split leaves {what}. {advice}")
