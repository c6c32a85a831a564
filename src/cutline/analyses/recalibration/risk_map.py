"""A rising map from scores to risks, and how each form of it is fitted."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from cutline.common.types import Array
from cutline.uncertainty.binned_logistic import expit, fit_logistic

Method = Literal["intercept", "logistic", "isotonic"]
METHODS = get_args(Method)
_LEAST_RISK = 1e-15  # the nearest to 0 or 1 that a map goes, which float64 still tells from 1
_FARTHEST = 1e150  # stands for no limit, in a file that holds only finite numbers
_WIDEST_LOG_ODDS = (-745.0, 37.0)  # of any float64 inside (0, 1)


@dataclass(frozen=True)
class RiskMap:
    """Scores are first turned into positions: log-odds for a line through probabilities.

    Positions are held within `limits`. A line gives expit(intercept + slope * position), and the
    isotonic form interpolates `risks` between `knots`.
    """

    method: Method
    of_probabilities: bool
    lower_is_positive: bool
    limits: tuple[float, ...] = (-np.inf, np.inf)
    intercept: float = 0.0
    slope: float = 1.0
    knots: tuple[float, ...] = ()
    risks: tuple[float, ...] = ()

    def positions(self, scores: Array) -> Array:
        values = scores.astype(np.float64, copy=False)
        if self.of_probabilities and self.method != "isotonic":
            with np.errstate(divide="ignore"):
                values = np.log(values) - np.log1p(-values)
        elif self.of_probabilities and self.lower_is_positive:
            values = values - 1  # turned below into the chance of the positive class
        low, high = self.limits
        return np.clip(0 - values if self.lower_is_positive else values, low, high)

    def at(self, positions: Array) -> Array:
        if self.method == "isotonic":
            risks = np.interp(positions, self.knots, self.risks)
        else:
            risks = expit(self.intercept + self.slope * positions)
        return np.clip(risks, _LEAST_RISK, 1 - _LEAST_RISK)

    def __call__(self, scores: Array) -> Array:
        """NaN stays NaN."""
        return self.at(self.positions(scores))

    def limited(self, positions: Array) -> "RiskMap":
        """With limits that give a place to certain or infinite scores, among these ascending ones.

        A probability of 0 that was seen stands at half the lowest odds, as a value that was rounded
        away would; and likewise 1.
        """
        finite = positions[np.isfinite(positions)]
        low, high = finite[[0, -1]] if len(finite) else (0.0, 0.0)
        is_infinite = np.isinf(positions[[0, -1]])
        if self.of_probabilities and self.method != "isotonic":
            limits = np.where(is_infinite, (low - np.log(2), high + np.log(2)), _WIDEST_LOG_ODDS)
        else:
            limits = np.where(is_infinite, (low, high), (-_FARTHEST, _FARTHEST))
        return replace(self, limits=tuple(limits.tolist()))

    def fitted(self, positions: Array, mass: Array, unit: float) -> "RiskMap | None":
        """To ascending bins with masses (2, bins), of rows that weigh about `unit`.

        A line starts from its present coefficients. None where there is no finite fit.
        """
        if not (held := mass.any(0)).all():
            positions, mass = positions[held], mass[:, held]
        if not mass.any(1).all():
            return None
        if self.method == "isotonic":
            return self._isotonic(positions, mass, unit)
        ones = np.ones((1, len(positions)))
        if self.method == "intercept":
            fit = fit_logistic(ones, mass, positions, np.array([self.intercept]))
            return fit and replace(self, intercept=float(fit.coefficients[0]))
        # Scores may be in any unit, so the fit is made on a standard one.
        centre, width = positions[len(positions) // 2], positions[-1] - positions[0]
        if not width:
            return None
        start = np.array([self.intercept + self.slope * centre, self.slope * width])
        fit = fit_logistic(np.vstack([ones, (positions - centre) / width]), mass, start=start)
        if fit is None:
            return None
        level, slope = fit.coefficients / (1, width)
        return replace(self, intercept=float(level - slope * centre), slope=float(slope))

    def _isotonic(self, positions: Array, mass: Array, unit: float) -> "RiskMap":
        """A step of one class alone is given half a row of the other, so that it is not certain."""
        from scipy.optimize import isotonic_regression

        total = mass.sum(0)
        fit = isotonic_regression(mass[0] / total, weights=total)
        firsts, lasts = fit.blocks[:-1], fit.blocks[1:] - 1
        risks, half_a_row = fit.x[firsts], 0.5 / (fit.weights / unit + 1)
        if len(risks) > 1 and risks[0] == 0:
            risks[0] = min(half_a_row[0], risks[1] / 2)
        if len(risks) > 1 and risks[-1] == 1:
            risks[-1] = 1 - min(half_a_row[-1], (1 - risks[-2]) / 2)
        knots, places = np.unique(positions[np.c_[firsts, lasts].ravel()], return_index=True)
        return replace(self, knots=tuple(knots.tolist()), risks=tuple(risks[places // 2].tolist()))
