"""Splitting rows into training and test rows, and into cross-validation folds."""

import math
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import train_test_split

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.option_values import flag
from cutline.training.dataset import Dataset
from cutline.training.training_error_phrases import ERRORS, rows_in_words

MOST_CLASSES, FEWEST_ROWS = 100, 5
_VALIDATION_SHARE, _FEWEST_VALIDATING, _MOST_VALIDATING = 0.15, 10, 10_000


class Fold(NamedTuple):
    fitted: Array
    held_out: Array


def check_classes(data: Dataset) -> None:
    counts = data.class_counts(slice(None) if data.is_test is None else ~data.is_test)
    if sum(map(bool, counts.values())) < 2:
        raise InputError(ERRORS.say("one_class", target=data.target))
    if len(counts) > MOST_CLASSES:
        raise InputError(
            ERRORS.say("many_classes", target=data.target, classes=len(counts), most=MOST_CLASSES)
        )
    if unlearnt := [repr(label) for label, rows in counts.items() if not rows]:
        raise InputError(ERRORS.say("only_in_test", target=data.target, classes=unlearnt))
    if rare := [f"{c!r} ({rows_in_words(n)})" for c, n in counts.items() if n < FEWEST_ROWS]:
        raise InputError(
            ERRORS.say("rare_classes", target=data.target, fewest=FEWEST_ROWS, classes=rare)
        )


def split_rows(data: Dataset) -> Fold:
    """The training and test rows. The test rows are given, the latest, or whole random groups."""
    labels, design, settings = data.labels, data.design, data.settings
    size, seed = settings.test_size, settings.seed
    rows, wanted = np.arange(len(labels)), math.ceil(size * len(labels))
    if data.is_test is not None:
        is_test = data.is_test
    elif "time" in design:
        is_test = _are_latest(design["time"].values, wanted)
    elif data.clusters is not None or min(wanted, len(rows) - wanted) < len(data.classes):
        groups = rows if data.clusters is None else data.clusters
        is_test = _stratified_positions(labels * settings.stratify, groups, seed) < size
    else:
        strata = labels if settings.stratify else None
        held_out = train_test_split(rows, test_size=size, stratify=strata, random_state=seed)[1]
        is_test = np.isin(rows, held_out)
    return checked_split(data, rows[~is_test], rows[is_test])


def _are_latest(times: Array, wanted: int) -> Array:
    """At least this many rows, as equal times are never parted."""
    is_late: Array = times >= np.sort(times)[-wanted]
    return is_late


def validation_split(data: Dataset, positions: Array) -> Fold | None:
    """Some of these rows to stop boosting by, chosen as test rows are, as indexes into them.

    None where that would leave too few to judge by, or a class with nothing to learn from.
    """
    labels, rows = data.labels[positions], np.arange(len(positions))
    share = min(_VALIDATION_SHARE, _MOST_VALIDATING / len(rows))
    if "time" in data.design:
        is_held = _are_latest(data.design["time"].values[positions], math.ceil(share * len(rows)))
    else:
        groups = rows if data.clusters is None else data.clusters[positions]
        is_held = _stratified_positions(labels, groups, data.settings.seed) < share
    can_learn = len(np.unique(labels[~is_held])) == len(data.classes)
    can_judge = is_held.sum() >= _FEWEST_VALIDATING and len(np.unique(labels[is_held])) > 1
    return Fold(rows[~is_held], rows[is_held]) if can_learn and can_judge else None


def checked_split(data: Dataset, training: Array, test: Array) -> Fold:
    """Refuse a split that leaves nothing to test, or under two training rows of a class."""
    counts = data.class_counts(training)
    rarest = min(counts, key=counts.__getitem__)
    if counts[rarest] < 2:
        raise _too_few(ERRORS.say("few_training_rows", label=rarest), data)
    if not len(test):
        raise _too_few(ERRORS.say("no_test_rows"), data)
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
        raise _too_few(ERRORS.say("no_folds"), data)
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


def _too_few(fault: str, data: Dataset) -> InputError:
    settings = data.settings
    causes = [flag(name) for name in ("cluster", "time") if getattr(settings, name) is not None]
    causes += [flag("impute")] * (settings.impute == "drop")
    causes.append(flag("test_size" if data.is_test is None else "test"))
    sentences = [fault, ERRORS.say("change_split", options=causes)]
    if data.groups is not None:
        sentences.append(ERRORS.say("kept_together"))
    return InputError(" ".join(sentences))
