"""Calibration slope and intercept: the labels regressed on the scores' log-odds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import class_factors
from cutline.ranking.reductions import RowSum, ScoredRows
from cutline.ranking.sample import Sample
from cutline.uncertainty.curve_intervals import rows_in_grid
from cutline.uncertainty.estimate import UNDEFINED, Estimate, z_score
from cutline.uncertainty.influence import design_effect

# A finding needs both clear evidence and an error that matters, so that it stays rare.
_CLEAR_Z = 3.3  # exceeded by chance once in a thousand times
# In the intercept's log-odds and the slope's logarithm: each puts a small risk off by a fifth.
_MATERIAL = (0.2, 0.2)

Sums = Callable[[RowSum], Array]  # a reduction's totals for each class


@dataclass(frozen=True)
class CalibrationFit:
    """`values` are the intercept with the slope fixed at 1, the joint intercept, and the slope."""

    values: Array
    errors: Array
    model_errors: Array  # as R's glm gives them, which hold only if the fitted line is the truth
    predicted: float
    observed: float
    slopes: Array  # (3, 2, bins): what a unit of mass in each place of the grid does to each value

    def estimate(self, index: int, confidence: float, method: str = "sandwich") -> Estimate:
        errors = self.model_errors if method == "wald" else self.errors
        value, reach = float(self.values[index]), z_score(confidence) * float(errors[index])
        if math.isnan(value):
            return UNDEFINED
        return Estimate(value, value - reach, value + reach, method)

    @property
    def is_off(self) -> bool:
        intercept, _, slope = self.values.tolist()
        if abs(intercept) > max(_CLEAR_Z * self.errors[0], _MATERIAL[0]):
            return True
        is_material = slope <= 0 or abs(math.log(slope)) > _MATERIAL[1]
        return bool(is_material and abs(slope - 1) > _CLEAR_Z * self.errors[2])

    @property
    def figures(self) -> dict[str, float]:
        return {
            "predicted": self.predicted,
            "observed": self.observed,
            "slope": float(self.values[2]),
        }


def _log_odds(rows: ScoredRows) -> Any:
    return rows.math.log(rows.chance) - rows.math.log(rows.against)


def _fitted(linear: Any, rows: ScoredRows) -> Any:
    return 1 / (1 + rows.math.exp(0 - linear.clip(-500, 500)))


def _newton_terms(values: Array) -> RowSum:
    """The score and information sums of both logistic fits, at these coefficients."""
    shift, intercept, slope = np.nan_to_num(values).tolist()

    def terms(rows: ScoredRows) -> tuple[Any, ...]:
        x = _log_odds(rows)
        shifted, fitted = _fitted(x + shift, rows), _fitted(slope * x + intercept, rows)
        residual, weight = int(rows.is_positive) - fitted, fitted * (1 - fitted)
        tilted = weight * x
        return (
            *(int(rows.is_positive) - shifted, residual, residual * x),
            *(shifted * (1 - shifted), weight, tilted, tilted * x),
        )

    return RowSum(terms, interior=True)


def _solve(sums: Sums, factors: Array, start: Array, rounds: int) -> tuple[Array, Array]:
    """Newton's method on both fits at once: the values and the inverse of their information."""
    values = start.copy()
    for _ in range(rounds):
        totals = factors @ sums(_newton_terms(values))
        alone, ones, mixed, squares = totals[3:]
        determinant = ones * squares - mixed * mixed
        if not determinant > 1e-10 * ones * squares:
            determinant = np.nan
        inverse = np.zeros((3, 3))
        inverse[0, 0] = 1 / alone
        inverse[1:, 1:] = np.array([[squares, -mixed], [-mixed, ones]]) / determinant
        step = inverse @ totals[:3]
        step[0] = np.clip(step[0], -1, 1)
        values += step
        unsettled = np.abs(step) > 1e-5
        if not (unsettled & ~np.isnan(values)).any():
            break
    # With separated classes the slope grows without end.
    values[[unsettled[0], *[unsettled[1:].any()] * 2]] = np.nan
    return values, inverse


def factors_of(sample: Sample) -> Array:
    """What each class's mass is multiplied by to reach the prevalence of real use."""
    prevalence = sample.setting.prevalence
    return np.array(class_factors(*sample.ranking.class_mass, prevalence) if prevalence else (1, 1))


