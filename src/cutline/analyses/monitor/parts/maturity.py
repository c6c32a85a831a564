"""Which labels are still to come, judged from the log alone.

One class's labels often arrive before the other's, so those in hand need not be typical. A row with
no label is therefore *pending*, and is counted as whatever keeps a verdict from being given. The
exception is a period that has *settled*: its labels are all that it will get, and are taken as a
random sample of each zone's rows.
"""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from cutline.analyses.monitor.log.log_counts import UNLABELLED
from cutline.common.types import Array
from cutline.uncertainty.proportions import Trials

_FEWEST_PERIODS = 3  # with labels, from which a level of coverage can be told from a slope
# The share of older periods' coverage that newer ones must be shown to reach. Labels that trickle
# in give a third between the halves of a young log, and five sevenths within its older half.
_LEVEL_OVER_ALL, _LEVEL_OVER_OLDER = 0.65, 0.85
_AS_GOOD_AS_ALL = 0.75  # a plateau this high may be the slow end of labels that all come
_SHORT = 0.9  # of the usual coverage. The last periods are still filling if they have less.
_NEARLY_ALL = 0.6  # of a class's expected rows: it is then the class that arrives first
_UNEVEN = 0.15  # the coefficient of variation of coverage over a zone's bins that biases a figure
_MOST_PENDING = 0.05  # of a zone's rows, in a period that is still shown as mature
_CHANGED = 3.5  # standard errors between the labels' mix before and after the likeliest period
_AMPLE = 30  # rows, which are not all labelled by luck


# What is taken from a plateau that nobody vouched for. With "periods", those on it have settled:
# that serves for showing figures. With "level", every period's shortfall from the highest level
# that it could have is still pending: that serves for alarms. A requirement holds on "nothing".
Trust = Literal["periods", "level", "nothing"]


class _Plateau(NamedTuple):
    level: float
    highest: float
    is_lopsided: bool  # it may be all of one class and a part of the other


class Coverage(NamedTuple):
    """For one zone, by period."""

    scale: Array  # the rows that each labelled one stands for
    absent: Array  # nothing is known of the period's rows, and it is passed over
    mature: Array  # its labels have come
    pending: Array  # the share of its rows that no labelled one stands for
    is_sampled: bool = False  # some periods are read as a sample
    uneven_by: Literal["slice", "score"] | None = None  # what the chance of a label went with
    is_lopsided: bool = False  # the class may have decided it


def coverage_of(
    rows: Array,
    delay: int | None,
    usual: float | None,
    trust: Trust,
    by_slice: Callable[[int], Array] | None = None,
) -> Coverage:
    """`rows` has the shape (outcomes, periods, bins), and `usual` is the positives' share.

    `by_slice` gives the rows of so many first periods, with the shape (outcomes, slices).

    With a `delay`, that many of the last periods are left out and the others have settled. With
    none, `trust` says what follows where coverage has stopped growing with the periods' age.
    """
    by_class, total = rows[:UNLABELLED].sum(2), rows.sum((0, 2))
    labelled, places = by_class.sum(0), np.arange(len(total))
    is_early = places >= len(total) - (delay or 0)
    if (labelled == total).all():
        return Coverage(~is_early * 1.0, is_early, ~is_early, is_early * 1.0)
    settled, level, plateau, is_lopsided = 0, 1.0, None, False
    if delay is not None:
        settled = max(len(total) - delay, 0)
    elif trust != "nothing" and (plateau := _plateau(by_class, total, usual)):
        is_lopsided = plateau.is_lopsided
        if not is_lopsided:
            settled, level = _settled(labelled, total, plateau.level), plateau.level
    uneven_by: Literal["slice", "score"] | None = None
    if settled and by_slice and _is_uneven(by_slice(settled)):
        uneven_by = "slice"
    elif _is_uneven(rows[:, :settled].sum(1)):
        uneven_by = "score"
    if uneven_by:
        settled, level = 0, 1.0
    skipped_before = settled
    if trust == "level" and delay is None and settled:
        settled, level = 0, plateau.highest if plateau else 1.0
    with np.errstate(all="ignore"):
        own = np.nan_to_num(labelled / total)
        scale = np.where(own > 0, 1 / np.where(places < settled, own, np.maximum(own, level)), 0)
    # A period with no label at all was skipped, if a later one has all of its own.
    finished = places[(labelled == total) & (total >= _AMPLE)].max(initial=0)
    is_skipped = (labelled == 0) & (total > 0) & (places < max(skipped_before, finished))
    scale[is_early] = 0
    pending = (1 - labelled * scale / total.clip(1)) * (total > 0)
    pending[pending < 1e-9] = 0
    absent = is_early | is_skipped
    mature = ~absent & _has_come(pending, by_class.all(0))
    # Where the periods have all their labels, nothing has decided which rows get one.
    is_lopsided = is_lopsided and bool(mature[labelled > 0].mean() <= 0.5)
    return Coverage(scale, absent, mature, pending, bool((scale > 1).any()), uneven_by, is_lopsided)


def _has_come(pending: Array, has_both: Array) -> Array:
    """While one class's labels are behind, a period that happens to lack it only looks complete."""
    has_come = (pending == 0) | (has_both & (pending <= _MOST_PENDING))
    places = np.arange(len(pending))
    is_waiting = ~has_come & (places > places[has_come & has_both].max(initial=-1))
    found: Array = has_come & (is_waiting.cumsum() == 0)
    return found


