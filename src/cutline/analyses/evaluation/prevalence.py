"""Whose positive rate a stated or stored prevalence is, where the rows leave that in doubt."""

import math
from typing import NamedTuple

import numpy as np

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.evaluation.rule_testing import chosen_on
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.labels import holds_class
from cutline.data.options import InputOptions
from cutline.data.readers.source import LabelTotals
from cutline.ranking.confusion import class_factors
from cutline.ranking.sample import Sample
from cutline.rules.rule import Rule
from cutline.uncertainty.dropped_bounds import is_uneven

# Odds that differ by less than a tenth move a precision by under 0.024, and are not asked about.
_MATERIAL = math.log(1.1)
_KNOWN = 1000  # a stated rate is tested as a sample so many times larger, which adds no noise


class _Rate(NamedTuple):
    mass: Array  # of the positives and the negatives
    rows: float  # the number of equal rows that would be as precise

    @classmethod
    def of(cls, mass: Array, square: Array) -> "_Rate":
        with np.errstate(all="ignore"):
            rows = mass.prod() * mass.sum() ** 2 / (square * mass[::-1] ** 2).sum()
        return cls(mass, float(rows if rows > 0 else mass.sum() ** 2 / square.sum()))

    @property
    def share(self) -> float:
        return float(self.mass[0] / self.mass.sum())

    def differs(self, other: "_Rate", apart_from: "_Rate | None" = None) -> bool:
        """Beyond chance and by enough to matter. The test is against `apart_from`, if given."""
        with np.errstate(all="ignore"):
            gap = abs(np.log(self.mass[0] / self.mass[1] * other.mass[1] / other.mass[0]))
        counts = (each.mass / each.mass.sum() * each.rows for each in (self, apart_from or other))
        return bool(gap > _MATERIAL) and is_uneven(*counts)


def at_meant_prevalence(
    sample: Sample, options: InputOptions, unfiltered: LabelTotals | None, stored_in: Rule | None
) -> Sample:
    """The sample, reweighted to the prevalence that is meant. Raises where that is in doubt.

    `stored_in` is the rule that supplied the prevalence, if one did.
    """
    prevalence, ranking = options.prevalence, sample.ranking
    if prevalence is None or (unfiltered is None and stored_in is None):
        return sample
    mass, square = np.array([ranking.class_mass, ranking.class_square], float)
    kept, whole = _Rate.of(mass, square), None
    if unfiltered is not None:
        totals = _by_class(unfiltered, sample, options)
        whole = _Rate.of(*totals)
    is_of_all = options.prevalence_of == "all" and whole is not None
    if stored_in is not None:
        then = _sample_of(stored_in)
        if whole and is_of_all and then and whole.differs(then) and not kept.differs(then):
            raise InputError(
                EVALUATION_ERRORS.say("prevalence_is_of_kept_rows", prevalence=prevalence)
            )
        here = whole if whole and is_of_all else kept
        if then and here.differs(then):
            if here.differs(_Rate(np.array([prevalence, 1 - prevalence]), _KNOWN * here.rows)):
                raise _drifted(prevalence, then, here, whole is not None and not is_of_all)
            return sample.reweighed(None)  # the rows are complete
    elif whole is not None and options.prevalence_of is None:
        others = (totals - [mass, square]).clip(0)
        if others[1].any() and kept.differs(whole, _Rate.of(*others)):
            raise _whose(prevalence, kept, whole)
    if whole is not None and is_of_all:
        return sample.reweighed(class_factors(whole.mass[0], whole.mass[1], prevalence))
    return sample


def _by_class(totals: LabelTotals, sample: Sample, options: InputOptions) -> Array:
    """The sums of weights, and of their squares, of the positives and the negatives."""
    labels, classes = totals.labels, sample.setting.classes
    is_positive, known = holds_class(labels, classes.positive), labels.known()
    is_negative = ~is_positive if options.one_vs_rest else holds_class(labels, classes.negative)
    return np.array([totals.sums[:, each & known].sum(1) for each in (is_positive, is_negative)]).T


def _sample_of(rule: Rule) -> _Rate | None:
    rows, counts = chosen_on(rule) or (0, None)
    if counts is None or not (rows and counts.total):
        return None
    return _Rate(np.array([counts.positives, counts.negatives], float), rows)


def _drifted(prevalence: float, then: _Rate, here: _Rate, is_filtered: bool) -> InputError:
    rates = {"prevalence": prevalence, "then": then.share, "here": here.share}
    keys = ["prevalence_drifted", *["prevalence_may_be_of_all"] * is_filtered]
    return InputError(" ".join(EVALUATION_ERRORS.say(key, **rates) for key in keys))


def _whose(prevalence: float, kept: _Rate, whole: _Rate) -> InputError:
    rates = {"prevalence": prevalence, "kept": kept.share, "whole": whole.share}
    return InputError(EVALUATION_ERRORS.say("whose_prevalence", **rates))
