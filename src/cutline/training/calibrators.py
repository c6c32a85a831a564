"""Maps from a model's own probabilities to calibrated ones. With two classes, ranks are kept."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from cutline.common.types import Array
from cutline.training.predictors import normalised, output_count

_EPSILON = 1e-15  # probabilities stay this far from 0 and 1, so that log-odds are finite
_LEAST_SLOPE = 0.01  # a model that ranks no better than chance is flattened, not turned round
_RAW_SHARE = 1e-3  # of the uncalibrated probability, which breaks the ties on an isotonic step


def _calibrated_columns(columns: Array) -> Array:
    """Of two classes only the second is calibrated; of more, each against the rest."""
    return columns[:, 1:] if columns.shape[1] == 2 else columns


def _as_probabilities(probs: Array) -> Array:
    """One column for each class, from the calibrated columns."""
    return np.hstack([1 - probs, probs]) if probs.shape[1] == 1 else normalised(probs)


def _log_odds(probs: Array) -> Array:
    probs = np.clip(probs, _EPSILON, 1 - _EPSILON)
    odds: Array = np.log(probs) - np.log1p(-probs)
    return odds


def _one_vs_rest(raw: Array, labels: Array) -> "zip[tuple[Array, Array]]":
    """For each calibrated class, its probabilities and which rows belong to it."""
    truth = labels[:, None] == np.arange(raw.shape[1])
    return zip(_calibrated_columns(raw).T, _calibrated_columns(truth).T, strict=True)


@dataclass(frozen=True, eq=False)
class Sigmoid:
    """Platt scaling of the log-odds: calibrated p = 1 / (1 + exp(-(slope * logit(p) + shift)))."""

    kind: ClassVar[str] = "sigmoid"
    slopes: Array
    shifts: Array

    @classmethod
    def fit(cls, raw: Array, labels: Array, weights: Array | None) -> "Sigmoid":
        from sklearn.linear_model import LogisticRegression

        lines = []
        for probs, truth in _one_vs_rest(raw, labels):
            odds = _log_odds(probs)
            fit = LogisticRegression(C=10, max_iter=1000, tol=1e-8)
            fit.fit(odds[:, None], truth, weights)
            share, middle = (np.average(each, weights=weights) for each in (truth, odds))
            flat = _LEAST_SLOPE, _log_odds(share) - _LEAST_SLOPE * middle
            lines.append(max((fit.coef_[0, 0], fit.intercept_[0]), flat))
        return cls(*np.array(lines).T)

    def __call__(self, raw: Array) -> Array:
        odds = np.clip(_log_odds(_calibrated_columns(raw)) * self.slopes + self.shifts, -700, 700)
        return _as_probabilities(1 / (1 + np.exp(-odds)))

    def is_valid(self, width: int, classes: int) -> bool:
        return self.slopes.shape == self.shifts.shape == (output_count(classes),)


@dataclass(frozen=True, eq=False)
class Isotonic:
    """Isotonic regression of the labels on the probabilities, interpolated between its knots."""

    kind: ClassVar[str] = "isotonic"
    knots: Array
    heights: Array  # one row for each calibrated class, read at the shared `knots`

    @classmethod
    def fit(cls, raw: Array, labels: Array, weights: Array | None) -> "Isotonic":
        from sklearn.isotonic import IsotonicRegression

        cases = _one_vs_rest(raw, labels)
        fits = [IsotonicRegression(out_of_bounds="clip").fit(*case, weights) for case in cases]
        knots = np.unique(np.concatenate([fit.X_thresholds_ for fit in fits]))
        return cls(knots, np.array([fit.predict(knots) for fit in fits]).clip(0, 1))

    def __call__(self, raw: Array) -> Array:
        probs = _calibrated_columns(raw)
        pairs = zip(probs.T, self.heights, strict=True)
        steps = np.column_stack([np.interp(each, self.knots, heights) for each, heights in pairs])
        return _as_probabilities((1 - _RAW_SHARE) * steps + _RAW_SHARE * probs)

    def is_valid(self, width: int, classes: int) -> bool:
        return (
            self.knots.ndim == 1
            and self.heights.shape == (output_count(classes), len(self.knots))
            and len(self.knots) > 0
            and bool((np.diff(self.knots) > 0).all())
            and bool(((self.heights >= 0) & (self.heights <= 1)).all())
        )


Calibrator: TypeAlias = Sigmoid | Isotonic
CALIBRATORS: dict[str, type[Calibrator]] = {"sigmoid": Sigmoid, "isotonic": Isotonic}
