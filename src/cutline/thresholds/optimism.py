"""What to expect of a chosen threshold on new data.

The whole choice is repeated in each resample. How much better the chosen cut looks there than on
the original rows is the optimism, which is taken off the observed figures (Efron's method).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cutline.core.cells import Cells, at_cuts
from cutline.core.columns import Array
from cutline.core.confusion import Tally
from cutline.core.scale import Number
from cutline.core.setting import Setting
from cutline.thresholds.goals import Goal
from cutline.thresholds.guarantee import count_metric
from cutline.thresholds.requirements import Requirement
from cutline.thresholds.search import best_cuts
from cutline.uncertainty.counts import standard_error
from cutline.uncertainty.estimate import percentiles, z_score
from cutline.uncertainty.noise import JEFFREYS, Noise

RESAMPLES = 200
_MOST_CELLS = 320
# An optimum over thresholds converges at the cube-root rate, where the bootstrap sees only about
# three quarters of the optimism. The simulation in benchmarks/ checks this factor.
_UNSEEN_OPTIMISM = 4 / 3


@dataclass(frozen=True)
class Repeats:
    expected: Tally  # the observed sums, less the optimism
    thresholds: tuple[Number, Number] | None  # the central range of the chosen thresholds
    found: float  # the share of resamples in which some threshold qualified


def repeat_choice(
    cells: Cells,
    observed: Tally,
    goal: Goal,
    requirements: Sequence[Requirement],
    setting: Setting,
    *,
    guaranteed: bool,
    inflation: float,
) -> Repeats:
    """`inflation` is how many times clusters enlarge the AUC's variance.

    Optimism comes from noise between nearby cuts, which few rows of one cluster share, so only
    the square root of that is applied.
    """
    cells = _thinned(cells, int(np.abs(cells.tally.mass.T - observed.mass).sum(1).argmin()))
    names = [name for name in ("mass", "cost_flagged", "cost_passed") if name in cells.sums]
    factors = _resampling_factors(cells, inflation, setting.seed)
    draws = Tally({name: at_cuts(cells.sums[name][:, None] * factors) for name in names})
    with np.errstate(all="ignore"):
        counts = setting.confusion(draws)
        allowed = np.ones(draws.mass.shape[1:], bool)
        for requirement in requirements:
            margin = _margin(requirement, cells, setting) if guaranteed else 0
            allowed &= requirement.met_by(count_metric(requirement)(counts) - margin)
        cuts = best_cuts(goal, counts, allowed)
    (found,) = (cuts >= 0).nonzero()
    if not len(found):
        return Repeats(observed, None, 0.0)
    cuts, sums = cuts[found], dict(observed.sums)
    # Flagging everything or nothing does the same on any data.
    is_trivial = not (observed.mass[:2].any() and observed.mass[2:].any())
    for name in () if is_trivial else names:
        resampled, original = draws.sums[name][:, found, cuts], cells.tally.sums[name][:, cuts]
        optimism = (_flagged_shares(resampled) - _flagged_shares(original)).mean(1)
        totals = sums[name][:2] + sums[name][2:]
        shares = (_flagged_shares(sums[name]) - _UNSEEN_OPTIMISM * optimism).clip(0, 1)
        sums[name] = np.concatenate([shares * totals, (1 - shares) * totals])
    ends = [
        cells.threshold(int(cut), setting.scale) for cut in percentiles(cuts, setting.confidence)
    ]
    return Repeats(Tally(sums), (min(ends), max(ends)), len(found) / RESAMPLES)


def _thinned(cells: Cells, cut: int) -> Cells:
    """Few enough cells to resample, finest around the chosen cut."""
    if len(cells) <= _MOST_CELLS:
        return cells
    near = np.geomspace(1, len(cells), _MOST_CELLS // 4).astype(int)
    starts = np.r_[
        np.linspace(0, len(cells), _MOST_CELLS // 2).astype(int), cut, cut - near, cut + near
    ]
    return cells.merged(np.unique(starts.clip(0, len(cells) - 1)))


def _resampling_factors(cells: Cells, inflation: float, seed: int) -> Array:
    """What each cell is multiplied by in each resample: shape (2, resamples, cells)."""
    factors, rng = np.zeros((2, RESAMPLES, len(cells))), np.random.default_rng(seed)
    for side, (mass, square) in enumerate(zip(cells.mass, cells.square, strict=True)):
        (filled,) = mass.nonzero()
        units = mass[filled] / square[filled] * mass[filled] / inflation**0.5
        factors[side][:, filled] = rng.poisson(units, (RESAMPLES, len(units))) / units
    return factors


def _margin(requirement: Requirement, cells: Cells, setting: Setting) -> Array:
    """At each cut, about how far the guarantee makes the observed value clear the target."""
    noise = Noise.of(cells.tally, setting)
    with np.errstate(all="ignore"):
        error = standard_error(
            count_metric(requirement), noise, noise.mass + 3 * JEFFREYS * noise.unit, setting
        )
    margin: Array = requirement.sign * z_score(setting.confidence) * error
    return margin


def _flagged_shares(sums: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.nan_to_num(sums[:2] / (sums[:2] + sums[2:]), posinf=0, neginf=0)
