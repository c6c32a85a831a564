"""After a refusal: how many more rows would probably earn the guarantee, if any number would.

Populations that could have given this sample are drawn, then further rows from each, and the
guarantee's own tests are run on the old and new rows together. This is the predictive chance of
success, or assurance (O'Hagan, Stevens and Campbell, 2005).
"""

import math
from collections.abc import Sequence

import numpy as np

from cutline.ranking.score_bins import ScoreBins
from cutline.rules.guarantee import GuaranteePlanner
from cutline.rules.requirements import Requirement
from cutline.rules.resampling import (
    as_tally,
    effective_rows,
    poisson_factors,
    possible_populations,
    scaled,
    smoothed,
    thinned,
)
from cutline.rules.search import meets

STATED_CHANCE = 0.8  # the customary power of a study
_SAMPLES, _MOST_BINS = 120, 64  # few enough that a refusal takes hundredths of a second
_NEEDED_CHANCE = 0.85  # the stated one, plus the error of so few samples
_MOST_GROWTH = 256  # beyond this, the answer would rest on the few most extreme rows


def looks_reachable(
    requirements: Sequence[Requirement], bins: ScoreBins, planner: GuaranteePlanner
) -> bool:
    """Whether some cut meets the requirements once lucky runs of rows are smoothed away."""
    population = smoothed(bins)
    return bool(meets(requirements, planner.sample.setting.confusion(population.tally)).any())


def more_rows(
    requirements: Sequence[Requirement], bins: ScoreBins, planner: GuaranteePlanner
) -> int | None:
    """None where the requirements may well be out of this model's reach."""
    setting, size = planner.sample.setting, int(bins.sums["rows"].sum())
    (met,) = meets(requirements, setting.confusion(bins.tally)).nonzero()
    bins = thinned(bins, int(met[len(met) // 2]), _MOST_BINS)
    population, observed = smoothed(bins), scaled(bins, np.ones((1, 1, 1)))
    rows, seen = (effective_rows(each) / max(planner.inflation, 1) for each in (population, bins))
    possible = possible_populations(seen, _SAMPLES, np.random.default_rng(setting.seed))

    def is_enough(extra: float) -> bool:
        rng = np.random.default_rng(setting.seed)
        added = scaled(population, poisson_factors(rows, possible * extra, rng))
        draws = as_tally({name: observed[name] + each for name, each in added.items()})
        with np.errstate(all="ignore"):
            allowed = meets(requirements, setting.confusion(draws))
            for family in planner.plan(requirements, 1 + extra):
                allowed &= family.simulate(bins, draws, 1 + extra)
        return bool(allowed.any(-1).mean() >= _NEEDED_CHANCE)

    # More rows move the tests' starts, so the chance need not rise steadily: climb, then narrow.
    ladder = np.geomspace(0.25, _MOST_GROWTH, 6).tolist()
    enough = next(filter(is_enough, ladder), None)
    if enough is None:
        return None
    too_few = enough / 4
    for _ in range(3):
        middle = math.sqrt(enough * too_few)
        enough, too_few = (middle, too_few) if is_enough(middle) else (enough, middle)
    wanted = math.ceil(size * enough)
    grain = 10 ** max(len(str(wanted)) - 2, 0)
    return int(-(-wanted // grain) * grain)
