"""Sums over the ranked scores, written so that arrays and engine expressions both fit.

A term may use arithmetic, `.clip(low, high)`, and the functions of `ScoredRows.math`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array


class RocSteps(NamedTuple):
    """The ROC curve's steps: one entry for each distinct score that a positive row has.

    Steps with no positive may be included; they change no sum and no peak. `pos` and `neg` may be
    plain numbers where they are the same at every step.
    """

    pos: Any  # the positives at this score
    neg: Any  # the negatives at this score
    tp: Any  # the positives at or above it
    tn: Any  # the negatives below it
    positives: Any
    negatives: Any
    pos_square: Any = None  # as pos, neg and tn, summing squared weights
    neg_square: Any = None
    tn_square: Any = None

    @classmethod
    def of(cls, mass: Array) -> "RocSteps":
        """From bin sums of shape (2, ..., bins), each bin taken as one tie."""
        pos, neg = mass
        tp = pos[..., ::-1].cumsum(-1)[..., ::-1]
        up_to = neg.cumsum(-1)
        return cls(pos, neg, tp, up_to - neg, tp[..., :1], up_to[..., -1:])


class ScoredRows(NamedTuple):
    """Rows of one class, with scores that are probabilities."""

    chance: Any  # given to the positive class
    against: Any  # given to the negative class
    is_positive: bool
    math: Any = np  # has log and exp

    @property
    def right(self) -> Any:
        return self.chance if self.is_positive else self.against

    @property
    def wrong(self) -> Any:
        return self.against if self.is_positive else self.chance


class StepSum(NamedTuple):
    """Each term summed over the steps, or its highest value if `peak`."""

    terms: Callable[[RocSteps], tuple[Any, ...]]
    peak: bool = False
    needs_squares: bool = False

    @property
    def combine(self) -> Callable[[Array], Array]:
        return np.maximum.reduce if self.peak else np.add.reduce


class RowSum(NamedTuple):
    """Each term times the row's mass, summed within each class: shape (2, terms)."""

    terms: Callable[[ScoredRows], tuple[Any, ...]]
    interior: bool = False  # leave out scores of exactly 0 and 1


Reduction = StepSum | RowSum
