"""Maps from a model's own probabilities to calibrated ones. With two classes, ranks are kept."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from cutline.common.types import Array

_NEAREST = 1e-15  # to certainty
_LEAST_SLOPE = 0.01  # a model that ranks no better than chance is flattened, not turned round
_RAW_SHARE = 1e-3  # of the uncalibrated probability, which breaks the ties on an isotonic step


def _modelled(columns: Array) -> Array:
    """Of two classes only the second is calibrated; of more, each is against the rest."""
    return columns[:, 1:] if columns.shape[1] == 2 else columns


def _completed(shares: Array) -> Array:
    if shares.shape[1] == 1:
        return np.hstack([1 - shares, shares])
    whole: Array = shares / shares.sum(1, keepdims=True)
    return whole


def _log_odds(shares: Array) -> Array:
    shares = np.clip(shares, _NEAREST, 1 - _NEAREST)
    odds: Array = np.log(shares) - np.log1p(-shares)
    return odds


def _cases(raw: Array, labels: Array) -> "zip[tuple[Array, Array]]":
    truth = labels[:, None] == np.arange(raw.shape[1])
    return zip(_modelled(raw).T, _modelled(truth).T, strict=True)


@dataclass(frozen=True, eq=False)
class Sigmoid:
    kind: ClassVar[str] = "sigmoid"
    slopes: Array
    shifts: Array

    @classmethod
    def fit(cls, raw: Array, labels: Array) -> "Sigmoid":
        from sklearn.linear_model import LogisticRegression

        lines = []
        for shares, truth in _cases(raw, labels):
            odds = _log_odds(shares)
            fit = LogisticRegression(C=10, max_iter=1000, tol=1e-8).fit(odds[:, None], truth)
            flat = _LEAST_SLOPE, _log_odds(truth.mean()) - _LEAST_SLOPE * odds.mean()
            lines.append(max((fit.coef_[0, 0], fit.intercept_[0]), flat))
        return cls(*np.array(lines).T)

    def __call__(self, raw: Array) -> Array:
        odds = np.clip(_log_odds(_modelled(raw)) * self.slopes + self.shifts, -700, 700)
        return _completed(1 / (1 + np.exp(-odds)))

    def is_sound(self, width: int, classes: int) -> bool:
        return self.slopes.shape == self.shifts.shape == (classes - (classes == 2),)


@dataclass(frozen=True, eq=False)
class Isotonic:
    kind: ClassVar[str] = "isotonic"
    knots: Array
    heights: Array  # one row for each calibrated class, read at the shared `knots`

    @classmethod
    def fit(cls, raw: Array, labels: Array) -> "Isotonic":
        from sklearn.isotonic import IsotonicRegression

        fits = [IsotonicRegression(out_of_bounds="clip").fit(*case) for case in _cases(raw, labels)]
        knots = np.unique(np.concatenate([fit.X_thresholds_ for fit in fits]))
        return cls(knots, np.array([fit.predict(knots) for fit in fits]).clip(0, 1))

    def __call__(self, raw: Array) -> Array:
        shares = _modelled(raw)
        pairs = zip(shares.T, self.heights, strict=True)
        steps = np.column_stack([np.interp(each, self.knots, heights) for each, heights in pairs])
        return _completed((1 - _RAW_SHARE) * steps + _RAW_SHARE * shares)

    def is_sound(self, width: int, classes: int) -> bool:
        return (
            self.knots.ndim == 1
            and self.heights.shape == (classes - (classes == 2), len(self.knots))
            and len(self.knots) > 0
            and bool((np.diff(self.knots) > 0).all())
            and bool(((self.heights >= 0) & (self.heights <= 1)).all())
        )


Calibrator: TypeAlias = Sigmoid | Isotonic
CALIBRATORS: dict[str, type[Calibrator]] = {"sigmoid": Sigmoid, "isotonic": Isotonic}
