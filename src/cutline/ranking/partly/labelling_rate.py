"""Where along the scores the chance of getting a label changes, or is nothing at all.

Only the places of the labelled rows are read, never their labels. Whatever is decided here, the
labels therefore remain independent draws, given the scores.
"""

from typing import Any

import numpy as np

from cutline.common.types import Array

CHANCE = 0.001  # how often a run of unlabelled rows that is only luck is taken for a gap
# A run is judged by the ten labels beside it. Where their rate is so far below that of the thirty
# beside it, the rate is falling toward the run, and the nearest three say more.
_LABELS_BESIDE, _FALLING = (3, 10, 30), 1.5
# The deviance at which the best of all splits is beyond chance, at about the 1% level (Miller and
# Siegmund, 1982). A needless split costs a little precision and no validity.
_CHANGE = 12.0
_MOST_TRIED = 512  # places at once; the best is then looked at more closely


def is_luck(run: Any, labels: Any, rows: Any, among: Any = 1) -> Any:
    """Whether `run` rows may have no label by chance, beside `rows` that hold so many `labels`.

    At one rate, all those labels miss the run with a chance of (rows / (rows + run)) ^ labels.
    `among` runs share the risk.
    """
    with np.errstate(all="ignore"):
        return labels * np.log1p(np.divide(run, rows)) <= np.log(among / CHANCE)


def is_one_rate(labels: Array, rows: Array) -> bool:
    """Whether groups of so many rows may have got their labels at one rate, by the G-test."""
    from scipy.special import chdtrc

    return bool(chdtrc(max(len(rows) - 1, 1), max(deviance(labels, rows), 0)) > CHANCE)


def deviance(labels: Array, rows: Array) -> float:
    """Twice the log-likelihood that groups of rows gain from having each its own rate."""
    seen = labels > 0
    apart = _log_likelihood(labels[seen], (rows - labels)[seen]).sum()
    return float(2 * (apart - _log_likelihood(labels.sum(), (rows - labels).sum())))


def deviance_from_rest(labelled: Array, unlabelled: Array, groups: Array) -> Array:
    """The deviance of each range against all others of its group. NaN where there is no other."""
    own = np.array([labelled, unlabelled])
    whole = np.array([np.bincount(groups, each)[groups] for each in own])
    with np.errstate(all="ignore"):
        gain = _log_likelihood(*own) + _log_likelihood(*whole - own) - _log_likelihood(*whole)
    return np.multiply(2, gain)


def gaps_among(labels: Array, before: Array, after: Array, total: float) -> Array:
    """Which runs of unlabelled rows neither neighbour's rate explains. Run j ends at score j.

    For the ascending distinct scores that have a label, `labels` counts the labels below each and
    then all of them. `before` and `after` count the unlabelled rows below each, without and with
    those that tie with it, of a `total`.
    """
    size = len(before)
    runs = np.r_[before, total] - np.r_[0, after]
    (places,) = runs.nonzero()
    runs, is_end = runs[places], (places == 0) | (places == size)
    among, is_gap = np.where(is_end, 1, size), np.ones(len(places), bool)
    for way in (-1, 1):
        closest, nearby, further = (
            _beside(labels, before, after, places, way * each) for each in _LABELS_BESIDE
        )
        is_falling = nearby[1] * further[0] > _FALLING * further[1] * nearby[0]
        by_luck = is_luck(runs, *nearby, among) | (is_falling & is_luck(runs, *closest, among))
        is_gap &= (nearby[0] == 0) | ~by_luck
    return places[is_gap]


def _beside(
    labels: Array, before: Array, after: Array, places: Array, wanted: int
) -> tuple[Array, Array]:
    """About so many labels above each run, or below it if negative, and the rows that hold them.

    Each label comes with the run on its far side, unless that lies beyond all labels.
    """
    if wanted > 0:
        start, stop = places, labels.searchsorted(labels[places] + wanted).clip(None, len(before))
        unlabelled = np.r_[before, after[-1]][stop] - np.r_[before, after[-1]][start]
    else:
        start, stop = (labels.searchsorted(labels[places] + wanted, "right") - 1).clip(0), places
        unlabelled = np.r_[before[0], after][stop] - np.r_[before[0], after][start]
    found = labels[stop] - labels[start]
    return found, found + unlabelled


def change_point(labels: Array, ends: Array, total: tuple[float, float]) -> tuple[int, int] | None:
    """The split of a range that best explains which rows have a label, if it is beyond chance.

    For each place between two labelled scores, `labels` counts the labels below it, and `ends`, of
    shape (2, places), the unlabelled rows below each end of its run. `total` has the range's
    labelled and unlabelled rows. Returns the end and the place.
    """
    start, stop = 0, len(labels)
    while True:
        step = -(-(stop - start) // _MOST_TRIED)
        below, rest = labels[start:stop:step], ends[:, start:stop:step]
        fit = _log_likelihood(below, rest) + _log_likelihood(total[0] - below, total[1] - rest)
        end, place = divmod(int(fit.argmax()), len(below))
        best = start + place * step
        if step == 1:
            gain = 2 * (fit[end, place] - _log_likelihood(*total))
            return (end, best) if gain > _CHANGE else None
        start, stop = max(best - step, start), min(best + step + 1, stop)


def _log_likelihood(labelled: Any, unlabelled: Any) -> Any:
    """Of so many rows with and without a label, at their own rate. At least one has a label."""
    rows = labelled + unlabelled
    return labelled * np.log(labelled / rows) + unlabelled * np.log(
        np.maximum(unlabelled, 0.5) / rows
    )
