"""What to expect of a chosen threshold on new data.

The whole choice is repeated in each resample. How much better the chosen cut looks there than in
the population that was resampled is the optimism, which is taken off the observed figures (Efron's
method).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cutline.common.types import Array, Number
from cutline.ranking.confusion import Tally
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting
from cutline.rules.guarantee import RequirementFamily
from cutline.rules.requirements import Requirement
from cutline.rules.resampling import (
    as_tally,
    effective_rows,
    poisson_factors,
    scaled,
    smoothed,
    thinned,
)
from cutline.rules.search import meets
from cutline.uncertainty.estimate import percentiles

RESAMPLES = 200  # the optimism is then known to a fourteenth of a standard error
_MOST_BINS, _MOST_BINS_TO_TEST = 320, 96  # for speed; they are finest around the chosen cut
# An optimum over thresholds converges at the cube-root rate, where the bootstrap sees only about
# three quarters of the optimism. The simulation in benchmarks/ checks this factor. A smoothed
# population needs none.
_UNSEEN_OPTIMISM = 4 / 3

# Of some bins, their resampled sums and the allowed cuts: each resample's choice, or -1.
Picker = Callable[[ScoreBins, Tally, Array], Array]


@dataclass(frozen=True)
class RepeatedChoices:
    expected: Tally  # the observed sums, less the optimism
    thresholds: tuple[Number, Number] | None  # the central range of the chosen thresholds
    found: float  # the share of resamples in which some threshold qualified


def repeat_choice(
    bins: ScoreBins,
    observed: Tally,
    pick: Picker,
    requirements: Sequence[Requirement],
    tests: Sequence[RequirementFamily],
    setting: Setting,
    inflation: float,
    resamples: int = RESAMPLES,
) -> RepeatedChoices:
    """`inflation` is how many times the design enlarges the AUC's variance.

    Optimism comes from noise between nearby cuts, which few rows of one cluster share, so only
    the square root of that is applied.
    """
    cut = int(np.abs(bins.tally.mass.T - observed.mass).sum(1).argmin())
    bins = thinned(bins, cut, _MOST_BINS_TO_TEST if tests else _MOST_BINS)
    # A sample that barely passes a sequence of tests was probably lucky.
    is_smoothed = any(each.sequences for each in tests)
    population, scale = (smoothed(bins), 1.0) if is_smoothed else (bins, _UNSEEN_OPTIMISM)
    rows = effective_rows(population) / inflation**0.5
    expected = np.repeat(rows[:, None], resamples, 1)
    factors = poisson_factors(rows, expected, np.random.default_rng(setting.seed))
    draws = as_tally(scaled(population, factors))
    with np.errstate(all="ignore"):
        counts = setting.confusion(draws)
        allowed = meets(requirements, counts)
        for family in tests:
            allowed &= family.simulate(bins, draws)
        cuts = pick(bins, draws, allowed)
    (found,) = (cuts >= 0).nonzero()
    if not len(found):
        return RepeatedChoices(observed, None, 0.0)
    cuts, sums = cuts[found], dict(observed.sums)
    # Flagging everything or nothing does the same on any data.
    is_trivial = not (observed.mass[:2].any() and observed.mass[2:].any())
    for name in () if is_trivial else set(draws.sums) - {"square"}:
        resampled, true = draws.sums[name][:, found, cuts], population.tally.sums[name][:, cuts]
        optimism = (_flagged_shares(resampled) - _flagged_shares(true)).mean(1)
        totals = sums[name][:2] + sums[name][2:]
        shares = (_flagged_shares(sums[name]) - scale * optimism).clip(0, 1)
        sums[name] = np.concatenate([shares * totals, (1 - shares) * totals])
    ends = [
        bins.threshold(int(cut), setting.scale) for cut in percentiles(cuts, setting.confidence)
    ]
    return RepeatedChoices(Tally(sums), (min(ends), max(ends)), len(found) / resamples)


def _flagged_shares(sums: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.nan_to_num(sums[:2] / (sums[:2] + sums[2:]), posinf=0, neginf=0)