def _plateau(by_class: Array, total: Array, usual: float | None) -> _Plateau | None:
    """The coverage at which the older periods have come to rest, if they have."""
    labelled = by_class.sum(0)
    (some,) = labelled.nonzero()
    if len(some) < _FEWEST_PERIODS:
        return None
    first, stop = int(some[0]), int(some[-1]) + 1
    middle = (first + stop + 1) // 2
    older = slice(first, middle)
    is_level = _is_level(labelled[first:stop], total[first:stop], _LEVEL_OVER_ALL) or _is_level(
        labelled[older], total[older], _LEVEL_OVER_OLDER
    )
    if not is_level or not by_class.any(1).all():
        return None
    level = float(labelled[older].sum() / total[older].sum())
    oldest = slice(first, (first + middle + 1) // 2)
    highest = max(_upper_bound(labelled[each].sum(), total[each].sum()) for each in (older, oldest))
    is_lopsided = _one_class_leads(by_class[:, older].sum(1), total[older].sum(), usual)
    if is_lopsided:
        rested = slice(first, min(stop, _settled(labelled, total, level)))
        is_lopsided = not _mix_moved_alone(by_class[:, rested], total[rested], usual)
    return _Plateau(level, 1.0 if highest >= _AS_GOOD_AS_ALL else highest, is_lopsided)


def _upper_bound(labelled: int, rows: int) -> float:
    return float(Trials(labelled, rows - labelled).wilson(0.95)[1])


def _is_level(labelled: Array, total: Array, floor: float) -> bool:
    """Whether the newer half's coverage is shown to be near the older's, and not shown lower."""
    half = len(total) // 2
    (old, new), (old_rows, new_rows) = ((e[:half].sum(), e[half:].sum()) for e in (labelled, total))
    if not (old and new):
        return False
    gap = math.log(new / new_rows * old_rows / old)
    error = math.sqrt(1 / old - 1 / old_rows + 1 / new - 1 / new_rows)
    return bool(gap - 2 * error >= math.log(floor) and gap + 3 * error >= math.log(0.98))


def _one_class_leads(by_class: Array, rows: int, usual: float | None) -> bool:
    """Whether the labels look like nearly all of one class and a part of the other."""
    if not by_class.all():
        return True
    if usual is None or not 0 < usual < 1:
        return False
    found = by_class / (rows * np.array([usual, 1 - usual]))
    gap, error = abs(math.log(found[0] / found[1])), math.sqrt((1 / by_class).sum())
    return bool(found.max() >= _NEARLY_ALL and gap > max(math.log(1.3), error))


def _mix_moved_alone(by_class: Array, total: Array, usual: float | None) -> bool:
    """Whether the labels' mix changed to or from the usual one, while their coverage did not.

    If the class decided which rows get a label, a new mix would bring a new coverage. So this is a
    sample of rows that have changed, as when the rule fails.
    """
    if len(total) < 2:
        return False
    labelled = by_class.sum(0)
    changes = _contrasts(by_class[0], labelled)
    split = int(changes.argmax())
    if changes[split] < _CHANGED or _contrasts(labelled, total)[split] > 3:
        return False
    sides = slice(split + 1), slice(split + 1, None)
    odd, even = ((by_class[:, each].sum(1), int(total[each].sum())) for each in sides)
    if _one_class_leads(*even, usual):
        odd, even = even, odd
    if usual is None or _one_class_leads(*even, usual):
        return False
    return not _one_class_leads(*odd, usual) or _rules_out_leading(odd, even, usual)


def _rules_out_leading(odd: tuple[Array, int], even: tuple[Array, int], usual: float) -> bool:
    """Each is some periods' labels by class, and their rows.

    Suppose that the `odd` ones have the usual mix, and each class its own chance of a label. Then
    the others' mix gives their coverage, and that must be shown to be wrong.
    """
    (odd_labels, odd_rows), (labels, rows) = odd, even
    chances = (odd_labels / (odd_rows * np.array([usual, 1 - usual]))).clip(1e-9, 1)
    odd_implied, implied = (each.sum() / (each / chances).sum() for each in (odd_labels, labels))
    before, seen = odd_labels.sum() / odd_rows, labels.sum() / rows
    error = math.sqrt(seen * (1 - seen) * (1 / rows + 1 / odd_rows))
    return bool(abs((seen - before) - (implied - odd_implied)) > 3 * error)


def _contrasts(hits: Array, rows: Array) -> Array:
    """The two-proportion |z| of the periods up to each one, against the later ones."""
    share, before = hits.sum() / max(rows.sum(), 1), rows.cumsum()[:-1]
    variance = share * (1 - share) * before * (1 - before / max(rows.sum(), 1))
    excess = np.abs(hits.cumsum()[:-1] - share * before)
    found: Array = excess / np.sqrt(np.where(variance > 0, variance, np.inf))
    return found


def _settled(labelled: Array, total: Array, level: float) -> int:
    """How many periods come before the last run that is short of the usual coverage."""
    shortfalls = np.r_[(_SHORT * level * total - labelled)[::-1].cumsum()[::-1], 0]
    settled = len(total) - int(shortfalls[::-1].argmax())
    is_short = labelled <= level * total - np.sqrt(level * (1 - level) * total)
    while settled and is_short[settled - 1]:
        settled -= 1
    return settled


def _is_uneven(rows: Array) -> bool:
    """By Pearson's test of the labelled share over bins or slices, if its excess is large too."""
    total, labelled = rows.sum(0), rows[:UNLABELLED].sum(0)
    if not 0 < labelled.sum() < total.sum():
        return False
    total, labelled = total[total > 0], labelled[total > 0]
    share, freedom = labelled.sum() / total.sum(), len(total) - 1
    excess = ((labelled - share * total) ** 2 / (total * share * (1 - share))).sum() - freedom
    variation = excess * (1 - share) / labelled.sum()
    return bool(excess > 5 * math.sqrt(2 * freedom) + 5 and variation > _UNEVEN**2)
