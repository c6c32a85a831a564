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
from cutline.uncertainty.curve_intervals import places_in_grid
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


def _factors(sample: Sample) -> Array:
    prevalence = sample.setting.prevalence
    return np.array(class_factors(*sample.ranking.class_mass, prevalence) if prevalence else (1, 1))


def _grid_rows(sample: Sample) -> tuple[list[ScoredRows], Array]:
    """The grid's bins as rows of each class, and which are short of certainty."""
    grid, chances = sample.ranking.grid, sample.setting.chances
    chance, against = np.add(chances(grid.low), chances(grid.high)) / 2
    inside = (chance > 0) & (against > 0)
    return [ScoredRows(chance[inside], against[inside], side) for side in (True, False)], inside


def rough_fit(sample: Sample) -> CalibrationFit | None:
    """The fit on the grid's bins, whose cost does not grow with the rows. None if there is none."""
    rows, inside = _grid_rows(sample)
    grid, factors = sample.ranking.grid, _factors(sample)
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
        errors = _errors(sample, values, inverse)
        model_errors = np.sqrt(np.diag(inverse))
    return CalibrationFit(values, errors, model_errors, predicted, float(totals[0] / totals.sum()))


def exact_fit(sample: Sample) -> CalibrationFit | None:
    """On every row, starting from the rough fit. Scores of exactly 0 or 1 are left out."""
    rough = rough_fit(sample)
    if rough is None:
        return None
    start = np.where(np.isnan(rough.values), 0, rough.values)
    with np.errstate(all="ignore"):
        values, inverse = _solve(
            lambda r: sample.ranking.reduce([r])[0], _factors(sample), start, 25
        )
        return CalibrationFit(
            values,
            _errors(sample, values, inverse),
            np.sqrt(np.diag(inverse)),
            rough.predicted,
            rough.observed,
        )


def _errors(sample: Sample, values: Array, inverse: Array) -> Array:
    """Huber and White's sandwich, which holds where the probabilities are off in any way.

    It runs low in small samples, so it is never taken below what the model itself implies.
    """
    grid, setting = sample.ranking.grid, sample.setting
    rows, inside = _grid_rows(sample)
    slopes = np.zeros((3, *grid.mass.shape))
    for side, factor in enumerate(_factors(sample)):
        scores = np.array(_newton_terms(values).terms(rows[side])[:3])
        slopes[:, side, inside] = factor * inverse @ scores
    if setting.prevalence is not None:
        slopes -= ((slopes * grid.mass).sum(-1) / grid.mass.sum(-1))[..., None]
    variances = (slopes**2 * grid.square).sum((1, 2))
    if not grid.is_weighted and setting.prevalence is None:
        variances = np.fmax(variances, np.diag(inverse))
    if setting.sampling.levels:
        places = places_in_grid(sample)
        variances *= [design_effect(sample.ranking, places, each, setting) for each in slopes]
    errors: Array = np.sqrt(variances)
    return errors