def _grid_rows(sample: Sample) -> tuple[list[ScoredRows], Array]:
    """The grid's bins as rows of each class, and which are short of certainty."""
    grid, chances = sample.ranking.grid, sample.setting.chances
    chance, against = np.add(chances(grid.low), chances(grid.high)) / 2
    inside = (chance > 0) & (against > 0)
    return [ScoredRows(chance[inside], against[inside], side) for side in (True, False)], inside


def grid_log_odds(sample: Sample) -> tuple[Array, Array]:
    """Of the grid's bins that are short of certainty, and which those are."""
    rows, inside = _grid_rows(sample)
    return _log_odds(rows[0]), inside


def rough_fit(sample: Sample) -> CalibrationFit | None:
    """The fit on the grid's bins, whose cost does not grow with the rows. None if there is none."""
    rows, inside = _grid_rows(sample)
    grid, factors = sample.ranking.grid, factors_of(sample)
    mass = grid.mass[:, inside]
    if not mass.any(1).all():
        return None

    def sums(reduction: RowSum) -> Array:
        return np.array([np.array(reduction.terms(r)) @ m for r, m in zip(rows, mass, strict=True)])

    totals = factors * mass.sum(1)
    start = math.log(totals[0] / totals[1])
    predicted = float(factors @ mass @ rows[0].chance / totals.sum())
    shift = start - math.log(predicted / max(1 - predicted, 1e-300))
    with np.errstate(all="ignore"):
        values, inverse = _solve(sums, factors, np.array([shift, start, 0.0]), 30)
        return _with_errors(sample, values, inverse, predicted, float(totals[0] / totals.sum()))


def exact_fit(sample: Sample) -> CalibrationFit | None:
    """On every row, starting from the rough fit. Scores of exactly 0 or 1 are left out."""
    key = "calibration line", sample.setting.confidence  # few clusters widen by the level
    if key not in sample.cache:
        sample.cache[key] = _exact_fit(sample)
    fit: CalibrationFit | None = sample.cache[key]
    return fit


def _exact_fit(sample: Sample) -> CalibrationFit | None:
    rough = rough_fit(sample)
    if rough is None:
        return None
    start = np.where(np.isnan(rough.values), 0, rough.values)
    with np.errstate(all="ignore"):
        if "solved line" not in sample.cache:
            sample.cache["solved line"] = _solve(
                lambda r: sample.ranking.reduce([r])[0], factors_of(sample), start, 25
            )
        values, inverse = sample.cache["solved line"]
        return _with_errors(sample, values, inverse, rough.predicted, rough.observed)


def _with_errors(
    sample: Sample, values: Array, inverse: Array, predicted: float, observed: float
) -> CalibrationFit:
    """Huber and White's sandwich, which holds where the probabilities are off in any way.

    It runs low in small samples, so it is never taken below what the model itself implies.
    """
    grid = sample.ranking.grid
    rows, inside = _grid_rows(sample)
    slopes = np.zeros((3, *grid.mass.shape))
    for side, factor in enumerate(factors_of(sample)):
        scores = np.array(_newton_terms(values).terms(rows[side])[:3])
        slopes[:, side, inside] = factor * inverse @ scores
    slopes = centred(slopes, sample)
    variances = (slopes**2 * grid.square).sum((1, 2))
    if not grid.is_weighted and sample.setting.prevalence is None:
        variances = np.fmax(variances, np.diag(inverse))
    errors = np.sqrt(variances * [inflation_of(each, sample) for each in slopes])
    return CalibrationFit(values, errors, np.sqrt(np.diag(inverse)), predicted, observed, slopes)


def centred(slopes: Array, sample: Sample) -> Array:
    """A stated prevalence fixes each class's total, so only differences within a class count."""
    if sample.setting.prevalence is None:
        return slopes
    mass = sample.ranking.grid.mass
    within: Array = slopes - ((slopes * mass).sum(-1) / mass.sum(-1))[..., None]
    return within


def inflation_of(slopes: Array, sample: Sample) -> float:
    """The design effect of a figure with these slopes on the grid."""
    if not sample.setting.sampling.levels:
        return 1.0
    return design_effect(sample.ranking, rows_in_grid(sample), slopes, sample.setting)
